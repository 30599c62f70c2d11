"""The XML compendiums of Fight Club 5e and Game Master 5e. Only their monsters are read."""

import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from domain.model.creatures import ABILITIES, Section
from domain.refusal import Refusal
from server.formats.files import documents
from server.formats.importers import labels, other_formats
from server.formats.importers.draft import Draft, Paragraph, left_out
from server.formats.importers.pages import body
from server.formats.importers.prose import usage
from server.formats.importers.reading import Caveat
from server.formats.importers.stat_lines import signed

XML = re.compile(r"\s*+<(?:\?xml|!--|!DOCTYPE (?!html)|(?:compendium|monster|pc|root|elements)[ >])")
_LINES = {key: key for key in ("size", "alignment", "speed", "languages")} | {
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
_RECHARGES = {"SHORT": "Recharges after a Short or Long Rest", "LONG": "Recharges after a Long Rest"}
_BY_TAG = {tag.lower(): key for key, tag in _LINES.items()}
_READ = {*_LINES.values(), *(ability[:3] for ability in ABILITIES)} | {
    *("name", "type", "senses", "passive", "spells", "slots", "environment"),
    *("sortname", "ancestry", "npc", "id", "image", "token"),
}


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
    passive = _text(monster, "passive")
    # Old compendiums give the book after the type.
    kind, book, *_ = (*re.split(r", ?(?=[^,()]*$)", _text(monster, "type")[:200]), "")
    senses = (_text(monster, "senses"), passive and f"passive Perception {passive}")
    found.lines |= {
        "type": kind,
        "source": book,
        "senses": ", ".join(filter(None, senses)),
    }
    if found.lines["challenge"] == "00":
        found.lines |= {"challenge": "0", "experience": "0"}
    for child in monster:
        _add_child(found, child)
    found.keep_spells([name.strip() for name in _text(monster, "spells").split(",") if name.strip()])
    for tag in ("description", "environment"):
        body.describe(found, "" if tag == "description" else "Environment", _text(monster, tag))
    return found


def _add_child(found: Draft, child: Element) -> None:
    """Other programs write this format too, with tags of their own."""
    label, said = labels.bare(child.tag), " ".join(" ".join(child.itertext()).split())
    if section := labels.SHORT_SECTIONS.get(child.tag) or labels.SECTIONS.get(label):
        is_list = len(child) and child.find("name") is None and child.find("text") is None
        for entry in (child if is_list else [child]) if section != "description" else ():
            _add(found, entry, section)
    elif said and child.tag not in _READ:
        key = labels.LINES.get(label) or _BY_TAG.get(child.tag.lower())
        if key and not found.lines.get(key):
            found.lines[key] = said
        else:
            found.keep(child.tag, said, "is not a known tag")


def _add(found: Draft, entry: Element, section: Section) -> None:
    name, text = _text(entry, "name"), _text(entry, "text")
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
        section = "action" if section == "trait" and "(bonus action)" in plain else section
        first, *others = [_roll(attack) for attack in entry.findall("attack")] or [("", "", "")]
        _, to_hit, damage = first
        is_attack = section != "trait" and signed(to_hit) is not None
        title = _with_usage(name, _text(entry, "recharge"))
        found.paragraphs.append(Paragraph(section, title, text, signed(to_hit), damage * is_attack))
        unused = others if is_attack else [first, *others]
        if not re.search(r"\dd\d", text) and (rolls := [f"{a} {c}".strip() for a, _, c in unused if c]):
            found.warn(f"{name[:80]}: these rolls are not in its text, and are left out.", ", ".join(rolls))


def _roll(attack: Element) -> tuple[str, str, str]:
    """Its name, its bonus to hit and its damage, between bars or in tags of their own."""
    if len(attack):
        return _text(attack, "name"), _text(attack, "atk"), _text(attack, "dmg")
    name, to_hit, damage, *_ = (*(attack.text or "").strip().split("|"), "", "")
    return name, to_hit, damage


def _with_usage(name: str, recharge: str) -> str:
    """`D5`, `3/DAY`, `SHORT` or `LONG`, if the name does not say so already."""
    limit = _RECHARGES.get(recharge) or re.sub(r"^D(?=[1-6]$)", "Recharge ", recharge)
    is_said = usage.read(name).limited or re.search(r"(?i)\((?:recharge|\d/)", name)
    return f"{name} ({limit})" if limit and not is_said and "TURN" not in limit else name
