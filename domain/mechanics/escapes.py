"""`do escape`: the check that frees a creature from a grapple, a net or a web."""

from domain.model.creatures import Node, Weapon
from domain.model.state import Effect


def escape_entry(effect: Effect) -> Weapon:
    """The check that ends an effect with an `escape`."""
    check = Node(
        "check",
        on_user=True,
        ability="strength",
        skill="Athletics",
        alternative="Acrobatics",
        dc=effect.escape,
        otherwise=(Node("end", conditions=(effect.id,)),),
    )
    return Weapon("Escape", feature=True, affects="self", nodes=(check,))
