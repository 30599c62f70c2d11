"""The spells of the two SRDs, read from their prose."""

import json
import re
from dataclasses import dataclass
from functools import cache

from domain.names import fold
from tests.support.public_data import PUBLIC

CONDITIONS = (
    *("blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible"),
    *("paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
)
_FIELDS = (
    r"\s*Casting Time:\s*(?P<time>.*?)\s*Range:\s*(?P<range>.*?)\s*Components?:.*?Duration:\s*(?P<rest>.*)"
)
_DURATION = re.compile(
    r"(concentration,? )?(?:up to )?(instantaneous|special|until dispelled|(\w+) (round|minute|hour|day))"
)


@dataclass
class Spell:
    """Every text is in lower case. `higher` is what a higher slot or level does."""

    level: int
    school: str
    classes: set[str]
    ritual: bool
    time: str
    range: str
    concentration: bool
    duration: str
    text: str
    higher: str


def _spell(heading, body, classes):
    found = re.match(_FIELDS, " ".join(body.split()))
    heading, time, rest = heading.lower(), found["time"].lower(), found["rest"].lower()
    lasts = _DURATION.match(rest)
    text, *higher = re.split(
        r"at higher levels|using a higher-level spell slot|cantrip upgrade"
        r"|th(?:is|e) spell.s ?damage increases(?= by 1d\d+ when)",
        rest[lasts.end() :],
    )
    return Spell(
        level=int((re.search(r"\d", heading) or "0")[0]),
        school=re.search(r"\w+(ion|ment|mancy)", heading)[0],
        classes=classes,
        ritual="ritual" in heading + time,
        time=time,
        range=found["range"].lower(),
        concentration=bool(lasts[1]),
        duration=lasts[2].replace("one ", "1 "),
        text=text,
        higher=" ".join(higher),
    )


def printed(edition):
    """Each spell's name, and its text as somebody would copy it from the SRD."""
    if edition == "2014":
        text, start = _text_of_2014(), r"(?=^.{3,40}\n+(?:\d\w\w.level \w+.{0,12}|\w+ cantrip *)\n\s*Casting)"
    else:
        text, start = (PUBLIC / "srd" / "spells.md").read_text(), r"(?=^#### .+\n\n_(?:Level \d|\w+ Cantrip))"
    parts = re.split(start, text, flags=re.M)[1:]
    return {part.partition("\n")[0].strip("# "): part for part in parts}


def _text_of_2014():
    text = (PUBLIC / "srd" / "SRD5.1-CCBY4.0License-TT.txt").read_text().replace("’", "'")
    return text[text.index("\nSpell Descriptions\n") :].partition("\nTraps\n")[0].replace("I nvis", "Invis")


def _of_2014():
    """The text runs the names on its class lists together, so those come from the JSON."""
    text = _text_of_2014()
    listed = json.loads((PUBLIC / "srd" / "5e-SRD-Spells.json").read_text())
    classes = {fold(one["name"]): {owner["index"] for owner in one["classes"]} for one in listed}
    parts = re.split(
        r"^(.{3,40})\n+(\d\w\w.level \w+.{0,12}|\w+ cantrip *)\n(?=\s*Casting)", text, flags=re.M
    )
    for name, heading, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        yield name, _spell(heading, body, classes[fold(name)])


def _of_2024():
    text = (PUBLIC / "srd" / "spells.md").read_text()
    parts = re.split(r"^#### (.+)\n\n_(Level \d \w+|\w+ Cantrip) \((.*)\)_\n", text, flags=re.M)
    for name, heading, classes, body in zip(*(parts[at::4] for at in range(1, 5)), strict=True):
        # A stat block comes after the paragraph on higher slots, but is not part of it.
        body = re.sub(r"(?s)(_Using a Higher.*?)(\n##.*)", r"\2\1", body)
        yield name, _spell(heading, re.sub(r"[*_]|<.*?>", "", body), set(classes.lower().split(", ")))


@cache
def spells(edition):
    """By folded name."""
    return {fold(name): spell for name, spell in {"2014": _of_2014, "2024": _of_2024}[edition]()}


def creature_names(edition):
    if edition == "2014":
        return {one["name"] for one in json.loads((PUBLIC / "srd" / "5e-SRD-Monsters.json").read_text())}
    texts = ((PUBLIC / "srd" / name).read_text() for name in ("monsters-A-Z.md", "animals.md"))
    return {name for text in texts for name in re.findall(r"(?m)^#+ (.+)", text)}
