"""What a character takes from one fight to the next."""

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
    lingering = [e for e in character.effects if (known := rules.conditions.get(e.name)) and known.lingers]
    effects = (
        e for e in character.effects if e in lingering or any(e.parent == held.id for held in lingering)
    )
    return Carried(
        character.joined_as,
        (character.max_hit_points or 0) - (character.hit_points or 0),
        {
            name: value - pools[name].start
            for name, value in character.pools.items()
            if name in pools and value != pools[name].start
        },
        character.supplies,
        character.loaded,
        character.loaded_with,
        tuple(replace(effect, source="", duration=None) for effect in effects),
    )


def carry_in(play: Play) -> None:
    """Once a fight: as it starts, or as the party rests before it."""
    party = play.context.party
    if play.fight.party_carried_in or not (party.rested or party.elsewhere):
        return
    play.emit(PartyCarriedIn())
    own = _characters(play)
    for numbers in party.rested:
        if character := own.get(fold(numbers.name)):
            _take(play, character, numbers, keep_edits=True)
    for fight_name, there in party.elsewhere:
        now = {key: carried(play.rules, character) for key, character in _characters(play).items()}
        if differing := tuple(
            one for one in there if replace(now.get(fold(one.name), one), name=one.name) != one
        ):
            run(play, Job(WHICH_NUMBERS.name, DM, fight_name, carried=differing))


def _characters(play: Play) -> dict[str, Combatant]:
    return {
        fold(c.joined_as): c for c in play.fight.combatants.values() if c.is_character and c.place != "gone"
    }


def _take(play: Play, character: Combatant, numbers: Carried, *, keep_edits: bool) -> None:
    """With `keep_edits`, a number that the DM changed while preparing stays as the DM put it."""
    creature, who = character.creature, character.id
    pools = play.rules.pools(creature)
    full = {weapon.name: weapon.capacity for weapon in creature.attacks if weapon.capacity}
    changes: list[tuple[NumberSet, int | None]] = []
    if (most := character.max_hit_points) is not None:
        changes.append((NumberSet(who, "hit_points", most - numbers.wounds, character.hit_points), most))
    for name, pool in pools.items():
        changes.append(
            (
                NumberSet(
                    who, "pools", pool.start + numbers.pools.get(name, 0), character.pools.get(name), name
                ),
                pool.start,
            )
        )
    for name, left in numbers.supplies.items():
        changes.append(
            (
                NumberSet(who, "supplies", left, character.supplies.get(name), name),
                creature.supplies.get(name),
            )
        )
    for name, capacity in full.items():
        changes.append(
            (
                NumberSet(
                    who,
                    "loaded",
                    min(capacity, numbers.loaded.get(name, capacity)),
                    character.loaded.get(name),
                    name,
                ),
                capacity,
            )
        )
    for change, untouched in changes:
        if max(0, change.value) != change.was and not (keep_edits and change.was != untouched):
            play.emit(replace(change, value=max(0, change.value), reason="carried over"))
    for name, supply in numbers.loaded_with.items():
        weapon = creature.weapon(name)
        if weapon is not None and play[who].loaded.get(name) and supply != weapon.ammo:
            play.emit(WeaponReloaded(who, name, play[who].loaded[name], supply))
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
