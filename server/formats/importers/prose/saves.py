"""Saving throws: which one, and what failing it brings."""

import re
from dataclasses import dataclass

from domain.base import Document
from server import rules
from server.formats.importers.labels import ANY_SCORE, ability_of
from server.formats.importers.prose import counts, damage
from server.formats.importers.prose.damage import Damage

SAVE = re.compile(
    rf"\bDC:? ?(\d\d?) ?({ANY_SCORE})\b\.?(?: or (?:{ANY_SCORE}))? ?"
    r"(?:saving ?throw|save|(?=,? ?(?:negates|halves|half|for half)\b))"
    rf"|\b({ANY_SCORE}) (?:saving throw|save)[:,]? ?\(?(?:against |of )?DC:? ?(\d\d?)\b\)?",
    re.IGNORECASE,
)
_STOP = re.compile(r"\.(?<!\bft.)(?: |$)|!(?: |$)|\. ?(?=[A-Z][a-z])|\n")
CONDITION = "|".join(name for name in rules.DEFAULT.conditions if name not in ("dead", "stable"))
_BECOMES = re.compile(
    rf"(?i)\b(?:be|becomes?|becoming|being|is|are|falls?|falling|knocked|and|ha(?:s|ve) the|gains? the) "
    rf"(?:magically |also )?({CONDITION})\b(?: condition)?(?: \(escape DC \d\d?\))?"
)
_ON_A_FAILURE = r"\bon (?:a )?fail(?:ed sav(?:e|ing throw)|ure|\b)"
_SUCCESS = re.compile(r"(?i)success:|on a success|if the sav(?:e|ing throw) (?:is success|succeeds)")
_FAILURE = re.compile(
    rf"(?i)(?:first )?fail(?:ure)?:|{_ON_A_FAILURE},?"
    r"|if (?:it|the (?:target|creature|save|saving throw)) fails,"
    r"|^(?:those|creatures|targets|an? (?:creature|target)) (?:who|that) fails?(?: the sav(?:e|ing throw))?"
)
HALF = re.compile(
    r"(?i)(?<!equal to )\bhalf (?:as much|(?:the |that |of the |of that )?(?:\w{1,12} )?damage"
    r"|on (?:a )?(?:succ|save)\w*+)"
    r"|\bfor half\b|damage is halved|success: half\b|\bhalves(?: (?:the|this) damage|(?=[.)]|$))"
    r"|\b(?:takes?|suffers?) half(?=[.)]|$)|\bor half (?=with|if)"
)
_NEGATES = re.compile(r"(?i)\bnegates\b|\bunless (?:it|they) (?:succeeds?|makes?) |\bno damage (?:with|on) a")
_AFTERWARDS = re.compile(
    r"(?i)(?:on |with )?an? (?:successful|(?:creature|target) that (?:succeeds on|makes) an?) $"
)
"""A sentence that opens so lessens the damage of the one before it."""
_REPEAT = re.compile(
    r"(?i)repeats? (?:the|this) (?:\w{3,12} )?sav(?:e|ing throw) at the end of each of (?:its|their) turns"
)
_LASTS = re.compile(
    r"(?i)for (\d{1,3}|one|an?) (round|minute|hour)s?|until the (start|end) of [\w' -]{1,44}? next turn"
)
ROUNDS = {"round": 1, "minute": 10, "hour": 600}
_PROVISO = re.compile(r"(?i)\b(?:if|while|unless|until|when|whenever|at the (?:start|end))\b")
_FILLER = re.compile(r"(?i)\b(?:and|the|target|creature|it|is|be)\b|\W")


@dataclass
class ParsedSave:
    """`before` is the text up to the save's own sentence, and `lead` that `sentence` up to the save."""

    save: Document
    damage: Damage | None
    before: list[str]
    lead: str
    sentence: str
    damage_from: str = ""
    """The sentence that gives the damage, if that comes before the save."""
    says_more: bool = False
    """Whether that sentence gives more than the damage and a condition."""


def sentences(text: str) -> list[str]:
    ends = [stop.end() for stop in _STOP.finditer(text)]
    cut = (text[start:end].strip() for start, end in zip([0, *ends], [*ends, len(text)], strict=True))
    return [sentence for sentence in cut if sentence.strip(". ")]


