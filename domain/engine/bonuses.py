"""Which written bonuses apply: those of a creature, its features, its effects, its entry and the scene."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from domain.base import Data
from domain.dice import expressions
from domain.engine.collector import Declarations
from domain.engine.modifiers import D20Test, Passes
from domain.engine.predicates import About, holds
from domain.engine.situation import NOBODY, IncomingDamage, Situation
from domain.model import formulas
from domain.model.creatures import Bonus, Scope, Weapon
from domain.model.state import Combatant, Effect, Fight
from domain.names import fold

_NO_FIGHT = Fight()
_VERDICT_CHANGES = ("critical", "no-critical", "fails", "succeeds")


class Borne(Data, frozen=True):
    """A bonus on its `bearer`. It comes from an `effect`, or else from the stat block.

    `once_a_turn` names its feature, if that holds for only one roll of a turn.
    """

    bonus: Bonus
    bearer: Combatant
    effect: Effect | None = None
    once_a_turn: str = ""

    @property
    def secret(self) -> bool:
        return self.effect is not None and self.effect.secret

    @property
    def has_secret_name(self) -> bool:
        """The names in an enemy's stat block are secret."""
        return self.effect.secret if self.effect else not self.bearer.is_played

    @property
    def is_rolled(self) -> bool:
        return any(term.sides for term in expressions.parse(self.bonus.amount or "0"))

    @property
    def number(self) -> int:
        return expressions.average(expressions.parse(self.bonus.amount or "0"))


def carried(fight: Fight, who: Combatant, of_entry: Iterable[Bonus] = ()) -> list[Borne]:
    """Every bonus that could apply. Each roll asks, so the loops are plain: generators cost more."""
    creature, found = who.creature, []
    for bonus in (*of_entry, *creature.bonuses):
        found.append(Borne(bonus, who))
    for entry in creature.repertoire:
        if entry.bonuses and entry.feature and not entry.on:
            limited = entry.name if entry.once_a_turn else ""
            if not limited or (who.id, limited) not in fight.spent_this_turn:
                found += [
                    Borne(bonus, who, None, limited) for bonus in entry.bonuses if bonus not in of_entry
                ]
    for effect in who.effects + fight.scene:
        for bonus in effect.bonuses:
            found.append(Borne(bonus, who, effect))
    return found


def holding(
    about: About, *scopes: Scope, of_entry: Iterable[Bonus] = (), listed: bool = False
) -> list[Borne]:
    """The bearer's bonuses to these things whose tests hold. `listed`: the stat block gives the total."""
    found, is_elsewhere = [], frozenset(scopes).isdisjoint
    for borne in carried(about.fight, about.bearer, of_entry):
        bonus = borne.bonus
        if is_elsewhere(bonus.to) or (listed and bonus.listed):
            continue
        if "@" in bonus.amount:
            borne = replace(borne, bonus=_for_this_use(bonus, about))
        if "@" not in borne.bonus.amount and (
            not bonus.when or holds(bonus.when, _from(about, borne.effect))
        ):
            found.append(borne)
    return found


def applying(
    about: About, *scopes: Scope, of_entry: Iterable[Bonus] = (), listed: bool = False
) -> list[Borne]:
    return unstacked(holding(about, *scopes, of_entry=of_entry, listed=listed))


def unstacked(found: list[Borne]) -> list[Borne]:
    """Where bonuses of one name come from several uses of an entry, only the strongest one's count."""
    if len(found) < 2:
        return found
    strongest = {(fold(b.bonus.name), b.bonus.does): _use(b) for b in sorted(found, key=_strength)}
    return [b for b in found if strongest[fold(b.bonus.name), b.bonus.does] == _use(b) or is_drain(b.bonus)]


def _use(borne: Borne) -> str:
    """Effects that were laid by hand, or by a rule, count as one use, so they add up."""
    return "stat block" if borne.effect is None else borne.effect.id if borne.effect.origin else "by hand"


