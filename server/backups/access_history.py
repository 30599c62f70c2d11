"""What one copy of a table's stream says of its links and seats."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from itertools import accumulate

from domain.model import access
from domain.model.access import Access, AccessEvent
from domain.model.table import TableCreated
from domain.refusal import Refusal
from server.store import chain, grants
from server.store.admin import EventRecord
from server.store.faults import DamagedError


@dataclass
class AccessHistory:
    """`is_complete` if the stream could be read to its end. `actions` counts its actions of every kind."""

    salt: str = ""
    events: list[AccessEvent] = field(default_factory=list)
    tip: chain.Tip = field(default_factory=chain.Tip)
    actions: int = 0
    is_complete: bool = False

    def ended_holdings(self) -> frozenset[str]:
        states = list(map(grants.of, accumulate(self.events, access.evolve, initial=Access())))
        return frozenset().union(*(state.holdings for state in states)) - states[-1].holdings


def state_after(events: Iterable[AccessEvent]) -> Access:
    return reduce(access.evolve, events, Access())


def is_prefix(events: Sequence[AccessEvent], longer: Sequence[AccessEvent]) -> bool:
    return longer[: len(events)] == events


def histories_in(records: Iterable[EventRecord]) -> tuple[dict[str, AccessHistory], bool]:
    """Each table's history, by its stream, and whether the records were read to their end."""
    contents: dict[str, list[bytes]] = defaultdict(list)
    complete = False
    with suppress(DamagedError):
        for record in records:
            if record.stream.startswith("table:"):
                contents[record.stream].append(record.content)
        complete = True
    return {stream: _history(lines, complete) for stream, lines in contents.items()}, complete


def _history(contents: list[bytes], complete: bool) -> AccessHistory:
    history = AccessHistory()
    with suppress(Refusal):
        for action, _, history.tip in chain.read(chain.Tip(), contents):
            history.actions += 1
            for event in action.events:
                if isinstance(event, TableCreated):
                    history.salt = event.salt
                elif isinstance(event, AccessEvent):
                    history.events.append(event)
        history.is_complete = complete
    return history
