"""One sentence of what a hit or a failed save brings, read phrase by phrase."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from domain.base import Document
from server import rules
from server.formats.importers.automation import edges, guards
from server.formats.importers.prose import damage

_NAME = "|".join(name for name in rules.DEFAULT.conditions if name not in ("dead", "stable"))
_NAMES = rf"(?:{_NAME})\b(?:(?:, and |, | and )(?:{_NAME})\b)*+"
_STATE = "cursed|diseased|swallowed|engulfed|possessed|wounded|attached"
_WHOSE = r"(?P<whose>its|their|her|his|[\w -]{1,30}'s)"
_AMOUNT = rf"(?:\d{{1,4}} ?)?\({damage.DICE}\)|{damage.DICE}|\d{{1,4}}"
HARM = rf"(?:{_AMOUNT}) (?:\w{{3,12}} )?(?:damage|hit points)(?: plus (?:{_AMOUNT}) \w{{3,12}} damage)?"
_EACH_TURN = rf"at the (?P<edge>start|end) of each of {_WHOSE} turns"
_SAVE = r"the sav(?:e|ing throw)"
_NOUNS = {
    "grapple": "grappled",
    "poison": "poisoned",
    "curse": "cursed",
    "fire": "burning",
    "wounded": "infernal wound",
}
_CONDITIONAL = re.compile(
    r"(?i)\b(?:if|unless|when|whenever|each time|every|while|instead|otherwise|after|can|may|at the (?:start|end))\b(?!')"
)
_FILLER = re.compile(
    r"(?i)\b(?:or|and|the|an?|that|target|creature|it|its|is|takes?|taking|also|then|in addition|condition|magically"
    r"|only|as well|with no additional effects|must|be)\b|\W"
)
_QUALIFIES = re.compile(r"(?i)\W*(?:only )?(?:if|unless|when|whenever|while|instead)\b")
_LOOSE_ENDS = re.compile(
    r"(?i)^(?:\W|(?:and|or|be)\b)++|(?:\W{1,3}(?:and|or|it|the target|the creature)\b){0,3}[ ,.;]{0,3}$"
)
_TARGET = re.compile(r"(?i)(?:^|\b(?:target|creature|it|and|or|must|but|failure)|[,;])(?: also)? ?$")
_LONGEST = 600


@dataclass
class Sentence:
    """`carrier` names the effect that the rest lasts as long as. `marks` are what `outcomes.py` acts on."""

    effects: list[Document] = field(default_factory=list)
    bonuses: list[Document] = field(default_factory=list)
    triggers: list[Document] = field(default_factory=list)
    until: list[str] = field(default_factory=list)
    when: list[str] = field(default_factory=list)
    carrier: str = ""
    duration: str = ""
    escape: str = ""
    marks: dict[str, str] = field(default_factory=dict)
    asides: list[str] = field(default_factory=list)
    unread: str = ""


_Reader = Callable[[Sentence, re.Match[str]], int | None]
_PHRASES: list[tuple[re.Pattern[str], _Reader]] = []


def _phrase(pattern: str) -> Callable[[_Reader], _Reader]:
    """A reader may return where its phrase ends, or 0 to decline it."""

    def register(reader: _Reader) -> _Reader:
        _PHRASES.append((re.compile(pattern, re.IGNORECASE), reader))
        return reader

    return register


def read(text: str) -> Sentence:
    """Nothing is taken that hangs on a condition which is not understood."""
    said, at, gaps = Sentence(), 0, []
    upcoming = [
        (found, reader) for pattern, reader in _PHRASES if (found := pattern.search(text, 0, _LONGEST))
    ]
    while upcoming:
        found, reader = min(upcoming, key=lambda pair: (pair[0].start(), -pair[0].end()))
        if _CONDITIONAL.search(gap := text[at : found.start()]):
            break
        if (end := reader(said, found)) != 0:
            gaps.append(gap)
            at = end or found.end()
        upcoming = [(again, its) for old, its in upcoming if (again := _next(old, at, is_used=old is found))]
    if _QUALIFIES.match(text, at):
        return Sentence(unread=text)
    unknown = [_LOOSE_ENDS.sub("", gap) for gap in (*gaps, text[at:]) if _FILLER.sub("", gap)]
    is_plain = all(len(gap) > 15 and not gap.lower().startswith(("until", "is ")) for gap in unknown)
    said.unread = (
        " ".join([*(f"{gap[0].upper()}{gap[1:]}." for gap in unknown), *said.asides]) if is_plain else text
    )
    return said


def _next(found: re.Match[str], at: int, *, is_used: bool) -> re.Match[str] | None:
    if found.start() >= at and not is_used:
        return found
    return found.re.search(found.string, max(at, found.start() + 1), _LONGEST)


def _is_about_the_target(said: Sentence, found: re.Match[str]) -> bool:
    """Whether the words before a phrase make the target its subject."""
    if found[0].lower().startswith((",", "and")) and "knocked" not in found[0]:
        return bool(said.effects or said.carrier)
    return bool(_TARGET.search(found.string[max(0, found.start() - 30) : found.start()]))


def damage_nodes(words: str) -> list[Document]:
    dealt = damage.read(re.sub(r"(?i)hit points", "damage", words), 0)
    if dealt is None:
        return []
    fields = dealt.fields()
    return [
        {"kind": "damage", "dice": fields["damage"]}
        | ({"damage_type": kind} if (kind := fields["damage_type"]) else {})
    ]


def _is_the_targets(whose: str) -> bool:
    return whose.lower() in ("its", "their", "the target's", "the creature's")


@_phrase(
    r"\bif (?:it is|it doesn't) [\w' ]{1,60}?(?=[,.]|$| and the )(?: and the [\w ]{1,30} doesn't have [\w ]{1,40})?"
    r"|\bif the [\w ]{1,30} isn't already [\w ]{1,40}"
)
def _trailing_if(said: Sentence, found: re.Match[str]) -> int | None:
    if re.search(r"isn't already|doesn't have one|is still", found[0]):
        return None
    tests = guards.of_condition(found[0].partition(" and the ")[0])
    said.when += tests or ()
    return 0 if tests is None else None


@_phrase(
    r"(?:\b(?:be|becomes?|becoming|is|are|falls?|knocked|and|(?:has|have|gains?) the)|,) "
    rf"(?:(?:magically|also|instantly|instead|knocked) )*+(?P<names>{_NAMES})(?: conditions?)?"
    rf"(?:,? instead of the (?:{_NAME}) condition)?(?: by (?:webbing|it|the [\w-]{{2,20}}))?"
)
def _conditions(said: Sentence, found: re.Match[str]) -> int | None:
    if not _is_about_the_target(said, found):
        return 0
    said.effects += (
        {"kind": "effect", "condition": name} for name in re.findall(_NAME, found["names"].lower())
    )
    return None


@_phrase(r"\(escape DC (\d\d?)\)(?: from (?:one|both|all) [\w' ]{1,40})?")
def _escape(said: Sentence, found: re.Match[str]) -> None:
    said.escape = found[1]


@_phrase(
    r"^(?=.{0,200}(?:escap|burst|detach|free ))[^.]{0,200}DC (\d\d?) Strength(?: \(Athletics\))? check[^.]*+"
    r"|^On a success(?:ful check)?, the \w{6,8} escapes[^.]*+"
)
def _breaking_free(said: Sentence, found: re.Match[str]) -> None:
    said.escape, said.marks["escape"] = found[1] or "", ""


@_phrase(
    r"\b(?:is|be|becomes?) (?:also |magically )?(?P<state>cursed|diseased|swallowed|engulfed|possessed)"
    r"(?: with (?P<name>[\w ]{1,30})| by the [\w-]{2,20})?"
    r"|(?:\bthe [\w ]{2,30} )?\b(?P<verb>swallows|engulfs|attaches to) (?:it\b|the target|an? [\w ]{1,50})"
    r"|receives an (?P<wound>infernal wound)|due to an (?P<due>infernal wound)|(?P<disease>contract a disease)"
    r"|\bit (?P<ignites>ignites|starts burning)"
)
def _state(said: Sentence, found: re.Match[str]) -> None:
    verb = {"s": "swallowed", "e": "engulfed", "a": "attached"}.get((found["verb"] or " ")[0].lower())
    name = found["name"] or found["state"] or verb or found["wound"] or found["due"]
    effect: Document = {
        "kind": "effect",
        "condition": (name or ("diseased" if found["disease"] else "burning")).lower(),
    }
    if effect["condition"] in ("swallowed", "engulfed", "attached"):
        effect["until"] = ["source-dies"]
    if found["verb"]:
        said.when += guards.of_targets(found[0])
    if (found["ignites"] or "").lower() == "starts burning":
        said.triggers.append({"on": "turn-start", "nodes": damage_nodes("1d4 fire damage")})
    said.effects.append(effect)


@_phrase(
    r"\buntil (?:this|the) (?P<a>grapple|poison|curse) ends|until [\w ]{1,40} to douse the (?P<b>fire)"
    rf"|\bwhile (?:it has the |the [\w ]{{2,20}} is )?(?P<c>{_NAME}|{_STATE})(?: condition| in this way)?"
    rf"|^(?:an?|the) (?P<d>{_NAME}|{_STATE}) (?:creature|target)"
)
def _carrier(said: Sentence, found: re.Match[str]) -> None:
    word = next(filter(None, found.groups())).lower()
    said.carrier = _NOUNS.get(word, word)


@_phrase(rf"\b(?:takes?|loses?) (?P<harm>{HARM}) {_EACH_TURN}")
@_phrase(
    rf"(?:^instead, )?{_EACH_TURN}, (?:the|each) target (?:grappled by it )?(?:takes|loses) (?P<harm>{HARM})(?: due to blood loss)?"
)
def _ongoing(said: Sentence, found: re.Match[str]) -> int | None:
    moment = f"{'' if _is_the_targets(found['whose']) else 'source-'}turn-{found['edge'].lower()}"
    if not (nodes := damage_nodes(found["harm"])):
        return 0
    said.triggers.append({"on": moment, "nodes": nodes})
    return None


@_phrase(rf"(?:takes? |taking )(?:an extra (?P<extra>{HARM})|{HARM})|^{HARM}")
def _immediate(said: Sentence, found: re.Match[str]) -> None:
    said.marks["extra" if found["extra"] else "damage"] = found["extra"] or found[0]


@_phrase(
    r"can't regain hit points(?! unless| except)|can't (?:take|use) (?:(a bonus action or )reaction|reactions)"
)
def _blocks(said: Sentence, found: re.Match[str]) -> None:
    said.bonuses.append({"does": "blocks", "to": ["healing-taken" if "regain" in found[0] else "reactions"]})


@_phrase(
    r"(?:it )?can (?:take|use) either an action or a bonus action on its turn, (?:but )?not both|can't make more than (one) attack on its turn"
)
def _slowed(said: Sentence, found: re.Match[str]) -> None:
    said.bonuses.append(
        {"to": ["attacks"], "does": "at-most", "amount": "1"}
        if found[1]
        else {"to": ["actions"], "does": "either"}
    )


@_phrase(r"with disadvantage if the [\w -]{2,30} is within line of sight")
def _aside(said: Sentence, found: re.Match[str]) -> None:
    said.asides.append(f"It repeats the save {found[0]}.")


@_phrase(
    rf"must succeed on a DC (?P<dc>\d\d?) (?P<ability>\w{{6,12}}) saving throw {_EACH_TURN} or take (?P<harm>{HARM})"
)
def _ongoing_save(said: Sentence, found: re.Match[str]) -> None:
    if _ongoing(said, found) != 0:
        save = {"kind": "save", "ability": found["ability"].lower(), "dc": found["dc"], "half": False}
        said.triggers[-1]["nodes"] = [save | {"then": said.triggers[-1]["nodes"]}]


@_phrase(rf"and the (?!target|creature)[\w -]{{2,30}} regains \d{{1,3}} \(({damage.DICE})\) hit points")
def _regains(said: Sentence, found: re.Match[str]) -> None:
    said.marks["regains"] = found[1]


@_phrase(r"reduction lasts until removed by [\w ]{1,60}")
def _lasting_drain(said: Sentence, _: re.Match[str]) -> None:
    said.marks["lasting drain"] = ""


@_phrase(rf"\bha(?:s|ve) {edges.EDGE}")
def _edge(said: Sentence, found: re.Match[str]) -> int | None:
    bonuses, end = edges.read(found["edge"], found.string, found.end())
    if found["edge"].lower() == "advantage" or not _is_about_the_target(said, found) or not bonuses:
        return 0
    said.bonuses += bonuses
    if "the next" in found.string[found.end() : end]:
        said.marks["once"] = ""
    return end


@_phrase(
    r"the next attack roll made against the target (?=.{0,60} has advantage)|(?<=next turn) has advantage\."
)
def _opening(said: Sentence, found: re.Match[str]) -> None:
    if "attack" in found[0]:
        said.bonuses.append({"advantage": 1, "to": ["attack-against"]})
        said.marks["once"] = ""


@_phrase(
    rf"takes a -(?P<ac>\d) penalty to AC\b|subtracts (?:\d\d? \()?(?P<damage>{damage.DICE})\)? from its damage rolls"
    rf"|rolls (?P<test>{damage.DICE}) whenever it makes an ability check or attack roll and subtracts [\w ]{{1,50}}"
)
def _penalty(said: Sentence, found: re.Match[str]) -> None:
    to = ["armor-class"] if found["ac"] else ["damage"] if found["damage"] else ["attack", "check"]
    said.bonuses.append({"amount": "-" + found[found.lastgroup or 0].replace(" ", ""), "to": to})


@_phrase(
    r"(?:(?:^otherwise, )?(?:these|this|the) effects? lasts? (?:for )?|\bfor )(?P<count>[1-9]\d{0,2}|one|an?) "
    r"(?:\([\dd +]{3,9}\) )?"
    r"(?P<unit>round|minute|hour|day)s?|^after (?P<minutes>\d\d?) minutes?, it succeeds automatically"
    r"|for the same duration"
)
def _lasts(said: Sentence, found: re.Match[str]) -> None:
    if count := found["count"] or found["minutes"]:
        number = int(count) if count.isdecimal() else 1
        said.duration = f"{number} {(found['unit'] or 'minute').lower()}{'s' * (number != 1)}"
    else:
        said.marks["as long"] = ""


@_phrase(
    rf"(?:this effect lasts )?\b(?:until|before) the (?P<edge>start|end) of {_WHOSE} (?P<next>next )?turn"
)
def _until_a_turn(said: Sentence, found: re.Match[str]) -> None:
    who = "target" if _is_the_targets(found["whose"]) else "user"
    said.duration = f"{who} {found['edge'].lower()}" if found["next"] else "this turn"


@_phrase(
    r"until the (?!target|creature)[\w -]{2,30} (?:dies|is destroyed)(?<!web is destroyed)(?<!rope is destroyed)"
)
def _until_it_dies(said: Sentence, _: re.Match[str]) -> None:
    said.until.append("source-dies")


@_phrase(
    r"(?:(?:this effect ends for \w{1,3} \w{6,8}|which ends early|the target wakes up) if|until) "
    r"(?:it|the target|the creature) takes (?:any )?damage(?:,? or [\w ]{1,70} to (?:wake it|shake it awake))?"
)
def _until_hurt(said: Sentence, _: re.Match[str]) -> None:
    said.until.append("damaged")


@_phrase(
    rf"(?:can (?:also )?)?repeats? {_SAVE} (?:at the end of|on) each of (?:its|their) turns"
    rf"|at the end of each of its turns, the target repeats {_SAVE}"
)
def _repeats(said: Sentence, _: re.Match[str]) -> None:
    said.marks["repeat"] = ""


@_phrase(rf"repeats? {_SAVE} at the end of its next turn|(?:at which point|when) it repeats {_SAVE}")
def _worsens(said: Sentence, _: re.Match[str]) -> None:
    said.marks["worsens"] = ""


@_phrase(
    rf"(?:whenever|if) the \w{{0,9}} ?target (?:takes damage|suffers any harm[\w ]{{0,40}}), (?:it|the target) can repeat {_SAVE}"
    rf"|repeats {_SAVE} whenever it takes damage(?: as well as after [\w ]{{1,90}})?"
)
def _repeats_when_hurt(said: Sentence, _: re.Match[str]) -> None:
    said.marks["repeat when hurt"] = ""


@_phrase(
    r"(?:(?:the target's|its|have its) )hit point maximum (?:is reduced|reduced|decreases) by an amount equal to the "
    r"(?P<type>\w{3,12} )?damage taken(?P<feeds>, and the [\w -]{2,30} regains hit points equal to that amount)?"
)
def _drains(said: Sentence, found: re.Match[str]) -> None:
    said.marks["feeds" if found["feeds"] else "drains"] = (found["type"] or "damage").strip().lower()


@_phrase(r"^[^.]{0,150}\bis immune to [^.]{1,80}? for (?:the next )?(?P<hours>\d\d?) hours?[^.]*+")
def _immune(said: Sentence, found: re.Match[str]) -> None:
    said.marks["immune"] = f"{found['hours']} hours"
    if re.search(r"(?i)ends\b", found[0]):
        said.marks["immune after"] = ""


@_phrase(r"\bor die\b|^(?:the target|it) dies(?=,|\.)|gains 1 (exhaustion) level")
def _dies(said: Sentence, found: re.Match[str]) -> None:
    said.effects.append({"kind": "effect", "condition": "exhaustion" if found[1] else "dead"})


@_phrase(
    r"ending the (?:effect|\w{5,13} condition)(?: on itself)? (?:on a success|with a successful save)"
    r"|on a success, the effect ends(?: on the target)?|(?:magically )?begins to turn to stone"
    r"|on a failed save|on a failure|or half as much damage on a successful one|half damage"
    r"|(?:the|this) reduction lasts until the \w{6,8} finishes a long rest"
    r"|the target dies if this \w{6} reduces its hit point maximum to 0"
    r"|the grapple(?:d condition)? ends|(?:which is |and )no longer grappled|isn't grappled but"
    r"|(?:(?:at risk of |is )suffocating|unable to breathe|can't breathe)(?: unless it can breathe water)?"
    r"|if the [\w ]{2,30} dies, (?:an?|any|the) swallowed \w{6,8} (?:is no longer|no longer has) .*"
)
def _follows_from_the_rest(_: Sentence, __: re.Match[str]) -> None:
    """These words add nothing to the nodes that the other phrases give."""
