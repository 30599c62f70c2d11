"""The phrases that say what befalls a target: conditions, ongoing damage, penalties and drains."""

import re

from domain.base import Document
from server.formats.importers.automation import edges, guards
from server.formats.importers.automation.sentences import (
    HARM,
    WHOSE,
    Phrases,
    Reader,
    Sentence,
    damage_nodes,
    is_the_targets,
)
from server.formats.importers.prose import damage
from server.formats.importers.prose.saves import CONDITION

PHRASES = Phrases[Reader]()
_NAMES = rf"(?:{CONDITION})\b(?:(?:, and |, | and )(?:{CONDITION})\b)*+"
_STATE = "cursed|diseased|swallowed|engulfed|possessed|wounded|attached"
_EACH_TURN = rf"at the (?P<edge>start|end) of each of {WHOSE} turns"
_NOUNS = {
    "grapple": "grappled",
    "poison": "poisoned",
    "curse": "cursed",
    "fire": "burning",
    "wounded": "infernal wound",
}
_TARGET = re.compile(r"(?i)(?:^|\b(?:target|creature|it|and|or|must|but|failure)|[,;])(?: also)? ?$")


def _is_about_the_target(said: Sentence, found: re.Match[str]) -> bool:
    """Whether the words before a phrase make the target its subject."""
    if found[0].lower().startswith((",", "and")) and "knocked" not in found[0]:
        return bool(said.effects or said.carrier)
    return bool(_TARGET.search(found.string[max(0, found.start() - 30) : found.start()]))


@PHRASES.add(
    r"\bif (?:it is|it doesn't) [\w' ]{1,60}?(?=[,.]|$| and the )(?: and the [\w ]{1,30} doesn't have "
    r"[\w ]{1,40})?"
    r"|\bif the [\w ]{1,30} isn't already [\w ]{1,40}"
)
def _trailing_if(said: Sentence, found: re.Match[str]) -> int | None:
    if re.search(r"isn't already|doesn't have one|is still", found[0]):
        return None
    tests = guards.of_condition(found[0].partition(" and the ")[0])
    said.when += tests or ()
    return 0 if tests is None else None


@PHRASES.add(
    r"(?:\b(?:be|becomes?|becoming|is|are|falls?|knocked|and|(?:has|have|gains?) the)|,) "
    rf"(?:(?:magically|also|instantly|instead|knocked) )*+(?P<names>{_NAMES})(?: conditions?)?"
    rf"(?:,? instead of the (?:{CONDITION}) condition)?(?: by (?:webbing|it|the [\w-]{{2,20}}))?"
)
def _conditions(said: Sentence, found: re.Match[str]) -> int | None:
    if not _is_about_the_target(said, found):
        return 0
    said.effects += (
        {"kind": "effect", "condition": name} for name in re.findall(CONDITION, found["names"].lower())
    )
    return None


