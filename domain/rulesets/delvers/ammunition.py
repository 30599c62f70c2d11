"""Every kind of ammunition: what it does to a shot, and how much is found again."""

from dataclasses import dataclass

from msgspec.structs import replace

from domain import names
from domain.base import Document
from domain.dice import expressions
from domain.engine.collector import Source
from domain.engine.decision import Decision
from domain.engine.procedures import Task
from domain.engine.situation import Situation
from domain.mechanics import effects
from domain.model.activities import activity_of
from domain.model.creatures import Save, Weapon
from domain.model.events import NumberSet, RemarkMade
from domain.model.state import Combatant, Effect
from domain.refusal import Refusal

LIGHT_ROUNDS = 10
ARMED = "armed"
"""The property of an alchemical spear while it has a head."""


@dataclass(frozen=True)
class Kind:
    """A kind of ammunition. `fits` names its launchers. With a `damage` type, it deals alchemical damage."""

    about: str
    fits: tuple[str, ...] = ("bow",)
    alchemical: bool = False
    arrow: bool = False
    always_sticks: bool = False
    penetration: int = 0
    to_hit: int = 0
    feet: int = 0
    damage: str = ""
    dice: str = ""
    condition: str = ""
    area: bool = False
    save: Save | None = None


_BOMB = ("bow", "sling", "spear")
KINDS = {
    "leaf": Kind("A standard arrow.", arrow=True),
    "bolt": Kind("A standard bolt.", ("crossbow",), arrow=True),
    "needle-bodkin": Kind("Penetration +1. Breaks more often.", arrow=True, penetration=1),
    "barbed": Kind("+1 damage if it takes WP from flesh. Harder to remove.", arrow=True, always_sticks=True),
    "swallowtail": Kind("Half range and Hindered, but may cause bleeding.", arrow=True, always_sticks=True),
    "bullet": Kind("Penetration 1.", ("sling",), penetration=1),
    "stone": Kind("A standard sling stone.", ("sling",)),
    "rough-stone": Kind("Range -10 ft, and -1 to hit.", ("sling",), to_hit=-1, feet=-10),
    "flarrow": Kind(
        "Fire damage and burning. With no target, a light.",
        alchemical=True,
        damage="fire",
        condition="burning",
    ),
    "flashpoint": Kind("Area: a Constitution save or blinded.", _BOMB, True, condition="blinded", area=True),
    "shrieker": Kind(
        "A Constitution save or deafened. With no target, a noise.", alchemical=True, condition="deafened"
    ),
    "smoke": Kind("Leaves a cloud, which may carry a condition.", _BOMB, True, area=True),
    "thunderstone": Kind(
        "Area: thunder damage, and a Constitution save or stunned.",
        _BOMB,
        True,
        damage="thunder",
        condition="stunned",
        area=True,
    ),
    "fireflask": Kind(
        "A grenade: fire damage and burning.", ("spear",), True, damage="fire", condition="burning", area=True
    ),
}
_PLAIN = Kind("", ())
ALIASES = {"arrow": "leaf"}
_BY_STEM = {names.stem(word): kind for word, kind in ({kind: kind for kind in KINDS} | ALIASES).items()}


def name_of(supply: str) -> str:
    return _BY_STEM.get(names.stem(supply), "")


def fired(situation: Situation) -> str:
    """The kind that this attack fires, if it is one that the rules know."""
    weapon = situation.weapon
    armed = weapon.shoots or ARMED in weapon.properties
    return name_of(situation.circumstances.ammo or weapon.ammo) if armed else ""


def kind_of(situation: Situation) -> Kind:
    if ARMED in situation.weapon.properties:
        return head(situation.attacker, situation.circumstances.ammo or situation.weapon.ammo) or _PLAIN
    return KINDS.get(fired(situation), _PLAIN)


def head(wielder: Combatant, supply: str) -> Kind | None:
    """A spearhead is made from one of the wielder's own grenades, or from a kind that the rules know."""
    for grenade in wielder.creature.attacks:
        if "grenade" in grenade.properties and names.stem(grenade.ammo) == names.stem(supply):
            condition = grenade.save.condition if grenade.save else ""
            return Kind(
                "",
                ("spear",),
                True,
                damage=grenade.damage_type,
                dice=grenade.damage,
                condition=condition,
                area=bool(grenade.area),
                save=grenade.save,
            )
    kind = KINDS.get(name_of(supply))
    return kind if kind and "spear" in kind.fits else None


def _shoots_kinds(weapon: Weapon) -> bool:
    """Special ammunition changes `damage` and `save`, so it does nothing for a weapon that lists nodes."""
    return weapon.shoots and not weapon.nodes and not activity_of(weapon).calls_saves


def require_of_use(weapon: Weapon, supply: str) -> None:
    """A kind with rules of its own must not be spent by a weapon that would ignore them."""
    takes_kinds = "alchemical" in weapon.properties or _shoots_kinds(weapon)
    if name_of(supply) not in ("", name_of(weapon.ammo)) and not takes_kinds:
        raise Refusal("invalid", f"{weapon.name} cannot fire {supply}.")


