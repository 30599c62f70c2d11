"""One sentence of what a hit or a failed save brings, read phrase by phrase."""

import re

from server.formats.importers.automation import effect_phrases, ending_phrases
from server.formats.importers.automation.sentences import Sentence

_PHRASES = (*effect_phrases.PHRASES, *ending_phrases.PHRASES)
_CONDITIONAL = re.compile(
    r"(?i)\b(?:if|unless|when|whenever|each time|every|while|instead|otherwise|after|can|may"
    r"|at the (?:start|end))\b(?!')"
)
_FILLER = re.compile(
    r"(?i)\b(?:or|and|the|an?|that|target|creature|it|its|is|takes?|taking|also|then|in addition"
    r"|condition|magically"
    r"|only|as well|with no additional effects|must|be)\b|\W"
)
_QUALIFIES = re.compile(r"(?i)\W*(?:only )?(?:if|unless|when|whenever|while|instead)\b")
_LOOSE_ENDS = re.compile(
    r"(?i)^(?:\W|(?:and|or|be)\b)++|(?:\W{1,3}(?:and|or|it|the target|the creature)\b){0,3}[ ,.;]{0,3}$"
)
_LONGEST = 600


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
