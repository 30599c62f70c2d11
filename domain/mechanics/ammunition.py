"""What is in hand, what is loaded, and what is left."""

from collections.abc import Container, Iterable, Set

from msgspec.structs import replace

from domain import names
from domain.engine.decision import Decision, handles
from domain.engine.ruleset import Ruleset
from domain.engine.situation import Situation
from domain.mechanics import economy
from domain.model.activities import activity_of
from domain.model.commands import Wield
from domain.model.creatures import Weapon
from domain.model.events import ActionSpent, ShotFired, WeaponsWielded
from domain.model.state import Combatant
from domain.refusal import Refusal

HANDS = 2


def find_weapon(combatant: Combatant, typed: str | None, passed_over: Container[str] = ()) -> Weapon:
    """Where the typed name fits several copies of a weapon, the first that is not `passed_over` is meant."""
    if typed is None:
        return combatant.default_weapon()
    weapons = {weapon.name: weapon for weapon in combatant.creature.weapons}
    if whole := names.exactly(typed, weapons):
        return weapons[whole]
    fitting = [w for name, w in weapons.items() if names.fold(name).startswith(names.fold(typed))]
    if fitting and all(_is_copy(other, fitting[0]) for other in fitting[1:]) and names.fold(typed):
        return next((weapon for weapon in fitting if weapon.name not in passed_over), fitting[0])
    return weapons[names.pick(typed, weapons, "weapon")]


def offhand_weapon(combatant: Combatant, typed: str | None, unfit: Set[str]) -> Weapon:
    """With no name, an unused copy of the default weapon is meant, since that one has just attacked."""
    passed_over = unfit | combatant.attacked_with
    weapon = find_weapon(combatant, typed, passed_over)
    if typed is not None or weapon.name not in passed_over:
        return weapon
    like = (w for w in combatant.creature.weapons if _is_copy(w, weapon) or _is_copy(weapon, w))
    return next((other for other in like if other.name not in passed_over), weapon)


def _is_copy(weapon: Weapon, original: Weapon) -> bool:
    return replace(weapon, name=names.unnumbered(weapon.name)) == original


def is_stowed(combatant: Combatant, weapon: Weapon) -> bool:
    if combatant.wielding is None or weapon.name in combatant.wielding:
        return False
    activity = activity_of(weapon)
    return bool(activity.damage) and not (activity.is_spell or "natural" in weapon.properties or weapon.area)


def supply_named(rules: Ruleset, combatant: Combatant, name: str) -> str:
    """The combatant's own spelling of a supply, which may be its plural or the rule system's other word."""
    if not name or name in combatant.supplies:
        return name
    stems = {names.stem(name)}
    for alias in rules.ammunition_aliases.items():
        if not stems.isdisjoint(map(names.stem, alias)):
            stems.update(map(names.stem, alias))
    alike = [supply for supply in combatant.supplies if names.stem(supply) in stems]
    return names.exactly(name, alike) or next(iter(alike), name)


def with_own_supply(rules: Ruleset, combatant: Combatant, weapon: Weapon) -> Weapon:
    supply = supply_named(rules, combatant, weapon.ammo)
    return weapon if supply == weapon.ammo else replace(weapon, ammo=supply)


def read_ammo(decision: Decision, combatant: Combatant, weapon: Weapon, typed: str) -> str:
    """A kind of ammunition, spelt as the combatant's supplies spell it."""
    known = (kind for kind in (*decision.rules.ammunition, weapon.ammo, *combatant.supplies) if kind)
    return pick_supply(decision.rules, combatant, typed, known, "ammunition")


def pick_supply(rules: Ruleset, combatant: Combatant, typed: str, known: Iterable[str], what: str) -> str:
    own_names = (supply_named(rules, combatant, name) for name in known)
    spelt = {names.fold(own): own for own in own_names}.values()
    wanted = supply_named(rules, combatant, typed)
    plural = next((name for name in spelt if names.stem(name) == names.stem(wanted)), None)
    return names.exactly(wanted, spelt) or plural or names.pick(typed, spelt, what)


