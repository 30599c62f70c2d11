"""From the printed text of a spell or a feature to an entry, with a warning for what was not understood."""

import re

from domain import limits
from domain.base import Document
from domain.engine.ruleset import Ruleset
from domain.model.creatures import Weapon
from domain.refusal import Refusal
from server import rules as rule_systems
from server.formats.files.definitions import Kind, read_whole
from server.formats.importers.automation import guards
from server.formats.importers.draft import caveat
from server.formats.importers.entries import growth, layout, usage
from server.formats.importers.entries.rolls import Rolls
from server.formats.importers.prose import counts, damage
from server.formats.importers.prose.attacks import SHAPE
from server.formats.importers.prose.saves import CONDITION, sentences
from server.formats.importers.reading import Caveat

_NUMBERS = re.compile(rf"(?i){damage.DICE}|\bDC\b")
_MATTERS = re.compile(
    rf"(?i){damage.DICE}|\b(?:DC|AC|{CONDITION}|sav(?:ing throws?|es?)|damage|hit points?|(?:dis)?advantage"
    r"|bonus to|penalty|resistance|immun\w+|vulnerab\w+|attacks?|checks?|again|repeats?|twice|doubled?|times"
    r"|(?:later|subsequent) turns?|rest|uses|expend|no effect|unaffected|can't|modifier|level|di(?:e|ce)"
    r"|reaction|(?:spell|effect) ends)\b"
)
_TARGETS = re.compile(
    rf"(?i)(?:\b(?<!you and )up to |\b(?:choose|target) |^|(?<=\. ))(?!one )({counts.NUMBER}) (?:\w{{4,9}} )?"
    r"(?:creatures|targets|humanoids|beasts)\b"
)
_TIMES = re.compile(
    rf"(?i)\b(?:create|hurl|fire|launch|make) ({counts.NUMBER}) (?:\w{{3,12}} )?"
    r"(?:darts|rays|beams|bolts|spell attacks|\w+s(?=\b.{0,200} spell attack for each))\b"
)
_LONGEST = 800
"""A longer sentence is not read: nobody writes one, and the patterns would be slow on it."""
_EACH = re.compile(
    r"(?i)\b(?:each|every|all|any) (?:other )?(?:creature|target)s?\b(?: [\w ]{0,30}?within (\d{1,3}) feet)?"
)
_ONLY = re.compile(r"(?i)^choose (?:a|one) (humanoid|beast)\b")
_EXCEPT = re.compile(r"(?i)^th(?:is|e) spell has no effect on (undead or constructs|constructs or undead)\.$")
_AGAIN = re.compile(
    r"(?i)\b(?:as an? |using your |use your |take an? )(bonus action|(?:magic )?action)\b"
    r".{0,90}(?:repeat the attack|make the attack again)|make the attack again.{0,40} as an? "
    r"(?:magic )?(action)"
)
_AS_PLAYED = re.compile(
    r"(?i)the \w+ must be within \d+ feet of each other|you can direct the \w+ at the same target"
    r"|make a separate attack roll for each|the target gains no benefit from (?:half )?cover"
)
"""Sentences about the map, or about what is done anyway."""
_UNNAMED = "Unnamed"
_SEE_TEXT = "What else its text says"


def read_entry(
    text: str, rules: Ruleset = rule_systems.DEFAULT, kind: Kind | None = None
) -> tuple[Weapon, tuple[Caveat, ...]]:
    """With no `kind`, a text with a casting time is a spell's. The entry's `notes` keep the text."""
    if len(text) > 2 * limits.NOTES:
        raise Refusal("too-large", f"The text of a spell or feature can be {limits.NOTES:,} characters long.")
    kind = kind or ("spell" if layout.is_spell(text) else "feature")
    printed = layout.spell(text) if kind == "spell" else layout.feature(text)
    entry, warnings = printed.fields, printed.warnings
    if not entry["name"]:
        entry["name"] = f"{_UNNAMED} {kind}"
        warnings.append(caveat("No name was found."))
    entry["notes"] = printed.body
    plain = read_whole(entry | {"left": _SEE_TEXT}, kind, rules)
    unread = _read_body(printed, kind, rules)
    warnings += (caveat("Not understood, or only in part:", sentence) for sentence in unread)
    if unread or not (entry["nodes"] or entry.get("bonuses")):
        entry["left"] = _SEE_TEXT
    try:
        return read_whole(entry, kind, rules), tuple(warnings)
    except Refusal as refusal:
        return plain, (*warnings, caveat(f"What it does could not be kept. {refusal.message}"))


