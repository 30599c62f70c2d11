"""Which entries a Multiattack makes, and how often: `one with its bite and two with its claws`."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from domain.model.activities import activity_of
from domain.model.creatures import Creature, Weapon
from server.formats.importers.prose import multiattack, saves

_LONGEST = 1_000
_INSTEAD = re.compile(r"\b(?:or uses|alternatively)\b")


def with_routine(creature: Creature) -> Creature:
    """A Multiattack that allows any of its attacks, in any number, needs no figures."""
    text = " ".join(one.text for one in creature.texts if one.name.lower().startswith("multiattack"))
    if not text or any(weapon.in_multiattack for weapon in creature.attacks):
        return creature
    total, sentences = creature.attacks_per_action, saves.sentences(text[:_LONGEST].lower())
    actions = [weapon for weapon in creature.attacks if _is_an_action(weapon)]
    strikes = {w.name: 0 for w in actions if activity_of(w).is_part_of_attack_action}
    others = {}
    for weapon in actions:
        for before, after in _mentions(weapon, sentences):
            is_swap = bool(multiattack.SWAPS.search(f"{before} {after}"))
            if weapon.name in strikes:
                count = multiattack.count_beside(before, after) or (1 if is_swap else total)
                strikes[weapon.name] = min(total, max(strikes[weapon.name], count))
            elif not is_swap and "use" in before and not _INSTEAD.search(before):
                others[weapon.name] = 1
    if sum(strikes.values()) < total:
        strikes = {name: count or total for name, count in strikes.items()}
    counts = others | (strikes if any(count < total for count in strikes.values()) else {})
    attacks = (replace(w, in_multiattack=counts[w.name]) if w.name in counts else w for w in creature.attacks)
    return replace(creature, attacks=tuple(attacks))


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
