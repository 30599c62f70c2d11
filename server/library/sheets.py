"""What the DM is shown of one creature, and what a button rolls for one that is in no fight."""

from collections.abc import Callable, Iterator

from domain import names
from domain.dice import rolls
from domain.dice.expressions import Plan
from domain.dice.rolls import Roll
from domain.engine import statblocks, vocabulary
from domain.engine.ruleset import Ruleset
from domain.engine.situation import imagined
from domain.mechanics.attacks import as_loaded
from domain.model.creatures import Creature
from domain.model.library import Entry
from domain.model.state import Circumstances, Combatant, SaveCall
from domain.refusal import Refusal
from projections import wording
from projections.secrecy import Sight
from projections.shapes import Detail, Figure
from projections.views.controls import TO_HIT, activity_rolls
from projections.views.stat_blocks import alone, stat_block
from server import rules as rule_systems
from server.library.catalog import row
from server.library.editions import attribution
from server.library.protocol import LibraryEntry, Sheet, TriedRoll, TryRoll


def sheet(sight: Sight, combatant: Combatant) -> Sheet:
    creature = combatant.creature
    block = stat_block(sight, combatant, attribution(creature.source))
    return Sheet(sight.rules.name, statblocks.written(creature), block)


def sheet_of(entry: Entry) -> Sheet:
    return sheet(*alone(entry.creature, rule_systems.stored(entry.ruleset)))


def entry_view(entry: Entry) -> LibraryEntry:
    return LibraryEntry(row(entry), sheet_of(entry), entry.revision, entry.warnings)


def tried(asked: TryRoll, die: Callable[[int], int]) -> TriedRoll:
    if (asked.attack is None) == (asked.save is None):
        raise Refusal("invalid", 'A roll needs either "attack" or "save", and not both.')
    rules = rule_systems.chosen(asked.ruleset)
    creature = statblocks.read_arrival(asked.creature, rules).creature
    roller = _Roller(creature, rules, die)
    figures: tuple[Figure, ...]
    if asked.attack is None:
        ability = vocabulary.ABILITY.read(asked.save)
        title, figures = creature.name, (roller.save(ability),)
    else:
        name = names.pick(asked.attack, (weapon.name for weapon in creature.weapons), "attack")
        title, figures = f"{creature.name}: {name}", tuple(roller.attack(name))
    words = (f"{f.label} {f.value}" for f in figures)
    return TriedRoll(title, figures, f"{title}. {'; '.join(words) or 'It has nothing to roll'}.")


class _Roller:
    def __init__(self, creature: Creature, rules: Ruleset, die: Callable[[int], int]) -> None:
        self._sight, self._who = alone(creature, rules)
        self._rules, self._die = rules, die

    def _roll(self, plan: Plan) -> Roll:
        return rolls.automatic(plan, self._die)

    def _amount(self, label: str, plan: Plan) -> Figure:
        roll = self._roll(plan)
        amounts = " + ".join(f"{amount} {kind}".strip() for kind, amount in roll.by_type().items())
        return _figure(label, roll, amounts)

    def save(self, ability: str) -> Figure:
        label = f"{ability[:3].upper()} save"
        plan = self._rules.save_roll(self._sight.fight, self._who, SaveCall("", (), ability, None))
        return Figure(label, "fails") if isinstance(plan, str) else _figure(label, self._roll(plan))

    def attack(self, name: str) -> Iterator[Figure]:
        rules, fight, listed = self._rules, self._sight.fight, self._who.creature.weapon(name)
        assert listed is not None
        weapon, said = as_loaded(rules, fight, self._who, listed, Circumstances())
        situation = imagined(fight, self._who.id, weapon, circumstances=said)
        for label, plan in activity_rolls(rules, situation):
            if isinstance(plan, str):
                yield Figure(label, plan)
            elif label == TO_HIT:
                roll = rules.read_roll(self._roll(plan))
                yield _figure(
                    label, roll, f"{roll.total} (natural {roll.natural})" * (roll.natural in (1, 20))
                )
            else:
                yield self._amount(label, plan)


def _figure(label: str, roll: Roll, value: str = "") -> Figure:
    return Figure(label, value or str(roll.total), (Detail(wording.sum_of(roll), str(roll.total)),))
