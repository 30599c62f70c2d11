"""Riders: entries that are chosen after a hit, and become part of it."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain import names
from domain.engine import predicates
from domain.engine.decision import Decision
from domain.engine.predicate_words import in_words
from domain.engine.predicates import About
from domain.engine.procedures import run
from domain.engine.ruleset import Ruleset
from domain.engine.situation import imagined, situation_of
from domain.mechanics import cues, economy, foe_tests, payments, using
from domain.mechanics.repertoire import Usable
from domain.model import formulas
from domain.model.activities import activity_of
from domain.model.commands import Using
from domain.model.creatures import Node, Weapon
from domain.model.events import ActionSpent, RemarkMade
from domain.model.state import Attack, Combatant, Fight
from domain.refusal import Refusal

HIT = "hit"


def last_hit(fight: Fight, who: str) -> Attack | None:
    """Its last hit of this turn, whoever's turn that is, if the target is still there."""
    hit = fight.last_hit(who) if fight.phase == "running" else None
    is_open = hit is not None and hit.turn == fight.turns and fight.combatants[hit.target].place != "gone"
    return hit if is_open else None


def open_to(rules: Ruleset, fight: Fight, combatant: Combatant) -> list[Usable]:
    """The riders that a combatant can add to its last hit now. Only whoever runs it may be told."""
    riders = [one for one in cues.chosen_entries(combatant) if one.entry.on == HIT]
    hit = last_hit(fight, combatant.id) if riders else None
    if hit is None or rules.hindrance(combatant):
        return []
    return [one for one in riders if _is_open(rules, fight, combatant, one.entry, hit)]


def _is_open(rules: Ruleset, fight: Fight, user: Combatant, entry: Weapon, hit: Attack) -> bool:
    marks = [_mark(entry, hit), *[entry.name] * entry.once_a_turn]
    if any((user.id, mark) in fight.spent_this_turn for mark in marks):
        return False
    has_time = entry.takes in ("free", "reaction") or user.id in fight.acting
    if not has_time or entry.takes in user.spent or rules.blocked(user, entry):
        return False
    return not payments.lack(rules, user, entry) and not _openly_unmet(rules, fight, entry, hit)[0]


def _mark(entry: Weapon, hit: Attack) -> str:
    return f"{entry.name} on {hit.id}"


def _openly_unmet(rules: Ruleset, fight: Fight, entry: Weapon, hit: Attack) -> tuple[str, tuple[str, ...]]:
    """A missing button or a refusal must not tell a player of the target's secrets."""
    tests = foe_tests.open_tests(rules, fight, entry.requires)
    return unmet(rules, fight, tests, hit, as_seen=fight.combatants[hit.attacker].is_played)


def unmet(
    rules: Ruleset, fight: Fight, tests: Sequence[str], hit: Attack, *, as_seen: bool = False
) -> tuple[str, tuple[str, ...]]:
    """The first test that the hit fails, and the words that using the rider says for those before it.

    The tests are about the target as the hit found it.
    """
    said: tuple[str, ...] = ()
    while True:
        heard = replace(hit.circumstances, said=(*hit.circumstances.said, *said))
        situation = situation_of(fight, replace(hit, circumstances=heard))
        target = foe_tests.as_seen(situation.target) if as_seen else situation.target
        if target.hit_points is not None:
            target = replace(target, hit_points=target.hit_points + hit.wounds)
        about = About(rules, fight, situation.attacker, target, situation=situation)
        test = predicates.failing(tests, about)
        words = predicates.named_by([test], "said") if test else ()
        if not words or words[0] in said:
            return test, said
        said += words[:1]


def use(
    decision: Decision, command: Using, user: Combatant, entry: Weapon, named: Sequence[Combatant]
) -> None:
    """`entry` is as it is used. Its damage is added to the hit, as `extra` is."""
    is_late = decision.hold is not None and decision.hold.is_late
    hit = decision.fight.last_hit(user.id) if is_late else last_hit(decision.fight, user.id)
    if hit is None:
        why = f"{entry.name} follows a hit, and {decision.name(user)} has made none on this turn."
        raise Refusal("not-allowed", why)
    target = decision[hit.target]
    if any(one.id != target.id for one in named):
        raise Refusal(
            "not-allowed", f"{entry.name} joins the last hit, which was on {decision.name(target)}."
        )
    using.require_ready(decision, command, user, entry)
    if (user.id, _mark(entry, hit)) in decision.fight.spent_this_turn:
        decision.forbid("not-allowed", f"That hit already has {entry.name}.")
    test, said = _openly_unmet(decision.rules, decision.fight, entry, hit)
    if test:
        decision.forbid("not-allowed", f"{entry.name} can be added only {in_words([test])}.")
    if entry.takes == "bonus-action" and user.id not in decision.fight.acting:
        economy.overstep(decision, user.id, "takes a bonus action on another's turn")
    unaffected = "" if test else unmet(decision.rules, decision.fight, entry.requires, hit)[0]
    heard = replace(hit.circumstances, said=(*hit.circumstances.said, *said))
    plain = replace(command, opportunity=False)
    job = using.declare(decision, plain, [imagined(decision.fight, user.id, entry, target.id)])
    if said:
        decision.emit(RemarkMade(user.id, f"says: {names.listed(said)}.", flag=not user.is_played))
    decision.emit(ActionSpent(user.id, _mark(entry, hit), for_this_turn=True))
    if unaffected and not decision.forced:
        decision.flag(target.id, f'is not affected by {entry.name}, which needs "{unaffected}".')
        return
    kind = situation_of(decision.fight, hit).main_damage_type
    # Damage that names no type has the weapon's.
    nodes = formulas.with_parts(
        activity_of(entry).nodes, Node, lambda n: n.kind == "damage" and not n.damage_type, damage_type=kind
    )
    joined = replace(hit, weapon=entry, circumstances=heard)
    run(decision, replace(job, attack=joined, nodes=nodes))
