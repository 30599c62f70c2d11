"""`equip`: a weapon, ammunition or a potion from the rule system's armoury."""

from msgspec.structs import replace

from domain import limits, names
from domain.engine import entry_fields
from domain.engine.decision import Decision, handles
from domain.engine.ruleset import Ruleset
from domain.mechanics import ammunition, economy, repertoire
from domain.mechanics.editing import edit
from domain.model import events as e
from domain.model.commands import Equip
from domain.refusal import Refusal

STARTING_SUPPLY = 10


def stocked_ammunition(rules: Ruleset) -> tuple[str, ...]:
    fired = (entry["ammo"] for entry in rules.armory if "ammo" in entry)
    return (*rules.ammunition, *fired, *repertoire.supplies(rules))


@handles(Equip)
def equip(decision: Decision, command: Equip) -> None:
    decision.require_dm("equip a combatant")
    target, rules = decision.find(command.target), decision.rules
    weapons = {entry["name"]: entry for entry in rules.armory}
    carried = (*target.supplies, *filter(None, (weapon.ammo for weapon in target.creature.attacks)))
    known, what = (*stocked_ammunition(rules), *carried, *weapons), "weapon or ammunition in the armoury"
    item = names.exactly(command.item, weapons)
    item = item or ammunition.pick_supply(rules, target, command.item, known, what)
    supply, count = item, command.count or STARTING_SUPPLY
    if used_up := next(
        (name for name in repertoire.supplies(rules) if economy.is_same_supply(name, item)), ""
    ):
        supply, count = economy.supply_for(target, used_up) or used_up, command.count or 1
    if item in weapons:
        weapon, attacks = entry_fields.read_weapon(item, rules), target.creature.attacks
        if len(attacks) >= limits.ITEMS:
            raise Refusal("too-large", f"A creature can have at most {limits.ITEMS} attacks.")
        attacks = (*attacks, weapon)
        shown = ", ".join(each.name for each in attacks)
        edit(decision, target, "attacks", shown, replace(target.creature, attacks=attacks))
        supply = ammunition.supply_named(rules, target, weapon.ammo)
        if not supply or (supply in target.supplies and command.count is None):
            return
    had = target.supplies.get(supply)
    decision.emit(e.NumberSet(target.id, "supplies", min(limits.NUMBER, (had or 0) + count), had, supply))