def read(text: str, *, on_hit: bool = False) -> ParsedSave | None:
    if "dc" not in text.lower():
        return None
    said = sentences(text)
    index, found = next(((i, found) for i, s in enumerate(said) if (found := SAVE.search(s))), (0, None))
    if found is None:
        return None
    ability, dc = found[2] or found[3], found[1] or found[4]
    save: Document = {"ability": ability_of(ability), "dc": int(dc)}
    lead, rest = said[index][: found.start()], [said[index][found.end() :], *said[index + 1 :]]
    at, outcome = _failure(rest)
    dealt, outcome_left = _damage(outcome)
    damage_from, beside = "", ""
    if dealt is None and (HALF.search(said[index]) or _NEGATES.search(said[index])):
        is_later = index and not on_hit and _AFTERWARDS.match(lead)
        words = said[index - 1] if is_later else re.split(r"(?i),? (?:unless|or half|or no)\b", lead)[0]
        if dealt := _damage(words)[0]:
            damage_from = said[index - 1] if is_later else said[index]
            beside = _condition(words[dealt.end :], save) if re.match(",? and ", words[dealt.end :]) else ""
    _condition(outcome_left, save)
    follows = rest[at + 1] if at + 1 < len(rest) else ""
    if "condition" not in save and follows.lower().startswith("the target has the"):
        _condition(follows, save)
    on_success = (*rest[: at + 3], *filter(_SUCCESS.match, rest))
    save["half"] = bool(dealt and HALF.search(" ".join((lead, *on_success))))
    if "condition" in save and any(map(_REPEAT.search, rest)):
        save["repeat"] = True
    return ParsedSave(
        save, dealt, said[:index], lead, said[index], damage_from, bool(_FILLER.sub("", beside))
    )


def _failure(rest: list[str]) -> tuple[int, str]:
    """Which sentence says what a failure brings, and its words for that."""
    if not re.search(r"(?i)^\W{0,3}(?:against [\w ]{1,40}?,? )?(?:or|taking)\b", rest[0]):
        for index, sentence in enumerate(rest[:4]):
            if found := _FAILURE.search(sentence):
                before = sentence[: found.start()]
                if not found[0].endswith(":") and (damage.PART.search(before) or _BECOMES.search(before)):
                    return index, sentence
                return index, sentence[found.end() :]
    return 0, rest[0]


def _depends(words: str) -> bool:
    """Whether the words set a condition. Brackets are ignored, since they qualify the roll itself."""
    return bool(_PROVISO.search(re.sub(r"\([^()]*+\)", "", words)))


def _damage(outcome: str) -> tuple[Damage | None, str]:
    """The damage that is immediate and unconditional, and the rest of the sentence."""
    outcome = re.sub(f"(?i) {_ON_A_FAILURE}", ",", outcome)
    found = damage.first_in(outcome)
    if not found or _depends(outcome[: found.start()]):
        return None, outcome
    if re.match(r"(?i) (?:at the (?:start|end)|each|every|for (?:each|every)|if)\b", outcome[found.end() :]):
        return None, outcome
    dealt = damage.read(outcome, found.start())
    if dealt is None:
        return None, outcome
    left = outcome[: found.start()] + outcome[dealt.end :]
    return dealt, outcome if dealt.instead else left


def _condition(outcome: str, save: Document) -> str:
    """Put the condition that a failure always brings into the save. Gives the rest of the sentence."""
    found = _BECOMES.search(outcome)
    if not found or _depends(outcome[: found.start()]) or outcome[found.end() :].startswith(" if "):
        return outcome
    save["condition"] = found[1].lower()
    after = outcome[found.end() :]
    if lasts := _LASTS.search(after):
        save["rounds"] = max(1, counts.count_of(lasts[1]) * ROUNDS[lasts[2].lower()]) if lasts[2] else 1
        # A round is only near to the end of somebody's next turn, so the DM is told of those words.
        after = after.replace(lasts[0], "") if lasts[2] else after
    return outcome[: found.start()] + after
