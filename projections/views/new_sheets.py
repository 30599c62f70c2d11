"""What a character's new sheet would change, in words."""

from collections.abc import Iterable, Iterator

from domain.engine.ruleset import Ruleset
from domain.engine.statblocks import creature_fields
from domain.model.creatures import Creature, Weapon
from projections.stat_block_shapes import StatBlockView
from projections.views.stat_blocks import alone, in_edition, stat_block
from projections.wording import capital

_Facts = dict[str, str]
_NUMBERS = ("hit_points", "armor_class", "abilities", "saves", "skills", "initiative_bonus", "level")
_WORDS = ("name", "classes", "subclass", "species", "speed", "senses", "armor_notes", "languages")
_LISTS = ("attacks", "spells", "features", "own_features", "supplies", "counters", "spell_slots")
"""The changes to these three groups of fields are spelt out. Any other field is only named."""


def calling(creature: Creature) -> str:
    """`Cleric 3, wizard 1`; or else the level, if it has one."""
    words = ", ".join(f"{name} {level}" for name, level in creature.classes.items())
    return capital(words) or (f"Level {creature.level}" if creature.level else "")


def _facts(rules: Ruleset, creature: Creature, block: StatBlockView) -> _Facts:
    facts = {"Name": creature.name, "Class": calling(creature), "Subclass": ", ".join(creature.subclass)}
    facts |= {figure.label: figure.value for figure in block.figures}
    facts |= {one.name.capitalize(): str(one.score) for one in block.abilities}
    facts |= {f"{one.name.capitalize()} save": one.save.value for one in block.abilities}
    facts |= {skill: f"{bonus:+}" for skill, bonus in creature.skills.items()}
    facts |= {"Attacks in one action": str(creature.attacks_per_action), "Species": creature.species}
    facts |= {"Speed": creature.speed, "Senses": creature.senses, "Languages": creature.languages}
    facts |= {"Armour": creature.armor_notes}
    facts |= {pool.label.capitalize(): str(pool.start) for pool in rules.pools(creature).values()}
    facts |= {capital(name): str(count) for name, count in creature.supplies.items()}
    for button in (one for part in block.sections for item in part.passages for one in item.attacks):
        facts[button.name] = ", ".join(figure.value for figure in button.figures) or "yes"
    return {label: value for label, value in facts.items() if value}


def _listed(words: str, names: Iterable[str]) -> Iterator[str]:
    if joined := ", ".join(names):
        yield f"{words}: {joined}"


def _own(creature: Creature) -> dict[str, Weapon]:
    return {entry.name: entry for entry in (*creature.spells, *creature.own_features)}


def changes(rules: Ruleset, before: Creature, after: Creature, edition: str) -> Iterator[str]:
    facts, names = [], []
    for creature in (before, after):
        sight, combatant = alone(creature, rules, in_edition(edition, rules))
        whole = combatant.creature
        facts.append(_facts(rules, whole, stat_block(sight, combatant, "")))
        words = (word for word in whole.features if rules.has_feature(word))
        names.append(dict.fromkeys((*(entry.name for entry in whole.repertoire), *words)))
    (was, now), (had, has) = facts, names
    for label in now | was:
        if was.get(label) != now.get(label):
            yield f"{label}: {was.get(label, 'none')} → {now.get(label, 'none')}"
    yield from _listed("Gains", (name for name in has if name not in had))
    yield from _listed("Loses", (name for name in had if name not in has))
    old = _own(before)
    rewritten = [name for name, entry in _own(after).items() if old.get(name, entry) != entry]
    others = [
        field.label.lower()
        for field in creature_fields(rules)
        if field.name not in (*_NUMBERS, *_WORDS, *_LISTS)
        and getattr(before, field.name, before.fields.get(field.name))
        != getattr(after, field.name, after.fields.get(field.name))
    ]
    yield from _listed("Also changed", (*rewritten, *others))