def is_uncounted(combatant: Combatant, supply: str) -> bool:
    """A stat block that lists no supplies at all, as most monsters' do not, never runs out."""
    return bool(supply) and supply not in combatant.supplies and not combatant.creature.supplies


def no_supply(combatant: Combatant, supply: str) -> Refusal | None:
    if not supply or combatant.supplies.get(supply) or is_uncounted(combatant, supply):
        return None
    if supply in combatant.supplies:
        return Refusal("no-supply", f"No {supply} left.")
    carried = names.listed(combatant.supplies)
    return Refusal("no-supply", f"There is no {supply} among the supplies: {carried}.")


def require_supply(decision: Decision, combatant: Combatant, supply: str) -> None:
    if refusal := no_supply(combatant, supply):
        forgotten = decision.by_dm and supply not in combatant.supplies
        remedy = f"equip {names.typeable(decision.name(combatant))} {names.typeable(supply)}"
        decision.forbid(refusal.code, refusal.message, remedy if forgotten else "")


def lack(rules: Ruleset, combatant: Combatant, weapon: Weapon) -> Refusal | None:
    """Why this weapon cannot fire its own ammunition, if it cannot."""
    if weapon.capacity:
        empty = not combatant.loaded.get(weapon.name)
        return Refusal("empty", f"{weapon.name} is empty.") if empty else None
    return no_supply(combatant, supply_named(rules, combatant, weapon.ammo))


def one_less(combatant: Combatant, supply: str) -> int | None:
    return max(0, combatant.supplies[supply] - 1) if supply in combatant.supplies else None


def _thrown_supply(rules: Ruleset, situation: Situation) -> str:
    """A weapon that is thrown comes out of a supply of its own name, if there is one."""
    if "thrown" not in situation.weapon.properties or not situation.ranged:
        return ""
    supply = supply_named(rules, situation.attacker, names.unnumbered(situation.weapon.name))
    return supply if supply in situation.attacker.supplies else ""


def fire(decision: Decision, situation: Situation) -> None:
    weapon, circumstances = situation.weapon, situation.circumstances
    if not (circumstances.ammo or weapon.ammo or weapon.capacity):
        if not (own := _thrown_supply(decision.rules, situation)):
            return
        weapon = replace(weapon, ammo=own)
    if "thrown" in weapon.properties and circumstances.distance is not None and not situation.ranged:
        # Within reach, a thrown weapon strikes without leaving the hand.
        return
    rules, attacker = decision.rules, decision[situation.attacker.id]
    supply, loaded = supply_named(rules, attacker, circumstances.ammo or weapon.ammo), None
    if weapon.capacity:
        if empty := lack(rules, attacker, weapon):
            reloads = not no_supply(attacker, supply_named(rules, attacker, weapon.ammo))
            remedy = f"reload {names.typeable(weapon.name)} --as {names.typeable(decision.name(attacker))}"
            decision.forbid(empty.code, empty.message, remedy if reloads else "")
        loaded = max(0, attacker.loaded.get(weapon.name, 0) - 1)
        if supply == supply_named(rules, attacker, attacker.loaded_with.get(weapon.name, weapon.ammo)):
            # The supply was spent when the weapon was loaded.
            supply = ""
    require_supply(decision, attacker, supply)
    decision.emit(ShotFired(attacker.id, weapon.name, loaded, supply, one_less(attacker, supply)))


@handles(Wield)
def wield(decision: Decision, command: Wield) -> None:
    actor = decision.actor(command)
    own = {weapon.name: weapon for weapon in actor.creature.weapons}
    chosen = names.one_each((find_weapon(actor, typed).name for typed in command.weapons), own)
    weapons = decision.rules.hands([own[name] for name in chosen])
    held = tuple(weapon.name for weapon in weapons)
    if sum(2 if "two-handed" in weapon.properties else 1 for weapon in weapons) > HANDS:
        decision.forbid("not-allowed", f"{names.listed(held)} would take more than two hands.")
    if decision.fight.phase == "running":
        economy.require_turn(decision, actor)
        if "interaction" in actor.spent:
            decision.flag(actor.id, "changes weapons with no item interaction left.")
        else:
            decision.emit(ActionSpent(actor.id, "interaction"))
    decision.emit(WeaponsWielded(actor.id, held))
