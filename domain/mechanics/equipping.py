"""`equip`: a weapon or ammunition from the rule system's armoury."""

from msgspec.structs import replace

from domain import events as e
from domain import limits, names, statblocks
from domain.commands import Equip
from domain.mechanics.editing import edit
from domain.mechanics.handlers import handles
from domain.play import Play
from domain.ruleset import Ruleset

STARTING_SUPPLY = 10


def stocked_ammunition(rules: Ruleset) -> tuple[str, ...]:
    return (*rules.ammunition, *(entry["ammo"] for entry in rules.armory if "ammo" in entry))


@handles(Equip)
def equip(play: Play, command: Equip) -> None:
    play.require_dm("equip a combatant")
    target, rules = play.find(command.target), play.rules
    weapons = {entry["name"]: entry for entry in rules.armory}
    items = {names.fold(name): name for name in (*stocked_ammunition(rules), *target.supplies, *weapons)}
    item = names.pick(command.item, items.values(), "weapon or ammunition in the armoury")
    supply, count = item, command.count or STARTING_SUPPLY
    if item in weapons:
        weapon = statblocks.read_weapon(item, rules)
        if not (weapon.ammo and target.creature.weapon(item)):
            edit(
                play,
                target,
                "attacks",
                item,
                replace(target.creature, attacks=(*target.creature.attacks, weapon)),
            )
        supply = names.exactly(weapon.ammo, target.supplies) or weapon.ammo
        if not supply or (
            supply in target.supplies and command.count is None and not target.creature.weapon(item)
        ):
            return
    had = target.supplies.get(supply)
    play.emit(e.NumberSet(target.id, "supplies", min(limits.NUMBER, (had or 0) + count), had, supply))
