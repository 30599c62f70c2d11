"""Changing numbers, stat blocks and settings in the middle of a fight."""

from typing import Any, Literal

from msgspec.structs import replace

from domain import fields, names
from domain.engine import form_edits, statblocks, triggers
from domain.engine.decision import Decision, handles
from domain.engine.derived import cleared, unbuilt
from domain.engine.settings import setting_fields
from domain.mechanics import effects, initiative, portraits, roster
from domain.model import events as e
from domain.model.characters import hit_points_after_edit
from domain.model.commands import ChangeSetting, EditCreature, SetField
from domain.model.creatures import ABILITIES, Creature
from domain.model.state import DEAD, EDITION, Combatant
from domain.refusal import Refusal

Health = Literal["hit_points", "max_hit_points", "temp_hit_points"]
Counted = Literal["pools", "supplies", "loaded"]

_HEALTH: dict[str, Health] = {
    "hit_points": "hit_points",
    "hp": "hit_points",
    "max_hit_points": "max_hit_points",
    "max_hp": "max_hit_points",
    "temp_hit_points": "temp_hit_points",
    "temp": "temp_hit_points",
}
_CLEARS = ("none", "")


def settable(decision: Decision, target: Combatant) -> list[str]:
    own = (field.name for field in statblocks.creature_fields(decision.rules))
    return list(dict.fromkeys((*_HEALTH, "ac", *ABILITIES, *own, *_counted(target))))


def _counted(target: Combatant) -> dict[str, Counted]:
    kinds: tuple[Counted, ...] = ("loaded", "supplies", "pools")
    return {name: kind for kind in kinds for name in getattr(target, kind)}


@handles(SetField)
def set_field(decision: Decision, command: SetField) -> None:
    decision.require_dm("set a field")
    target = decision.find(command.target)
    field = names.pick(command.field, settable(decision, target), "field")
    if field in _HEALTH:
        _set_health(decision, target, _HEALTH[field], fields.number().read(command.value))
    elif kind := _counted(target).get(field):
        value = fields.number().read(command.value)
        decision.emit(e.NumberSet(target.id, kind, value, getattr(target, kind)[field], field))
    elif field == "initiative" and target.place == "present":
        initiative.place(decision, target.id, fields.BONUS.read(command.value))
    elif field == "portrait":
        portraits.put(decision, target.id, _amended(decision, target.creature, field, command.value).portrait)
    elif field == "name":
        _rename(decision, target, fields.NAME.read(command.value))
    else:
        field = "armor_class" if field == "ac" else field
        shown = str(command.value) if isinstance(command.value, str | int) else ""
        edit(
            decision, target, field, shown, _amended(decision, unbuilt(target.creature), field, command.value)
        )
    triggers.CHANGED.fire(decision, target.id)


def _set_health(decision: Decision, target: Combatant, kind: Health, value: int) -> None:
    """Hit points never stand above their maximum, so setting one may move the other."""
    now, most = target.hit_points, target.max_hit_points
    raised = effects.raised_maximum(decision.rules, target)
    if kind == "hit_points" and (most is None or value > most + raised):
        decision.emit(e.NumberSet(target.id, "max_hit_points", value - raised, most))
    decision.emit(e.NumberSet(target.id, kind, value, getattr(target, kind)))
    if kind == "hit_points" and value:
        effects.end_named(decision, target.id, DEAD, "revived")
    if kind == "max_hit_points" and (now is None or now > value + raised):
        decision.emit(e.NumberSet(target.id, "hit_points", value + raised, now))


def _rename(decision: Decision, target: Combatant, name: str) -> None:
    roster.require_usable_name(name)
    if names.exactly(name, (c.name for c in decision.fight.combatants.values() if c.id != target.id)):
        raise Refusal("invalid", f'"{name}" is already taken in this fight.')
    decision.emit(e.CombatantRenamed(target.id, name, _known_as(decision, replace(target, name=name))))


def _known_as(decision: Decision, combatant: Combatant) -> str:
    if combatant.is_played:
        return combatant.name
    return roster.public_names(decision, [combatant])[combatant.id] if combatant.known_as else ""


