"""Who is in the fight, and whom the players can see."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain import dice, limits, names, rolls, statblocks
from domain import events as e
from domain.base import Document
from domain.commands import AddCombatants, AddFromLibrary, HideCombatants, RemoveCombatants, RevealCombatants
from domain.creatures import Arrival, Creature, usual_hit_points
from domain.dice import Plan
from domain.mechanics import effects, initiative, party
from domain.mechanics.handlers import handles
from domain.play import Play
from domain.refusal import Refusal
from domain.state import CONCENTRATING, DM, SURPRISED, Combatant, Effect, Fight

HOW_TO_MAKE_ONE = " To make a new one, add --hp N --ac N."


def bring_in(play: Play, arrival: Arrival, *, of_a_kind: bool = False, hit_dice: str | None = None) -> None:
    creature, everyone = arrival.creature, play.fight.combatants.values()
    if len(list(play.fight.staying())) + arrival.count > limits.COMBATANTS:
        raise Refusal("too-large", f"A fight can have at most {limits.COMBATANTS} combatants.")
    require_usable_name(creature.name)
    pools = {name: pool.start for name, pool in play.rules.pools(creature).items()}
    added = []
    is_character = creature.side == "players"
    # A member who left and comes back keeps their name, where anyone else would get a number.
    returns = is_character and arrival.count == 1 and party.absent_member(play, creature)
    numbered = names.numbered(creature.name, arrival.count, (c.name for c in everyone), of_a_kind=of_a_kind)
    for name in [creature.name] if returns else numbered:
        added.append(who := play.context.new_id("k"))
        if is_character and (member := party.absent_member(play, replace(creature, name=name))):
            party.admit(play, who, member, arrival)
        else:
            hit_points, roll = _hit_points(play, creature, hit_dice or play.fight.settings["hit_dice"])
            hidden, waits = arrival.hidden, arrival.reinforcement
            joined_as = party.joining_name(play, name) if is_character else ""
            play.emit(
                e.CombatantAdded(who, name, creature, hit_points, pools, hidden, waits, roll, joined_as)
            )
            if hit_points == 0:
                play.rules.after_change(play, who)
        if arrival.surprised:
            effects.lay(play, who, Effect("", SURPRISED, duration=effects.until(play.fight, "end", who)))
    if is_character:
        party.require_room(play)
    if not arrival.reinforcement:
        enter(play, added)


def require_usable_name(name: str) -> None:
    if names.fold(name) == DM:
        raise Refusal("invalid", f'"{name}" stands for the DM in commands. Choose another name.')


def _hit_points(play: Play, creature: Creature, hit_dice: str) -> tuple[int | None, rolls.Roll | None]:
    if creature.hit_dice and hit_dice == "rolled" and creature.side != "players":
        plan = Plan(dice.parse(creature.hit_dice))
        roll = rolls.roll(plan, lambda sides: [play.context.die(n) for n in sides], "auto")
        return min(limits.NUMBER, max(1, roll.total)), roll
    return usual_hit_points(creature), None


def enter(play: Play, ids: Sequence[str]) -> None:
    """Once the fight has started, newcomers are seen, unless hidden, and take their places."""
    if play.fight.phase == "preparing":
        return
    reveal(play, [who for who in ids if not play[who].hidden and not play[who].known_as])
    for who in ids if play.fight.phase == "running" else ():
        initiative.join_order(play, who)


def reveal(play: Play, ids: Sequence[str]) -> None:
    started = play.fight.phase != "preparing"
    strangers = [
        play[who] for who in ids if started and play[who].place == "present" and not play[who].known_as
    ]
    known_as = public_names(play, strangers)
    for who in ids:
        play.emit(e.CombatantRevealed(who, known_as.get(who, play[who].known_as)))


def public_names(play: Play, strangers: Sequence[Combatant]) -> dict[str, str]:
    """Players number only those they have seen: a "Goblin 2" would tell of a hidden Goblin 1."""
    ids = {stranger.id for stranger in strangers}
    others = [c for c in play.fight.combatants.values() if c.id not in ids]
    taken = [c.known_as for c in others if c.known_as]
    # A family's own numbers are kept only while the players know every member by its real name.
    unclear = {names.unnumbered(c.name) for c in others if c.known_as != c.name}
    unclear |= {names.unnumbered(c.name) for c in strangers if c.creature.alias}
    result: dict[str, str] = {}
    families: dict[str, list[str]] = {}
    for stranger in strangers:
        family = stranger.creature.alias or names.unnumbered(stranger.name)
        if stranger.creature.alias or family in unclear or names.exactly(stranger.name, taken):
            families.setdefault(family, []).append(stranger.id)
        else:
            result[stranger.id] = stranger.name
    for family, members in families.items():
        numbers = names.numbered(family, len(members), [*taken, *result.values()], of_a_kind=True)
        result.update(zip(members, numbers, strict=True))
    return result


@handles(AddCombatants)
def add_combatants(play: Play, command: AddCombatants) -> None:
    play.require_dm("add combatants")
    if command.creature is not None:
        _add(play, command, _described(play, command.name, command.creature))
        return
    if member := party.absent_member(play, Creature(command.name, "players")):
        _add(play, command, Arrival(member.character.creature))
        return
    matching = _namesakes(play, command.name)
    waiting = [c.id for c in matching if c.place == "waiting"][: command.count]
    for who in waiting:
        if command.hidden:
            play.emit(e.CombatantHidden(who))
        play.emit(e.CombatantArrived(who))
    enter(play, waiting)
    if copies := (command.count or len(waiting) or 1) - len(waiting):
        _add(play, replace(command, count=copies), Arrival(matching[0].creature))


@handles(AddFromLibrary)
def add_from_library(play: Play, command: AddFromLibrary) -> None:
    play.require_dm("add combatants")
    _add(play, command, _changed(play, command.original, command.creature or {}))


def _add(play: Play, command: AddCombatants, arrival: Arrival) -> None:
    arrival = replace(arrival, count=command.count or arrival.count, hidden=command.hidden or arrival.hidden)
    bring_in(play, arrival, of_a_kind=True, hit_dice=command.hit_dice)


def known_names(fight: Fight) -> list[str]:
    """What `add` can copy from the fight itself."""
    return list({name: None for c in fight.combatants.values() for name in (c.creature.name, c.name)})


def stands_alone(document: Document) -> bool:
    """Whether these fields are enough for a new creature."""
    return bool(document.keys() & {"hit_points", "hit_dice"}) or document.get("side") == "players"


def _changed(play: Play, original: Creature, changes: Document) -> Arrival:
    """It is read by this fight's rules, which need not be those that it was written for."""
    if "hit_points" in changes:
        # Or the dice would be rolled in place of the number that was asked for.
        original = replace(original, hit_dice="")
    return statblocks.read_arrival(statblocks.written(original) | changes, play.rules)


