"""A creature as its DM reads it, with a button for all that it can roll."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from domain.base import Document
from domain.dice import expressions
from domain.dice.expressions import Plan
from domain.engine.building import built
from domain.engine.ruleset import Ruleset
from domain.engine.settings import with_defaults
from domain.engine.vocabulary import resistance_words
from domain.mechanics import payments
from domain.mechanics.offers import describe_defense
from domain.model.activities import SAVES, activity_of, every_node
from domain.model.creatures import ABILITIES, PACT_SLOT, Creature, Weapon, usual_hit_points
from domain.model.events import CombatantAdded, FightCreated
from domain.model.evolve import evolve
from domain.model.state import EDITION, Combatant, Fight, SaveCall
from projections import wording
from projections.audience import THE_DM
from projections.secrecy import Sight, sight_of
from projections.shapes import Detail, Figure
from projections.stat_block_shapes import AbilityView, Section, StatBlockItem, StatBlockView
from projections.views import entry_texts
from projections.views.controls import buttons, words_among_features
from projections.views.figures import save_figure
from projections.wording import capital

_TITLES = {
    "trait": "Traits",
    "features": "Features",
    "spells": "Spells",
    "action": "Actions",
    "bonus-action": "Bonus actions",
    "reaction": "Reactions",
    "legendary": "Legendary actions",
    "mythic": "Mythic actions",
    "lair": "Lair actions",
    "description": "Description",
}


def alone(creature: Creature, rules: Ruleset, settings: Document | None = None) -> tuple[Sight, Combatant]:
    """The creature in a fight of its own, so that the rules can work out its numbers."""
    settings = settings or {}
    creature = built(creature, rules, settings.get(EDITION, ""))
    pools = rules.starting_pools(creature)
    fight = evolve(Fight(), FightCreated("", rules.name, with_defaults(settings, rules)))
    fight = evolve(fight, CombatantAdded("k", creature.name, creature, usual_hit_points(creature), pools))
    return sight_of(fight, rules, THE_DM), fight.combatants["k"]


def in_edition(edition: str, rules: Ruleset) -> Document:
    """The settings for `alone` at a table that plays this edition."""
    return {EDITION: edition} if rules.catalog and edition in rules.catalog.editions else {}


def subtitle(creature: Creature) -> str:
    level = f"Level {creature.level}" if creature.level else ""
    kind = " ".join(filter(None, (creature.size, creature.type, creature.tags and f"({creature.tags})")))
    return capital(", ".join(filter(None, (level, kind, creature.alignment))))


def stat_block(sight: Sight, combatant: Combatant, attribution: str) -> StatBlockView:
    creature = combatant.creature
    return StatBlockView(
        name=combatant.name,
        subtitle=subtitle(creature),
        figures=tuple(_figures(sight.rules, sight.fight, combatant)),
        abilities=tuple(_ability(sight.rules, sight.fight, combatant, ability) for ability in ABILITIES),
        lines=tuple(Detail(label, text) for label, text in _lines(sight.rules, creature) if text),
        sections=tuple(_sections(sight, combatant)),
        source=creature.source,
        attribution=attribution,
    )


def _figures(rules: Ruleset, fight: Fight, combatant: Combatant) -> Iterator[Figure]:
    creature = combatant.creature
    yield from map(wording.armor_figure, rules.armor(combatant))
    if (most := rules.max_hit_points(combatant)) is not None:
        label = capital(rules.hit_points_name)
        yield Figure(label, f"{most} ({creature.hit_dice})" if creature.hit_dice else str(most))
    yield wording.plan_figure("Initiative", rules.initiative_roll(fight, combatant), bonus_only=True)


def _ability(rules: Ruleset, fight: Fight, combatant: Combatant, ability: str) -> AbilityView:
    creature, call, label = combatant.creature, SaveCall("", (), ability, None), ability[:3].upper()
    plan = rules.save_roll(fight, combatant, call)
    return AbilityView(
        ability,
        label,
        creature.abilities.get(ability, 10),
        f"{creature.modifier(ability):+}",
        save_figure(rules, fight, combatant, call, f"{label} save"),
        expressions.written(plan.terms) if isinstance(plan, Plan) else "",
    )


def _lines(rules: Ruleset, creature: Creature) -> Iterator[tuple[str, str]]:
    yield "Classes", ", ".join((*(f"{name} {n}" for name, n in creature.classes.items()), *creature.subclass))
    yield "Species", creature.species
    yield "Armour", creature.armor_notes
    yield "Speed", creature.speed
    yield "Skills", ", ".join(f"{skill} {bonus:+}" for skill, bonus in creature.skills.items())
    yield "Vulnerabilities", ", ".join(map(resistance_words, creature.vulnerabilities))
    yield "Resistances", ", ".join(map(resistance_words, creature.resistances))
    yield "Immunities", ", ".join(map(resistance_words, creature.immunities))
    yield "Condition immunities", ", ".join(creature.condition_immunities)
    yield "Senses", creature.senses
    yield "Languages", creature.languages
    yield "Gear", creature.gear
    yield "Features", ", ".join(words_among_features(creature))
    yield "Defences", ", ".join(map(describe_defense, creature.defenses))
    yield (
        "Supplies",
        ", ".join(f"{name} {count}" for name, count in creature.supplies.items()).replace("_", " "),
    )
    written = (item for item in creature.counters.items() if f"counters:{item[0]}" not in creature.derived)
    yield "Counters", ", ".join(f"{name} {counter.maximum}" for name, counter in written).replace("_", " ")
    # A field that holds a standing choice is shown by the label of that option of its move.
    chosen = {(move.name, option.value): option.label for move in rules.moves for option in move.options}
    for field in rules.creature_fields:
        if (value := creature.fields.get(field.name, False)) is not False:
            parts = [f"{key} {part}" for key, part in value.items()] if isinstance(value, dict) else [value]
            words = "yes" if value is True else ", ".join(map(str, parts))
            yield field.label, chosen.get((field.name, words), words)
    worth = rules.budget.worth(creature) if rules.budget else None
    points = f"{worth:,} {rules.budget.unit}" if rules.budget and isinstance(worth, int) else ""
    both = creature.challenge and points
    yield "Challenge", f"{creature.challenge} ({points})" if both else creature.challenge or points


def _section_of(rules: Ruleset, weapon: Weapon) -> str:
    if (off_turn := rules.off_turn(weapon)) in _TITLES:
        return off_turn
    return "trait" if weapon.takes == "free" else weapon.takes if weapon.takes in _TITLES else "action"


def _rule_tags(rules: Ruleset, weapon: Weapon) -> Iterator[str]:
    """What a button will do that its figures do not say."""
    tagged = " ".join(rules.weapon_tags(weapon))
    for field in rules.attack_fields:
        if field.kind.control == "dice" and weapon.fields.get(field.name, "") not in tagged:
            yield f"{field.label.lower()}: {weapon.fields[field.name]}"
    activity = activity_of(weapon)
    for save in (node for node in every_node(activity.nodes) if node.kind in SAVES):
        if save in activity.after_hit:
            yield f"the {save.kind} follows a hit"
        if any(node.kind == "damage" for node in save.then):
            yield f"{'full' if save.full else 'half' if save.half else 'no'} damage on a success"
        for effect in (node for node in save.then if node.kind == "effect"):
            lasts = f" for {wording.plural(effect.rounds, 'round')}" if effect.rounds else ""
            yield f"{effect.condition}{lasts} on a failure"
            if effect.repeat:
                yield "saves again each turn"
    if weapon.scaling:
        yield f"scales by {weapon.scaling.by}"


def _listing(
    rules: Ruleset, creature: Creature, name: str, listed: list[Weapon], text: str = ""
) -> StatBlockItem:
    return StatBlockItem(
        name, text, (), tuple(entry_texts.entry_text(rules, creature, one) for one in listed)
    )


def _spell_lists(rules: Ruleset, combatant: Combatant) -> Iterator[StatBlockItem]:
    """Spells with uses of their own come first, and then each level with its slots."""
    creature, groups = combatant.creature, defaultdict[str | int, list[Weapon]](list)
    for spell in sorted((one for one in creature.repertoire if one.is_spell), key=lambda one: one.name):
        groups[entry_texts.uses(creature, spell) or spell.level or 0].append(spell)
    for uses in sorted((key for key in groups if isinstance(key, str)), reverse=True):
        yield _listing(rules, creature, uses.capitalize(), groups[uses])
    slots = list(payments.slots(creature))
    for level in sorted({key for key in groups if isinstance(key, int)} | {way.slot for way in slots}):
        counts = (_slots_left(combatant, way.pool) for way in slots if way.slot == level)
        title = f"Level {level}" if level else "Cantrips"
        yield _listing(rules, creature, title, groups[level], ", ".join(counts))


def _slots_left(combatant: Combatant, pool: str) -> str:
    most, left = combatant.creature.counters[pool].maximum, combatant.pools.get(pool, 0)
    slots = wording.plural(most, "pact slot" if pool == PACT_SLOT else "slot")
    return slots if left == most else f"{left} of {slots} left"


def _sections(sight: Sight, combatant: Combatant) -> Iterator[Section]:
    creature = combatant.creature
    by_name = {button.name: button for button in buttons(sight.fight, sight.rules, combatant.id)["attacks"]}
    items: dict[str, list[StatBlockItem]] = {section: [] for section in _TITLES}
    later: list[tuple[str, StatBlockItem]] = []
    for text in creature.texts:
        # An introduction and the multiattack come first, because they refer to the attacks below.
        if not text.name or text.name.lower().startswith("multiattack") or text.section == "trait":
            items[text.section].append(StatBlockItem(text.name, text.text, ()))
        else:
            later.append((text.section, StatBlockItem(text.name, text.text, ())))
    if creature.attacks_per_action > 1 and not any(item.name for item in items["action"]):
        items["action"].append(StatBlockItem("Multiattack", wording.multiattack(creature), ()))
    for weapon in creature.attacks:
        button = by_name[weapon.name]
        button = replace(button, tags=(*_rule_tags(sight.rules, weapon), *button.tags))
        item = StatBlockItem(weapon.name, weapon.notes, (button,))
        items[_section_of(sight.rules, weapon)].append(item)
    if features := [entry for entry in creature.repertoire if not entry.is_spell]:
        items["features"].append(_listing(sight.rules, creature, "", features))
    items["spells"] += _spell_lists(sight.rules, combatant)
    for section, item in later:
        items[section].append(item)
    if creature.notes:
        items["description"].append(StatBlockItem("Notes", creature.notes, ()))
    return (Section(_TITLES[section], tuple(own)) for section, own in items.items() if own)
