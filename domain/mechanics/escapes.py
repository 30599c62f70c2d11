"""`do escape`: the check that frees a creature from a grapple, a net or a web."""

from domain.model.creatures import Node, Weapon
from domain.model.state import Combatant, Effect

_ESCAPES = (("strength", "Athletics"), ("dexterity", "Acrobatics"))


def escape_entry(bearer: Combatant, effect: Effect) -> Weapon:
    """The check that ends an effect with an `escape`, made with the better of the bearer's two skills."""
    listed = {name.lower(): bonus for name, bonus in bearer.creature.skills.items()}
    ability, skill = max(
        _ESCAPES, key=lambda way: listed.get(way[1].lower(), bearer.creature.modifier(way[0]))
    )
    freed = Node("end", conditions=(effect.id,))
    check = Node("check", on_user=True, ability=ability, skill=skill, dc=effect.escape, otherwise=(freed,))
    return Weapon("Escape", feature=True, affects="self", nodes=(check,))
