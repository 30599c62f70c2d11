"""Whom something applies to: `a Large or smaller creature`, `a creature other than an undead`."""

import re

from domain.engine.facts import SIZES

_TYPE = (
    "aberration|beast|celestial|construct|demon|dragon|elemental|elf|fey|fiend|giant|humanoid|monstrosity|ooze"
    "|plant|undead"
)
_TYPES = rf"(?:an? )?(?:{_TYPE})s?\b(?:,? (?:or |and )?(?:an? )?(?:{_TYPE})s?\b)*+"
_SIZE = re.compile(rf"(?i)\b({'|'.join(SIZES)}) or smaller")
_EXCEPT = re.compile(rf"(?i)(?:other than |isn't |is not |non-)({_TYPES})")
_ONLY = re.compile(rf"(?i)(?:\b(?:one|each|every|any)|\bis) ({_TYPES})")
_HIT_POINTS = re.compile(r"(?i)(?:that )?has (\d{1,4}) hit points or fewer")
_IS_HELD = "target has grappled from me"
_HELD = re.compile(r"(?i)grappled by the [\w-]{2,20}")
_HOLDER = r"(?:it|the [\w-]{2,20})"
_ONLY_THE_HELD = re.compile(
    r"(?i)\b(?:(?<!throws )(?<!or )(?:one|each|an?) (?:\w{4,10} or smaller |\w{4,13} )?"
    r"(?:creature|target|humanoid)|creatures) (?:that (?:is |are )?)?"
    rf"(?:grappled by {_HOLDER}|{_HOLDER} is grappling)\b(?!,? or |, \w{{4,13}}, or )"
)
_PLAIN = re.compile(
    r"(?i)\b(?:or a flammable object(?: that isn't being worn or carried)?|doesn't already have an "
    r"[\w ]{1,20}"
    r"|if|the|target|it|is|an?|creature|that|and)\b|\W"
)


def of_targets(words: str) -> list[str]:
    """The limits of size and type, among any other words."""
    tests = [f"target size <= {size[1].lower()}"] if (size := _SIZE.search(words)) else []
    for pattern, test in ((_EXCEPT, "not target is"), (_ONLY, "target is")):
        if found := pattern.search(words):
            tests.append(f"{test} {', '.join(re.findall(_TYPE, found[1].lower()))}")
    return [*tests, *["target down"] * ("that has 0 hit points" in words.lower())]


def of_the_use(opening: str) -> tuple[str, ...]:
    """What an action requires, from its first sentence: `one creature grappled by the behir`."""
    return (_IS_HELD,) * bool(_ONLY_THE_HELD.search(opening))


def of_condition(words: str) -> list[str] | None:
    """The tests for "if the target is ...", or `None` if any of it is not understood."""
    rest = words
    for pattern in (_SIZE, _EXCEPT, _ONLY, _HIT_POINTS, _HELD):
        rest = pattern.sub(" ", rest)
    if _PLAIN.sub("", rest):
        return None
    weak = _HIT_POINTS.search(words)
    held = [_IS_HELD] * bool(_HELD.search(words))
    return [*of_targets(words), *held, *([f"target hit points <= {weak[1]}"] if weak else [])]