@PHRASES.add(
    r"\b(?:is|be|becomes?) (?:also |magically )?(?P<state>cursed|diseased|swallowed|engulfed|possessed)"
    r"(?: with (?P<name>[\w ]{1,30})| by the [\w-]{2,20})?"
    r"|(?:\bthe [\w ]{2,30} )?\b(?P<verb>swallows|engulfs|attaches to) (?:it\b|the target|an? [\w ]{1,50})"
    r"|receives an (?P<wound>infernal wound)|due to an (?P<due>infernal wound)|(?P<disease>contract a "
    r"disease)"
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


@PHRASES.add(
    r"\buntil (?:this|the) (?P<a>grapple|poison|curse) ends|until [\w ]{1,40} to douse the (?P<b>fire)"
    rf"|\bwhile (?:it has the |the [\w ]{{2,20}} is )?(?P<c>{CONDITION}|{_STATE})(?: condition| in this way)?"
    rf"|^(?:an?|the) (?P<d>{CONDITION}|{_STATE}) (?:creature|target)"
)
def _carrier(said: Sentence, found: re.Match[str]) -> None:
    word = next(filter(None, found.groups())).lower()
    said.carrier = _NOUNS.get(word, word)


@PHRASES.add(rf"\b(?:takes?|loses?) (?P<harm>{HARM}) {_EACH_TURN}")
@PHRASES.add(
    rf"(?:^instead, )?{_EACH_TURN}, (?:the|each) target (?:grappled by it )?(?:takes"
    rf"|loses) (?P<harm>{HARM})(?: due to blood loss)?"
)
def _ongoing(said: Sentence, found: re.Match[str]) -> int | None:
    moment = f"{'' if is_the_targets(found['whose']) else 'source-'}turn-{found['edge'].lower()}"
    if not (nodes := damage_nodes(found["harm"])):
        return 0
    said.triggers.append({"on": moment, "nodes": nodes})
    return None


@PHRASES.add(rf"(?:takes? |taking )(?:an extra (?P<extra>{HARM})|{HARM})|^{HARM}")
def _immediate(said: Sentence, found: re.Match[str]) -> None:
    said.marks["extra" if found["extra"] else "damage"] = found["extra"] or found[0]


@PHRASES.add(
    r"can't regain hit points(?! unless| except)|can't (?:take|use) (?:(a bonus action or )reaction"
    r"|reactions)"
)
def _blocks(said: Sentence, found: re.Match[str]) -> None:
    said.bonuses.append({"does": "blocks", "to": ["healing-taken" if "regain" in found[0] else "reactions"]})


@PHRASES.add(
    r"(?:it )?can (?:take|use) either an action or a bonus action on its turn, (?:but )?not both"
    r"|can't make more than (one) attack on its turn"
)
def _slowed(said: Sentence, found: re.Match[str]) -> None:
    said.bonuses.append(
        {"to": ["attacks"], "does": "at-most", "amount": "1"}
        if found[1]
        else {"to": ["actions"], "does": "either"}
    )


@PHRASES.add(
    rf"must succeed on a DC (?P<dc>\d\d?) (?P<ability>\w{{6,12}}) saving throw {_EACH_TURN} or take "
    rf"(?P<harm>{HARM})"
)
def _ongoing_save(said: Sentence, found: re.Match[str]) -> None:
    if _ongoing(said, found) != 0:
        save = {"kind": "save", "ability": found["ability"].lower(), "dc": found["dc"], "half": False}
        said.triggers[-1]["nodes"] = [save | {"then": said.triggers[-1]["nodes"]}]


@PHRASES.add(rf"and the (?!target|creature)[\w -]{{2,30}} regains \d{{1,3}} \(({damage.DICE})\) hit points")
def _regains(said: Sentence, found: re.Match[str]) -> None:
    said.marks["regains"] = found[1]


@PHRASES.add(rf"\bha(?:s|ve) {edges.EDGE}")
def _edge(said: Sentence, found: re.Match[str]) -> int | None:
    bonuses, end = edges.read(found["edge"], found.string, found.end())
    if found["edge"].lower() == "advantage" or not _is_about_the_target(said, found) or not bonuses:
        return 0
    said.bonuses += bonuses
    if "the next" in found.string[found.end() : end]:
        said.marks["once"] = ""
    return end


@PHRASES.add(
    r"the next attack roll made against the target (?=.{0,60} has advantage)|(?<=next turn) has advantage\."
)
def _opening(said: Sentence, found: re.Match[str]) -> None:
    if "attack" in found[0]:
        said.bonuses.append({"advantage": 1, "to": ["attack-against"]})
        said.marks["once"] = ""


@PHRASES.add(
    rf"takes a -(?P<ac>\d) penalty to AC\b|subtracts (?:\d\d? \()?(?P<damage>{damage.DICE})\)? from "
    r"its damage rolls"
    rf"|rolls (?P<test>{damage.DICE}) whenever it makes an ability check or attack roll and subtracts "
    r"[\w ]{1,50}"
)
def _penalty(said: Sentence, found: re.Match[str]) -> None:
    to = ["armor-class"] if found["ac"] else ["damage"] if found["damage"] else ["attack", "check"]
    said.bonuses.append({"amount": "-" + found[found.lastgroup or 0].replace(" ", ""), "to": to})


@PHRASES.add(
    r"(?:(?:the target's|its|have its) )hit point maximum (?:is reduced|reduced"
    r"|decreases) by an amount equal to the "
    r"(?P<type>\w{3,12} )?damage taken(?P<feeds>, and the [\w -]{2,30} regains hit points equal to "
    r"that amount)?"
)
def _drains(said: Sentence, found: re.Match[str]) -> None:
    said.marks["feeds" if found["feeds"] else "drains"] = (found["type"] or "damage").strip().lower()


@PHRASES.add(r"\bor die\b|^(?:the target|it) dies(?=,|\.)|gains 1 (exhaustion) level")
def _dies(said: Sentence, found: re.Match[str]) -> None:
    said.effects.append({"kind": "effect", "condition": "exhaustion" if found[1] else "dead"})
