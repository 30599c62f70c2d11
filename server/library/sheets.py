"""What the DM is shown of one creature, and what a button rolls for one that is in no fight."""

from collections.abc import Callable, Iterator

from domain import names
from domain.dice import rolls
from domain.dice.rolls import Roll
from domain.engine import statblocks, vocabulary
from domain.engine.situation import imagined
from domain.mechanics.using import as_loaded
from domain.model.library import Entry
from domain.model.state import Circumstances, Combatant, SaveCall
from domain.refusal import Refusal
from projections import wording
from projections.secrecy import Sight
from projections.shapes import Detail, Figure
from projections.views.figures import TO_HIT, activity_rolls
from projections.views.stat_blocks import alone, in_edition, stat_block
from server import rules as rule_systems
from server.library.catalog import row
from server.library.editions import attribution
from server.library.protocol import LibraryEntry, Sheet, TriedRoll, TryRoll


def sheet(sight: Sight, combatant: Combatant) -> Sheet:
    creature = combatant.creature
    block = stat_block(sight, combatant, attribution(creature.source))
    return Sheet(sight.rules.name, statblocks.written(creature), block)


def sheet_of(entry: Entry, edition: str = "") -> Sheet:
    rules = rule_systems.stored(entry.ruleset)
    return sheet(*alone(entry.creature, rules, in_edition(edition, rules)))


def entry_view(entry: Entry, edition: str) -> LibraryEntry:
    return LibraryEntry(row(entry), sheet_of(entry, edition), entry.revision, entry.warnings)


def tried(asked: TryRoll, die: Callable[[int], int], edition: str = "") -> TriedRoll:
    if (asked.attack is None) == (asked.save is None):
        raise Refusal("invalid", 'A roll needs either "attack" or "save", and not both.')
    rules = rule_systems.chosen(asked.ruleset)
    creature = statblocks.read_arrival(asked.creature, rules).creature
    sight, combatant = alone(creature, rules, in_edition(edition, rules))
    figures: tuple[Figure, ...]
    if asked.attack is None:
        ability = vocabulary.ABILITY.read(asked.save)
        title, figures = creature.name, (_save(sight, combatant, ability, die),)
    else:
        name = names.pick(asked.attack, (weapon.name for weapon in creature.weapons), "attack")
        title, figures = f"{creature.name}: {name}", tuple(_attack(sight, combatant, name, die))
    words = (f"{f.label} {f.value}" for f in figures)
    return TriedRoll(title, figures, f"{title}. {'; '.join(words) or 'It has nothing to roll'}.")


def _save(sight: Sight, combatant: Combatant, ability: str, die: Callable[[int], int]) -> Figure:
    label = f"{ability[:3].upper()} save"
    plan = sight.rules.save_roll(sight.fight, combatant, SaveCall("", (), ability, None))
    return Figure(label, "fails") if isinstance(plan, str) else _figure(label, rolls.automatic(plan, die))


def _attack(sight: Sight, combatant: Combatant, name: str, die: Callable[[int], int]) -> Iterator[Figure]:
    rules, fight, listed = sight.rules, sight.fight, combatant.creature.weapon(name)
    assert listed is not None
    weapon, said = as_loaded(rules, fight, combatant, listed, Circumstances())
    for label, plan in activity_rolls(rules, imagined(fight, combatant.id, weapon, circumstances=said)):
        if isinstance(plan, str):
            yield Figure(label, plan)
        elif label == TO_HIT:
            roll = rules.read_roll(rolls.automatic(plan, die))
            yield _figure(label, roll, f"{roll.total} (natural {roll.natural})" * (roll.natural in (1, 20)))
        else:
            roll = rolls.automatic(plan, die)
            amounts = (f"{amount} {kind}".strip() for kind, amount in roll.by_type().items())
            yield _figure(label, roll, " + ".join(amounts))


def _figure(label: str, roll: Roll, value: str = "") -> Figure:
    return Figure(label, value or str(roll.total), (Detail(wording.sum_of(roll), str(roll.total)),))