def ammo_for(combatant: Combatant, weapon: Weapon) -> tuple[str, ...]:
    if "alchemical" in weapon.properties:
        return tuple(supply for supply in combatant.supplies if head(combatant, supply))
    if not _shoots_kinds(weapon) or (weapon.ammo and not name_of(weapon.ammo)):
        return ()
    launcher = KINDS[name_of(weapon.ammo) or "leaf"].fits[0]
    fitting = [supply for supply in combatant.supplies if launcher in KINDS.get(name_of(supply), _PLAIN).fits]
    return (*fitting, *(f"{supply}:poisoned" for supply in fitting if name_of(supply) == "smoke"))


def alchemical_dice(kind: Kind, settings: Document) -> str:
    if not kind.damage and not kind.dice:
        return ""
    terms = expressions.of_type(kind.dice or settings["alchemical_damage"], kind.damage)
    return expressions.written_with_types(terms)


def _sum(weapon: Weapon, added: str) -> str:
    if not weapon.damage or not added:
        return weapon.damage or added
    own = expressions.of_type(weapon.damage, weapon.damage_type)
    return expressions.written_with_types(own + expressions.parse(added))


def save_against(condition: str, settings: Document) -> Save:
    rounds = None if condition == "burning" else settings["condition_rounds"]
    return Save("constitution", settings["save_dc"], full=True, condition=condition, rounds=rounds)


def with_ammo(situation: Situation) -> Weapon:
    weapon, settings = situation.weapon, situation.fight.settings
    if "alchemical" in weapon.properties:
        return _with_head(situation)
    kind = kind_of(situation)
    if situation.activity.calls_saves or not kind.alchemical:
        return weapon
    condition, added = situation.circumstances.carrying or kind.condition, alchemical_dice(kind, settings)
    if kind.area:
        save = save_against(condition, settings) if condition else None
        notes = "" if save else "It leaves a cloud."
        return replace(
            weapon, damage=added, damage_type="", to_hit=None, area="burst", save=save, notes=notes
        )
    if added:
        return replace(weapon, damage=_sum(weapon, added), damage_type="", target_optional=True)
    return replace(weapon, save=save_against(condition, settings), target_optional=True)


def _with_head(situation: Situation) -> Weapon:
    """Thrust, the head adds to the spear's damage; thrown, it is all the damage."""
    weapon, wielder = situation.weapon, situation.attacker
    kind = head(wielder, situation.circumstances.ammo or weapon.ammo)
    if kind is None or not wielder.loaded.get(weapon.name):
        return weapon
    added = alchemical_dice(kind, situation.fight.settings)
    damage = added if situation.ranged else _sum(weapon, added)
    typed = weapon.damage_type if damage in ("", weapon.damage) else ""
    return replace(weapon, damage=damage or "0", damage_type=typed, properties=(*weapon.properties, ARMED))


def release_smoke(task: Task) -> None:
    situation = task.situation()
    if head_strikes(situation) and fired(situation) == "smoke":
        _leave_cloud(task.decision, situation)


def head_strikes(situation: Situation) -> bool:
    return situation.attack.hit and ARMED in situation.weapon.properties


def take_effect(task: Task) -> None:
    """What a hit brings with no save: a flarrow's fire, and whatever a spearhead holds."""
    decision, situation = task.decision, task.situation()
    condition = kind_of(situation).condition
    ignites = situation.attack.hit and condition == "burning"
    if condition and (ignites or head_strikes(situation)) and not situation.target.defeated:
        rounds = save_against(condition, decision.fight.settings).rounds
        duration = effects.for_rounds(decision.fight, rounds) if rounds else None
        effect = Effect("", condition, source=situation.attacker.id, duration=duration)
        effects.lay(decision, situation.target.id, effect)


def _leave_cloud(decision: Decision, situation: Situation) -> None:
    carrying = situation.circumstances.carrying
    cloud = Effect("", "smoke", note=carrying and f"carries {carrying}")
    effects.lay_on_scene(decision, cloud, decision.fight.settings["smoke_rounds"])


def after_use(_: Source, decision: Decision, situation: Situation) -> None:
    """What ammunition does when it is loosed with no attack roll."""
    name = "" if situation.activity.rolls_to_hit and situation.target.id else fired(situation)
    if name == "smoke":
        _leave_cloud(decision, situation)
    elif name == "flarrow":
        effects.lay_on_scene(decision, Effect("", "light", note="a flarrow"), LIGHT_ROUNDS)
    elif name == "shrieker":
        text = "looses a shrieker, as a distraction or to drown a sound."
        decision.emit(RemarkMade(situation.attacker.id, text))


def recover(_: Source, decision: Decision, who: str) -> None:
    """The party searches the field. Alchemy is used up, and a fraction is rounded down."""
    finder = decision[who]
    for supply, count in finder.fired.items() if finder.is_character else ():
        name = name_of(supply)
        setting = "bodkin_recovered_percent" if name == "needle-bodkin" else "recovered_percent"
        found = count * decision.fight.settings[setting] // 100
        if name and found and not KINDS[name].alchemical:
            had = finder.supplies[supply]
            decision.emit(NumberSet(who, "supplies", had + found, had, supply, f"recovered, of {count} shot"))