def _strength(borne: Borne) -> tuple[int, bool]:
    """Of two that are alike, the one that the players know of counts."""
    return 0 if borne.bonus.does in ("ability", "type") else abs(borne.number), not borne.secret


def is_drain(bonus: Bonus) -> bool:
    """Each loss from the hit point maximum adds to the last."""
    return "max-hit-points" in bonus.to and bonus.amount.startswith("-")


def is_boon(bonus: Bonus) -> bool:
    return "max-hit-points" in bonus.to and not is_drain(bonus)


def doing(found: Iterable[Borne], *changes: str) -> list[Borne]:
    """Those that make one of these changes. Plain adding is the change ""."""
    return [borne for borne in found if borne.bonus.does in changes]


def _for_this_use(bonus: Bonus, about: About) -> Bonus:
    """A feature's bonus can grow with the spell that it is added to."""
    entry = about.used
    slot = entry.slot or entry.level or 0
    values = {"slot": slot, "steps": slot - (entry.level or 0), "option": entry.option or "@option"}
    return formulas.with_values(bonus, formulas.values_of(about.bearer.creature) | values)  # type: ignore[arg-type]


def _from(about: About, effect: Effect | None) -> About:
    """A creature is the source of its own bonuses."""
    if effect is None:
        return replace(about, source=about.bearer)
    return replace(about, source=about.fight.combatants.get(effect.source, NOBODY))


def of_combatant(rules: Declarations, who: Combatant, entry: Weapon | None = None) -> About:
    """For a question that is asked outside any roll, where tests of the fight fail."""
    return About(rules, _NO_FIGHT, who, entry=entry)


def _has_none(situation: Situation) -> bool:
    """Most attacks have no written bonus on either side."""
    for who in (situation.attacker, situation.target):
        if who.effects or who.creature.repertoire or who.creature.bonuses:
            return False
    return not (situation.weapon.bonuses or situation.fight.scene)


def of_target(rules: Declarations, situation: Situation) -> About:
    return About(rules, situation.fight, situation.target, situation.attacker, situation=situation)


def of_attacker(rules: Declarations, situation: Situation, *scopes: Scope) -> list[Borne]:
    """A `to_hit`, and complete damage, already hold a creature's own plain bonuses, and the `listed` ones."""
    attacker, weapon = situation.attacker, situation.weapon
    about = About(rules, situation.fight, attacker, situation.target, situation=situation)
    is_total = weapon.has_complete_damage if scopes == ("damage",) else weapon.to_hit is not None
    found = holding(about, *scopes, of_entry=weapon.bonuses, listed=is_total)
    if found and is_total:
        included = [b for b in attacker.creature.bonuses if not (b.when or b.does or b in weapon.bonuses)]
        found = [borne for borne in found if borne.effect or borne.bonus not in included]
    return found


def on_attack_roll(rules: Declarations, situation: Situation) -> list[Borne]:
    """A weapon that calls for saves makes no attack roll, but is still a weapon attack."""
    if _has_none(situation):
        return []
    if situation.activity.calls_saves:
        return of_attacker(rules, situation, "weapon-attack")
    against = holding(of_target(rules, situation), "attack-against")
    return of_attacker(rules, situation, *situation.scopes) + against


def on_verdict(rules: Declarations, situation: Situation) -> list[Borne]:
    if _has_none(situation):
        return []
    changes = doing(on_attack_roll(rules, situation), *_VERDICT_CHANGES)
    return changes + holding(of_target(rules, situation), "armor-class")


def spent_by_attack_roll(rules: Declarations, situation: Situation) -> list[Borne]:
    """An effect that also bears on the verdict has to last until then."""
    found = [borne for borne in on_attack_roll(rules, situation) if borne.effect and borne.effect.once]
    later = [borne.effect for borne in doing(found, *_VERDICT_CHANGES)]
    return [borne for borne in found if borne.effect not in later]


def on_damage_roll(rules: Declarations, situation: Situation) -> list[Borne]:
    """One roll that several targets share gets nothing from any one of them."""
    if _has_none(situation):
        return []
    weapon, own = situation.weapon, of_attacker(rules, situation, "damage")
    if not situation.activity.rolls_to_hit and (weapon.area or weapon.targets not in ("", "1")):
        return own
    return own + holding(of_target(rules, situation), "damage-against")


