"""Whether a choice could change an outcome. Its effects are tried with the real rules, so none is named."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from domain.dice import expressions
from domain.dice.expressions import Plan, Term
from domain.dice.rolls import Roll
from domain.engine.modifiers import Passes
from domain.engine.ruleset import Ruleset
from domain.engine.situation import IncomingDamage, Situation, situation_of
from domain.model import formulas
from domain.model.activities import activity_of
from domain.model.creatures import Bonus, Node, Weapon
from domain.model.state import HITS, Combatant, Cue, Effect, Fight, Laid

ON_ATTACK_ROLL = ("is-hit", "misses")
ON_SAVE = ("fails-save", "fails-check")
DAMAGE = "would-be-damaged"
_PROBE = 1000


def lent_by(nodes: Iterable[Node], entry: Weapon, user: str, target: str) -> tuple[Laid, ...]:
    """The effects of these nodes, as far as they bear on a roll."""
    return tuple(
        Laid(
            user if node.on_user else target,
            Effect("", node.condition or entry.name.lower(), source=user, bonuses=node.bonuses),
        )
        for node in nodes
        if node.kind == "effect"
    )


def with_lent(fight: Fight, lent: Iterable[Laid]) -> Fight:
    combatants = fight.combatants.copy()
    for one in lent:
        bearer = combatants[one.who]
        combatants[one.who] = replace(bearer, effects=(*bearer.effects, one.effect))
    return replace(fight, combatants=combatants)


def incoming(fight: Fight, cue: Cue) -> IncomingDamage:
    """The cue's damage, on its way to a target that has what was lent to it."""
    fight = with_lent(fight, cue.lent)
    attack = fight.attacks.get(cue.subject)
    situation = situation_of(fight, attack) if attack else None
    target = situation.target if situation else fight.combatants[cue.who]
    coming = IncomingDamage(target, cue.other, cue.subject, cue.qualities, cue.halved, situation=situation)
    return replace(coming, fight=fight, amounts=cue.damage, entry=None if cue.subject else cue.entry)


def plan_of(rules: Ruleset, fight: Fight, cue: Cue) -> Plan:
    """The roll that the cue is about, as it would be planned now."""
    attack, asked = fight.attacks.get(cue.subject), fight.saves.get(cue.subject)
    if attack is not None and cue.moment == DAMAGE:
        return rules.damage_roll(situation_of(fight, attack))
    if attack is not None and cue.moment in ("attacked", *ON_ATTACK_ROLL):
        return rules.attack_roll(situation_of(fight, attack))
    if asked is not None and cue.moment in ON_SAVE:
        plan = rules.save_roll(fight, fight.combatants[cue.who], asked.call)
        return plan if isinstance(plan, Plan) else Plan(())
    return Plan(())


def added(before: Plan, after: Plan) -> tuple[Term, ...]:
    """The bonuses that a roll has gained. Advantage comes too late for a roll that is made."""
    gained = Counter(after.terms) - Counter(before.terms)
    return tuple(term for term in gained.elements() if term.label and term.sides != 20)


def raised(roll: Roll, plan: Plan) -> int:
    """What a roll gains from the least face that its d20 now has."""
    if not (roll.natural and plan.terms):
        return 0
    return max(0, plan.terms[0].minimum - max(roll.natural, roll.parts[0].term.minimum))


def passes_anyway(rules: Ruleset, fight: Fight, cue: Cue) -> str:
    """Why the cue's save needs no roll to succeed, if it does not."""
    plan = rules.save_roll(fight, fight.combatants[cue.who], fight.saves[cue.subject].call)
    return str(plan) if isinstance(plan, Passes) else ""


def less(damage: Mapping[str, int], change: int) -> dict[str, int]:
    """The damage with a number added to its first type. A penalty goes on to the next, once that is 0."""
    left = {}
    for kind, amount in damage.items():
        left[kind] = max(0, amount + change)
        change += amount - left[kind]
    return left


def could_change(rules: Ruleset, fight: Fight, cue: Cue, user: Combatant, entry: Weapon, target: str) -> bool:
    """An entry that does more than bear on the roll, or is left to the table, is always worth offering."""
    nodes = activity_of(entry).nodes
    bears_on_roll = all(node.kind == "reroll" or (node.kind == "effect" and node.bonuses) for node in nodes)
    measure = _MEASURES.get(cue.moment)
    if measure is None or not nodes or not bears_on_roll:
        return True
    tried = with_lent(fight, lent_by(formulas.changed(nodes, _at_its_most), entry, user.id, target))
    gain = _most(added(plan_of(rules, fight, cue), plan_of(rules, tried, cue)))
    return measure(_Trial(rules, fight, tried, cue, user, gain, any(n.kind == "reroll" for n in nodes)))


def _at_its_most(part: object) -> object:
    if isinstance(part, Bonus) and part.amount and not part.does:
        return replace(part, amount=str(_most(expressions.parse(part.amount))))
    return part


def _most(terms: Iterable[Term]) -> int:
    """The sum with every die on its highest face, whether it is added or taken off."""
    return sum(term.number + term.count * term.sides * (-1 if term.negative else 1) for term in terms)


