"""All who watch one fight."""

from collections.abc import Callable
from typing import TypeVar

from domain.model.history import Action
from projections.audience import THE_TABLE, Audience
from projections.shapes import Changes
from projections.updates.timeline import Timeline, told_as
from projections.updates.viewer import Viewer

T = TypeVar("T")


class Viewers(dict[Audience, Viewer]):
    """An audience that is asked for gets a viewer, and keeps it."""

    def __init__(self, timeline: Timeline) -> None:
        super().__init__()
        self._timeline = timeline

    def __missing__(self, audience: Audience) -> Viewer:
        viewer = self[audience] = Viewer(self._timeline, audience)
        return viewer

    def foresee(self, action: Action, made: Callable[[int, Changes], T]) -> dict[Audience, T]:
        """Work out an action that is not yet appended. For a plain attack, gives every audience's update.

        Each different update is `made` once.
        """
        if (draft := self._timeline.draft(action)) is None:
            return {}
        worked = draft.work_out()
        # Boards may take long to draw, and what is done during a commit cannot be paused.
        if draft.attack is None or worked.step.touched is None or not self:
            return {}
        apart = self._timeline.coming_apart(action, worked.step)
        tables = made(*self[THE_TABLE].coming(worked))
        updates = dict.fromkeys(self, tables)
        for audience, viewer in self.items():
            if audience.seat and told_as(audience, apart) is audience:
                updates[audience] = made(*viewer.coming(worked))
        return updates
