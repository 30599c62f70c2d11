"""Reading the lines at the head of a stat block. Each reader gives fields, or `None` if it fails."""

import datetime
import re
from collections.abc import Callable

from domain import limits
from domain.base import Document
from domain.dice import expressions
from domain.engine import vocabulary
from domain.engine.vocabulary import EXPERIENCE
from domain.model.creatures import ABILITIES
from domain.refusal import Refusal
from server.formats.importers import labels
from server.formats.importers.draft import Draft, Paragraph
from server.formats.importers.prose.damage import DICE, compact

SIZES = ("Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan")
_SIZE = "|".join(SIZES)
KIND = re.compile(
    rf"(?i)((?:{_SIZE})(?:(?: or |, or |, | to |/)(?:{_SIZE}|smaller|larger)){{0,5}})(?:-sized?)?\b,? ?"
)

_WHOLE = r"(\d{1,3}(?:[,.' ]\d{3}){1,2}(?![\dd])|\d{1,7})(?:[.,]0{1,2})?(?![.,]?\d|d\d)"
_NUMBER = re.compile(_WHOLE)
_SIGNED = re.compile(r"([+-]?) ?(\d{1,3})(?:[.,]0{1,2})?(?![.,]?\d|-)")
_BONUS = re.compile(r"([^\W\d][^\d+,;:(-]{1,40}+):? ?\(?([+-]? ?\d{1,3})\)?[,;. ]*+")
_DICE = re.compile(DICE, re.IGNORECASE)
_EXPERIENCE = re.compile(rf"(?i)xp:? ?{_WHOLE}|\({_WHOLE}(?: or \d{{1,6}})? ?xp")
_PROFICIENCY = re.compile(r"(?i)(?:pb|proficiency bonus):? ?\+?(\d{1,2})")
_DATE = re.compile(
    r"(?i)\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?(?:[-.] ?[a-z]{3}| [a-z]{3}\b)|[a-z]{3}[- ]\d|\d{5}$"
)
_MONTHS = {"jan": 1, "feb": 2, "apr": 4, "aug": 8}
_ALIGNMENTS = {"l": "lawful", "n": "neutral", "c": "chaotic", "g": "good", "e": "evil"}


def whole(text: str) -> int | None:
    found = _NUMBER.fullmatch(text)
    return _digits(found[1]) if found else None


def signed(text: str) -> int | None:
    found = _SIGNED.match(text)
    return int(found[1] + found[2]) if found else None


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def proficiency_at(level: int) -> int:
    """For a character's level, or a whole challenge rating."""
    return 2 + (max(1, level) - 1) // 4


def senses(feet_of: Callable[[str], int | None]) -> str:
    kinds = ("blindsight", "darkvision", "tremorsense", "truesight")
    return ", ".join(f"{sense} {feet} ft." for sense in kinds if (feet := feet_of(sense)))


def _digits(text: str) -> int:
    return int(re.sub(r"\D", "", text))


def _armor_class(text: str, draft: Draft) -> Document | None:
    found = _NUMBER.match(text)
    if not found:
        return None
    notes = text[found.end() :].strip(" ,")
    if re.fullmatch(r"\([^()]*+\)", notes):
        notes = notes[1:-1]
    elif notes.startswith(("+", "plus", "/", "-")):
        draft.warn("Only the first number of the armour class counts.", text)
    return {"armor_class": _digits(found[1]), "armor_notes": notes}


def _hit_points(text: str, draft: Draft) -> Document | None:
    number, rolled = _NUMBER.match(text), _DICE.search(text)
    if number and rolled and rolled.start() < number.end():
        number = None
    found: Document = {"hit_points": _digits(number[1])} if number else {}
    if rolled and (written := compact(rolled[0])):
        found["hit_dice"] = written
    if found and _DICE.sub("", text[number.end() if number else 0 :], 1).strip(" ().,"):
        draft.keep("Hit points", text, "says more than a number and dice")
    return found or None


def _hit_dice(text: str, _: Draft) -> Document | None:
    found = _DICE.fullmatch(text.strip("() "))
    return {"hit_dice": compact(found[0])} if found and compact(found[0]) else None


