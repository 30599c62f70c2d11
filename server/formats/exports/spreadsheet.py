"""The log as CSV: a row for each line, undone ones too."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from domain.model.events import ActionsUndone
from domain.model.history import Moment
from domain.slicing import yielding
from projections.shapes import LogLine
from projections.views import initiative
from server.formats.exports.audience_log import AudienceLog, LoggedAction

COLUMNS = (
    *("position", "time_utc", "round", "turn", "by", "undone", "kind"),
    *("actor", "target", "weapon", "dice", "rolled", "total", "outcome", "text"),
)
_WAYS = {"auto": "server", "faces": "real dice", "total": "total given", None: ""}
# Where lists are written with semicolons, a spreadsheet starts a new cell at each, quoted or not.
_FORMULA = re.compile(r"""^(?=[\s"]*[=+\-@＝＋－＠])|(?<=[;\t])(?="*[=+\-@＝＋－＠])""")


def write(log: AudienceLog) -> Iterator[str]:
    # Without the mark, Excel reads UTF-8 as the local code page.
    yield "\ufeff" + _written([COLUMNS])
    declared: dict[str, LogLine] = {}
    for logged in log.actions():
        yield "" if logged.retracted else _written(_rows(log, logged, declared))


def _written(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(
        [_FORMULA.sub("'", cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()


def _rows(
    log: AudienceLog, logged: LoggedAction, declared: dict[str, LogLine]
) -> Iterator[tuple[object, ...]]:
    action, moment = logged.action, logged.moment
    when = (logged.position, action.time[:19].replace("T", " "))
    if moment is None:
        kind = "undo" if isinstance(action.events[0], ActionsUndone) else "redo"
        place = _place(log, log.timeline.history.moment(action.number))
        yield (*when, *place, action.by, "", kind, *[""] * 7, f"{kind.capitalize()}.")
    elif moment.parent and (lines := log.lines(moment)):
        place = _place(log, moment.parent)
        for line in yielding(lines):
            if line.kind in ("round", "turn"):
                place = _place(log, moment)
            elif line.kind in ("attack", "saves"):
                declared[line.subject] = line
            cells = _cells(line, declared.get(line.subject, line))
            text = line.text + log.correction_note(moment)
            yield (*when, *place, action.by, "yes" * logged.undone, *cells, text)


def _place(log: AudienceLog, moment: Moment) -> tuple[int, str | None]:
    turn = initiative.turn(log.sight(moment))
    return turn.round, turn.name


def _cells(line: LogLine, declaration: LogLine) -> tuple[object, ...]:
    """Every row of an attack names its parties, so that a filter or a pivot table finds them all."""
    dice = " ".join(f"d{die.sides}:{die.face}{'(dropped)' * die.dropped}" for die in line.dice)
    aimed = (declaration.actor, line.target or declaration.target, declaration.weapon)
    return (line.kind, *aimed, dice, _WAYS[line.way], line.total, line.outcome)
