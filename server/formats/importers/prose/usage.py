"""What the brackets after an action's name say: `(Recharge 5-6)`, `(3/Day)`, `(Costs 2 Actions)`."""

import re
from dataclasses import dataclass

USAGE = re.compile(
    r"(?i)recharges?:? ?(?:on )?(?:a )?(?P<recharge>[1-6])(?: ?(?:-{1,2}|—|to|or|,) ?6|\+)?(?!\d)"
    r"|(?P<uses>[1-9]\d?) ?(?:/|per) ?(?:day|long rest)(?: each)?"
    r"|(?P<rests>[1-9]\d?) ?/ ?(?:short(?: or long)? )?rest"
    r"|recharges? (?:after|on) an? (?P<rest>short|long)(?: or (?:a )?long)? rest"
    r"|(?:costs? )?(?P<cost>[1-9]) (?:legendary )?actions?"
)
_BRACKETS = re.compile(r" ?\(([^()]*+)\)")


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


def read(name: str) -> Usage:
    """Whatever else the brackets say stays in the name."""
    numbers: dict[str, int] = {}

    def rest_of(brackets: re.Match[str]) -> str:
        left = []
        for remark in re.split(r"; ?|, (?!6)", brackets[1]):
            if not (found := USAGE.fullmatch(remark.strip())):
                left.append(remark)
            elif found["rest"]:
                numbers["short_rest" if found["rest"].lower() == "short" else "uses"] = 1
            else:
                assert found.lastgroup is not None
                numbers[found.lastgroup.replace("rests", "short_rest")] = int(found[found.lastgroup])
        return f" ({', '.join(left)})" if left else ""

    return Usage(_BRACKETS.sub(rest_of, name).replace(";)", ")").strip(), **numbers)
