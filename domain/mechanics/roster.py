"""Who is in the fight, and whom the players can see."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from domain import limits, names
from domain.base import Document
from domain.dice import expressions, rolls
from domain.dice.expressions import Plan
from domain.dice.rolls import Roll
from domain.engine import form_edits, statblocks, triggers
from domain.engine.carrying import summoned_by
from domain.engine.decision import Decision, handles
from domain.engine.derived import unbuilt
from domain.mechanics import effects, initiative, party
from domain.model import commands
from domain.model import events as e
from domain.model.creatures import Arrival, Creature, usual_hit_points
from domain.model.state import CONCENTRATING, DM, SUMMONED, SURPRISED, Combatant, Effect, Fight
from domain.refusal import Refusal

HOW_TO_MAKE_ONE = " To make a new one, add --hp N --ac N."


def bring_in(
    decision: Decision,
    arrival: Arrival,
    *,
    of_a_kind: bool = False,
    hit_dice: str | None = None,
    run_by: str = "",
    bond: Callable[[str], Effect] | None = None,
) -> None:
    """`bond` gives the effect that holds a summoned newcomer in the fight."""
    creature, everyone = decision.built(arrival.creature), decision.fight.combatants.values()
    if len(list(decision.fight.staying())) + arrival.count > limits.COMBATANTS:
        raise Refusal("too-large", f"A fight can have at most {limits.COMBATANTS} combatants.")
    require_usable_name(creature.name)
    pools = decision.rules.starting_pools(creature)
    added = []
    is_character = creature.side == "players"
    # A member who left and comes back keeps their name, where anyone else would get a number.
    returns = is_character and arrival.count == 1 and party.absent_member(decision, arrival.creature)
    numbered = names.numbered(creature.name, arrival.count, (c.name for c in everyone), of_a_kind=of_a_kind)
    for name in [creature.name] if returns else numbered:
        added.append(who := decision.context.new_id("k"))
        if is_character and (member := party.absent_member(decision, replace(arrival.creature, name=name))):
            party.admit(decision, who, member, arrival)
            added += summoned_by(decision.fight, decision[who])
        else:
            hit_points, roll = _hit_points(decision, creature, hit_dice)
            hidden, waits = arrival.hidden, arrival.reinforcement
            joined_as = party.joining_name(decision, name) if is_character else ""
            decision.emit(
                e.CombatantAdded(
                    who, name, creature, hit_points, pools, hidden, waits, roll, joined_as, run_by
                )
            )
            if bond:
                effects.put(decision, who, bond(who))
            if hit_points == 0:
                triggers.CHANGED.fire(decision, who)
        if arrival.surprised:
            duration = effects.until(decision.fight, "end", who)
            effects.lay(decision, who, Effect("", SURPRISED, duration=duration))
    if is_character:
        party.require_room(decision)
    if not arrival.reinforcement:
        enter(decision, added)


def require_usable_name(name: str) -> None:
    if names.fold(name) == DM:
        raise Refusal("invalid", f'"{name}" stands for the DM in commands. Choose another name.')


def _hit_points(decision: Decision, creature: Creature, way: str | None) -> tuple[int | None, Roll | None]:
    is_rolled = (way or decision.fight.settings["hit_dice"]) == "rolled"
    if creature.hit_dice and is_rolled and creature.side != "players":
        roll = rolls.automatic(Plan(expressions.parse(creature.hit_dice)), decision.context.die)
        return min(limits.NUMBER, max(1, roll.total)), roll
    return usual_hit_points(creature), None


def enter(decision: Decision, ids: Sequence[str]) -> None:
    """Once the fight has started, newcomers are seen, unless hidden, and take their places."""
    if decision.fight.phase == "preparing":
        return
    reveal(decision, [who for who in ids if not decision[who].hidden and not decision[who].known_as])
    for who in ids if decision.fight.phase == "running" else ():
        initiative.join_order(decision, who)
    for who in ids if decision.fight.phase == "running" and decision.fight.round else ():
        triggers.FIGHT_STARTED.fire(decision, who)


def reveal(decision: Decision, ids: Sequence[str]) -> None:
    started = decision.fight.phase != "preparing"
    unknown = [c for c in (decision[who] for who in ids) if c.place == "present" and not c.known_as]
    known_as = public_names(decision, unknown if started else ())
    for who in ids:
        decision.emit(e.CombatantRevealed(who, known_as.get(who, decision[who].known_as)))


def public_names(decision: Decision, newcomers: Sequence[Combatant]) -> dict[str, str]:
    """Players number only those they have seen: a "Goblin 2" would tell of a hidden Goblin 1."""
    ids = {newcomer.id for newcomer in newcomers}
    others = [c for c in decision.fight.combatants.values() if c.id not in ids]
    taken = [c.known_as for c in others if c.known_as]
    # Numbered copies keep their real numbers only while the players know them all by their real names.
    unclear = {names.unnumbered(c.name) for c in others if c.known_as != c.name}
    unclear |= {names.unnumbered(c.name) for c in newcomers if c.creature.alias}
    result: dict[str, str] = {}
    by_base_name: dict[str, list[str]] = {}
    for newcomer in newcomers:
        base_name = newcomer.creature.alias or names.unnumbered(newcomer.name)
        if newcomer.creature.alias or base_name in unclear or names.exactly(newcomer.name, taken):
            by_base_name.setdefault(base_name, []).append(newcomer.id)
        else:
            result[newcomer.id] = newcomer.name
    for base_name, members in by_base_name.items():
        numbers = names.numbered(base_name, len(members), [*taken, *result.values()], of_a_kind=True)
        result.update(zip(members, numbers, strict=True))
    return result


@handles(commands.AddCombatants)
def add_combatants(decision: Decision, command: commands.AddCombatants) -> None:
    decision.require_dm("add combatants")
    if command.creature is not None:
        _add(decision, command, _described(decision, command.name, command.creature))
        return
    if member := party.absent_member(decision, Creature(command.name, "players")):
        _add(decision, command, Arrival(member.character.creature))
        return
    matching = _namesakes(decision, command.name)
    waiting = [c.id for c in matching if c.place == "waiting"][: command.count]
    for who in waiting:
        if command.hidden:
            decision.emit(e.CombatantHidden(who))
        decision.emit(e.CombatantArrived(who))
    enter(decision, waiting)
    if copies := (command.count or len(waiting) or 1) - len(waiting):
        _add(decision, replace(command, count=copies), Arrival(unbuilt(matching[0].creature)))


@handles(commands.AddFromLibrary)
def add_from_library(decision: Decision, command: commands.AddFromLibrary) -> None:
    decision.require_dm("add combatants")
    _add(decision, command, _changed(decision, command.original, command.creature or {}))


def _add(decision: Decision, command: commands.AddCombatants, arrival: Arrival) -> None:
    arrival = replace(arrival, count=command.count or arrival.count, hidden=command.hidden or arrival.hidden)
    bring_in(decision, arrival, of_a_kind=True, hit_dice=command.hit_dice)


def known_names(fight: Fight) -> list[str]:
    """What `add` can copy from the fight itself."""
    return list({name: None for c in fight.combatants.values() for name in (c.creature.name, c.name)})


def stands_alone(document: Document) -> bool:
    """Whether these fields are enough for a new creature."""
    return bool(document.keys() & {"hit_points", "hit_dice"}) or document.get("side") == "players"


def _changed(decision: Decision, original: Creature, changes: Document) -> Arrival:
    """A changed copy. It is read by this fight's rules, which may not be those it was written for."""
    if "hit_points" in changes:
        # Otherwise the hit dice could be rolled in place of the number that was asked for.
        original = replace(original, hit_dice="")
    document = statblocks.written(original)
    was = {form_edits.WAS: {name: document.get(name) for name in changes}}
    return statblocks.read_arrival(document | changes | was, decision.rules)


