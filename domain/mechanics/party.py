"""What a character takes from one fight to the next."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from domain.events import EffectAdded, EffectEnded, NumberSet, PartyCarriedIn, WeaponReloaded
from domain.names import fold, listed
from domain.play import Play
from domain.procedures import NONE, Procedure, Task, run
from domain.ruleset import Ruleset
from domain.state import DM, Carried, Combatant, Job, Option


def carried(rules: Ruleset, character: Combatant) -> Carried:
    """Wounds and spending are kept as what is missing, so that a new level changes only the maximum."""
    pools = rules.pools(character.creature)
    # What was to end with a turn of this fight would never end in the next.
    untimed = [e for e in character.effects if e.duration is None]
    lingering = {e.id for e in untimed if (known := rules.conditions.get(e.name)) and known.lingers}
    effects = (e for e in untimed if (e.parent or e.id) in lingering)
    usual = {weapon.name: weapon.ammo for weapon in character.creature.attacks}
    return Carried(
        character.joined_as,
        (character.max_hit_points or 0) - (character.hit_points or 0),
        character.temp_hit_points,
        {
            name: value - pools[name].start
            for name, value in character.pools.items()
            if name in pools and value != pools[name].start
        },
        character.supplies,
        character.loaded,
        {name: kind for name, kind in character.loaded_with.items() if kind != usual.get(name)},
        tuple(replace(effect, source="") for effect in effects),
    )


def carry_in(play: Play) -> None:
    """Once a fight: as it starts, or as the party rests before it."""
    party = play.context.party
    if play.fight.party_carried_in or not (party.rested or party.elsewhere):
        return
    play.emit(PartyCarriedIn())
    _carry(play, play.fight.combatants)


def carry_in_latecomers(play: Play, ids: Collection[str]) -> None:
    if play.fight.phase != "preparing" or play.fight.party_carried_in:
        _carry(play, ids)


def _carry(play: Play, ids: Collection[str]) -> None:
    party = play.context.party
    own = {key: character for key, character in _characters(play).items() if character.id in ids}
    for numbers in party.rested:
        if character := own.get(fold(numbers.name)):
            _take(play, character, numbers, keep_edits=True)
    for fight_name, there in party.elsewhere:
        now = {key: carried(play.rules, play[character.id]) for key, character in own.items()}
        if differing := tuple(
            one for one in there if replace(now.get(fold(one.name), one), name=one.name) != one
        ):
            run(play, Job(WHICH_NUMBERS.name, DM, fight_name, carried=differing))


def _characters(play: Play) -> dict[str, Combatant]:
    return {fold(c.joined_as): c for c in play.fight.staying() if c.is_character}


def _take(play: Play, character: Combatant, numbers: Carried, *, keep_edits: bool) -> None:
    """With `keep_edits`, a number that the DM changed while preparing stays as the DM put it."""
    creature, who = character.creature, character.id
    pools = play.rules.pools(creature)
    magazines = [(weapon, weapon.capacity) for weapon in creature.attacks if weapon.capacity]

    def put(kind: Any, name: str, value: int, untouched: int | None) -> None:
        held = getattr(character, kind)
        was = held.get(name) if name else held
        if max(0, value) != was and not (keep_edits and was != untouched):
            play.emit(NumberSet(who, kind, max(0, value), was, name, "carried over"))

    if (most := character.max_hit_points) is not None:
        put("hit_points", "", most - numbers.wounds, most)
    put("temp_hit_points", "", numbers.temp_hit_points, 0)
    for name, pool in pools.items():
        put("pools", name, pool.start + numbers.pools.get(name, 0), pool.start)
    for name, left in numbers.supplies.items():
        put("supplies", name, left, creature.supplies.get(name))
    for weapon, capacity in magazines:
        name = weapon.name
        put("loaded", name, min(capacity, numbers.loaded.get(name, capacity)), capacity)
        kind, inside = numbers.loaded_with.get(name, weapon.ammo), character.loaded_with.get(name)
        if play[who].loaded.get(name) and kind != (inside or weapon.ammo) and not (keep_edits and inside):
            play.emit(WeaponReloaded(who, name, play[who].loaded[name], kind))
    for effect in carried(play.rules, play[who]).effects if not keep_edits else ():
        play.emit(EffectEnded(who, effect.id, "other numbers were taken"))
    for effect in numbers.effects:
        play.emit(EffectAdded(who, effect))
    play.rules.after_change(play, who)


def _ask_which(task: Task) -> None:
    play, job = task.play, task.job
    who = listed(one.name for one in job.carried)
    verb = "is" if len(job.carried) == 1 else "are"
    title = f'{who} {verb} still in "{job.subject}". Which numbers count here?'
    options = (Option("paused", "Those of that fight"), Option(NONE, "Those shown here"))
    if task.choose(DM, "party", title, options) != NONE:
        for numbers in job.carried:
            if character := _characters(play).get(fold(numbers.name)):
                _take(play, character, numbers, keep_edits=False)


WHICH_NUMBERS = Procedure("which-numbers", (("ask", _ask_which),))
