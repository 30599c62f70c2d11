"""The SRD's conditions, each with all its rules. `order` only sets where the log names a reason."""

from msgspec.structs import replace

from domain.dice.expressions import Reason
from domain.dice.rolls import Roll
from domain.engine import modifiers, triggers
from domain.engine.collector import BASE, EARLY, LATE, Condition, Declarations, Source
from domain.engine.decision import Decision
from domain.engine.modifiers import ATTACK, CHECK, RESISTANCES, SAVE, D20Test, Verdict
from domain.engine.ruleset import COMMON_CONDITIONS
from domain.engine.situation import Situation
from domain.mechanics import damage, effects
from domain.model.events import EffectAdded
from domain.model.state import CONCENTRATING, DEAD, Combatant, Effect
from domain.rulesets.d20 import concentration
from domain.rulesets.d20.attack_rolls import ADJACENT
from domain.rulesets.d20.senses import BLIND, OUTLINED, SEES_UNSEEN, UNSEEN, sees, unless_sensed

IMMOBILE, GRIPPED = "immobile", "gripped"
"""Traits. A creature that is immobile cannot dodge. A grip ends when its source is incapacitated."""


def _is_dexterity(test: D20Test) -> bool:
    return test.ability == "dexterity"


def _fails_to_move(source: Source, reason: str, test: D20Test) -> str:
    if reason or test.ability not in ("strength", "dexterity"):
        return reason
    return "cannot move" if source.secret else source.label


def _critical_up_close(source: Source, verdict: Verdict, situation: Situation, _: Roll, __: bool) -> Verdict:
    if verdict.outcome != "hit" or not ADJACENT(source.rules, situation):
        return verdict
    return Verdict("critical-hit", "" if source.secret else f"{source.label} within 5 ft")


HELPLESS = (ATTACK.add("advantage", on="other", order=4), modifiers.SAVE_FAILS.change(_fails_to_move))
_HITS_ARE_CRITICAL = modifiers.VERDICT.change(_critical_up_close, on="other", order=LATE)
_SHAKEN = (ATTACK.add("disadvantage"), CHECK.add("disadvantage"))


def _spare_the_charmer(source: Source, decision: Decision, situation: Situation) -> None:
    attacker, target = situation.attacker, situation.target
    by_target = any(effect.source == target.id and not effect.secret for effect in source.effects)
    if target.id and by_target and not situation.activity.heals:
        decision.forbid("not-allowed", f"{decision.name(attacker)} is charmed by {decision.name(target)}.")


def _can_dodge(rules: Declarations, dodger: Combatant) -> bool:
    return not rules.has_trait(dodger, IMMOBILE) and not rules.is_incapacitated(dodger)


def _dodge_attack(source: Source, situation: Situation) -> list[str]:
    rules, target = source.rules, situation.target
    dodges = _can_dodge(rules, target) and sees(rules, situation, target, situation.attacker)
    return ["disadvantage"] * dodges


def _dodge_save(source: Source, test: D20Test) -> list[str]:
    return ["advantage"] * _can_dodge(source.rules, test.who)


def _from_level_three(source: Source, _: object) -> list[Reason]:
    open_levels = sum(effect.levels for effect in source.effects if not effect.secret)
    return [Reason(source.label, "disadvantage", secret=open_levels < 3)] * (source.level >= 3)


