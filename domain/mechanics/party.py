"""The party's characters in a fight: bringing one in as it is now, and keeping up with it."""

from typing import Any

from msgspec.structs import replace

from domain import limits, names
from domain.engine import triggers
from domain.engine.carrying import character_of, lasting, summoned_by
from domain.engine.decision import Decision
from domain.engine.procedures import NONE, Procedure, Task
from domain.mechanics import effects, forms, initiative, portraits
from domain.model import events as e
from domain.model.characters import CARRIED, Character, placed_like, rewritten
from domain.model.creatures import Arrival, Creature
from domain.model.party import Member
from domain.model.state import CONCENTRATING, DM, SUMMONED, Carried, Combatant, Option, PartyJob
from domain.refusal import Refusal, quoted


def _characters(decision: Decision) -> list[Combatant]:
    return [c for c in decision.fight.staying() if c.is_character]


def _played(decision: Decision) -> list[Combatant]:
    return [c for c in decision.fight.staying() if c.is_played]


def absent_member(decision: Decision, creature: Creature) -> Member | None:
    """The member whom a stat block stands for, unless they are in the fight already."""
    member = decision.context.party.described(creature)
    here = (c.joined_as for c in _characters(decision))
    return None if member is None or names.exactly(member.joined_as, here) else member


def require_room(decision: Decision) -> None:
    members = decision.context.party.members
    active = {name for name, member in members.items() if not member.retired}
    if len(active | {names.fold(c.joined_as) for c in _characters(decision)}) > limits.PARTY:
        raise Refusal("too-large", f"A party can have at most {limits.PARTY} characters. Retire some first.")


def joining_name(decision: Decision, name: str) -> str:
    """A numbered `joined_as` for a new character whose name a member already joined under, else nothing."""
    members = decision.context.party.members
    held = members.get(names.fold(name))
    return "" if held is None or held.retired else names.numbered(name, 1, members)[0]


def admit(decision: Decision, who: str, member: Member, arrival: Arrival) -> None:
    """Bring a member in as the party has it, and then take what is new in the stat block that was given."""
    party = decision.context.party
    character = placed_like(party.character(member), arrival.creature)
    name, creature = character.name, decision.built(character.creature)
    if names.exactly(name, (c.name for c in decision.fight.staying())):
        name = names.numbered(name, 1, (c.name for c in decision.fight.combatants.values()))[0]
    pools = decision.rules.starting_pools(creature)
    joined_as = "" if member.joined_as == name else member.joined_as
    most, hidden, waits = character.max_hit_points, arrival.hidden, arrival.reinforcement
    decision.emit(e.CombatantAdded(who, name, creature, most, pools, hidden, waits, joined_as=joined_as))
    for returning in summoned_by(decision.fight, decision[who]):
        if decision[returning].place == "gone" and not waits:
            decision.emit(e.CombatantArrived(returning))
    become(decision, who, character, CARRIED)
    _claim_effects(decision, decision[who])
    triggers.CHANGED.fire(decision, who)
    edited, outdated = rewritten(character, arrival.creature, member.stat_blocks())
    if edited != character:
        become(decision, who, edited, "")
    if outdated:
        what = names.listed(dict.fromkeys(key or field.replace("_", " ") for _, field, key in outdated))
        text = f"is as the party has them. The stat block that was given is out of date in: {what}."
        decision.flag(who, text)


def catch_up(decision: Decision) -> None:
    """Give each character what has happened to it outside this fight."""
    party = decision.context.party
    decision.emit(e.PartyUpdated())
    for combatant in _characters(decision):
        name = names.fold(combatant.joined_as)
        if name in party.members and name not in party.moved_on:
            become(decision, combatant.id, party.character(party.members[name]), CARRIED)
            for who in summoned_by(decision.fight, combatant) if decision.fight.phase == "running" else ():
                if decision[who].place == "present":
                    initiative.join_order(decision, who)


