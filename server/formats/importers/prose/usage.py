"""What the brackets after an action's name say: `(Recharge 5-6)`, `(3/Day)`, `(Costs 2 Actions)`."""

import re
from dataclasses import dataclass

from domain.base import Document
from domain.model.creatures import Section
from server.formats.importers.prose import counts

_TIMES = rf"[1-9]\d?|{'|'.join((*counts.TIMES, *counts.WORDS))}"
_PER = r" ?(?:x|\u00d7|times?|uses?)? ?(?:/|per|an?|each) ?"
_USAGE = (
    r"recharges?:? ?(?:on )?(?:a )?(?:1?d6:? )?(?P<recharge>[1-6])"
    r"(?:(?:,? ?[2-5]){0,3},? ?(?:-{1,2}|—|to|or|/)? ?6|\+)?(?!\d)"
    rf"|(?P<uses>{_TIMES})(?:{_PER}(?:day|dawn|long rest|lr)\b(?: each)?| (?:uses?|charges?)$)"
    rf"|(?P<short_rest>{_TIMES}){_PER}(?:(?:short(?: or long)? )?rest|sr|encounter|fight|combat|battle)\b"
    r"|recharges? (?:after|on) an? (?P<rest>short|long)(?: or (?:a )?long)? rest"
    r"|(?:costs? )?(?P<cost>[1-9]) (?:legendary )?actions?"
)
USAGE = re.compile(f"(?i){_USAGE}")
_LOOSE = re.compile(
    rf"(?i)(?P<name>[^.:!?()\[\]]{{2,50}}?)(?:[.:,]| ?[—-])? (?:(?P<open>[(\[])|(?=\dx?/|recharge|costs))"
    rf"(?P<usage>{_USAGE})"
    r"(?(open)[)\]][.:]?|(?:\.|$))(?: |$)"
)
_BRACKETS = re.compile(r" ?\(([^()]*+)\)")
_FACES = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456")


@dataclass(frozen=True)
class Usage:
    name: str
    recharge: int = 0
    uses: int = 0
    short_rest: int = 0
    cost: int = 0

    @property
    def limited(self) -> bool:
        return bool(self.recharge or self.uses or self.short_rest)

    @property
    def counted(self) -> Document:
        return counted(self.uses or self.short_rest, is_short=not self.uses)

    @property
    def heading(self) -> str:
        """The name with its brackets, as a stat block gives it."""
        limits = (
            self.uses and f"{self.uses}/Day",
            self.recharge and f"Recharge {self.recharge}-6".replace("6-6", "6"),
            self.short_rest and f"{self.short_rest}/Short Rest",
            self.cost > 1 and f"Costs {self.cost} Actions",
        )
        return "".join([self.name, *(f" ({limit})" for limit in limits if limit)])


def counted(uses: int, *, is_short: bool) -> Document:
    """An entry's fields for uses that return with a rest."""
    return {"uses": uses, "rest": "short" if is_short else "long"} if uses > 0 else {}


def timing(section: Section, cost: int) -> Document:
    """An entry's fields for what using it takes."""
    if section in ("legendary", "mythic"):
        return {"legendary": cost or 1}
    if section == "lair":
        return {"lair": True}
    return {"takes": section} if section in ("bonus-action", "reaction") else {}


def in_brackets(line: str) -> tuple[str, str] | None:
    """The name as books write it, and the rest, of a line such as `Wail [Recharge 6]` or `Wail - 2/Day`."""
    found = _LOOSE.match(line)
    return (f"{found['name']} ({found['usage']})", line[found.end() :]) if found else None


def read(name: str) -> Usage:
    """Whatever else the brackets say stays in the name."""
    numbers: dict[str, int] = {}

    def rest_of(brackets: re.Match[str]) -> str:
        left = []
        for remark in re.split(r"; ?|, (?!(?:or )?[2-6](?:,|$| or))", brackets[1]):
            if not (found := USAGE.fullmatch(remark.strip().translate(_FACES))):
                left.append(remark)
            elif found["rest"]:
                numbers["short_rest" if found["rest"].lower() == "short" else "uses"] = 1
            else:
                assert found.lastgroup is not None
                numbers[found.lastgroup] = counts.count_of(found[found.lastgroup])
        return f" ({', '.join(left)})" if left else ""

    return Usage(_BRACKETS.sub(rest_of, name).replace(";)", ")").strip(), **numbers)