def _described(play: Play, name: str, document: Document) -> Arrival:
    """A new creature or, where the name is one in the fight, a copy of it with these changes."""
    known = known_names(play.fight)
    if not names.exactly(name, known) and (
        stands_alone(document) or not any(names.fold(k).startswith(names.fold(name)) for k in known)
    ):
        return statblocks.read_arrival(document | {"name": name}, play.rules)
    return _changed(play, _namesakes(play, name)[0].creature, document)


def _namesakes(play: Play, typed: str) -> list[Combatant]:
    """The combatant of this name, or all who were made from the creature of this name."""
    everyone = play.fight.combatants
    if typed in everyone:
        return [everyone[typed]]
    kinds = {c.creature.name for c in everyone.values()}
    try:
        name = names.exactly(typed, known_names(play.fight)) or names.pick(typed, sorted(kinds), "creature")
    except Refusal as refusal:
        refusal.message += HOW_TO_MAKE_ONE * (refusal.code == "unknown-name")
        raise
    return [c for c in everyone.values() if name in (c.creature.name, c.name)]


@handles(RemoveCombatants)
def remove_combatants(play: Play, command: RemoveCombatants) -> None:
    play.require_dm("remove combatants")
    for target in play.find_all(command.targets):
        if target.is_character and play.fight.phase != "running":
            # One who only sits this fight out goes on concentrating.
            play.emit(e.CombatantRemoved(target.id))
            continue
        effects.end_named(play, target.id, CONCENTRATING, "left the fight")
        play.emit(e.CombatantRemoved(target.id))
        play.rules.after_change(play, target.id)


@handles(HideCombatants)
def hide_combatants(play: Play, command: HideCombatants) -> None:
    play.require_dm("hide combatants")
    for target in play.find_all(command.targets):
        if not target.hidden:
            play.emit(e.CombatantHidden(target.id))


@handles(RevealCombatants)
def reveal_combatants(play: Play, command: RevealCombatants) -> None:
    play.require_dm("reveal combatants")
    reveal(play, [target.id for target in play.find_all(command.targets) if target.hidden])