@dataclass
class _Trial:
    """`tried` is the fight with the choice's effects, which `gain` the roll so much at the most."""

    rules: Ruleset
    fight: Fight
    tried: Fight
    cue: Cue
    user: Combatant
    gain: int
    rerolls: bool

    def _situations(self) -> tuple[Situation, Situation]:
        attack = self.fight.attacks[self.cue.subject]
        return situation_of(self.fight, attack), situation_of(self.tried, attack)

    def _knows_numbers_of(self, who: Combatant | None) -> bool:
        shown = self.fight.settings["enemy_armor_class"] == "shown"
        return not self.user.is_played or shown or (who is not None and who.is_played)

    def before_attack(self) -> bool:
        """A secret reason for the same disadvantage must not show in the lack of an offer."""
        rules, (now, then) = self.rules, self._situations()
        was, would_be = rules.attack_roll(now), rules.attack_roll(then)
        is_secret = any(reason.secret for reason in was.reasons) or not self._knows_numbers_of(now.attacker)
        changes = was != would_be if is_secret else was.terms != would_be.terms
        return changes or rules.attack_armor(now) != rules.attack_armor(then) or self._softens(now)

    def after_attack(self) -> bool:
        """A player who may not know how close it was is asked as if it were as close as can be."""
        rules, (now, then) = self.rules, self._situations()
        roll, is_hit = now.attack.roll, self.cue.moment == "is-hit"
        assert roll is not None
        was, would_be = rules.attack_armor(now), rules.attack_armor(then)
        sees_roll = not (self.user.is_played and self.fight.settings["secret_rolls"])
        knows_armor = now.target.armor_class_revealed or self._knows_numbers_of(now.target)
        is_known = was is not None and knows_armor and (sees_roll or now.attacker.is_played)
        plan = plan_of(rules, self.tried, self.cue)
        if more := raised(roll, plan):
            self.gain, roll = self.gain + more, replace(roll, natural=plan.terms[0].minimum)
        margin = roll.total - was.value if was and is_known else is_hit - 1
        margin += self.gain - (would_be.value - was.value if was and would_be else self._armor_added())
        outcome = rules.judge(then, replace(roll, total=roll.total + self.gain), margin >= 0).outcome
        return self.rerolls or (outcome in HITS) != is_hit or (is_hit and self._softens(now))

    def _armor_added(self) -> int:
        """With no armour class to add to, the DM rules, and any bonus may sway that."""
        was, now = (fight.combatants[self.cue.who].effects for fight in (self.fight, self.tried))
        return any("armor-class" in bonus.to for effect in now[len(was) :] for bonus in effect.bonuses)

    def _softens(self, now: Situation) -> bool:
        if not now.activity.damage:
            return False
        kinds = dict.fromkeys((term.type for term in self.rules.damage_roll(now).terms), _PROBE)
        hit = replace(self.cue, damage=kinds, qualities=self.rules.qualities(now.weapon))
        return self._taken(self.fight, hit, 0) != self._taken(self.tried, hit, 0)

    def after_save(self) -> bool:
        asked, who = self.fight.saves[self.cue.subject], self.tried.combatants[self.cue.who]
        call, roll = asked.call, asked.rolls.get(who.id)
        if roll is None:
            return False
        if passes_anyway(self.rules, self.tried, self.cue):
            return True
        higher = (
            20 - (roll.natural or 1)
            if self.rerolls
            else raised(roll, plan_of(self.rules, self.tried, self.cue))
        )
        best = roll.total + self.gain + higher
        if call.is_death_save and roll.natural == 1 and not higher:
            return False
        if call.open_dc or self._knows_numbers_of(self.fight.combatants.get(call.source)):
            return best >= (call.dc or 0)
        return best > roll.total

    def before_damage(self) -> bool:
        cue = self.cue
        return self._taken(self.tried, cue, self.gain) < self._taken(self.fight, cue, 0)

    def _taken(self, fight: Fight, cue: Cue, change: int) -> int:
        amounts = less(cue.damage, change)
        coming = incoming(fight, replace(cue, damage=amounts))
        return sum(self.rules.mitigate(coming, kind, amount).taken for kind, amount in amounts.items())


_MEASURES = {
    "attacked": _Trial.before_attack,
    **dict.fromkeys(ON_ATTACK_ROLL, _Trial.after_attack),
    **dict.fromkeys(ON_SAVE, _Trial.after_save),
    DAMAGE: _Trial.before_damage,
}


def stands(rules: Ruleset, fight: Fight, cue: Cue) -> bool:
    """Whether the attack would still hit, or miss, or the save fail. With no armour class, either may."""
    if cue.moment in ON_SAVE:
        return cue.subject in fight.saves and not fight.saves[cue.subject].passed.get(cue.who, True)
    if cue.moment not in ON_ATTACK_ROLL:
        return True
    situation, is_hit = situation_of(fight, fight.attacks[cue.subject]), cue.moment == "is-hit"
    roll, armor = situation.attack.roll, rules.attack_armor(situation)
    assert roll is not None
    reaches = is_hit if armor is None else roll.total >= armor.value
    return (rules.judge(situation, roll, reaches).outcome in HITS) == is_hit