def _described(decision: Decision, name: str, document: Document) -> Arrival:
    """A new creature or, where the name is one in the fight, a copy of it with these changes."""
    known = known_names(decision.fight)
    if not names.exactly(name, known) and (
        stands_alone(document) or not any(names.fold(k).startswith(names.fold(name)) for k in known)
    ):
        return statblocks.read_arrival(document | {"name": name}, decision.rules)
    return _changed(decision, _namesakes(decision, name)[0].creature, document)


def _namesakes(decision: Decision, typed: str) -> list[Combatant]:
    """The combatant of this name, or all who were made from the creature of this name."""
    everyone = decision.fight.combatants
    if typed in everyone:
        return [everyone[typed]]
    kinds = sorted({c.creature.name for c in everyone.values()})
    try:
        name = names.exactly(typed, known_names(decision.fight)) or names.pick(typed, kinds, "creature")
    except Refusal as refusal:
        refusal.message += HOW_TO_MAKE_ONE * (refusal.code == "unknown-name")
        raise
    return [c for c in everyone.values() if name in (c.creature.name, c.name)]


@handles(commands.RemoveCombatants)
def remove_combatants(decision: Decision, command: commands.RemoveCombatants) -> None:
    decision.require_dm("remove combatants")
    for target in decision.find_all(command.targets):
        if target.is_played and decision.fight.phase != "running":
            # One who only sits this fight out goes on concentrating, and keeps what it has summoned.
            for who in (target.id, *summoned_by(decision.fight, target)):
                if decision[who].place != "gone":
                    decision.emit(e.CombatantRemoved(who))
            continue
        effects.end_named(decision, target.id, CONCENTRATING, "left the fight")
        effects.end_named(decision, target.id, SUMMONED, "left the fight")
        if decision[target.id].place != "gone":
            decision.emit(e.CombatantRemoved(target.id))
        triggers.CHANGED.fire(decision, target.id)


@handles(commands.HideCombatants)
def hide_combatants(decision: Decision, command: commands.HideCombatants) -> None:
    decision.require_dm("hide combatants")
    for target in decision.find_all(command.targets):
        if not target.hidden:
            decision.emit(e.CombatantHidden(target.id))


@handles(commands.RevealCombatants)
def reveal_combatants(decision: Decision, command: commands.RevealCombatants) -> None:
    decision.require_dm("reveal combatants")
    reveal(decision, [target.id for target in decision.find_all(command.targets) if target.hidden])
