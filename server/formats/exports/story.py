"""The story of a fight as Markdown, for campaign notes. What was undone never happened."""

import re
from collections.abc import Iterator

from projections.statistics import Fighter
from server.formats.exports import narrative
from server.formats.exports.audience_log import AudienceLog

_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
# Marks of Markdown and of the notebooks that extend it; what would start a list; what would become a link.
_MARKUP = re.compile(
    r"[\\`*_\[\]#|~$^{}<>&@]|==|%%|^[-+=]|(?:(?<=^\d)|(?<=^\d\d)|(?<=^\d{3})|(?<=^\d{4}))[.)]|:(?=//)|(?<=www)\.",
    re.IGNORECASE,
)
_LEADS = {"round": "\n## ", "turn": "\n### ", "text": "\n"}


def write(log: AudienceLog) -> Iterator[str]:
    statistics = yield from log.counted()
    yield f"# {_text(log.name)}\n\n"
    yield f"*{' · '.join(narrative.byline(log, statistics))}. {narrative.whose(log)}*\n"
    if fighters := statistics.fighters():
        yield "\n| Who | Side | At the end | Damage dealt | Damage taken |\n|---|---|---|--:|--:|\n"
        yield from map(_row, fighters)
    if points := statistics.turning_points():
        yield "\n## Turning points\n\n"
        yield from (f"- **{narrative.when(p)}, {p.title.lower()}.** {_text(p.text)}\n" for p in points)
    for kind, text in narrative.story_parts(log):
        yield f"{_LEADS[kind]}{_text(text)}\n" if kind else ""


def _row(fighter: Fighter) -> str:
    cells = (_text(fighter.name), fighter.side, fighter.state, fighter.dealt, fighter.taken)
    return f"| {' | '.join(map(str, cells))} |\n"


def _text(text: str) -> str:
    return _MARKUP.sub(
        lambda mark: _ENTITIES.get(mark[0]) or "".join(f"\\{c}" for c in mark[0]), " ".join(text.split())
    )