def become(decision: Decision, who: str, character: Character, reason: str) -> None:
    """Emit whatever differs between a combatant and a character, and nothing else."""
    portraits.put(decision, who, character.creature.portrait)
    passing = None
    if form := decision[who].form:
        itself = character_of(decision.rules, decision.fight, decision[who])
        if placed_like(character, itself.creature) == itself:
            return
        if any(effect.id == form.id for effect in character.effects):
            forms.set_aside(decision, who, form)
        elif any(effect.id == form.id for effect in itself.effects):
            effects.end(decision, who, form, "ended outside this fight")
        else:
            # The party's record has neither a form that ends with this fight, nor its temporary hit points.
            passing = forms.set_aside(decision, who, form)
            if form.own_form and form.own_form.temporary:
                character = replace(character, temp_hit_points=decision[who].temp_hit_points)
    emitted, was = len(decision.events), decision[who]
    now = character_of(decision.rules, decision.fight, was)
    creature = replace(placed_like(character, was.creature).creature, name=was.name)
    if creature != now.creature:
        edited = decision.built(replace(creature, name=character.name))
        decision.emit(e.CreatureEdited(who, "stat_block", "", edited))
    others = (c.name for c in decision.fight.staying() if c.id != who)
    if character.name != was.name and not names.exactly(character.name, others):
        decision.emit(e.CombatantRenamed(who, character.name, character.name))
    _take_numbers(decision, who, character, reason)
    wielding = creature.wielding if character.wielding is None else character.wielding
    wielding = wielding and tuple(filter(decision[who].creature.weapon, wielding))
    if wielding != was.wielding:
        decision.emit(e.WeaponsWielded(who, wielding))
    _take_effects(decision, who, now, character)
    if passing and any(effect.id == passing.id for effect in decision[who].effects):
        forms.put_on(decision, who, passing)
    if len(decision.events) > emitted:
        triggers.CHANGED.fire(decision, who)
    _take_summoned(decision, who, now, character)


def _take_summoned(decision: Decision, who: str, now: Character, character: Character) -> None:
    if not (now.summoned or character.summoned):
        return
    gone = {one.bond for one in now.summoned} - {one.bond for one in character.summoned}
    effects.end_all(decision, lambda effect: effect.id in gone, "ended outside this fight")
    here = {
        effect.id: one
        for one in summoned_by(decision.fight, decision[who])
        for effect in decision[one].effects
    }
    for one in character.summoned:
        known = here.get(one.bond) or _add_summoned(decision, decision[who], one)
        become(decision, known, one, CARRIED)


def _add_summoned(decision: Decision, summoner: Combatant, one: Character) -> str:
    who, creature = f"k{one.bond[1:]}", decision.built(one.creature)
    # Its id comes from its bond if it can, so that the party's page finds the same one at each request.
    who = decision.context.new_id("k") if who in decision.fight.combatants else who
    name = names.numbered(one.name, 1, (c.name for c in decision.fight.staying()))[0]
    pools = decision.rules.starting_pools(creature)
    waits, player = summoner.place == "waiting", summoner.joined_as
    decision.emit(
        e.CombatantAdded(who, name, creature, one.max_hit_points, pools, reinforcement=waits, run_by=player)
    )
    return who


def _take_numbers(decision: Decision, who: str, character: Character, reason: str) -> None:
    was = decision[who]

    def put(kind: Any, name: str, value: int | None) -> None:
        held = getattr(was, kind)
        had = held.get(name) if name else held
        if value is not None and max(0, value) != had:
            decision.emit(e.NumberSet(who, kind, max(0, value), had, name, reason))

    put("max_hit_points", "", character.max_hit_points)
    put("hit_points", "", character.hit_points)
    put("temp_hit_points", "", character.temp_hit_points)
    for name, pool in decision.rules.pools(was.creature).items():
        put("pools", name, pool.start + character.pools.get(name, 0))
    for name, left in (dict.fromkeys(was.supplies, 0) | character.supplies).items():
        put("supplies", name, left)
    for weapon in was.creature.attacks:
        if weapon.capacity:
            shots = character.loaded.get(weapon.name, weapon.capacity)
            put("loaded", weapon.name, shots)
            kind = character.loaded_with.get(weapon.name, weapon.ammo)
            if kind != (was.loaded_with.get(weapon.name) or weapon.ammo):
                decision.emit(e.WeaponReloaded(who, weapon.name, shots, kind))


