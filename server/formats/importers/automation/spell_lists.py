"""Spellcasting as stat blocks word it: the caster's numbers, and each spell with what it costs."""

import re
from dataclasses import dataclass, field, replace

from domain import limits
from server.formats.importers.labels import ABILITY, ability_of

_CASTS_WITH = re.compile(
    rf"(?i)spell ?-?casting (?:ability|attribute|modifier) is ({ABILITY})"
    rf"|us(?:ing|es) ({ABILITY}) as (?:\w{{3,5}} )?(?:innate )?spell"
)
_DC = re.compile(r"(?i)(?:spell ?(?:save )?|save )DC:? ?(?:is |of )?(\d\d?)\b")
_ATTACK = re.compile(
    r"(?i)([+-] ?\d\d?) (?:to hit with |to )?spell attack|spell attack (?:\w{2,8} ){0,2}([+-]\d\d?)"
)
_CASTER_LEVEL = re.compile(
    r"(?i)\b(\d\d?)\w\w[- ]{1,2}level (?:\w{3,12} )?spell ?-?caster|level (\d\d?) spellcaster"
)
_PACT = re.compile(r"(?i)slots (?:when|after|on)[\w ]{1,30} short (?:or long )?rest")
_SLOTS = r"(?: ?\((?P<slots{}>\d\d?) ?(?:(?P<pact{}>[1-9])\w\w[- ]{{1,2}}level )?(?:spell |pact )?slots?\))"
_LABEL = re.compile(
    r"(?i)(?<![\w/])(?:(?P<cantrips>cantrips?|0(?:th)?[- ]level|level 0)(?: ?\(at[- ]will\) ?:?| ?:)"
    r"|(?P<level>[1-9])(?:st|nd|rd|th)(?P<span> ?(?:-|to) ?[1-9]\w\w)?[- ]{0,2}level(?: spells)?"
    rf"(?:{_SLOTS.format('', '')} ?:?| ?:)"
    rf"|level (?P<level2>[1-9])(?:{_SLOTS.format(2, 2)} ?:?| ?:)"
    r"|(?:at[- ]?will|constant|rituals?) ?:"
    r"|(?P<uses>[1-9]\d?) ?(?:/|per) ?(?P<period>day|(?:long |short |short or long )?rest|week|month"
    r"|year|charges)"
    r"(?: \(?each\)?)? ?:"
    r"|(?P<legendary>[1-9])/legendary(?: each)?:"
    r"|recharge (?P<recharge>[1-6])(?:-6)?:)"
)
_MARKUP = re.compile(r"</?\w{1,8} ?/?>|_|\]\([^()]*+\)|[\[\]]")
_GLUED = re.compile(r"(?<=[a-z])(?=\d/[Dd]ay|\d\w\w[- ]level \(|[Aa]t will\b|Cantrips)")
"""Text from a PDF loses the space where italics end."""
_LIST_END = re.compile(
    r"\.(?: |\n|$)|(?<![,;])\s[*†]{1,3} ?[A-Za-z]|\s(?:The|It|Its|These|This|She|He|They) [a-z]"
    r"|\n(?=[^\n,]{45})"
)
_ITEM = re.compile(r"(?P<name>[^,;()]++)(?:\((?P<remark>[^()]*+)\)[^,;]*+)?")
_CASTS = re.compile(
    r"(?i)(?:^|[.,:] |\band |\n)(?:(?:the )?[\w'-]{2,20}(?: [\w'-]{2,20}){0,2}? )??"
    r"(?:can (?:also )?(?:innately )?cast|(?:innately )?casts|uses spellcasting to cast) (?:the )?"
    r"(?P<names>(?:\([^()]{0,200}+\)|[^.():]){3,300}?)"
    r"(?P<tail> spell\b|,? (?:requiring|using|without)\b| in response| on (?:itself|herself|himself|that)"
    r"| at will| twice| once| as an? |,? and (?:it|has|can|the)\b|\.|$)"
)
_FOLLOWING = re.compile(r"(?i)\bcasts? (?:\w{2,8} of )?the following spells[^:]{0,300}+:")
_REPLACES = re.compile(r"(?i)can replace one [\w ]{1,40}? with ([^.]{1,200})")
_VERSION = re.compile(r"(?i)level ([1-9]) version|\b([1-9])(?:st|nd|rd|th)[- ]level")


@dataclass(frozen=True)
class Listed:
    """A spell as it is listed. With no cost of its own, it has that of its paragraph."""

    name: str
    remark: str = ""
    level: int | None = None
    slots: bool = False
    at_will: bool = False
    uses: int = 0
    rest: str = "long"
    recharge: int = 0
    legendary: int = 0
    follows: bool = False

    @property
    def version(self) -> int | None:
        found = _VERSION.search(self.remark)
        return int(found[1] or found[2]) if found else None


