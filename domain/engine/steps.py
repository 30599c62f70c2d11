"""The definition of a procedure. `procedures.py` fills in its types, as `Procedure`, and runs it.

It is generic because a rule system and a decision both hold procedures, whose steps take that decision.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

from domain.model.state import Fight

TaskT = TypeVar("TaskT")
DecisionT = TypeVar("DecisionT")
JobT = TypeVar("JobT")


@dataclass(frozen=True)
class Steps(Generic[TaskT, DecisionT, JobT]):
    """Prompts store the names of a procedure and its steps, so those are part of the stored format.

    A job that is `moot` no longer matters, because its target left, say. The engine then calls `abandon`.
    """

    name: str
    steps: tuple[tuple[str, Callable[[TaskT], None]], ...]
    moot: Callable[[Fight, JobT], bool] = lambda fight, job: False
    abandon: Callable[[DecisionT, JobT], None] = lambda decision, job: None

    def with_step(self, step: tuple[str, Callable[[TaskT], None]], *, before: str) -> Self:
        """The procedure with one more step, which replaces an earlier step of the same name."""
        at = self.index(before)
        earlier = (old for old in self.steps[:at] if old[0] != step[0])
        return replace(self, steps=(*earlier, step, *self.steps[at:]))

    def after(self, step: str) -> str:
        return self.steps[self.index(step) + 1][0]

    def index(self, step: str) -> int:
        return [name for name, _ in self.steps].index(step) if step else 0
