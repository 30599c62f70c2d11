"""The party's characters in a fight: bringing one in as it is now, and keeping up with it."""

from typing import Any

from msgspec.structs import replace

from domain import events as e
from domain import limits, names
from domain.characters import CARRIED, Character, character_of, lasting, placed_like, rewritten
from domain.creatures import Arrival, Creature
from domain.mechanics import effects
from domain.party import Member
from domain.play import Play
from domain.procedures import NONE, Procedure, Task
from domain.refusal import Refusal, quoted
from domain.state import CONCENTRATING, DM, Carried, Combatant, Option


def absent_member(play: Play, creature: Creature) -> Member | None:
    """The member whom a stat block stands for, unless they are in the fight already."""
    member = play.context.party.described(creature)
    here = (c.joined_as for c in play.fight.staying() if c.is_character)
    return None if member is None or names.exactly(member.joined_as, here) else member


def require_room(play: Play) -> None:
    members = play.context.party.members
    active = {name for name, member in members.items() if not member.retired}
    if len(active | {names.fold(c.joined_as) for c in play.fight.staying() if c.is_character}) > limits.PARTY:
        raise Refusal("too-large", f"A party can have at most {limits.PARTY} characters. Retire some first.")


def joining_name(play: Play, name: str) -> str:
    """What seats and the party are to know a new character by, where another joined under its name."""
    members = play.context.party.members
    held = members.get(names.fold(name))
    return "" if held is None or held.retired else names.numbered(name, 1, members)[0]


def admit(play: Play, who: str, member: Member, arrival: Arrival) -> None:
    """Bring a member in as the party has it, and then take what is new in the stat block that was given."""
    party = play.context.party
    character = placed_like(party.character(member), arrival.creature)
    name, creature = character.name, character.creature
    if names.exactly(name, (c.name for c in play.fight.staying())):
        name = names.numbered(name, 1, (c.name for c in play.fight.combatants.values()))[0]
    pools = {name: pool.start for name, pool in play.rules.pools(creature).items()}
    joined_as = "" if member.joined_as == name else member.joined_as
    most, hidden, waits = character.max_hit_points, arrival.hidden, arrival.reinforcement
    play.emit(e.CombatantAdded(who, name, creature, most, pools, hidden, waits, joined_as=joined_as))
    become(play, who, character, CARRIED)
    play.rules.after_change(play, who)
    edited, outdated = rewritten(character, arrival.creature, member.stat_blocks())
    if edited != character:
        become(play, who, edited, "")
    if outdated:
        what = names.listed(dict.fromkeys(key or field.replace("_", " ") for _, field, key in outdated))
        play.flag(who, f"is as the party has them. The stat block that was given is out of date in: {what}.")


def catch_up(play: Play) -> None:
    """Give each character what has happened to it outside this fight."""
    party = play.context.party
    play.emit(e.PartyUpdated())
    for combatant in [c for c in play.fight.staying() if c.is_character]:
        name = names.fold(combatant.joined_as)
        if name in party.members and name not in party.moved_on:
            become(play, combatant.id, party.character(party.members[name]), CARRIED)


def become(play: Play, who: str, character: Character, reason: str) -> None:
    """Emit whatever differs between a combatant and a character, and nothing else."""
    emitted, was = len(play.events), play[who]
    now = character_of(play.rules, play.fight, was)
    creature = replace(placed_like(character, was.creature).creature, name=was.name)
    if creature != now.creature:
        play.emit(e.CreatureEdited(who, "stat_block", "", replace(creature, name=character.name)))
    others = (c.name for c in play.fight.staying() if c.id != who)
    if character.name != was.name and not names.exactly(character.name, others):
        play.emit(e.CombatantRenamed(who, character.name, character.name))
    _take_numbers(play, who, character, reason)
    wielding = creature.wielding if character.wielding is None else character.wielding
    wielding = wielding and tuple(filter(creature.weapon, wielding))
    if wielding != was.wielding:
        play.emit(e.WeaponsWielded(who, wielding))
    _take_effects(play, who, now, character)
    if len(play.events) > emitted:
        play.rules.after_change(play, who)