def on_a_dart(rules: Declarations, situation: Situation) -> list[Borne]:
    """Damage that never misses is rolled as written. Only an amount for one roll in a turn joins a dart."""
    if not situation.weapon.times or situation.activity.kind != "damage":
        return []
    found = unstacked(of_attacker(rules, situation, "damage"))
    return [borne for borne in found if borne.once_a_turn and borne.bonus.amount and not borne.bonus.does]


def on_healing(rules: Declarations, situation: Situation) -> list[Borne]:
    return of_attacker(rules, situation, "healing") + holding(of_target(rules, situation), "healing-taken")


def _is_listed(test: D20Test) -> bool:
    """A total that was worked out from the creature's classes holds no feature's bonus."""
    derived = test.who.creature.derived
    own = ("initiative_bonus",) if test.scope == "initiative" else (f"saves:{test.ability}",)
    return test.listed is not None and not any(mark in derived for mark in own)


def on_save(rules: Declarations, test: D20Test) -> list[Borne]:
    call, caller = test.call, test.fight.combatants.get(test.call.source, NOBODY)
    about = About(rules, test.fight, test.who, caller, call=call, ability=test.ability)
    own = holding(about, "save", listed=_is_listed(test))
    if caller is NOBODY or call.ends:
        return own
    return own + holding(replace(about, bearer=caller, other=test.who), "save-against", of_entry=call.bonuses)


def on_check(rules: Declarations, test: D20Test) -> list[Borne]:
    """Initiative is a check too, with the skill `initiative`."""
    call = test.call if test.call.check else replace(test.call, check=test.scope)
    caller = test.fight.combatants.get(call.source, NOBODY)
    about = About(rules, test.fight, test.who, caller, call=call, ability=test.ability)
    return holding(about, "check", test.scope, listed=_is_listed(test))


def on_roll_for(rules: Declarations, test: D20Test) -> list[Borne]:
    return on_check(rules, test) if test.call.check else on_save(rules, test)


def against_condition(rules: Declarations, fight: Fight, who: Combatant, effect: Effect) -> list[Borne]:
    """An immunity keeps a condition from being laid. It ends none that is there already."""
    layer = fight.combatants.get(effect.source, NOBODY)
    about = About(rules, fight, who, layer, entry=effect.origin, conditions=(effect.name,))
    return doing(holding(about, "condition"), "immunity")


def foregone(found: Sequence[Borne]) -> str:
    """Why a save or a check needs no roll, if it does not. A failure outweighs a success."""
    for does, kind in (("fails", str), ("succeeds", Passes)):
        for borne in doing(found, does):
            return kind("no roll" if borne.has_secret_name else borne.bonus.name)
    return ""


def on_damage_taken(rules: Declarations, incoming: IncomingDamage, kind: str, *scopes: Scope) -> list[Borne]:
    fight = incoming.situation.fight if incoming.situation else incoming.fight or _NO_FIGHT
    if not carried(fight, incoming.target):
        return []
    dealer = (
        incoming.situation.attacker if incoming.situation else fight.combatants.get(incoming.source, NOBODY)
    )
    damage = {kind: incoming.amounts.get(kind, 0)}
    return holding(About(rules, fight, incoming.target, dealer, incoming=incoming, damage=damage), *scopes)


def blocker(about: About, *scopes: Scope) -> Borne | None:
    """The bonus that leaves its bearer none of these, if there is one. An open one comes first."""
    found = doing(holding(about, *scopes), "blocks")
    return min(found, key=lambda borne: borne.secret) if found else None


def why(borne: Borne) -> str:
    """The end of a sentence that players may read."""
    return "." if borne.has_secret_name else f": {borne.bonus.name} prevents it."


def total(found: Sequence[Borne]) -> int:
    return sum(borne.number for borne in doing(found, ""))
