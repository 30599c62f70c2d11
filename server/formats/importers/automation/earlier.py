"""Creatures that release 0.1 stored. It kept their spells and traits as prose, which is read now."""

from msgspec.structs import replace

from domain.model.creatures import Creature
from server import rules
from server.formats.importers.automation.creatures import automated
from server.formats.importers.reading import Imported


def brought_up_to_date(
    ruleset: str, creature: Creature, warnings: tuple[str, ...] = ()
) -> tuple[Creature, tuple[str, ...]]:
    """An unedited creature comes out as importing its file again would give it."""
    if ruleset != rules.DEFAULT.name:
        return creature, warnings
    creature, new, outdates = automated(creature)
    return creature, (*(warning for warning in warnings if not outdates(warning)), *map(str, new))


def of_a_file(one: Imported) -> Imported:
    if one.arrival is None or one.ruleset != rules.DEFAULT.name:
        return one
    creature, warnings, _ = automated(one.arrival.creature)
    return replace(one, arrival=replace(one.arrival, creature=creature), warnings=warnings)
