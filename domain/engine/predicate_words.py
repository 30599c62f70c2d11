"""Tests in the game's words: `target is undead, fiend` reads "if the target is undead or a fiend".

Each test becomes a phrase that can follow "only", or stand in brackets after what it limits.
"""

import re
from collections.abc import Iterable

from domain.base import memoized
from domain.engine.predicates import CLAUSE
from domain.model import formulas
from domain.model.creatures import ABILITIES
from domain.names import fold, listed

_WHO = {"target": "the target", "source": "the user", None: "it"}
_CREATURE_IS = {
    "acting": "is taking its turn",
    "fighting": "is in a fight",
    "has acted": "has had a turn",
    "attacked this turn": "has attacked this turn",
    "unarmored": "is unarmoured",
    "heavy armor": "is in heavy armour",
    "shield": "is holding a shield",
    **{word: f"is {word}" for word in ("wounded", "bloodied", "down", "dead", "incapacitated")},
}
_CREATURE_NAMES = {
    "lately": "has lately {}",
    "immune": "is immune to {}",
    "senses": "has {}",
    "sustains": "is concentrating on {}",
}
_CREATURE_NUMBERS = {
    "size": "is {}",
    "sizes larger": "is {} sizes larger",
    "hit points": "has {} hit points",
    "temp hit points": "has {} temporary hit points",
    "challenge": "has a challenge of {}",
    "level": "has a level of {}",
    **{ability: f"has {ability.capitalize()} of {{}}" for ability in ABILITIES},
}
_ROLL_IS = {
    "melee": "in melee",
    "ranged": "at range",
    "weapon": "with a weapon",
    "unarmed": "with an unarmed strike",
    "spell": "with a spell",
    "cantrip": "with a cantrip",
    "magical": "for magic",
    "healing": "for healing",
    "opportunity": "on an opportunity attack",
    "critical": "on a critical hit",
    "proficient": "with proficiency",
    "advantage": "with advantage",
    "disadvantage": "with disadvantage",
    "any skill": "with a skill",
    "offhand": "with the off hand",
    "two handed": "with both hands",
    "concentration": "to keep concentration",
    "death save": "on a death save",
    "one target": "for what has one target",
    "gains targets": "for what gains targets from a higher slot",
}
_ROLL_NAMES = {
    "with": "with {}",
    "property": "with a {} weapon",
    "school": "for {} spells",
    "option": "with {}",
    "takes": "for what takes its {}",
    "ability": "with {}",
    "skill": "for {}",
    "damage": "for {} damage",
    "against": "against being {}",
    "said": "with “{}”",
}
_ROLL_NUMBERS = {
    "spell level": "for a spell whose level is {}",
    "damage": "for {} damage",
    "failed by": "if it fails by {}",
    "round": "if the round is {}",
}
_COMPARED = {"<": "under {}", "<=": "at most {}", "=": "{}", ">=": "at least {}", ">": "over {}"}
_COMPARED_SIZES = {
    "<": "smaller than {}",
    "<=": "{} or smaller",
    "=": "{}",
    ">=": "{} or larger",
    ">": "larger than {}",
}
_VARIABLES = {"option": "the chosen one", "slot": "the slot's", "roll": "the roll", "damage": "the damage"}
_KINDS = {"ally": "on the user's side", "source": "the user", "self": "the user", "undead": "undead"}
_IS_A_STATE = re.compile(
    r"(\w+ed|prone|invisible|unconscious|stable|dead|concentrating|truthful|(in|new to) .*)"
)
_IS_A_DEED = re.compile(r"\w+ed (once|twice|thrice)")
_OWN = " from me"


def in_words(tests: Iterable[str]) -> str:
    return ", ".join(map(_test, tests))


@memoized
def _test(test: str) -> str:
    return " or ".join(map(_clause, test.lower().split(" or ")))


def _clause(text: str) -> str:
    found = CLAUSE.fullmatch(text)
    assert found is not None
    negated, party, words, sign = bool(found[1]) != bool(found[3]), found[2], fold(found[4]), found[5]
    word, _, rest = words.partition(" ")
    names = [_filled(name.strip()) for name in rest.split(",") if name.strip()]
    limit = sign and (_COMPARED_SIZES if words == "size" else _COMPARED)[sign].format(_filled(found[6]))
    if state := _compared(words, limit) if sign else _state(words, word, names):
        return f"if {_WHO[party]} {_denied(state) if negated else state}"
    if sign:
        phrase = _ROLL_NUMBERS.get(words, f"if {_filled(words)} is {{}}").format(limit)
    elif words in _ROLL_IS or word not in _ROLL_NAMES or not names:
        phrase = _ROLL_IS.get(words, f"for what {words}")
    else:
        shown = (name.capitalize() if name in ABILITIES else name for name in names)
        phrase = _ROLL_NAMES[word].format(listed(shown, "or"))
    if not negated:
        return phrase
    return f"without {phrase[5:]}" if phrase.startswith("with ") else f"when not {phrase}"


def _filled(text: str) -> str:
    return formulas.VARIABLE.sub(lambda found: _VARIABLES.get(found[1], "the limit"), text)


def _compared(words: str, limit: str) -> str:
    amount = "no" if limit == "0" else limit
    if words.startswith("pool "):
        return f"has {amount} {words.removeprefix('pool ')} left"
    wording = _CREATURE_NUMBERS.get(words, "")
    return wording.format(amount if wording.startswith("has {}") else limit).replace(" 1 sizes", " 1 size")


def _state(words: str, word: str, names: list[str]) -> str:
    if words in _CREATURE_IS or not names:
        return _CREATURE_IS.get(words, "")
    if word == "is":
        return f"is {listed(map(_kind, names), 'or')}"
    if word != "has":
        return _CREATURE_NAMES.get(word, "").format(listed(names, "or"))
    bare = [name.removesuffix(_OWN) for name in names]
    whose = " by the user" * (bare != names)
    if all(map(_IS_A_DEED.fullmatch, bare)):
        return f"has {listed(bare, 'or')}"
    if all(map(_IS_A_STATE.fullmatch, bare)):
        return f"is {listed(bare, 'or')}{whose}"
    return f"has {listed(bare, 'or')}{whose.replace('by', 'from')}"


def _kind(name: str) -> str:
    is_named = name in _KINDS or name.startswith("the ")
    return _KINDS.get(name, name) if is_named else f"a{'n' * (name[0] in 'aeiou')} {name}"


def _denied(state: str) -> str:
    verb, _, rest = state.partition(" ")
    is_auxiliary = verb == "is" or re.match(r"(\w+ed|had|lately) ", rest)
    return f"{verb} not {rest}" if is_auxiliary else f"does not have {rest}"
