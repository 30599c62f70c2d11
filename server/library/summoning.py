"""The library creatures that a spell or a feature can summon, or take the form of."""

from domain.engine.ruleset import Ruleset
from domain.model.creatures import Creature
from domain.names import fold
from domain.slicing import yielding
from server.library import shipped
from server.library.catalog import Catalog
from server.library.editions import EDITIONS

_PUBLIC = {shipped.SOURCE, *(edition.source for edition in EDITIONS)}


def creatures(catalog: Catalog, rules: Ruleset, edition: str, *, for_dm: bool) -> dict[str, Creature]:
    """By folded name. Of namesakes, the DM's own comes first, then that of the fight's edition.

    A player reads a summoned creature's stat block, so players get only public ones, as they were published.
    """
    edition = edition or (rules.catalog.editions[0] if rules.catalog else "")
    ranked: list[tuple[bool, bool, Creature]] = []
    for entry in yielding(catalog.found("", rules)):
        creature = entry.creature if for_dm else entry.original
        if creature and creature.side != "players" and (for_dm or creature.source in _PUBLIC):
            ranked.append((for_dm and entry.is_dms, creature.edition == edition, creature))
    ranked.sort(key=lambda one: one[:2])
    return {fold(creature.name): creature for _, _, creature in ranked}