def _fraction_of(date: str) -> str:
    """Whichever way round its day and month are, only one challenge gives each such date."""
    if re.fullmatch(r"\d{5}", date):
        day = datetime.date(1899, 12, 30) + datetime.timedelta(int(date))
        date = f"{day.month}/{day.day}"
    date = re.sub(r"^\d{4}[-/.]", "", date)
    date = re.sub(
        r"\d{4}|(?<=[-/.]\d\d[-/.])\d\d$|(?<=[-/.]\d[-/.])\d\d$|(?<=[a-z]{3}-)\d\d(?<=[1-9]\d)$",
        "",
        date.lower(),
    )
    numbers = sorted(_MONTHS.get(word) or int(word) for word in re.findall(r"\d+|jan|feb|apr|aug", date))
    return f"1/{numbers[1]}" if numbers in ([1, 2], [1, 4], [1, 8]) else ""


def _challenge(text: str, draft: Draft) -> Document | None:
    rating, *_ = re.split(r"[(;]", re.sub(r"(?i)^cr ?|^['=]", "", text))
    found: Document = {}
    if not _DATE.match(text) and (role := re.fullmatch(r"([\d/]{1,3}) ([A-Za-z ]{4,30})", rating)):
        rating = role[1]
        draft.paragraphs.append(Paragraph("description", "Role", role[2]))
    try:
        found["challenge"] = vocabulary.CHALLENGE.read(rating.strip(' "'))
    except Refusal:
        if not _DATE.match(text):
            return None
        if fraction := _fraction_of(text):
            found["challenge"] = fraction
            draft.warn(f"Challenge {fraction} is read from what a spreadsheet turned into a date.", text)
        else:
            draft.keep("Challenge", text, "looks like a fraction that a spreadsheet turned into a date")
    if points := _EXPERIENCE.search(text):
        found["experience"] = _digits(points[1] or points[2])
    if bonus := _PROFICIENCY.search(text):
        found["proficiency_bonus"] = int(bonus[1])
    return found


def _bonuses(text: str) -> dict[str, int] | None:
    found, at = {}, 0
    while pair := _BONUS.match(text, at):
        found[pair[1].strip()], at = int(pair[2].replace(" ", "")), pair.end()
    return found if at == len(text) else None


def _saves(text: str, _: Draft) -> Document | None:
    found = {labels.SCORES.get(labels.bare(name)): bonus for name, bonus in (_bonuses(text) or {}).items()}
    if not found or None in found:
        return None
    return {"saves": {ability: found[ability] for ability in ABILITIES if ability in found}}


def _skills(text: str, _: Draft) -> Document | None:
    found = _bonuses(text)
    return found and {"skills": {name.title().replace(" Of ", " of "): n for name, n in found.items()}}


def _kind(text: str, _: Draft) -> Document:
    """`Small humanoid (goblinoid), neutral evil`, or any part of it."""
    found: Document = {}
    if points := re.search(rf"(?i) {_WHOLE} xp$", text):
        found["experience"], text = _digits(points[1]), text[: points.start()]
    if rated := re.search(r"(?i)[,;]? \(?(?:cr|challenge):? ?([\d/]{1,3})\)?$", text):
        found["challenge"], text = rated[1], text[: rated.start()]
    if size := KIND.match(text) or re.match(r"([TSMLHG]) ", text):
        found["size"], text = _size(size[1]), text[size.end() :]
    if tags := re.search(r"\(([^()]*+)\)(?= ?,|$)", text.partition("%")[0]):
        before = text[: tags.start()]
        if "," not in before:
            found["tags"], text = tags[1].lower(), before.strip() + text[tags.end() :]
    kind, _comma, alignment = text.partition(",")
    return found | {"type": kind.strip(" .").lower(), "alignment": _alignment(alignment.strip())}


def _size(text: str) -> str:
    whole_word = next((size for size in SIZES if text.upper() == size[0]), text)
    return re.sub(r"\b(Or|To)\b", lambda word: word[0].lower(), whole_word.title().rstrip("."))


def _alignment(text: str) -> str:
    text = text.lower().rstrip(".")
    if re.fullmatch(r"[lnc][gne]|n|tn", text):
        return " ".join(dict.fromkeys(_ALIGNMENTS[letter] for letter in text.removeprefix("t")))
    return {"u": "unaligned", "any": "any alignment"}.get(text, text)


