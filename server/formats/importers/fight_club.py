"""The XML compendiums of Fight Club 5e and Game Master 5e. Only their monsters are read."""

import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from domain.model.creatures import ABILITIES, Section
from domain.refusal import Refusal
from server.formats.files import documents
from server.formats.importers import other_formats
from server.formats.importers.draft import Draft, Paragraph, left_out
from server.formats.importers.pages import body
from server.formats.importers.reading import Caveat
from server.formats.importers.stat_lines import SIZES, signed

XML = re.compile(r"\s*+<(?:\?xml|!--|!DOCTYPE (?!html)|(?:compendium|monster|pc|root|elements)[ >])")
_LINES = {key: key for key in ("alignment", "speed", "languages")} | {
    "armor_class": "ac",
    "hit_points": "hp",
    "initiative": "init",
    "saves": "save",
    "skills": "skill",
    "resistances": "resist",
    "vulnerabilities": "vulnerable",
    "immunities": "immune",
    "condition_immunities": "conditionImmune",
    "challenge": "cr",
}
_SECTIONS: dict[str, Section] = {
    "trait": "trait",
    "action": "action",
    "bonus": "bonus-action",
    "reaction": "reaction",
    "legendary": "legendary",
    "mythic": "mythic",
    "lair": "lair",
}
_RECHARGES = {"SHORT": "Recharges after a Short or Long Rest", "LONG": "Recharges after a Long Rest"}
_BONUS_ACTION = re.compile(r"(?i) ?\(bonus action\)")


def drafts(text: str, warnings: list[Caveat]) -> Iterator[Draft]:
    """Each element is dropped once it is read. Entities are refused, since they can swell a file."""
    others: list[tuple[str, str]] = []
    depth, root = 0, ""
    try:
        for event, element in ElementTree.iterparse(io.StringIO(text.lstrip()), ("start", "end")):
            if not depth and (root := element.tag) not in ("compendium", "monster"):
                other_formats.refuse_xml(root)
            depth += 1 if event == "start" else -1
            if depth > documents.MAX_DEPTH:
                raise documents.too_deep()
            if event == "end" and element.tag == "monster":
                yield _draft(element)
            if event == "end" and depth == 1 and root == "compendium":
                if next(element.iter("monster"), None) is None:
                    others.append((element.tag, _text(element, "name")))
                element.clear()
    except ParseError as error:
        line = error.position[0] + text[: len(text) - len(text.lstrip())].count("\n")
        raise Refusal("invalid", f"Line {line}: this XML is broken or cut short.") from None
    except DefusedXmlException:
        raise Refusal("invalid", "This XML declares entities, which are not allowed.") from None
    warnings += left_out(others)


def _text(element: Element, tag: str) -> str:
    return "\n".join(filter(None, ("".join(child.itertext()).strip() for child in element.findall(tag))))


def _draft(monster: Element) -> Draft:
    found = Draft(_text(monster, "name"), {key: _text(monster, tag) for key, tag in _LINES.items()})
    found.lines |= {ability: _text(monster, ability[:3]) for ability in ABILITIES}
    size, passive = _text(monster, "size"), _text(monster, "passive")
    # Old compendiums give the book after the type.
    kind, book, *_ = (*re.split(r", ?(?=[^,()]*$)", _text(monster, "type")[:200]), "")
    senses = (_text(monster, "senses"), passive and f"passive Perception {passive}")
    found.lines |= {
        "size": next((name for name in SIZES if name[0] == size.upper()), size),
        "type": kind,
        "source": book,
        "senses": ", ".join(filter(None, senses)),
    }
    if found.lines["challenge"] == "00":
        found.lines |= {"challenge": "0", "experience": "0"}
    for child in monster:
        if child.tag in _SECTIONS:
            _add(found, child)
    if (spells := _text(monster, "spells")) and not any("cast" in one.text for one in found.paragraphs):
        found.keep("Spells", spells, "has no word on how they are cast")
    for tag in ("description", "environment"):
        body.describe(found, "" if tag == "description" else "Environment", _text(monster, tag))
    return found


def _add(found: Draft, entry: Element) -> None:
    name, text, section = _text(entry, "name"), _text(entry, "text"), _SECTIONS[entry.tag]
    plain = name.lower()
    if plain == "source":
        found.lines["source"] = re.sub(r",? p\. ?\d.*", "", text.partition("\n")[0])
    elif plain.startswith("regional effects"):
        body.describe(found, name, text)
    elif plain.startswith("lair action") or (entry.get("category") == "lair" and not name):
        items = re.sub(r"(?m)^[•*-] ?", "", text)
        found.paragraphs += body.named_lair_actions(Paragraph("lair", "", items))
    elif plain.startswith("legendary actions"):
        if count := re.search(r"\((\d)", name):
            found.lines["legendary_actions"] = count[1]
        found.paragraphs.append(Paragraph("legendary", "", text))
    else:
        section = "lair" if entry.get("category") == "lair" else section
        section = "bonus-action" if _BONUS_ACTION.search(name) else section
        _, to_hit, damage, *_ = (*_text(entry, "attack").partition("\n")[0].split("|"), "", "")
        is_attack = section != "trait" and signed(to_hit) is not None
        title = _with_usage(_BONUS_ACTION.sub("", name), _text(entry, "recharge"))
        found.paragraphs.append(Paragraph(section, title, text, signed(to_hit), damage * is_attack))


def _with_usage(name: str, recharge: str) -> str:
    """`D5`, `3/DAY`, `SHORT` or `LONG`, if the name does not say so already."""
    usage = _RECHARGES.get(recharge) or re.sub(r"^D(?=[1-6]$)", "Recharge ", recharge)
    return f"{name} ({usage})" if usage and "(" not in name and "TURN" not in usage else name
