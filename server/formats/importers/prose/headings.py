"""Telling the name that opens a trait or an action from a sentence that happens to open a line."""

import re
from typing import Literal

from server.formats.importers.prose.attacks import OPENER
from server.formats.importers.prose.damage import DICE
from server.formats.importers.prose.usage import USAGE, in_brackets
from server.formats.importers.typography import has_open_bracket

Sureness = Literal["certain", "likely", "possible"]

_NAMED = re.compile(
    r"(?:\d\d?(?:-\d\d?)?[.:] )?(?P<name>[^\W\d_][^.:!?()]{0,60}+(?:\([^()]{1,90}+\) ?){0,2})"
    r"(?P<stop>[.:!?]|(?<=\) )|(?<=\))$) ?"
)
_SMALL_WORD = re.compile("an?|the|and|or|as|at|by|for|from|in|into|of|on|to|with")
_OPENS_SENTENCE = re.compile(
    r"(?i)(?:the (?-i:[a-z])|(?:its?|if|an?|on|in|at|each|this|that|these|they|when|while|until"
    r"|otherwise|half|one"
    r"|any|and|or|then|see|you|to|for|by|as|is|dc)\b(?! (?-i:[A-Z][a-z])))"
)
NOT_NAMES = re.compile(
    r"(?i)(?:hit|miss|hit or miss|(?:first |second |subsequent )?fail(?:ures?)?(?: or success"
    r"| by .{1,20})?|success|trigger"
    r"|response(?:\W.{0,40})?|at will|cantrips\b.{0,20}|\d.{0,40}|(?:melee|ranged)\b.{0,20}attack(?: roll)?"
    r"|\w{3,12} saving throw"
    r"|(?:intelligence|wisdom|charisma)(?: \(.{0,90})?|legendary action uses.{0,30})[.:]?"
)
_BROKEN_OPENER = re.compile(r"(?i)(?:melee|ranged)(?:\b.{0,20}attack(?: roll)?(?::|$)|(?: weapon| spell)?$)")
_SAVE_OPENER = re.compile(r"(?i)\w{3,12} saving throw:")
_BEFORE_ATTACK = re.compile(
    r"((?:\+\d |[A-Z][a-z]\. )?[A-Z][\w' +-]{1,40}?)(?:[.:]| ?[—-])? "
    r"(?=(?:Melee|Ranged) [\w ]{0,17}Attack(?: Roll)?:)"
)
_SHORT = re.compile(
    rf"(?P<name>[A-Z][\w' -]{{1,30}}?)(?<![Aa]ttack)(?<![Rr]oll)[:.,]? \(?(?P<bonus>[+-]\d\d?)(?: to hit)?"
    rf"[,;]? \(?(?={DICE}|\d{{1,3}} \(|reach |range )"
)


def is_title(name: str) -> bool:
    words = name.split()
    if not 0 < len(words) <= 7 or not words[0][0].isupper() or _SMALL_WORD.fullmatch(words[-1]):
        return False
    return all(word[0].isupper() or word[0] in "&/-\"'+" or _SMALL_WORD.fullmatch(word) for word in words)


def opens_attack(text: str) -> bool:
    """Whether the text begins an attack, even if its line breaks before the bonus."""
    found = OPENER.match(text)
    return bool((found and found[0]) or _BROKEN_OPENER.match(text))


def opens_roll(text: str) -> bool:
    return opens_attack(text) or bool(_SAVE_OPENER.match(text))


def short_attack(line: str) -> tuple[str, str] | None:
    """`Dagger +5 (1d4+3 piercing)`, as a DM jots it down: its name, and its text in a stat block's words."""
    found = _SHORT.match(line)
    if not found or not is_title(found["name"]):
        return None
    rest = line[found.end() :]
    if has_open_bracket(found[0]):
        rest = re.sub(r"^((?:[^()]|\([^()]*+\))*+)\)", r"\1", rest)
    return found["name"], f"{found['bonus']} to hit, {rest}"


def split(line: str) -> tuple[str, str, Sureness] | None:
    """A name, the text after it, and how sure it is that this is a name."""
    if (attack := _BEFORE_ATTACK.match(line)) and is_title(attack[1].lstrip("+123456789")):
        return attack[1], line[attack.end() :], "certain"
    heading, after = in_brackets(line) or ("", "")
    bare = heading.partition(" (")[0]
    if is_title(bare) and not NOT_NAMES.fullmatch(bare) and re.match("[^(a-z]", after):
        return heading, after, "certain"
    found = _NAMED.match(line)
    if not found:
        return None
    name, rest = found["name"].strip(), line[found.end() :]
    words, _, brackets = name.partition("(")
    short, title = len(words.split()) <= 3, is_title(words)
    if NOT_NAMES.fullmatch(name) or (_OPENS_SENTENCE.match(name) and not (title and USAGE.match(brackets))):
        return None
    if found["stop"] in "!?":
        name += found["stop"]
    if (title or short) and (
        (opens_roll(rest) if title else opens_attack(rest))
        or USAGE.match(brackets)
        or words.strip().lower() == "multiattack"
        or (rest and words.strip() == "Innate Spellcasting")
    ):
        return name, rest, "certain"
    if found["stop"] in (":", ""):
        return (name, rest, "possible") if found["stop"] and title and rest else None
    if title:
        return name, rest, "likely"
    return (name, rest, "possible") if short and rest and not re.search(r"\d|,", words) else None
