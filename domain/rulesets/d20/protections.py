"""What written bonuses do to their bearer's armour class, hit point maximum, and the damage that it takes."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.dice import expressions
from domain.dice.expressions import Term
from domain.engine import bonuses, modifiers, predicates, triggers
from domain.engine.bonuses import Borne, doing, unstacked
from domain.engine.collector import EARLY, FINAL, LATE, WRITTEN, Declarations, Source
from domain.engine.decision import Decision
from domain.engine.predicates import About
from domain.engine.situation import IncomingDamage, Situation
from domain.mechanics import damage, effects, once
from domain.model.events import DamageTaken, Portion
from domain.model.state import DEAD, Armor, Combatant, Modifier

_SHIELD = 2
_ABSORBS = "absorption"
_RESISTANCES = ("immunity", "resistance", "vulnerability")


def _on_armor(about: About) -> list[Borne]:
    creature = about.bearer.creature
    is_listed = creature.armor_class is not None and "armor_class" not in creature.derived
    return bonuses.applying(about, "armor-class", listed=is_listed)


def base(rules: Declarations, combatant: Combatant, *, with_shield: bool = True) -> tuple[Modifier, ...]:
    """The stat block's armour class, or a better base from a bonus. Nothing, if there is neither."""
    creature, about = combatant.creature, bonuses.of_combatant(rules, combatant)
    best: tuple[Modifier, ...] = (
        () if creature.armor_class is None else (Modifier("Base", creature.armor_class),)
    )
    for borne in doing(_on_armor(about), "base"):
        shield = _SHIELD * (with_shield and predicates.holds(["shield"], about))
        beside = (Modifier("DEX", creature.modifier("dexterity")), Modifier("Shield", shield))
        parts = (Modifier(borne.bonus.name, borne.number), *(part for part in beside if part.value))
        more = sum(part.value for part in parts) - sum(part.value for part in best)
        if more > 0:
            best = (*best, Modifier(borne.bonus.name, more, secret=True)) if borne.secret else parts
    return best


def _to_armor_class(source: Source, combatant: Combatant) -> Iterator[Term]:
    for borne in doing(_on_armor(bonuses.of_combatant(source.rules, combatant)), ""):
        yield from expressions.labelled(borne.bonus.amount or "0", borne.bonus.name, secret=borne.secret)


def _with_part(armor: Armor, borne: Borne, more: int) -> Armor:
    part = Modifier(borne.bonus.name, more, borne.secret)
    return Armor(armor.label, armor.value + more, (*armor.parts, part)) if more else armor


def _at_least(source: Source, classes: tuple[Armor, ...], combatant: Combatant) -> tuple[Armor, ...]:
    for borne in doing(_on_armor(bonuses.of_combatant(source.rules, combatant)), "at-least"):
        classes = tuple(_with_part(one, borne, max(0, borne.number - one.value)) for one in classes)
    return classes


def _against_this_attack(source: Source, armor: Armor | None, situation: Situation) -> Armor | None:
    """A bonus with tests of the attack counts, or ceases to, only once there is one."""
    rules, target = source.rules, situation.target
    if armor is None or armor is situation.known_armor:
        return armor
    if not any(borne.bonus.when for borne in bonuses.carried(situation.fight, target)):
        return armor
    standing = doing(_on_armor(bonuses.of_combatant(rules, target)), "")
    now = doing(_on_armor(bonuses.of_target(rules, situation)), "")
    for sign, these, those in ((1, now, standing), (-1, standing, now)):
        for borne in these:
            if borne.bonus not in [other.bonus for other in those]:
                part = Modifier(borne.bonus.name, sign * borne.number, borne.has_secret_name)
                armor = Armor(armor.label, armor.value + part.value, (*armor.parts, part))
    return armor


def _maximum(source: Source, most: int | None, who: Combatant) -> int | None:
    if most is None or not (who.effects or who.creature.repertoire or who.creature.bonuses):
        return most
    is_listed = "hit_points" not in who.creature.derived
    found = bonuses.applying(bonuses.of_combatant(source.rules, who), "max-hit-points", listed=is_listed)
    return max(int(bool(doing(found, "spares"))), most + bonuses.total(found))


def _follow_maximum(source: Source, decision: Decision, who: str) -> None:
    bearer = decision[who]
    drains = [effect for effect in bearer.effects if any(map(bonuses.is_drain, effect.bonuses))]
    if drains:
        damage.hold_to_maximum(decision, who, "" if drains[-1].secret else drains[-1].name)
        if modifiers.MAX_HIT_POINTS(source.rules, bearer) == 0 and not bearer.has(DEAD):
            effects.ensure(decision, who, DEAD, "no hit points left to lose")


def _resistances(source: Source, incoming: IncomingDamage, kind: str) -> list[str]:
    found = bonuses.on_damage_taken(source.rules, incoming, kind, "damage-taken")
    return [borne.bonus.does.replace(_ABSORBS, "immunity") for borne in doing(found, *_RESISTANCES, _ABSORBS)]


def _absorb(source: Source, decision: Decision, incoming: IncomingDamage, taken: DamageTaken) -> None:
    """Damage that is absorbed heals by as much as it would have dealt."""
    target = decision[taken.who]
    for portion in () if incoming.direct or decision.backdating or target.defeated else taken.portions:
        if portion.rolled and not portion.taken:
            found = bonuses.on_damage_taken(source.rules, incoming, portion.type, "damage-taken")
            if doing(found, _ABSORBS):
                damage.heal(decision, target.id, portion.rolled >> incoming.halved)


