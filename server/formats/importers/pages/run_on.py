"""Text that has lost its line breaks, in a chat message or a spreadsheet's cell."""

import re

from server.formats.importers.prose import headings, saves
from server.formats.importers.stat_lines import SIZES

_RUNS_ON = re.compile(r"\w (?:Armou?r Class|AC) ?\d\d?\b.{0,80}? (?:Hit Points|HP) ?\d")
_KIND = re.compile(rf" (?=(?:{'|'.join(SIZES)}) (?:(?!{'|'.join(SIZES)}).){{1,80}}$)")
_LABEL = re.compile(
    r"(?<!Damage)(?<!Condition) (?=Armou?r Class|AC \d|Hit Points|HP \d|Initiative|Speed"
    r"|Saving Throws|Skills|Senses"
    r"|Languages|Gear|(?:Damage |Condition )?(?:Resistances|Immunities|Vulnerabilities)|Challenge|CR \d)"
    r"|(?<=[.)]) (?=(?:MOD SAVE|STR|Str)\b)"
)
_HEAD_ENDS = re.compile(r"(?:Challenge|CR) ?[\d/]{1,3}(?: ?\([^()]{1,60}\))?(?: Proficiency Bonus \+\d)?")
_SECTION = re.compile(
    r"(?:^|(?<=[.)] ))(Traits|(?:Bonus |Legendary |Lair )?Actions|Reactions) (?=[A-Z])", re.I
)


def block(line: str) -> list[str]:
    """The lines of a whole stat block that is on this one, or else just this one."""
    vitals = _RUNS_ON.search(line, 0, 300) if len(line) > 120 else None
    if not vitals or not (end := _HEAD_ENDS.search(line, vitals.end(), 2000)):
        return [line]
    title, head = line[: vitals.start() + 1], line[vitals.start() + 2 : end.end()]
    parts = _SECTION.split(line[end.end() :].strip())
    body = (paragraph for part in parts for paragraph in paragraphs(part))
    return [*_KIND.split(title, 1), *_LABEL.split(head), *body]


def paragraphs(text: str) -> list[str]:
    said = saves.sentences(text)
    lines: list[list[str]] = []
    for sentence, after in zip(said, [*said[1:], ""], strict=False):
        if not lines or (after and headings.split(f"{sentence} {after}")):
            lines.append([])
        lines[-1].append(sentence)
    return [" ".join(line) for line in lines]
