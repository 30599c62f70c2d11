"""The head of a spell or a feature, in the layouts of books and web pages: its name and labelled lines."""

import re
from dataclasses import dataclass, field

from domain import limits
from domain.base import Document
from domain.refusal import Refusal
from server.formats.importers.draft import caveat
from server.formats.importers.pages import markup
from server.formats.importers.prose import counts
from server.formats.importers.reading import Caveat
from server.formats.importers.typography import unwrapped

SCHOOLS = "abjuration|conjuration|divination|enchantment|evocation|illusion|necromancy|transmutation"
_LEVEL = re.compile(r"(?i)\b(\d) ?(?:st|nd|rd|th)?\W{0,3}level\b|\blevel\W{0,3}(\d)(?!\d)|\bcantrip\b")
_KIND_LINE = re.compile(
    rf"(?i)(?:\d ?(?:st|nd|rd|th)\W{{0,3}}level|level:? (?:\d|cantrip)|(?:{SCHOOLS}) cantrip|cantrip\W*+$)"
)
_LABEL = re.compile(
    r"(?i)(?:level|casting time|range(?: ?/ ?area)?|components?|duration|school|attack ?/ ?save"
    r"|damage ?/ ?effect):?"
)
_BESIDE = re.compile(
    r"(?i)(?:attack ?/ ?save|damage ?/ ?effect|school|source|classes|spell (?:lists|tags)|available for"
    r"|subclasses)[:.] |(?:\* )?- \(|legacy\b|this doesn't reflect|\d{1,3}$|prerequisite"
    r"|\d\d?(?:st|nd|rd|th)-level [\w' ]{1,40} feature$"
)
_FIELD = re.compile(
    r"(?i:\b(casting time|range(?: ?/ ?area)?|components?|duration) ?:)"
    r"|\b(Casting Time|CASTING TIME|Range|RANGE|Components?|COMPONENTS?|Duration|DURATION)\b"
)
_ENDS = r"(?!(?-i:[a-z]))"
"""A PDF may run the body's first word into the duration."""
_SPAN = rf"(?P<count>\d{{1,4}}|one|an?) ?(?P<unit>round|min(?:ute)?|hour|day)(?-i:s|S(?![a-z]))?{_ENDS}"
_DURATION = re.compile(
    rf"(?i)(?P<focus>concentration[,;]? ?)?\(?(?:up to )?(?:(?:instant(?:aneous)?|special){_ENDS}|{_SPAN}"
    r"|(?P<dispelled>until dispelled(?: or triggered)?))\)?(?P<after>,? \(?concentration\)?)?\.? ?"
)
_TAKES = re.compile(r"(?i)(?:1 |one )?(bonus action|reaction|action)\b")
_MOMENTS = {
    r"immediately after (?:hitting|you hit)": "hit",
    r"when you are hit by an attack": "is-hit",
    r"in response to (?:being damaged|taking damage)|when you take damage": "damaged",
}
_RUN_IN = re.compile(r"([^.:!?]{1,60})[.:] (?=\S)")
_MILE = 5280


@dataclass
class Printed:
    """`fields` are those of an entry. `area` is what the head says of one, and `on_self` its range."""

    fields: Document
    body: str = ""
    area: str = ""
    on_self: bool = False
    warnings: list[Caveat] = field(default_factory=list)


def _lines(text: str) -> list[markup.PageLine]:
    """A web page gives each label a line of its own, above its value."""
    lines: list[markup.PageLine] = []
    for line in markup.lines(text):
        if lines and _LABEL.fullmatch(lines[-1].text):
            lines[-1].text = f"{lines[-1].text.rstrip(':')}: {line.text}"
        else:
            lines.append(line)
    return lines


def _flowing(lines: list[markup.PageLine]) -> str:
    """A gap in the middle of a sentence is the end of a column, and not of a paragraph."""
    texts = [line.text for line in lines]
    for index, line in enumerate(lines[1:]):
        texts[index] += "\n" * (line.after_gap and texts[index][-1] in ".:)!")
    return unwrapped(texts)


def _name(words: str) -> str:
    name = re.sub(r"(?i)^level \d\d?: |(?: (?:concentration|ritual|legacy))+$", "", words.strip(" .:"))
    name = " ".join(word.capitalize() for word in name.split()) if name.isupper() else name
    return name if any(map(str.isalnum, name)) and len(name) <= limits.NAME else ""


def is_spell(text: str) -> bool:
    return bool(re.search(r"(?i)\bcasting\s+time\b", text))


