"""Which entries a Multiattack makes, and how often: `one with its bite and two with its claws`."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from domain.dice import expressions
from domain.model.activities import activity_of
from domain.model.creatures import Creature, Weapon
from server.formats.importers.prose import damage, multiattack, saves

_LONGEST = 1_000
_OR = re.compile(rf"{multiattack.CHOICE.pattern}|\balternatively\b")
_INSTEAD = re.compile(r"\b(?:or uses|alternatively)\b")


def with_routine(creature: Creature) -> Creature:
    """A Multiattack that allows any of its attacks, in any number, needs no figures."""
    text = " ".join(one.text for one in creature.texts if one.name.lower().startswith("multiattack"))
    if not text or any(weapon.in_multiattack for weapon in creature.attacks):
        return creature
    total, sentences = creature.attacks_per_action, saves.sentences(text[:_LONGEST].lower())
    actions = [weapon for weapon in creature.attacks if _is_an_action(weapon)]
    strikes = [weapon for weapon in actions if activity_of(weapon).is_part_of_attack_action]
    counts = _strongest(strikes, sentences, total) or _counts(strikes, sentences, total)
    counts = counts if any(count < total for count in counts.values()) else {}
    counts |= {w.name: 1 for w in actions if w not in strikes and _follows(w, sentences)}
    attacks = (replace(w, in_multiattack=counts[w.name]) if w.name in counts else w for w in creature.attacks)
    return replace(creature, attacks=tuple(attacks))


def _named(strikes: list[Weapon], sentences: list[str], total: int) -> dict[str, int]:
    """How often the sentences allow each attack. It is 0 for one that they do not name."""
    counts = {weapon.name: 0 for weapon in strikes}
    for weapon in strikes:
        for before, after in _mentions(weapon, sentences):
            is_swap = multiattack.SWAPS.search(f"{before} {after}")
            count = multiattack.count_beside(before, after) or (1 if is_swap else total)
            counts[weapon.name] = min(total, max(counts[weapon.name], count))
    return counts


def _counts(strikes: list[Weapon], sentences: list[str], total: int) -> dict[str, int]:
    """If the named attacks do not fill the action, any of the others can."""
    counts = _named(strikes, sentences, total)
    return (
        {name: count or total for name, count in counts.items()} if sum(counts.values()) < total else counts
    )


def _strongest(strikes: list[Weapon], sentences: list[str], total: int) -> dict[str, int]:
    """Alternatives cannot be mixed. The forecast has no map, so it gets the one with the most damage."""
    swaps = [one for one in sentences[1:] if multiattack.SWAPS.search(one)]
    choices = _OR.split(" ".join(one for one in sentences if one not in swaps))
    routines = [_named(strikes, saves.sentences(choice), total) for choice in choices]
    # Where each is one attack throughout, the best attack is the best every time, so none is ruled out.
    is_uniform = all(count in (0, total) for counts in routines for count in counts.values())
    if is_uniform or sum(any(counts.values()) for counts in routines) < 2:
        return {}

    def dealt(counts: dict[str, int]) -> int:
        each = [_average(weapon) for weapon in strikes for _ in range(counts[weapon.name])]
        return sum(sorted(each, reverse=True)[:total])

    swapped = _named(strikes, swaps, total)
    return {name: count or swapped[name] for name, count in max(routines, key=dealt).items()}


def _average(weapon: Weapon) -> int:
    """An attack that was written by hand may have variables in its damage."""
    return expressions.average(expressions.parse(damage.compact(weapon.damage) or "0"))


def _follows(weapon: Weapon, sentences: list[str]) -> bool:
    return any(
        "use" in before and not _INSTEAD.search(before) and not multiattack.SWAPS.search(f"{before} {after}")
        for before, after in _mentions(weapon, sentences)
    )


def _is_an_action(weapon: Weapon) -> bool:
    return weapon.takes == "action" and not (weapon.fields.get("legendary") or weapon.fields.get("lair"))


def _mentions(weapon: Weapon, sentences: list[str]) -> Iterator[tuple[str, str]]:
    """The words of a sentence before and after each place where it names the entry."""
    name = weapon.name.partition(" (")[0].lower().removesuffix("s")
    if activity_of(weapon).is_part_of_attack_action and not any(name in one for one in sentences):
        # A Tail Stinger may be called a stinger.
        name = name.rpartition(" ")[2]
    for sentence in (one for one in sentences if name in one):
        for found in re.finditer(rf"\b{re.escape(name)}(?:e?s|er)?\b", sentence):
            yield sentence[: found.start()], sentence[found.end() :]