def edit(decision: Decision, target: Combatant, field: str, shown: str, edited: Creature) -> None:
    creature = decision.built(statblocks.linked(decision.rules.prepare(unbuilt(edited)), decision.rules))
    decision.emit(e.CreatureEdited(target.id, field, shown, creature))
    was = target.creature
    if target.form:
        decision.flag(target.id, "is in a borrowed form, so this edit ends with that form.")
    if (creature.alias, creature.side) != (was.alias, was.side):
        known_as = _known_as(decision, decision[target.id])
        if known_as != target.known_as:
            decision.emit(e.CombatantRenamed(target.id, target.name, known_as))
    if field == "wielding" or creature.wielding != was.wielding:
        decision.emit(e.WeaponsWielded(target.id, creature.wielding))
    if creature.group != was.group:
        group = initiative.group_of(decision.fight, target.id)
        if leaders := [who for who in group if who != target.id and who in decision.fight.order]:
            initiative.place(decision, leaders[0], initiative.count_of(decision.fight, leaders[0]))
    _fill_new_pools(decision, target, creature)


def _amended(decision: Decision, creature: Creature, field: str, value: Any) -> Creature:
    if field in ABILITIES:
        field, value = "abilities", {**creature.abilities, field: value}
    if field in Creature.__struct_fields__ and (value is None or str(value).lower() in _CLEARS):
        return cleared(creature, field, *["own_features"] * (field == "features"))
    described = [f for f in statblocks.creature_fields(decision.rules) if f.name == field]
    edited = statblocks.amended(creature, fields.read_fields({field: value}, described), decision.rules)
    # The hit points of a combatant are set by themselves, so they never follow its hit dice here.
    return form_edits.creature_after(creature, edited, (field, "hit_points"))


def _fill_new_pools(decision: Decision, was: Combatant, creature: Creature) -> None:
    """What an edit adds to a stat block starts full; what was spent of a pool stays spent."""
    old_pools = decision.rules.pools(was.creature)
    for name, pool in decision.rules.pools(creature).items():
        old = old_pools.get(name)
        value = max(0, pool.start + (was.pools.get(name, 0) - old.start if old else 0))
        if value != was.pools.get(name):
            decision.emit(e.NumberSet(was.id, "pools", value, was.pools.get(name), name))
    for name, amount in creature.supplies.items():
        if amount != was.creature.supplies.get(name):
            decision.emit(e.NumberSet(was.id, "supplies", amount, was.supplies.get(name), name))
    for weapon in creature.attacks:
        if weapon.capacity and weapon.name not in was.loaded:
            decision.emit(e.NumberSet(was.id, "loaded", weapon.capacity, None, weapon.name))


@handles(EditCreature)
def edit_creature(decision: Decision, command: EditCreature) -> None:
    """Lost hit points stay lost when the maximum changes, and a numbered name keeps its number.

    The portrait stays too: a player may have changed it while the DM's form was open.
    """
    decision.require_dm("edit a creature")
    target = decision.find(command.target)
    was = target.creature
    creature = statblocks.read_arrival(command.creature, decision.rules).creature
    creature = replace(creature, portrait=was.portrait)
    edit(decision, target, "stat_block", "", creature)
    if creature.name != was.name:
        number = target.name.removeprefix(was.name) if target.name.startswith(was.name) else ""
        _rename(decision, decision[target.id], creature.name + number)
    most, now = hit_points_after_edit(was, creature, target.max_hit_points, target.hit_points)
    if most is not None and now is not None and most != target.max_hit_points:
        decision.emit(e.NumberSet(target.id, "max_hit_points", most, target.max_hit_points))
        decision.emit(e.NumberSet(target.id, "hit_points", now, target.hit_points))
    triggers.CHANGED.fire(decision, target.id)


@handles(ChangeSetting)
def change_setting(decision: Decision, command: ChangeSetting) -> None:
    decision.require_dm("change a setting")
    known = {field.name: field for field in setting_fields(decision.rules)}
    field = known[names.pick(command.name, known, "setting")]
    decision.emit(e.SettingChanged(field.name, field.kind.read(command.value)))
    for combatant in list(decision.fight.staying()) if field.name == EDITION else ():
        if decision.built(combatant.creature) != combatant.creature:
            edit(decision, combatant, "stat_block", "", combatant.creature)