def _halve_hit_points(source: Source, most: int | None, _: Combatant) -> int | None:
    return max(1, most // 2) if most and source.level >= 4 else most


def wear_out(source: Source, decision: Decision, who: str) -> None:
    cause = "" if any(effect.secret for effect in source.effects) else source.label
    damage.hold_to_maximum(decision, who, cause)
    if source.level >= 6 and not decision[who].has(DEAD):
        effects.ensure(decision, who, DEAD, cause)


def recover_a_level(source: Source, decision: Decision, who: str) -> None:
    tired = source.effects[0]
    if (level := tired.level or 1) > 1:
        decision.emit(EffectAdded(who, replace(tired, level=level - 1)))
    else:
        effects.end(decision, who, tired, "long rest")


def _prone_target(source: Source, situation: Situation) -> list[str]:
    return ["advantage" if ADJACENT(source.rules, situation) else "disadvantage"]


def _fall_prone(source: Source, decision: Decision, who: str) -> None:
    bearer = decision[who]
    stays_up = source.secret or bearer.defeated or "prone" in bearer.creature.condition_immunities
    if not stays_up and not bearer.has("prone"):
        effects.ensure(decision, who, "prone")


def let_go(_: Source, decision: Decision, who: str) -> None:
    """A creature that is incapacitated, or has left, loses its concentration and its grip on others."""
    rules, combatant = decision.rules, decision[who]

    def is_its_grip(effect: Effect) -> bool:
        on_another = effect.source == who and effect not in combatant.effects
        return on_another and GRIPPED in rules.condition(effect.name).traits

    if rules.is_incapacitated(combatant) or combatant.place == "gone":
        effects.end_named(decision, who, CONCENTRATING, "incapacitated")
        effects.end_all(decision, is_its_grip, "the grappler let go")


CONDITIONS = {
    "blinded": Condition(
        "Its attacks have disadvantage; attacks on it have advantage.",
        (
            ATTACK.add(unless_sensed("disadvantage", by="attacker")),
            ATTACK.add(unless_sensed("advantage", by="target"), on="other", order=2),
        ),
        traits=(BLIND,),
    ),
    "charmed": Condition(
        "Cannot attack whoever charmed it.", (triggers.DECLARING.do(_spare_the_charmer),), needs_source=True
    ),
    "deafened": Condition("Cannot hear."),
    "dodging": Condition(
        "Attacks on it have disadvantage; its Dexterity saves have advantage.",
        (ATTACK.add(_dodge_attack, on="other", order=6), SAVE.add(_dodge_save, when=_is_dexterity, order=1)),
        fleeting=True,
    ),
    "exhaustion": Condition(
        "From level 3, disadvantage on attacks and saves; at 4, half its hit points; at 6, death.",
        (
            CHECK.add(lambda source, _: ["disadvantage"] * (source.level >= 1), order=1),
            ATTACK.add(_from_level_three, order=1),
            SAVE.add(_from_level_three, when=lambda test: test.ability, order=EARLY),
            SAVE.add(_from_level_three, when=lambda test: not test.ability, order=BASE),
            modifiers.MAX_HIT_POINTS.change(_halve_hit_points),
            triggers.CHANGED.do(wear_out, order=BASE),
            triggers.LONG_REST.do(recover_a_level),
        ),
        levels_add=True,
    ),
    "frightened": Condition("Its attacks have disadvantage.", _SHAKEN),
    "grappled": Condition(
        "Cannot move. Ends if the grappler is incapacitated.",
        needs_source=True,
        fleeting=True,
        traits=(IMMOBILE, GRIPPED),
    ),
    "incapacitated": Condition("No actions or reactions.", incapacitates=True),
    "invisible": Condition(
        "Its attacks have advantage; attacks on it have disadvantage.",
        (
            ATTACK.add(unless_sensed("advantage", by="target", unseen=True), order=-1),
            ATTACK.add(unless_sensed("disadvantage", by="attacker", unseen=True), on="other", order=5),
        ),
        traits=(UNSEEN,),
    ),
    OUTLINED: Condition("Gains nothing from being invisible.", traits=(OUTLINED,)),
    SEES_UNSEEN: Condition("Others gain nothing against it from being invisible.", traits=(SEES_UNSEEN,)),
    "paralyzed": Condition(
        "Helpless; a hit from within 5 ft is critical.", (*HELPLESS, _HITS_ARE_CRITICAL), incapacitates=True
    ),
    "petrified": Condition(
        "Helpless, resists all damage, and is immune to poison.",
        (
            *HELPLESS,
            RESISTANCES.add("resistance"),
            RESISTANCES.add("immunity", when=lambda _, kind: kind == "poison"),
        ),
        incapacitates=True,
        wards_off=("poisoned",),
    ),
    "poisoned": Condition("Its attacks have disadvantage.", _SHAKEN),
    "prone": Condition(
        "Its attacks have disadvantage; attacks on it have advantage within 5 ft, else disadvantage.",
        (ATTACK.add("disadvantage"), ATTACK.add(_prone_target, on="other", order=5)),
        fleeting=True,
        ends_by_moving=True,
    ),
    "restrained": Condition(
        "Its attacks and Dexterity saves have disadvantage; attacks on it have advantage.",
        (
            ATTACK.add("disadvantage"),
            ATTACK.add("advantage", on="other", order=3),
            SAVE.add("disadvantage", when=_is_dexterity),
        ),
        traits=(IMMOBILE,),
    ),
    "stunned": Condition(
        "Helpless: fails Strength and Dexterity saves, and attacks on it have advantage.",
        HELPLESS,
        incapacitates=True,
    ),
    "unconscious": Condition(
        "Helpless and prone; a hit from within 5 ft is critical.",
        (*HELPLESS, _HITS_ARE_CRITICAL, triggers.CHANGED.do(_fall_prone)),
        incapacitates=True,
    ),
    "stable": Condition("At 0 hit points, but rolls no death saves."),
    **COMMON_CONDITIONS,
    CONCENTRATING: Condition(
        "Damage calls for a Constitution save.", (triggers.DAMAGED.do(concentration.check, order=LATE),)
    ),
}
