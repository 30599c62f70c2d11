"""What changed between two versions of a character, in words."""

from collections.abc import Iterator

from domain.engine.building import built
from domain.engine.ruleset import Ruleset
from domain.engine.statblocks import creature_fields
from domain.model.characters import Character, changes
from projections.wording import capital, effect_name


def differences(rules: Ruleset, before: Character | None, after: Character, edition: str) -> Iterator[str]:
    if before is None:
        yield "Joined the party"
        return
    if before.name != after.name:
        yield f"Now called {after.name}"
    for label, was, now in _numbers(rules, before, after, edition):
        if was != now:
            yield f"{label} {now}" if was is None else f"{label} from {was} to {now}"
    had, has = ([effect_name(effect) for effect in one.effects] for one in (before, after))
    yield from (f"Now {name}" for name in has if name not in had)
    yield from (f"No longer {name}" for name in had if name not in has)
    earlier, later = ({one.name: one.hit_points for one in c.summoned} for c in (before, after))
    yield from (f"With {name}, at {left}" for name, left in later.items() if earlier.get(name) != left)
    yield from (f"No longer with {name}" for name in earlier if name not in later)
    yield from _edits(rules, before, after)


def _numbers(
    rules: Ruleset, before: Character, after: Character, edition: str
) -> Iterator[tuple[str, int | None, int | None]]:
    health = rules.hit_points_name
    yield f"Maximum {health}", before.max_hit_points, after.max_hit_points
    yield capital(health), before.hit_points, after.hit_points
    yield f"Temporary {health}", before.temp_hit_points, after.temp_hit_points
    earlier = rules.pools(built(before.creature, rules, edition))
    for name, pool in rules.pools(built(after.creature, rules, edition)).items():
        was = earlier[name].start + before.pools.get(name, 0) if name in earlier else None
        yield pool.label.capitalize(), was, pool.start + after.pools.get(name, 0)
    for name in before.supplies | after.supplies:
        yield name.capitalize(), before.supplies.get(name), after.supplies.get(name, 0)
    for weapon in after.creature.attacks:
        shots, left = (one.loaded.get(weapon.name, weapon.capacity) for one in (before, after))
        yield f"Loaded in {weapon.name}", shots, left


def _edits(rules: Ruleset, before: Character, after: Character) -> Iterator[str]:
    labels = {field.name: field.label for field in creature_fields(rules)}
    for (owner, field, key), value in changes(before, after).items():
        if owner != "creature" or field in ("name", "hit_points", "supplies", "counters", "stated"):
            continue
        what = labels.get(key, key) if field == "fields" else capital(key) or labels.get(field, field)
        if value is None:
            yield f"{what} removed"
        else:
            yield f"{what} {value}" if isinstance(value, int) else f"{what} changed"