def _changes(rules: Declarations, incoming: IncomingDamage, kind: str) -> list[Borne]:
    """The bonuses that bear on one type of damage: the target's, and any that weaken its dealer."""
    found = bonuses.on_damage_taken(rules, incoming, kind, "damage-taken")
    asked = incoming.fight.saves.get(incoming.subject) if incoming.fight else None
    if asked and asked.call.half and not asked.call.full and not asked.call.check:
        found += doing(bonuses.on_damage_taken(rules, incoming, kind, "save"), "evade")
        if (
            asked.call.bonuses
            and incoming.fight
            and (caller := incoming.fight.combatants.get(incoming.source))
        ):
            about = About(rules, incoming.fight, caller, incoming.target, call=asked.call)
            found += doing(bonuses.holding(about, "save-against", of_entry=asked.call.bonuses), "evade")
    if situation := incoming.situation:
        missed = situation.attack.outcome in ("miss", "critical-miss")
        dealt = bonuses.of_attacker(rules, situation, "damage")
        found += doing(dealt, "halve", *["half-on-miss"] * missed) if dealt else ()
    elif incoming.fight and (dealer := incoming.fight.combatants.get(incoming.source)):
        about = About(rules, incoming.fight, dealer, incoming.target, incoming=incoming)
        found += doing(bonuses.holding(about, "damage"), "halve")
    return unstacked(found)


def _share(rules: Declarations, incoming: IncomingDamage, kind: str, borne: Borne) -> int:
    """An amount counts once for all the types of a damage, which use it up in their order."""
    left = incoming.bonus_rolls.get(borne.bonus.name, borne.number)
    for earlier, amount in incoming.amounts.items():
        if earlier == kind:
            break
        if borne.bonus in [
            b.bonus for b in bonuses.on_damage_taken(rules, incoming, earlier, "damage-taken")
        ]:
            left = min(0, left + amount) if left < 0 else 0
    return left


def _soften(source: Source, portion: Portion, incoming: IncomingDamage, kind: str, amount: int) -> Portion:
    """Amounts, then halves. Both come before any resistance."""
    if not (found := _changes(source.rules, incoming, kind)):
        return portion
    taken = max(0, portion.taken + sum(_share(source.rules, incoming, kind, b) for b in doing(found, "")))
    taken >>= len(doing(found, "halve", "half-on-miss"))
    if doing(found, "evade"):
        taken = 0 if incoming.halved else taken // 2
    return replace(portion, taken=taken)


def _spare(source: Source, portion: Portion, incoming: IncomingDamage, kind: str, amount: int) -> Portion:
    target, fight = incoming.target, incoming.fight
    held = (target.hit_points or 0) + target.temp_hit_points
    if not (fight and target.hit_points and portion.taken >= held):
        return portion
    own = About(source.rules, fight, target, incoming=incoming).used.bonuses
    return replace(portion, taken=held - 1) if any(bonus.does == "spares" for bonus in own) else portion


def _label(source: Source, portion: Portion, incoming: IncomingDamage, kind: str, amount: int) -> Portion:
    if not (found := _changes(source.rules, incoming, kind)):
        return portion
    reasons = [] if incoming.halved and doing(found, "evade") else list(portion.reasons)
    secret: list[str] = []
    for borne in found:
        name, does = borne.bonus.name, borne.bonus.does
        share = 0 if does else _share(source.rules, incoming, kind, borne)
        if does or share:
            words = (
                f"half for {name}"
                if does in ("halve", "half-on-miss")
                else name
                if does
                else f"{name} {share:+}"
            )
            (secret if borne.has_secret_name else reasons).append(words)
    return replace(portion, reasons=tuple(reasons), secret_reasons=tuple(secret))


def _use_up(source: Source, decision: Decision, incoming: IncomingDamage, taken: DamageTaken) -> None:
    if incoming.direct or incoming.as_taken or not any(effect.once for effect in incoming.target.effects):
        return
    incoming = replace(incoming, fight=decision.fight)
    kinds: Iterable[str] = (portion.type for portion in taken.portions)
    found = (borne for kind in kinds for borne in _changes(source.rules, incoming, kind))
    once.use_up(decision, [borne for borne in found if borne.bearer.id == taken.who])


RULES = (
    modifiers.ARMOR_CLASS.add(_to_armor_class, order=WRITTEN),
    modifiers.ARMOR.change(_at_least, order=EARLY),
    modifiers.ATTACK_ARMOR.change(_against_this_attack),
    modifiers.MAX_HIT_POINTS.change(_maximum, order=WRITTEN),
    triggers.CHANGED.do(_follow_maximum, order=WRITTEN),
    modifiers.RESISTANCES.add(_resistances),
    modifiers.DAMAGE_TAKEN.change(_soften, order=LATE - 1),
    modifiers.DAMAGE_TAKEN.change(_spare, order=FINAL + 1),
    modifiers.DAMAGE_TAKEN.change(_label, order=FINAL + 1),
    triggers.DAMAGED.do(_absorb, order=WRITTEN),
    triggers.DAMAGED.do(_use_up, order=WRITTEN),
)
