"""From a draft to a creature in our own format."""

import re
from typing import get_args

from msgspec.structs import replace

from domain import limits
from domain.base import Document
from domain.engine import statblocks
from domain.model.creatures import Section
from domain.refusal import Refusal, quoted
from server import rules
from server.formats.files.creatures import read_fit
from server.formats.importers import defenses, labels, stat_lines, unplayed
from server.formats.importers.actions import Actions
from server.formats.importers.automation.creatures import automated
from server.formats.importers.draft import Draft, Paragraph
from server.formats.importers.prose import multiattack, usage
from server.formats.importers.reading import Imported, require_small
from server.formats.importers.typography import is_nothing, one_line, plain, without_emphasis

_RULES = rules.DEFAULT
_FIELDS = {field.name: field for field in statblocks.creature_fields(_RULES)}
_MARKED = re.compile(r"\*\*|:[*_]|[*_]:")
_COUNT = r"(\d\d?|one|two|three|four|five|an?)\b"
_LEGENDARY = re.compile(
    rf"(?i)(?:can take|uses:?) ?(?!an?\b){_COUNT}|\b(?:take|use|has|gets) (?:up to |only )?{_COUNT}"
    rf" (?:single )?legendary actions?\b(?! at a time| option)|^legendary actions? ?[:(] ?{_COUNT}"
)
_TIMING = re.compile(r"(?i) ?\((?:1 |as an? )?(bonus action|reaction)\)")
_REPEATED = re.compile(r"(?i)^([2-9]) ?x |[ (]x ?([2-9])\)?$|\(([2-9]) (?:attacks|times)\)")
_USUAL_LEGENDARY_ACTIONS = 3
_IN_LAIR = re.compile(r"(?i)(\d)(?:/day)? in (?:its )?lair")
_SMALL_CAPITALS = re.compile(
    r"[A-Z] (?:[A-Z']{2,20}|[a-z']{2,20})"
    r"(?:[ ,-]{1,2}(?:[A-Z] (?:[A-Z']{1,20}|[a-z']{1,20})|(?i:of|the|and))){0,8}"
)
"""A PDF gives each larger first letter as a word of its own."""
_LAST_USAGE = re.compile(r"(?<=\.) \([^()]{1,60}\)\.?$")
_LATE_USAGE = re.compile(
    rf"\(([^()]{{1,60}})\)[.:]? ?|({usage.USAGE.pattern.removeprefix('(?i)')})\. ", re.IGNORECASE
)


def assembled(draft: Draft) -> Imported:
    name = one_line(draft.name[:1000]).replace("--", "-").removesuffix("[edit]").rstrip()
    if _SMALL_CAPITALS.fullmatch(name):
        name = re.sub(r"\b([A-Z]) (?=[A-Za-z])", r"\1", name)
    if name.isupper() and len(name) > 3:
        name = re.sub(r"(?<=[\w'])\w++", lambda rest: rest[0].lower(), name)
    try:
        arrival = read_fit({"name": name} | _document(draft), _RULES)
    except Refusal as refusal:
        error = f"{refusal.path[0]}: {refusal.message}" if refusal.path else refusal.message
        shown = name[: limits.NAME] or "A creature with no name"
        return Imported(shown, _RULES.name, None, tuple(draft.warnings[: limits.ITEMS]), error)
    creature, warnings, outdates = automated(arrival.creature)
    warnings = (*(earlier for earlier in draft.warnings if not outdates(earlier.message)), *warnings)
    warnings += tuple(unplayed.warnings(creature, warnings))
    return Imported(creature.name, _RULES.name, replace(arrival, creature=creature), warnings)


def _document(draft: Draft) -> Document:
    if draft.error:
        raise Refusal("invalid", draft.error)
    if not draft.name.strip():
        raise Refusal("invalid", "It has no name.")
    require_small(draft.size)
    lines = {key: line for key, text in draft.lines.items() if not is_nothing(line := one_line(text))}
    document = _head(lines, draft)
    is_player = document.get("side") == "players"
    if not is_player and not {"hit_points", "hit_dice"} & document.keys():
        if given := lines.get("hit_points"):
            raise Refusal("invalid", f"Its hit points, {quoted(given)}, are no whole number or dice.")
        raise Refusal("invalid", "It has no hit points.")
    if not is_player and "armor_class" not in lines:
        draft.warn("It has no armour class, so the DM is asked whether an attack hits.")
    stat_lines.implied(document, draft)
    for paragraph in draft.paragraphs:
        _tidy(paragraph)
    draft.paragraphs.sort(key=lambda paragraph: get_args(Section).index(paragraph.section))
    actions = Actions(draft, document["abilities"])
    document |= {"attacks": actions.attacks, "texts": actions.texts, "counters": actions.counters}
    _apply_traits(draft, document)
    _count_legendary_actions(draft, document)
    return document