LineReader = Callable[[str, Draft], Document | None]


def _number(name: str, read: Callable[[str], int | None]) -> LineReader:
    return lambda text, _: None if (number := read(text)) is None else {name: number}


def _words(name: str, tidy: Callable[[str], str] = str) -> LineReader:
    return lambda text, _: {name: tidy(text)}


READERS: dict[str, LineReader] = {
    "type": _kind,
    "size": _words("size", _size),
    "tags": _words("tags", str.lower),
    "alignment": _words("alignment", _alignment),
    "armor_class": _armor_class,
    "hit_points": _hit_points,
    "hit_dice": _hit_dice,
    "initiative": _number("initiative_bonus", signed),
    "initiative_advantage": lambda *_: {"bonuses": [{"name": "Quick", "advantage": 1, "to": ["initiative"]}]},
    "initiative_disadvantage": lambda *_: {
        "bonuses": [{"name": "Slow", "disadvantage": 1, "to": ["initiative"]}]
    },
    "speed": _words("speed", lambda text: text if whole(text) is None else f"{whole(text)} ft."),
    "saves": _saves,
    "skills": _skills,
    "challenge": _challenge,
    "experience": _number("experience", lambda text: whole(text.lower().removesuffix("xp").strip())),
    "proficiency_bonus": _number("proficiency_bonus", signed),
    "level": _number("level", whole),
    "legendary_actions": _number("legendary_actions", whole),
    **{name: _words(name) for name in ("senses", "languages", "gear", "source", "side")},
}


def scores(lines: dict[str, str], draft: Draft) -> dict[str, int]:
    """Some books and spreadsheets give only modifiers, and a spreadsheet drops their plus signs."""
    given = {name: lines[name].partition("(")[0].strip() for name in ABILITIES if name in lines}
    small = [cell for cell in given.values() if re.fullmatch(r"[+-] ?\d\d?|[0-8]", cell)]
    modifiers = {name: lines.get(f"{name}_modifier", "").strip("()") for name in ABILITIES}
    if len(small) == len(given) and not all(map(str.isdigit, small)):
        modifiers, given = modifiers | given, {}
    elif len(small) == len(ABILITIES):
        draft.warn("These are taken for scores, but are low enough to be modifiers.", ", ".join(small))
    found, worked_out = {}, []
    for name in ABILITIES:
        if name in given:
            score = whole(given[name])
        elif not modifiers[name]:
            continue
        elif (modifier := signed(modifiers[name])) is None:
            score = None
        else:
            score = 10 + 2 * modifier or 1
            worked_out.append(f"{name[:3].upper()} {modifier:+}")
        if score is None or not 0 <= score <= limits.BONUS:
            draft.keep(name.capitalize(), lines.get(name, modifiers[name]), "is not a score")
        else:
            found[name] = score
    if 0 < len(empty := [name for name in ABILITIES if name not in given and not modifiers[name]]) < 3:
        draft.warn("These scores are missing, and are taken to be 10:", ", ".join(empty))
    if worked_out:
        draft.warn("These are taken for modifiers, and the scores follow from them.", ", ".join(worked_out))
    return found


def implied(document: Document, draft: Draft) -> None:
    """Fill in what follows from the challenge rating, and check the hit dice against the hit points."""
    if (rating := document.get("challenge")) in EXPERIENCE:
        document.setdefault("experience", EXPERIENCE[rating])
        document.setdefault("proficiency_bonus", proficiency_at(whole(rating) or 0))
    if not {"hit_dice", "hit_points"} <= document.keys() or document.get("side") == "players":
        return
    terms, stated = expressions.parse(document["hit_dice"]), document["hit_points"]
    short = stated - max(1, expressions.average(terms))
    constitution = modifier_of(document["abilities"].get("constitution", 10))
    if short and len(terms) == 1 and stated - expressions.average(terms) == terms[0].count * constitution:
        # Some files list the dice alone, and leave Constitution to the reader.
        document["hit_dice"] += f"{terms[0].count * constitution:+}"
    elif abs(short) > 1:
        draft.warn(
            "The hit points are not the average of the hit dice.", f"{stated} ({document['hit_dice']})"
        )