def feature(text: str) -> Printed:
    lines = [line for line in _lines(text) if not _BESIDE.match(line.text)]
    if not lines:
        raise Refusal("invalid", "There is no text to read.")
    first, body = lines[0].text, _flowing(lines)
    if (run_in := _RUN_IN.match(re.sub(r"(?i)^(level \d\d?):", r"\1-", first))) and run_in[1].count(" ") < 7:
        return Printed({"name": _name(first[: run_in.end()])}, body[run_in.end() :])
    is_heading = len(lines) > 1 and first.count(" ") < 7 and not lines[1].text[0].islower()
    return Printed({"name": _name(first)}, _flowing(lines[1:])) if is_heading else Printed({"name": ""}, body)


def spell(text: str) -> Printed:
    every = _lines(text)
    whole = _flowing([line for line in every if not _BESIDE.match(line.text)])
    if len(re.findall(r"(?im)\bcasting time:", whole)) > 1:
        raise Refusal("invalid", "This text holds several spells. Paste one at a time.")
    start = re.search(r"(?i)\bcasting time\b", whole)
    top = whole[: start.start()] if start else " ".join(line.text for line in every[:2])
    first = every[0].text if every else ""
    cut = _KIND_LINE.search(first) or _FIELD.search(first)
    printed = Printed({"name": _name(first[: cut.start()] if cut else first)})
    kind = top[len(printed.fields["name"]) :]
    level = _LEVEL.search(kind)
    printed.fields["level"] = int(level[1] or level[2] or 0) if level else 1
    if not level:
        printed.warnings.append(caveat("No level was found, so it is set to 1."))
    schools = " ".join((kind, *(line.text for line in every if line.text.lower().startswith("school"))))
    if school := re.search(rf"(?i)\b(?:{SCHOOLS})\b", schools):
        printed.fields["school"] = school[0].lower()
    values = _labelled(whole, len(top), printed)
    if re.search(r"(?i)\britual\b", f"{kind} {values.get('casting', '')}"):
        printed.fields["ritual"] = True
    for label, read in (("casting", _casting_time), ("range", _range), ("duration", _duration)):
        if not read(values.get(label, ""), printed):
            what = "casting time" if label == "casting" else label
            why = f"The {what} was not understood." if label in values else f"No {what} was found."
            printed.warnings.append(caveat(why, values.get(label, "")))
    return printed


def _labelled(whole: str, at: int, printed: Printed) -> dict[str, str]:
    """The values by their labels' first words. The text after the duration is the body."""
    values: dict[str, str] = {}
    found = _FIELD.search(whole, at, at + 40)
    while found:
        label, at = re.split(r"\W", (found[1] or found[2]).lower())[0], found.end()
        at += len(whole[at:]) - len(whole[at:].lstrip(" :\n"))
        found = None if label == "duration" or label in values else _FIELD.search(whole, at, at + 700)
        known = _DURATION.match(whole, at) if label == "duration" else None
        last = known or re.compile(r".{0,60}?(?= [A-Z][a-z]* [a-z]|\n|$)|").match(whole, at)
        end = found.start() if found else last.end() if last else at
        values[label], at = whole[at:end].strip(), end
    printed.body = whole[at:].strip()
    return values


def _casting_time(words: str, printed: Printed) -> bool:
    if takes := _TAKES.match(words):
        if takes[1].lower() != "action":
            printed.fields["takes"] = takes[1].lower().replace(" ", "-")
        rest = re.sub(r"(?i)(?:or )?\(?ritual\)?|[ .*]", "", words[takes.end() :])
        moment = next((on for said, on in _MOMENTS.items() if re.search(said, words, re.IGNORECASE)), "")
        printed.fields |= {"on": moment} if moment else {}
        if moment == "hit" and (kind := re.search(r"(?i)\b(melee|ranged)\b", words)):
            printed.fields["requires"] = [kind[1].lower()]
        return bool(moment) or not rest
    if long := re.match(_SPAN, words, re.IGNORECASE):
        printed.fields["casting_time"] = counts.duration(long["count"], long["unit"])
    return bool(long)


def _range(words: str, printed: Printed) -> bool:
    reach, _, printed.area = words.lower().replace(",", "").partition("(")
    printed.on_self = reach.startswith("self")
    if reach.startswith("touch"):
        printed.fields["reach"] = 5
    elif far := re.match(r"([1-9]\d{0,3})[ -]?(?:feet|foot|ft)\b|1 mile", reach):
        printed.fields["range"] = far[1] or _MILE
    return bool(printed.fields.keys() & {"reach", "range"}) or bool(
        re.match(r"self|sight|unlimited|\d+ miles", reach)
    )


def _duration(words: str, printed: Printed) -> bool:
    if re.search(r"(?i)concentration", words):
        printed.fields["concentration"] = True
    found = _DURATION.match(words)
    if found and found["count"]:
        printed.fields["duration"] = counts.duration(found["count"], found["unit"])
    elif found and found["dispelled"]:
        printed.fields["duration"] = "until dispelled"
    return bool(found) and "special" not in words.lower()
