"""What is in hand, what is loaded, and what is left."""

from domain import names
from domain.commands import Reload, Wield
from domain.creatures import Weapon
from domain.events import ActionSpent, ShotFired, WeaponReloaded, WeaponsWielded
from domain.mechanics import economy
from domain.mechanics.handlers import handles
from domain.play import Play
from domain.refusal import Refusal
from domain.situation import Situation
from domain.state import Combatant

HANDS = 2


def find_weapon(combatant: Combatant, typed: str | None) -> Weapon:
    if typed is None:
        return combatant.default_weapon()
    weapons = {weapon.name: weapon for weapon in combatant.creature.weapons}
    return weapons[names.pick(typed, weapons, "weapon")]


def is_stowed(combatant: Combatant, weapon: Weapon) -> bool:
    if combatant.wielding is None or weapon.name in combatant.wielding:
        return False
    return bool(weapon.damage) and {"spell", "natural"}.isdisjoint(weapon.properties) and not weapon.area


def lack(combatant: Combatant, weapon: Weapon, supply: str) -> Refusal | None:
    """Why this weapon cannot fire, if it cannot."""
    if weapon.capacity:
        empty = not combatant.loaded.get(weapon.name)
        return Refusal("empty", f"{weapon.name} is empty.") if empty else None
    return _no_supply(combatant, supply)


def read_ammo(play: Play, combatant: Combatant, weapon: Weapon, typed: str) -> str:
    """A kind of ammunition, spelt as the combatant's supplies spell it."""
    kinds = {
        names.fold(kind): kind for kind in (*play.rules.ammunition, weapon.ammo, *combatant.supplies) if kind
    }
    return names.pick(typed, kinds.values(), "ammunition")


def _no_supply(combatant: Combatant, supply: str) -> Refusal | None:
    return Refusal("no-supply", f"No {supply} is left.") if combatant.supplies.get(supply) == 0 else None


def _one_less(combatant: Combatant, supply: str) -> int | None:
    """A supply that the creature does not list is not counted."""
    return max(0, combatant.supplies[supply] - 1) if supply in combatant.supplies else None


def fire(play: Play, situation: Situation) -> None:
    weapon, said = situation.weapon, situation.circumstances
    if not (supply := said.ammo or weapon.ammo) and not weapon.capacity:
        return
    if "thrown" in weapon.properties and said.distance is not None and not situation.ranged:
        # It was kept in hand.
        return
    attacker = play[situation.attacker.id]
    if refusal := lack(attacker, weapon, supply):
        reloads = refusal.code == "empty" and not _no_supply(attacker, weapon.ammo)
        remedy = f"reload {names.typeable(weapon.name)} --as {names.typeable(play.name(attacker))}"
        play.forbid(refusal.code, refusal.message, remedy if reloads else "")
    loaded = max(0, attacker.loaded.get(weapon.name, 0) - 1) if weapon.capacity else None
    if weapon.capacity and supply == attacker.loaded_with.get(weapon.name, weapon.ammo):
        # It was paid for when it was loaded.
        supply = ""
    elif refusal := _no_supply(attacker, supply):
        play.forbid(refusal.code, refusal.message)
    play.emit(ShotFired(attacker.id, weapon.name, loaded, supply, _one_less(attacker, supply)))


@handles(Reload)
def reload(play: Play, command: Reload) -> None:
    actor = play.actor(command)
    weapon = find_weapon(actor, command.weapon) if command.weapon else _most_in_need(actor)
    if not weapon.capacity:
        raise Refusal("not-allowed", f"{weapon.name} is not a weapon that is loaded.")
    running = play.fight.phase == "running"
    if running:
        economy.require_turn(play, actor)
        economy.require_able(play, actor)
    supply = read_ammo(play, actor, weapon, command.ammo) if command.ammo else weapon.ammo
    if refusal := _no_supply(actor, supply):
        play.forbid(refusal.code, refusal.message)
    if actor.loaded.get(weapon.name, 0) >= weapon.capacity:
        play.forbid("not-allowed", f"{weapon.name} is already full.")
    if running:
        economy.take(play, actor.id, weapon.reload_takes)
    if not play.rules.starts_loading(play, play[actor.id], weapon, supply):
        load(play, actor.id, weapon, supply)


def load(play: Play, who: str, weapon: Weapon, supply: str) -> None:
    play.emit(WeaponReloaded(who, weapon.name, weapon.capacity, supply, _one_less(play[who], supply)))


def _most_in_need(combatant: Combatant) -> Weapon:
    weapons = [w for w in (combatant.default_weapon(), *combatant.creature.attacks) if w.capacity]
    spent = [w for w in weapons if combatant.loaded.get(w.name, 0) < (w.capacity or 0)]
    return (*spent, *weapons, combatant.default_weapon())[0]


@handles(Wield)
def wield(play: Play, command: Wield) -> None:
    actor = play.actor(command)
    weapons = play.rules.hands([find_weapon(actor, typed) for typed in command.weapons])
    if sum(2 if "two-handed" in weapon.properties else 1 for weapon in weapons) > HANDS:
        play.forbid("not-allowed", f"{names.listed(w.name for w in weapons)} would take more than two hands.")
    if play.fight.phase == "running":
        economy.require_turn(play, actor)
        if "interaction" in actor.spent:
            play.flag(actor.id, "changes weapons with no item interaction left.")
        else:
            play.emit(ActionSpent(actor.id, "interaction"))
    play.emit(WeaponsWielded(actor.id, tuple(weapon.name for weapon in weapons)))