def _take_effects(decision: Decision, who: str, now: Character, character: Character) -> None:
    """Effects that end with this fight are not in the party's record, so they are left alone."""
    kept = {effect.id for effect in character.effects}
    ended = {effect.id for effect in now.effects} - kept
    effects.end_where(decision, who, lambda effect: effect.id in ended, "ended outside this fight")
    for effect in character.effects:
        if effect not in now.effects:
            held = decision[who].effect(CONCENTRATING)
            if effect.name == CONCENTRATING and held and held.id not in kept:
                effects.end(decision, who, held, "ended outside this fight")
            duration = effect.duration and effects.for_rounds(decision.fight, effect.duration.round)
            source = next((c.id for c in _characters(decision) if c.joined_as == effect.user), "")
            laid = replace(effect, duration=duration, source=source)
            if effect.own_form:
                forms.put_on(decision, who, laid)
            else:
                decision.emit(e.EffectAdded(who, laid))


def _claim_effects(decision: Decision, user: Combatant) -> None:
    """One who joins is again the source of what it laid on the others in an earlier fight."""
    for bearer in _played(decision):
        for effect in bearer.effects:
            if effect.user == user.joined_as and effect.source != user.id:
                decision.emit(e.EffectAdded(bearer.id, replace(effect, source=user.id)))


def end_passing_effects(decision: Decision) -> None:
    """As the fight ends, end the effects that do not outlast it, so that the log shows them."""
    rules, fight = decision.rules, decision.fight
    for character in _played(decision):
        if character.run_by and character.defeated:
            effects.end_named(decision, character.id, SUMMONED, "the fight is over")
            continue
        passing = [effect for effect in character.effects if not lasting(rules, fight, effect)]
        for effect in passing:
            # A character who cannot act stays prone or grappled.
            if effect.duration or not rules.is_fleeting(effect.name) or not rules.hindrance(character):
                effects.end(decision, character.id, effect, "the fight is over")
        if passing:
            triggers.CHANGED.fire(decision, character.id)


def flag_other_fights(decision: Decision) -> None:
    """The DM is told when a change to a character stays in this fight, or reaches the one being played."""
    rules, party, before = decision.rules, decision.context.party, decision.trail[0]
    for combatant in decision.fight.staying() if party.moved_on or party.busy else ():
        was, name = before.combatants.get(combatant.id, combatant), names.fold(combatant.joined_as)
        if was is combatant or not (name in party.moved_on or name in party.busy):
            continue
        if character_of(rules, before, was) == character_of(rules, decision.fight, combatant):
            continue
        if name in party.moved_on and not decision.by_dm and decision.fight.phase == "ended":
            # A command that waited on a phone must not be reported as applied.
            raise Refusal("stale", f"{decision.name(combatant)} has gone on to another fight. Do it there.")
        if name in party.moved_on:
            decision.flag(combatant.id, "has been in a later fight, so this does not change the party.")
        else:
            decision.flag(combatant.id, f"is playing in {quoted(party.busy[name])}, and changes there too.")


def _ask_which(task: Task[PartyJob]) -> None:
    """Release 0.1 asked this about a character in a paused fight, and a store may still have it open."""
    decision, job = task.decision, task.job
    options = (Option("paused", "Those of that fight"), Option(NONE, "Those shown here"))
    if task.choose(DM, "party", "Which numbers count here?", options) == NONE:
        return
    for combatant in _characters(decision):
        for numbers in job.carried:
            if names.fold(numbers.name) == names.fold(combatant.joined_as):
                become(decision, combatant.id, _with_numbers(decision, combatant, numbers), CARRIED)


def _with_numbers(decision: Decision, combatant: Combatant, numbers: Carried) -> Character:
    taken = {field: getattr(numbers, field) for field in Carried.__struct_fields__ if field != "name"}
    return replace(character_of(decision.rules, decision.fight, combatant), **taken)


WHICH_NUMBERS = Procedure[PartyJob]("which-numbers", (("ask", _ask_which),))
