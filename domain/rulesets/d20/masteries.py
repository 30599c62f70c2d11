"""Weapon masteries. One applies for a creature whose `masteries` lists the weapon."""

from collections.abc import Iterator
from difflib import get_close_matches

from domain.base import memoized
from domain.dice.expressions import Plan, Term
from domain.engine import modifiers, triggers
from domain.engine.collector import BASE, Declarations, Source
from domain.engine.decision import Decision
from domain.engine.situation import Situation
from domain.fields import Field, choice
from domain.mechanics import economy, effects, saves
from domain.model.creatures import Bonus, Creature, Weapon
from domain.model.events import ActionSpent, RemarkMade
from domain.model.state import Combatant, Edge, Effect, Option, SaveCall
from domain.names import fold, has_words, hint
from domain.refusal import Refusal, quoted
from domain.rulesets.d20.armory import ARMORY

FIELD = Field(
    "mastery", choice("mastery", "cleave", "graze", "nick", "push", "sap", "slow", "topple", "vex"), "Mastery"
)
_CLEAVE, _NO_TOPPLE = "cleave", "no topple"
_HAS_HIT = "a hit to cleave from"
_WORDS = {
    "cleave": Option(_CLEAVE, "A free attack on a second creature, after a hit"),
    "topple": Option(_NO_TOPPLE, "A hit calls for no save against falling prone"),
}
_SAPPED = Bonus("Sap", disadvantage=1)
_VEXED = Bonus("Vex", to=("attack-against",), advantage=1, when=("target is source",))


@memoized
def _mastery(name: str, own: str, mastered: tuple[str, ...]) -> str:
    """`Longsword +1` is a longsword."""
    if not any(has_words(name, listed) for listed in mastered):
        return ""
    return own or next((str(w.get("mastery", "")) for w in ARMORY if has_words(name, str(w["name"]))), "")


def mastery_of(wielder: Combatant, weapon: Weapon) -> str:
    mastered = wielder.creature.masteries
    if not mastered or not weapon.is_attack_entry:
        return ""
    return _mastery(weapon.name, weapon.fields.get("mastery", ""), mastered)


def _check_listed(_: Source, creature: Creature, __: Creature) -> Creature:
    """A name that is close to a known weapon's is a slip. Any other may be a weapon that is not carried."""
    for name in creature.masteries:
        known = [*(str(weapon["name"]) for weapon in ARMORY), *(weapon.name for weapon in creature.attacks)]
        if not any(has_words(own, name) for own in known) and get_close_matches(
            fold(name), map(fold, known), 1, 0.85
        ):
            raise Refusal(
                "invalid", f"There is no weapon {quoted(name)}.{hint(name, known)}", path=("masteries",)
            )
    return creature


def _modifier(rules: Declarations, situation: Situation) -> int:
    return situation.attacker.creature.modifier(modifiers.ability_of(rules, situation))


def _words(_: Source, wielder: Combatant, weapon: Weapon) -> list[Option]:
    return [option] if (option := _WORDS.get(mastery_of(wielder, weapon))) else []


def _graze(source: Source, plan: Plan | None, situation: Situation) -> Plan | None:
    if mastery_of(situation.attacker, situation.weapon) != "graze":
        return plan
    term = Term(number=_modifier(source.rules, situation), type=situation.main_damage_type, label="Graze")
    return Plan((term,)) if term.number > 0 else plan


def _is_cleave(situation: Situation) -> bool:
    is_said = _CLEAVE in situation.circumstances.said
    return is_said and mastery_of(situation.attacker, situation.weapon) == "cleave"


def _check_cleave(_: Source, decision: Decision, situation: Situation) -> None:
    if not _is_cleave(situation):
        return
    attacker, name = situation.attacker, situation.weapon.name
    hit = decision.fight.last_hit(attacker.id)
    has_hit = (attacker.id, _HAS_HIT) in decision.fight.spent_this_turn
    if not (has_hit and hit and hit.target != situation.target.id) or situation.ranged:
        decision.forbid("not-allowed", f"Cleave follows a hit with {name} on another creature.")


def _cleave_damage(source: Source, situation: Situation) -> Iterator[Term]:
    yield Term(number=-max(0, _modifier(source.rules, situation)), label="Cleave")


def pays_for(decision: Decision, situation: Situation) -> bool:
    """Whether the attack is a mastery's, which takes nothing of the turn but is had only once in it."""
    who = situation.attacker.id
    nicks = situation.circumstances.offhand and mastery_of(situation.attacker, situation.weapon) == "nick"
    if nicks or _is_cleave(situation):
        economy.take_once_a_turn(decision, who, "Nick" if nicks else "Cleave")
        return True
    return False


def _after_hit(source: Source, decision: Decision, situation: Situation) -> None:
    attacker, target, attack = situation.attacker, situation.target, situation.attack
    mastery = mastery_of(attacker, situation.weapon)
    if mastery == "cleave":
        decision.emit(ActionSpent(attacker.id, _HAS_HIT, for_this_turn=True))
    if not mastery or target.defeated:
        return

    def lay(edge: Edge, *bonuses: Bonus, note: str = "") -> None:
        time = effects.until(decision.fight, edge, attacker.id)
        effect = Effect(
            "", mastery, source=attacker.id, note=note, duration=time, bonuses=bonuses, once=bool(bonuses)
        )
        effects.lay(decision, target.id, effect)

    if mastery == "sap":
        lay("start", _SAPPED)
    elif mastery == "slow" and attack.taken:
        lay("start", note="speed less 10 ft")
    elif mastery == "vex" and attack.taken:
        lay("end", _VEXED)
    elif mastery == "push":
        decision.emit(RemarkMade(target.id, "can be pushed 10 ft, if it is Large or smaller (Push)."))
    elif (
        mastery == "topple" and _NO_TOPPLE not in attack.circumstances.said and not target.has_openly("prone")
    ):
        dc = 8 + attacker.creature.proficiency_bonus + _modifier(source.rules, situation)
        prone = Effect("", "prone", source=attacker.id)
        call = SaveCall("", (target.id,), "constitution", dc, "Topple", attacker.id, attack.id, on_fail=prone)
        saves.call_for(decision, call)


RULES = (
    modifiers.STAT_BLOCK.change(_check_listed),
    modifiers.WORDS.add(_words),
    triggers.DECLARING.do(_check_cleave),
    modifiers.DAMAGE.add(_cleave_damage, when=_is_cleave, order=BASE + 3),
    modifiers.MISS_DAMAGE.change(_graze),
    triggers.HIT.do(_after_hit),
)