def _to_read(text: str, unread: list[str]) -> list[str]:
    said = [one for one in sentences(text) if not _AS_PLAYED.match(one) or _NUMBERS.search(one)]
    unread += (sentence for sentence in said if len(sentence) > _LONGEST)
    return [sentence for sentence in said if len(sentence) <= _LONGEST]


def _read_body(printed: layout.Printed, kind: Kind, rules: Ruleset) -> list[str]:
    """Fill in the entry, and give the sentences that matter to play and were not wholly understood."""
    entry, unread = printed.fields, list[str]()
    body, *higher = growth.HEADING.split(printed.body)
    if darts := _TIMES.search(body):
        entry["times"] = str(counts.count_of(darts[1]))
    is_plain = not printed.on_self and "duration" not in entry and not re.search(r"(?i)\bsav|\battack", body)
    rolls = Rolls(rules, lasts="duration" in entry, harms=bool(darts) or is_plain or entry.get("on") == "hit")
    entry["nodes"], tests = rolls.nodes, []
    if kind == "feature":
        usage.of_the_name(entry)
    said = _to_read(body, unread)
    for index, sentence in enumerate(said):
        words = usage.read(sentence, entry, rules) if kind == "feature" else sentence
        tests += [f"target is {only[1].lower()}"] if (only := _ONLY.match(words)) else []
        if _EXCEPT.match(words):
            tests.append("not target is undead, construct")
        elif (again := _AGAIN.search(words)) and "duration" in entry and rolls.nodes:
            entry["again"] = {"takes": "bonus-action" if "bonus" in (again[1] or "").lower() else "action"}
            unread += [sentence] * bool(_NUMBERS.search(words))
        elif not growth.read(words, entry):
            outcome = rolls.read(words, " ".join(said[index + 1 : index + 3]))
            is_uncounted = "times" not in entry and "spell attack for each" in words
            unread += [sentence] * (outcome.doubt or is_uncounted or bool(_MATTERS.search(outcome.rest)))
    _aim(printed, body, rolls, [*tests, *guards.of_targets(rolls.of_targets)])
    later = _to_read(" ".join(higher), unread)
    unread += (sentence for sentence in later if not growth.read(sentence, entry))
    if kind == "feature":
        _as_a_feature(entry)
    return unread


def _aim(printed: layout.Printed, body: str, rolls: Rolls, tests: list[str]) -> None:
    """Whom it is for, and how many."""
    entry, nodes = printed.fields, rolls.nodes
    if most := _TARGETS.search(body if nodes else body.partition(". ")[0]):
        entry["targets"] = str(counts.count_of(most[1]))
    each = _EACH.search(rolls.of_targets)
    if (each or rolls.is_zone) and not most:
        shape = SHAPE.search(printed.area) or SHAPE.search(body)
        near = f"{each[1]}-foot radius" if each and each[1] else "area"
        entry["area"] = f"{shape[1]}-foot {shape[2].lower()}" if shape else near
    if rolls.is_zone:
        entry["again"] = {"takes": "free"}
    if nodes and not any(
        node["kind"] in ("attack", "save", "damage") or "triggers" in node for node in nodes
    ):
        is_own = printed.on_self or (
            "level" not in entry and re.match(r"(?i)[^,]*,? ?\byou (?:re)?(?:gain|have)", rolls.of_targets)
        )
        is_own = (is_own and "area" not in entry) or all(node.get("on_user") for node in nodes)
        is_bane = any(
            bonus.get("disadvantage") or str(bonus.get("amount")).startswith("-")
            for node in nodes
            for bonus in node.get("bonuses", ())
        )
        entry["affects"] = "self" if is_own else "any" if is_bane else "friend"
    for node in nodes if tests else ():
        node["when"] = list(dict.fromkeys((*node.get("when", ()), *tests)))


def _as_a_feature(entry: Document) -> None:
    """Bonuses that nothing starts or ends hold at all times."""
    is_used = entry.keys() & {"takes", "uses"}
    if not is_used and all(node.keys() - {"on_user"} == {"kind", "bonuses"} for node in entry["nodes"]):
        entry["bonuses"] = [bonus for node in entry["nodes"] for bonus in node["bonuses"]]
        entry["nodes"] = []
        entry.pop("affects", None)
    elif "takes" not in entry and is_used and not entry["nodes"]:
        entry["takes"] = "free"