def _take_numbers(play: Play, who: str, character: Character, reason: str) -> None:
    was = play[who]

    def put(kind: Any, name: str, value: int | None) -> None:
        held = getattr(was, kind)
        had = held.get(name) if name else held
        if value is not None and max(0, value) != had:
            play.emit(e.NumberSet(who, kind, max(0, value), had, name, reason))

    put("max_hit_points", "", character.max_hit_points)
    put("hit_points", "", character.hit_points)
    put("temp_hit_points", "", character.temp_hit_points)
    for name, pool in play.rules.pools(was.creature).items():
        put("pools", name, pool.start + character.pools.get(name, 0))
    for name, left in (dict.fromkeys(was.supplies, 0) | character.supplies).items():
        put("supplies", name, left)
    for weapon in was.creature.attacks:
        if weapon.capacity:
            shots = character.loaded.get(weapon.name, weapon.capacity)
            put("loaded", weapon.name, shots)
            kind = character.loaded_with.get(weapon.name, weapon.ammo)
            if kind != (was.loaded_with.get(weapon.name) or weapon.ammo):
                play.emit(e.WeaponReloaded(who, weapon.name, shots, kind))


def _take_effects(play: Play, who: str, now: Character, character: Character) -> None:
    """What ends with this fight is no part of the character, and is left alone."""
    kept = {effect.id for effect in character.effects}
    for effect in play[who].effects:
        if effect.id not in kept and any(effect.id == other.id for other in now.effects):
            effects.end(play, who, effect, "ended outside this fight")
    for effect in character.effects:
        if effect not in now.effects:
            held = play[who].effect(CONCENTRATING)
            if effect.name == CONCENTRATING and held and held.id not in kept:
                effects.end(play, who, held, "ended outside this fight")
            duration = effect.duration and effects.for_rounds(play.fight, effect.duration.round)
            play.emit(e.EffectAdded(who, replace(effect, duration=duration)))


def end_passing_effects(play: Play) -> None:
    """As the fight ends, the log says what the characters do not take with them."""
    fight = play.fight
    for character in [c for c in fight.staying() if c.is_character]:
        passing = [effect for effect in character.effects if not lasting(play.rules, fight, effect)]
        for effect in passing:
            # One who cannot act cannot get up either.
            if (
                effect.duration
                or not play.rules.is_fleeting(effect.name)
                or not play.rules.hindrance(character)
            ):
                effects.end(play, character.id, effect, "the fight is over")
        if passing:
            play.rules.after_change(play, character.id)


def flag_reach(play: Play) -> None:
    """The DM is told when a change to a character stays in this fight, or reaches the one being played."""
    party, before = play.context.party, play.trail[0]
    for combatant in play.fight.staying():
        name, was = names.fold(combatant.joined_as), before.combatants.get(combatant.id)
        if was is None or was is combatant or not (name in party.moved_on or name in party.busy):
            continue
        if character_of(play.rules, before, was) == character_of(play.rules, play.fight, combatant):
            continue
        if name in party.moved_on and not play.by_dm and play.fight.phase == "ended":
            # A command that waited on a phone must not be reported as applied.
            raise Refusal("stale", f"{play.name(combatant)} has gone on to another fight. Do it there.")
        if name in party.moved_on:
            play.flag(combatant.id, "has been in a later fight, so this does not change the party.")
        else:
            play.flag(combatant.id, f"is playing in {quoted(party.busy[name])}, and changes there too.")


def _ask_which(task: Task) -> None:
    """Release 0.1 asked this about a character in a paused fight, and a store may still have it open."""
    play, job = task.play, task.job
    options = (Option("paused", "Those of that fight"), Option(NONE, "Those shown here"))
    if task.choose(DM, "party", "Which numbers count here?", options) == NONE:
        return
    for combatant in [c for c in play.fight.staying() if c.is_character]:
        for numbers in job.carried:
            if names.fold(numbers.name) == names.fold(combatant.joined_as):
                become(play, combatant.id, _with_numbers(play, combatant, numbers), CARRIED)


def _with_numbers(play: Play, combatant: Combatant, numbers: Carried) -> Character:
    taken = {field: getattr(numbers, field) for field in Carried.__struct_fields__ if field != "name"}
    return replace(character_of(play.rules, play.fight, combatant), **taken)


WHICH_NUMBERS = Procedure("which-numbers", (("ask", _ask_which),))