def _head(lines: dict[str, str], draft: Draft) -> Document:
    document: Document = {}
    for key, read in stat_lines.READERS.items():
        if key in lines:
            found = read(lines[key], draft)
            if found is None or not all(_fits(name, value) for name, value in found.items()):
                draft.keep(key.replace("_", " ").replace("armor", "armour").capitalize(), lines[key])
            else:
                document |= {name: value for name, value in found.items() if value != ""}
    document["abilities"] = stat_lines.scores(lines, draft)
    for key in defenses.KEYS:
        defenses.read(key, lines.get(key, ""), draft, document)
    return document


def _fits(name: str, value: object) -> bool:
    try:
        return value == "" or _FIELDS[name].kind.read(value) is not None
    except Refusal:
        return False


def _tidy(paragraph: Paragraph) -> None:
    paragraph.name = without_emphasis(one_line(paragraph.name)).rstrip(".: ").replace("--", "-")
    text = plain(without_emphasis(paragraph.text) if _MARKED.search(paragraph.text) else paragraph.text)
    paragraph.text = "\n".join(filter(None, map(str.strip, text.split("\n"))))
    paragraph.damage = one_line(paragraph.damage)
    paragraph.name = re.sub(r"(?i)^multi(?:[- ]|ple )attacks?\b", "Multiattack", paragraph.name)
    if (limited := usage.in_brackets(paragraph.name)) and not limited[1]:
        paragraph.name = limited[0]
    if paragraph.section == "action" and (timing := _TIMING.search(paragraph.name)):
        paragraph.section = labels.SECTIONS[timing[1].lower()]
        paragraph.name = _TIMING.sub("", paragraph.name)
    if paragraph.section == "legendary":
        paragraph.name = re.sub(r"(?i)(?<!actions) \(([2-3])\)$", r" (Costs \1 Actions)", paragraph.name)
    late = _LATE_USAGE.match(paragraph.text) if paragraph.name else None
    if late and usage.USAGE.match(limit := late[1] or late[2]):
        paragraph.name, paragraph.text = f"{paragraph.name} ({limit})", paragraph.text[late.end() :]
    elif (
        paragraph.name and (last := _LAST_USAGE.search(paragraph.text[-70:])) and usage.read(last[0]).limited
    ):
        paragraph.name, paragraph.text = paragraph.name + last[0].rstrip("."), paragraph.text[: -len(last[0])]
    if paragraph.section == "legendary" and _LEGENDARY.search(paragraph.name):
        paragraph.name, paragraph.text = "", f"{paragraph.name}. {paragraph.text}"


def _apply_traits(draft: Draft, document: Document) -> None:
    for paragraph in draft.paragraphs:
        name = paragraph.name.lower()
        if paragraph.section == "action" and (times := _REPEATED.search(name)):
            count = int(times[times.lastindex or 1])
            document["attacks_per_action"] = max(count, document.get("attacks_per_action", 1))
        elif name.startswith(("multiattack", "extra attack")):
            most, varies = multiattack.attacks_in(paragraph.text[: limits.NOTES], draft.traits)
            if (count := most or 0) not in range(1, limits.ITEMS + 1):
                draft.warn("Multiattack: the number of attacks was not understood.", paragraph.text)
                continue
            document["attacks_per_action"] = max(count, document.get("attacks_per_action", 1))
            if varies:
                draft.warn(
                    f"Multiattack: the number of attacks varies, and {count} are allowed.", paragraph.text
                )
        elif name.startswith("legendary resistance"):
            if uses := usage.read(name).uses:
                document["legendary_resistance"] = uses
                if more := _IN_LAIR.search(name):
                    document["legendary_resistance_in_lair"] = int(more[1])
            else:
                draft.warn("Legendary Resistance: the number of uses was not understood.", paragraph.name)
        elif name == "magic resistance" and "advantage" in paragraph.text.lower():
            document["features"] = ["magic-resistance"]


def _count_legendary_actions(draft: Draft, document: Document) -> None:
    if not any("legendary" in attack.fields for attack in document["attacks"]):
        document.pop("legendary_actions", None)
        return
    intro = " ".join(e.text for e in draft.paragraphs if e.section == "legendary" and not e.name)
    if more := _IN_LAIR.search(intro):
        document["legendary_actions_in_lair"] = int(more[1])
    if found := _LEGENDARY.search(intro):
        document["legendary_actions"] = multiattack.number(found[found.lastindex or 1].lower())
    elif "legendary_actions" not in document:
        document["legendary_actions"] = _USUAL_LEGENDARY_ACTIONS
        draft.warn(
            f"No number of legendary actions is given, so it has the usual {_USUAL_LEGENDARY_ACTIONS}."
        )
