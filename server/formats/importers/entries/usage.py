"""What a feature's text says of its action, its uses and its DC. A spell has such things in its head."""

import re

from domain.base import Document
from domain.engine.ruleset import Ruleset
from server.formats.importers.entries.outcomes import OWN_NUMBER, variable
from server.formats.importers.labels import ABILITY
from server.formats.importers.prose import counts, usage

_TAKES = re.compile(
    r"(?i)\b(?:as an? |(?:you can )?(?:use|take) (?:an? |your |the ))(bonus action|(?:magic )?action"
    r"|reaction)\b"
    r"(?: on your turn)?(?:,(?: you can(?= ))?| to)?"
)
_REST = r"(?:a |your next )?(?P<rest>short|long)(?: rest)?(?: or (?:a )?long)? rest"
_ONCE = re.compile(
    rf"(?i)(?:once|after) you (?:use|do)[\w' ]{{0,40}}, you (?:can't|cannot|must) [\w ]{{0,40}}?(?:finish"
    rf"|complete) {_REST}"
    r"(?: before you can [\w ]{1,30})?"
)
_TIMES = re.compile(
    rf"(?i)you can use [\w' ]{{1,40}}? (?:a number of times equal to {OWN_NUMBER}(?P<least> \("
    rf"(?:a )?minimum of once\))?"
    rf"|(?P<count>once|twice|(?:{counts.NUMBER}) times))"
    r"(?! (?:per|on each|a) (?:turn|round|of))"
    r"(?: (?:per|between) (?:(?P<short>short)(?: or long)? rests?|long rests?|day))?"
)
_RETURN = re.compile(
    r"(?i)(?:you )?regain(?:ing)? (?P<how>one|all|any) (?:of (?:its|your) )?expended uses? "
    rf"(?:when|after) you finish {_REST}"
)
_DC = re.compile(
    r"(?i)\(?(?:the )?(?:sav\w+ (?:throw )?)?DC(?: for this saving throw)? (?:equals |is |= )?8 (?:\+|plus) "
    r"your "
    rf"(?:proficiency bonus (?:\+|plus|and) your ({ABILITY}) modifier"
    rf"|({ABILITY}) modifier (?:\+|plus|and) (?:your )?proficiency bonus)\)?"
)


def of_the_name(entry: Document) -> None:
    """As in "Shadow Step (2/Day)"."""
    found = usage.read(entry["name"])
    if found.counted:
        entry |= {"name": found.name} | found.counted


def read(sentence: str, entry: Document, rules: Ruleset) -> str:
    """Put what the sentence says into the entry, and give the rest of it."""

    def takes(found: re.Match[str]) -> str:
        if "takes" in entry:
            return found[0]
        entry["takes"] = found[1].lower().removeprefix("magic ").replace(" ", "-")
        return "you" * found[0].lower().endswith("you can") or "you" * found[0].lower().startswith("you can")

    def once(found: re.Match[str]) -> str:
        entry.update(uses="1", rest=found["rest"].lower())
        return ""

    def times(found: re.Match[str]) -> str:
        uses = str(counts.count_of(found["count"])) if found["count"] else variable(found, rules)
        entry.update({"uses": uses + " min 1" * bool(found["least"])} if uses else {})
        entry.update({"rest": "short"} if found["short"] else {})
        return "" if uses else found[0]

    def returns(found: re.Match[str]) -> str:
        is_short = found["rest"].lower() == "short"
        if found["how"].lower() == "one":
            entry["short" if is_short else "long"] = 1
        else:
            entry["rest"] = found["rest"].lower()
        return ""

    def dc(found: re.Match[str]) -> str:
        entry["ability"] = (found[1] or found[2]).lower()
        return ""

    for pattern, reader in ((_ONCE, once), (_TIMES, times), (_RETURN, returns), (_DC, dc), (_TAKES, takes)):
        sentence = pattern.sub(reader, sentence)
    return re.sub(r" (?=[.,])", "", " ".join(sentence.split()))
