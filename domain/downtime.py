"""Commands on the party between fights. They run in a fight that is never stored, to use the same rules."""

from hashlib import sha256

from msgspec.structs import replace

from domain import decide, names
from domain.engine.carrying import character_of, lasting
from domain.engine.decision import Context, Decision
from domain.mechanics import forms, party
from domain.model import commands as c
from domain.model.creatures import FORM, Arrival
from domain.model.events import (
    CreatureEdited,
    DamageTaken,
    EffectAdded,
    EffectEnded,
    HealingReceived,
    NumberSet,
)
from domain.model.party import CharacterStored
from domain.model.state import EDITION, Fight
from domain.refusal import Refusal

_COMMANDS = (
    c.AddCombatants,
    c.AddCondition,
    c.CallChecks,
    c.CastSpell,
    c.ClearCondition,
    c.Concentrate,
    c.DealDamage,
    c.EditCreature,
    c.Equip,
    c.GrantTempHitPoints,
    c.Heal,
    c.MakeMove,
    c.PassTime,
    c.Reload,
    c.Rest,
    c.SetField,
    c.SpendCounter,
    c.Wield,
)


def id_of(joined_as: str) -> str:
    """A member's id as a combatant, which is the same at each request."""
    return f"k{sha256(names.fold(joined_as).encode()).hexdigest()[:10]}"


def assemble(context: Context) -> Fight:
    edition = context.party.edition
    decision = decide.create("", {EDITION: edition} if edition else {}, (), context)
    for member in context.party.members.values():
        if not member.retired:
            party.admit(decision, id_of(member.joined_as), member, Arrival(member.character.creature))
    return decision.fight


def perform(fight: Fight, command: c.Command, context: Context) -> Decision:
    if not isinstance(command, _COMMANDS):
        usable = ", ".join(sorted(str(kind.__struct_config__.tag) for kind in _COMMANDS))
        raise Refusal("not-allowed", f"That needs a fight. The party takes only these: {usable}.")
    if isinstance(command, c.AddCombatants):
        command = _as_new_character(fight, command)
    if isinstance(command, c.Using | c.CallChecks) and command.showmods:
        raise Refusal("invalid", "--showmods needs a fight.")
    members = [one.id for one in fight.staying() if one.is_character]
    if isinstance(command, c.Using) and command.actor is None and len(members) == 1:
        command = replace(command, actor=members[0])
    decision = _decided(fight, command, replace(context, names=_names(fight)))
    if isinstance(command, c.Rolling):
        _require_complete(decision)
        _require_lasting(decision)
    for event in decision.events:
        if isinstance(event, EffectAdded) and isinstance(command, c.AddCondition):
            asked = names.fold(command.name).startswith(names.fold(event.effect.name))
            if asked and not lasting(context.rules, decision.fight, event.effect):
                raise Refusal("not-allowed", "That condition would be over before the next fight.")
    if any(not combatant.is_played for combatant in decision.fight.combatants.values()):
        raise Refusal("invalid", "A member of the party is on the players' side.", path=("side",))
    return decision


def _decided(fight: Fight, command: c.Command, context: Context) -> Decision:
    """An edit is meant for a character's own stat block, so a borrowed form is set aside for it."""
    decision, again = decide.decide(fight, command, context), decide.begin(fight, context)
    edits = (event for event in decision.events if isinstance(event, CreatureEdited))
    who = next((edit.who for edit in edits if edit.field not in (FORM, "portrait", "supplies")), "")
    if who not in fight.combatants or not again[who].is_character or not (form := again[who].form):
        return decision
    borrowed = forms.set_aside(again, who, form)
    for event in decide.decide(again.fight, command, context).events:
        again.emit(event)
    if any(effect.id == form.id for effect in again[who].effects):
        forms.put_on(again, who, borrowed)
    return again


def _require_complete(decision: Decision) -> None:
    """Nothing can wait between fights, so the refusal says what to send along."""
    for prompt in decision.fight.prompts.values():
        if not prompt.dice:
            raise Refusal("not-allowed", f"That needs a fight, in which to ask: {prompt.title}")
        flag = "--roll" if prompt.kind == "save" else "--damage"
        dice = names.listed(f"d{sides}" for sides in prompt.dice) + " too" * bool(prompt.faces)
        raise Refusal("invalid", f"{prompt.title}: give the faces of {dice} with {flag}, or use --dice auto.")


def _require_lasting(decision: Decision) -> None:
    """A slot is not spent on effects that would all be lost."""
    laid = [event.effect for event in decision.events if isinstance(event, EffectAdded)]
    does_more = any(
        isinstance(event, HealingReceived | DamageTaken | EffectEnded)
        or (isinstance(event, NumberSet) and event.value > (event.was or 0))
        for event in decision.events
    )
    if laid and not does_more and not any(lasting(decision.rules, decision.fight, effect) for effect in laid):
        decision.forbid(
            "not-allowed", "That would be over before the next fight. Use it once that fight is open."
        )


def _names(fight: Fight) -> names.Names:
    return names.Names({combatant.id: combatant.name for combatant in fight.staying()})


def _as_new_character(fight: Fight, command: c.AddCombatants) -> c.AddCombatants:
    if taken := names.exactly(command.name, _names(fight).values()):
        raise Refusal("invalid", f"{taken} is in the party already.", path=("name",))
    if command.library or (command.count or 1) > 1:
        raise Refusal("invalid", "Add characters to the party one at a time, each with its own numbers.")
    return replace(command, creature={"side": "players"} | (command.creature or {}))


def stored(decision: Decision, command: c.Command) -> list[CharacterStored]:
    """The members that a command has changed or added, with the reason that their history shows."""
    note = f"{command.length.capitalize()} rest" if isinstance(command, c.Rest) else "Between fights"
    rules, before, events = decision.rules, decision.trail[0], []
    for combatant in (one for one in decision.fight.staying() if one.is_character):
        now = character_of(rules, decision.fight, combatant)
        was = before.combatants.get(combatant.id)
        if was is None or now != character_of(rules, before, was):
            events.append(CharacterStored(rules.name, combatant.joined_as, now, note=note, new=was is None))
    return events