@dataclass
class Casting:
    """One paragraph's spells. `is_list` is false where a sentence names them, and they may be no spells."""

    spells: list[Listed] = field(default_factory=list)
    is_list: bool = True
    slots: dict[int, int] = field(default_factory=dict)
    is_pact: bool = False
    ability: str = ""
    dc: int | None = None
    attack: int | None = None
    caster_level: int | None = None
    doubts: list[tuple[str, str]] = field(default_factory=list)


def read(name: str, text: str) -> Casting | None:
    if not re.search(r"(?i)cast|psionic", f"{name} {text}"):
        return None
    text = _GLUED.sub(" ", _MARKUP.sub("", text))
    casting = Casting(is_pact=bool(_PACT.search(text)))
    found = list(_LABEL.finditer(text))[: limits.ITEMS]
    intro = text[: found[0].start()] if found else text
    if not found and (following := _FOLLOWING.search(text)):
        each = int(bool(re.search(r"(?i)long rest before[\w ]{1,40} that spell again", text)))
        casting.spells += _items(text[following.end() :], Listed("", uses=each), joined=True)
    else:
        casting.is_list = bool(found)
        casting.spells += _in_sentences(" ".join(intro.replace("*", "").split()), at_will_only=bool(found))
    for label, after in zip(found, [*found[1:], None], strict=True) if found else ():
        casting.spells += _items(text[label.end() : after and after.start()], _cost(label, casting))
    if ability := _CASTS_WITH.search(text):
        casting.ability = ability_of(ability[1] or ability[2])
    casting.dc, casting.attack = _number(_DC, text), _number(_ATTACK, text)
    casting.caster_level = min(_number(_CASTER_LEVEL, text) or 0, limits.LEVEL) or None
    return casting if casting.spells else None


def _number(pattern: re.Pattern[str], text: str) -> int | None:
    found = pattern.search(text)
    return int(next(filter(None, found.groups())).replace(" ", "")) if found else None


def _cost(label: re.Match[str], casting: Casting) -> Listed:
    if level := int(label["level"] or label["level2"] or 0):
        if slots := label["slots"] or label["slots2"]:
            pact = label["pact"] or label["pact2"]
            casting.slots[int(pact or (label["span"] or "")[-3:-2] or level)] = int(slots)
            casting.is_pact |= bool(pact or label["span"])
        return Listed("", level=None if label["span"] or casting.is_pact else level, slots=True)
    if label["uses"]:
        period = label["period"].lower()
        if period != "day" and "rest" not in period:
            casting.doubts.append(("these uses return with each long rest", label[0]))
        return Listed("", uses=int(label["uses"]), rest="short" if period[0] in "rs" else "long")
    if label["recharge"]:
        return Listed("", recharge=int(label["recharge"]))
    level_0 = 0 if label["cantrips"] else None
    return Listed("", level=level_0, at_will=True, legendary=int(label["legendary"] or 0))


def _items(text: str, like: Listed, *, joined: bool = False) -> list[Listed]:
    """In a `joined` list, "or" parts two spells as a comma does."""
    text = text.lstrip(" *:\n")
    # A remark in brackets may hold a whole sentence.
    end = _LIST_END.search(re.sub(r"\([^()]*+\)", lambda found: "x" * len(found[0]), text))
    text = " ".join(re.sub(r"[*†•]", "", text[: end and end.start()]).split())
    if joined:
        text = re.sub(r" or (?![^()]{0,200}\))", ", ", text)
    found = []
    for item in _ITEM.finditer(text):
        name = re.sub(r"(?i)^(?:and|or) |^the (?=.* spell$)| spell$", "", item["name"].strip(" -.:"))
        if name and name.lower() != "none":
            found.append(replace(like, name=name, remark=item["remark"] or ""))
    return found[: limits.SPELLS]


def _in_sentences(text: str, *, at_will_only: bool) -> list[Listed]:
    found: list[Listed] = []
    for casts in _CASTS.finditer(text[:2000]):
        tail = casts["tail"].lower()
        at_will = tail == " at will" or text.startswith(" at will", casts.end())
        if (at_will_only and not at_will) or re.match(
            r"(?i)(?:an?|one|its?|that|this|following|spells?)\b", casts["names"]
        ):
            continue
        for one in _items(casts["names"], Listed("", at_will=at_will), joined=True):
            found.append(replace(one, remark=one.remark or "self only" * tail.endswith("self")))
        if tail == " twice":
            others = _REPLACES.search(text)
            seconds = [*found, *(_items(others[1], Listed(""), joined=True) if others else ())]
            return [*found, *(replace(one, follows=True) for one in seconds)]
    return found
