"""What written bonuses, and those on the command, do to rolls and verdicts."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.dice import expressions
from domain.dice.expressions import Plan, Reason, Term, edges
from domain.dice.rolls import Roll
from domain.engine import bonuses, modifiers
from domain.engine.bonuses import Borne, doing, unstacked
from domain.engine.collector import FINAL, LATE, WRITTEN, Source
from domain.engine.modifiers import D20Test, Verdict
from domain.engine.situation import Situation
from domain.model.state import HITS, SaveCall
from domain.rulesets.d20 import changed_dice, changed_entries, protections

_AGAINST = frozenset({"attack-against", "damage-against", "save-against", "healing-taken"})


def additions(found: list[Borne]) -> Iterator[Term | Reason]:
    """Players never read the labels of an enemy's own roll, but they do of their rolls against it."""
    for borne in unstacked(found):
        bonus = borne.bonus
        if bonus.amount and not bonus.does:
            secret = borne.secret if _AGAINST.isdisjoint(bonus.to) else borne.has_secret_name
            yield from expressions.labelled(bonus.amount, bonus.name, secret=secret)
        yield from edges(bonus.name, bonus.advantage, bonus.disadvantage, secret=borne.has_secret_name)


def terms(added: Iterable[Term | Reason]) -> list[Term]:
    return [addition for addition in added if isinstance(addition, Term)]


def to_attack(source: Source, situation: Situation) -> Iterator[Term | Reason]:
    said = situation.circumstances
    if said.advantage or said.disadvantage:
        yield from edges("given", said.advantage, said.disadvantage)
    yield from additions(bonuses.on_attack_roll(source.rules, situation))
    for amount in said.bonuses:
        yield from expressions.labelled(amount, "Bonus")


def _without_advantage(source: Source, plan: Plan, situation: Situation) -> Plan:
    if not any(reason.gives == "advantage" for reason in plan.reasons):
        return plan
    for borne in doing(bonuses.on_attack_roll(source.rules, situation), "no-advantage")[:1]:
        kept = (reason for reason in plan.reasons if reason.gives != "advantage")
        plan = Plan(
            plan.terms, (*kept, Reason(f"{borne.bonus.name}: no advantage", secret=borne.has_secret_name))
        )
    return plan


def _verdict(source: Source, verdict: Verdict, situation: Situation, roll: Roll, _: bool) -> Verdict:
    found = bonuses.on_attack_roll(source.rules, situation)
    if not found:
        return verdict

    def by(borne: Borne, outcome: str) -> Verdict:
        return Verdict(outcome, "" if borne.has_secret_name else borne.bonus.name)  # type: ignore[arg-type]

    for borne in doing(found, "succeeds"):
        verdict = verdict if verdict.outcome in HITS else by(borne, "hit")
    for borne in doing(found, "critical"):
        in_range = (roll.natural or 0) >= borne.number if borne.bonus.amount else verdict.outcome == "hit"
        if in_range and verdict.outcome in ("hit", "miss"):
            verdict = by(borne, "critical-hit")
    for borne in doing(found, "no-critical"):
        verdict = by(borne, "hit") if verdict.outcome == "critical-hit" else verdict
    for borne in doing(found, "fails"):
        verdict = by(borne, "miss") if verdict.outcome in HITS else verdict
    return verdict


def _with_call(source: Source, call: SaveCall, situation: Situation, _: SaveCall) -> SaveCall:
    """The call keeps what the saves against it will need to know of this use of the entry."""
    weapon = situation.weapon
    against = tuple(bonus for bonus in weapon.bonuses if "save-against" in bonus.to)
    is_potent = call.damage and doing(bonuses.of_attacker(source.rules, situation, "damage"), "half-on-miss")
    return replace(
        call, bonuses=against, said=situation.circumstances.said, half=call.half or bool(is_potent)
    )


def _half_on_miss(source: Source, plan: Plan | None, situation: Situation) -> Plan | None:
    """The damage is halved as it is taken."""
    if situation.activity.damage and doing(
        bonuses.of_attacker(source.rules, situation, "damage"), "half-on-miss"
    ):
        return modifiers.DAMAGE(source.rules, situation)
    return plan


def _to_damage(source: Source, situation: Situation) -> list[Term]:
    return terms(additions(bonuses.on_damage_roll(source.rules, situation)))


def _to_healing(source: Source, situation: Situation, _: Plan) -> list[Term]:
    return terms(additions(bonuses.on_healing(source.rules, situation)))


def _to_dc(source: Source, situation: Situation) -> Iterator[Term | Reason]:
    found = bonuses.of_attacker(source.rules, situation, "dc")
    creature = situation.attacker.creature
    is_listed = situation.activity.is_spell and creature.spell_dc is not None
    return additions([borne for borne in found if not (is_listed and borne.bonus.listed)])


def _to_save(source: Source, test: D20Test) -> tuple[Term | Reason, ...]:
    return (*test.call.reasons, *additions(bonuses.on_save(source.rules, test)))


def _to_check(source: Source, test: D20Test) -> tuple[Term | Reason, ...]:
    return (*test.call.reasons, *additions(bonuses.on_check(source.rules, test)))


_ONLY_FOR_WRITTEN = (
    modifiers.ATTACK.change(_without_advantage, order=FINAL - 1),
    modifiers.VERDICT.change(_verdict, order=FINAL),
    modifiers.DAMAGE.add(_to_damage, order=WRITTEN),
    modifiers.MISS_DAMAGE.change(_half_on_miss, order=LATE),
    modifiers.HEALING.add(_to_healing, order=WRITTEN),
    modifiers.SAVE_DC.add(_to_dc),
    *changed_dice.RULES,
    *changed_entries.RULES,
    *protections.RULES,
)
RULES = (
    modifiers.ATTACK.add(to_attack, order=WRITTEN),
    modifiers.SAVE_CALL.change(_with_call, order=LATE),
    modifiers.SAVE.add(_to_save, order=WRITTEN),
    modifiers.CHECK.add(_to_check, order=LATE),
    *(rule._replace(on="bonuses") for rule in _ONLY_FOR_WRITTEN),
)
