"""Reloading, at once or in several steps. Progress is a condition, so every screen shows it."""

from domain.engine.decision import Decision, handles
from domain.mechanics import ammunition, economy, effects
from domain.model.commands import Reload
from domain.model.creatures import Weapon
from domain.model.events import WeaponReloaded
from domain.model.state import Combatant, Effect
from domain.refusal import Refusal

LOADING = "loading"


@handles(Reload)
def reload(decision: Decision, command: Reload) -> None:
    """Between fights time is not counted, so even a slow weapon is loaded at once."""
    actor = decision.actor(command)
    weapon = ammunition.with_own_supply(decision.rules, actor, _weapon_to_reload(actor, command.weapon))
    if not weapon.capacity:
        raise Refusal("not-allowed", f"{weapon.name} is not a weapon that is loaded.")
    running = decision.fight.phase == "running"
    if running:
        economy.require_turn(decision, actor)
        economy.require_able(decision, actor)
    supply = _begun_with(actor, weapon)
    if command.ammo:
        supply = ammunition.read_ammo(decision, actor, weapon, command.ammo)
    ammunition.require_supply(decision, actor, supply)
    if _is_full(actor, weapon):
        decision.forbid("not-allowed", f"{weapon.name} is already full.")
    if running:
        economy.take(decision, actor.id, weapon.reload_takes)
    if not decision.rules.starts_loading(decision, decision[actor.id], weapon, supply):
        advance(decision, actor.id, weapon, supply, weapon.reload_actions if running else 1, "actions")


def advance(decision: Decision, who: str, weapon: Weapon, supply: str, needed: int, unit: str) -> None:
    """One more of the steps that are `needed`. The last fills the weapon, and only it spends the supply."""
    under_way = progress(decision[who], weapon)
    done = 1 + (under_way.level or 0 if under_way else 0)
    if done < needed:
        kind = "" if supply == weapon.ammo else _kind_note(supply)
        show_progress(decision, who, weapon, done, f"{needed} {unit}{kind}")
        return
    if under_way:
        effects.end(decision, who, under_way, "done")
    left = ammunition.one_less(decision[who], supply)
    decision.emit(WeaponReloaded(who, weapon.name, weapon.capacity, supply, left))


def show_progress(decision: Decision, who: str, weapon: Weapon, done: int, out_of: str) -> None:
    effect = Effect("", LOADING, done, note=f"{weapon.name}: {done} of {out_of}")
    effects.put(decision, who, effect, progress(decision[who], weapon))


def progress(combatant: Combatant, weapon: Weapon) -> Effect | None:
    own = (e for e in combatant.effects if e.name == LOADING and e.note.startswith(f"{weapon.name}: "))
    return next(own, None)


def _kind_note(supply: str) -> str:
    return f", with {supply}"


def _begun_with(combatant: Combatant, weapon: Weapon) -> str:
    """The kind of ammunition that an earlier step named, else the weapon's own."""
    under_way = progress(combatant, weapon)
    named = (kind for kind in combatant.supplies if under_way and under_way.note.endswith(_kind_note(kind)))
    return next(named, weapon.ammo)


def _is_full(combatant: Combatant, weapon: Weapon) -> bool:
    return combatant.loaded.get(weapon.name, 0) >= (weapon.capacity or 0)


def _weapon_to_reload(combatant: Combatant, typed: str | None) -> Weapon:
    """With no name: one that is part-way loaded, else the default weapon, else any that has room."""
    weapons = [w for w in (combatant.default_weapon(), *combatant.creature.attacks) if w.capacity]
    spent = [weapon for weapon in weapons if not _is_full(combatant, weapon)]
    if typed:
        return ammunition.find_weapon(combatant, typed, [w.name for w in weapons if w not in spent])
    begun = [weapon for weapon in spent if weapon.reload_actions > 1 and progress(combatant, weapon)]
    return (*begun, *spent, *weapons, combatant.default_weapon())[0]
