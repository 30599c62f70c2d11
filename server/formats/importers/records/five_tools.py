"""5etools bestiaries, official and homebrew."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from domain.base import Document
from domain.model.creatures import ABILITIES, Section
from domain.refusal import Refusal
from server.formats.importers import labels
from server.formats.importers.draft import Draft, Paragraph
from server.formats.importers.pages import body
from server.formats.importers.records.copies import Bestiary
from server.formats.importers.records.tags import rendered, untagged
from server.formats.importers.records.values import items, number, record, records, speeds, words
from server.formats.importers.stat_lines import SIZES, modifier_of, proficiency_at

_SECTIONS: dict[str, Section] = labels.SHORT_SECTIONS | {"variant": "description"}
_DEFENSES = {
    "resistances": "resist",
    "immunities": "immune",
    "vulnerabilities": "vulnerable",
    "condition_immunities": "conditionimmune",
}
_SIZES = {size[0]: size for size in SIZES}
_ALIGNMENTS = {
    **{word[0].upper(): word for word in ("lawful", "neutral", "chaotic", "good", "evil", "unaligned")},
    "A": "any alignment",
}
_SPANS = {
    "C E L NX NY": "any non-good alignment",
    "C E G NX NY": "any non-lawful alignment",
    "C E L NX": "any evil alignment",
    "C G L NX": "any good alignment",
    "C E G NY": "any chaotic alignment",
    "E G L NY": "any lawful alignment",
}
_PERIODS = {
    "daily": "day",
    "rest": "rest",
    "restlong": "long rest",
    "weekly": "week",
    "monthly": "month",
    "yearly": "year",
    "charges": "charges",
    "legendary": "legendary",
}


def recognises(monster: Document) -> bool:
    shaped = isinstance(monster.get("hp"), dict) or isinstance(monster.get("ac"), list)
    return shaped or "_copy" in monster or ("str" in monster and "action" in monster)


def drafts(monsters: list[Document], file: Document) -> Iterator[Draft]:
    bestiary = Bestiary(monsters)
    lairs = {words(group.get("name")): _lair(group) for group in records(file.get("legendarygroup"))}
    for monster in monsters:
        try:
            whole, unmade = bestiary.whole(monster)
        except Refusal as refusal:
            yield Draft(words(monster.get("name")), error=refusal.message)
            continue
        found = Draft(words(whole.get("name")), {key: untagged(line) for key, line in _lines(whole).items()})
        found.paragraphs += _paragraphs(whole)
        if in_lair := number(whole.get("legendaryactionslair")):
            found.paragraphs.append(Paragraph("legendary", "", f"It has {in_lair} in its lair."))
        if (group := words(whole.get("legendarygroup"))) and group in lairs:
            found.paragraphs += map(replace, lairs[group])
        elif group:
            found.warn("Its lair actions and regional effects are in another file.", group)
        for change in unmade:
            found.keep("A change to the creature that it copies", change, "was not made")
        if versions := words(whole.get("_versions")):
            found.warn("Its other versions are not imported.", versions)
        yield found


def _lines(monster: Document) -> dict[str, str]:
    kind, health, rating = record(monster.get("type")), record(monster.get("hp")), record(monster.get("cr"))
    name = words(record(kind.get("type")).get("choose") or kind.get("type") or monster.get("type"), " or ")
    swarm = _SIZES.get(words(kind.get("swarmsize")))
    edge = words(record(monster.get("initiative")).get("advantagemode"))
    formula, passive = words(health.get("formula")), words(monster.get("passive"))
    return {
        "size": words([_SIZES.get(words(size), size) for size in items(monster.get("size"))], " or "),
        "type": f"swarm of {swarm} {name}s" if swarm else name,
        "tags": words([record(tag).get("tag", tag) for tag in items(kind.get("tags"))]),
        "alignment": words(monster.get("alignmentprefix")) + _alignment(monster.get("alignment")),
        "armor_class": _armor_class(monster.get("ac")),
        "hit_points": words(health.get("special") or health.get("average") if health else monster.get("hp")),
        "hit_dice": formula,
        "speed": speeds(monster.get("speed")),
        "initiative": _initiative(monster),
        "initiative_advantage": "yes" * edge.startswith("adv"),
        "initiative_disadvantage": "yes" * edge.startswith("dis"),
        "saves": words(monster.get("save")),
        "skills": words(monster.get("skill")),
        "senses": words([monster.get("senses"), passive and f"passive Perception {passive}"]),
        "languages": words(monster.get("languages")),
        "gear": words(
            [words(record(g).get("item", g)).partition("|")[0] for g in items(monster.get("gear"))]
        ),
        "challenge": words(rating.get("cr", monster.get("cr"))),
        "experience": words(rating.get("xp")),
        "source": words(monster.get("source")),
        "legendary_actions": words(monster.get("legendaryactions")) or "3",
        **{ability: words(monster.get(ability[:3])) for ability in ABILITIES},
        **{key: _defenses(monster.get(field), field) for key, field in _DEFENSES.items()},
    }


def _alignment(value: Any) -> str:
    if choices := records(value):
        return words([c.get("special") or _alignment(c.get("alignment")) for c in choices], " or ")
    letters = [words(letter) for letter in items(value)]
    return _SPANS.get(" ".join(sorted(letters))) or " ".join(_ALIGNMENTS.get(each, each) for each in letters)


def _armor_class(value: Any) -> str:
    said = []
    for way in items(value):
        detail = record(way)
        worn = words(detail.get("from"))
        parts = [detail.get("special") or detail.get("ac") if detail else way, worn and f"({worn})"]
        said.append(words([*parts, detail.get("condition")], " "))
    if len(said) == 2 and said[0].isdigit():
        return f"{said[0]} ({said[1]})"
    return ", ".join(said)


def _initiative(monster: Document) -> str:
    detail = record(monster.get("initiative"))
    if not detail or "initiative" in detail:
        return words(detail.get("initiative", monster.get("initiative")))
    rating = words(record(monster.get("cr")).get("cr", monster.get("cr")))
    proficiency = proficiency_at(number(rating) or 0)
    dexterity = modifier_of(number(monster.get("dex")) or 10)
    return f"{dexterity + proficiency * (number(detail.get('proficiency')) or 0):+}"


def _defenses(value: Any, field: str) -> str:
    """The types of a group are joined without commas, so that its note qualifies them all."""
    said = []
    for item in items(value):
        group = record(item)
        kinds = _defenses(group.get(field), field).replace("; ", " and ") if group else item
        said.append(words([group.get("special"), group.get("prenote"), kinds, group.get("note")], " "))
    return "; ".join(said)


def _paragraphs(monster: Document) -> Iterator[Paragraph]:
    for field, section in _SECTIONS.items():
        if header := rendered(monster.get(f"{field}header")):
            yield Paragraph(section, "", header)
        for item in items(monster.get(field)):
            entry = record(item) or {"entries": item}
            yield Paragraph(section, untagged(words(entry.get("name"))), rendered(entry.get("entries")))
    for casting in records(monster.get("spellcasting")):
        section = _SECTIONS.get(words(casting.get("displayas")), "trait")
        yield Paragraph(section, untagged(words(casting.get("name"))), rendered(list(_spells(casting))))
    if fluff := rendered(record(monster.get("fluff")).get("entries")):
        yield Paragraph("description", "", fluff)


def _spells(casting: Document) -> Iterator[Any]:
    def listed(spells: Any) -> str:
        return words([record(spell).get("entry", spell) for spell in items(spells)])

    hidden = words(casting.get("hidden")).lower()
    yield casting.get("headerentries") or []
    for key, label in (("constant", "Constant"), ("will", "At will"), ("ritual", "Rituals")):
        if casting.get(key) and key not in hidden:
            yield f"{label}: {listed(casting[key])}"
    for key, period in _PERIODS.items():
        for times, spells in record(casting.get(key) if key not in hidden else None).items():
            yield f"{times.removesuffix('e')}/{period}{' each' * times.endswith('e')}: {listed(spells)}"
    for roll, spells in record(casting.get("recharge") if "recharge" not in hidden else None).items():
        yield f"{{@recharge {roll}|m}}: {listed(spells)}"
    for level, known in record(casting.get("spells")).items():
        slots = words(record(known).get("slots"))
        label = "Cantrips (at will)" if level == "0" else f"Level {level}" + f" ({slots} slots)" * bool(slots)
        yield f"{label}: {listed(record(known).get('spells'))}"
    yield casting.get("footerentries") or []


def _lair(group: Document) -> list[Paragraph]:
    actions, effects = rendered(group.get("lairactions")), rendered(group.get("regionaleffects"))
    entries = (
        *body.named_lair_actions(Paragraph("lair", "", actions)),
        Paragraph("description", "Regional effects", effects),
    )
    return [entry for entry in entries if entry.text]
