"""A creature with its prose turned into rules. Whatever is not as the prose has it stays as it is."""

import re
from collections.abc import Callable
from typing import NamedTuple, get_args

from msgspec.structs import replace

from domain import limits
from domain.base import Document
from domain.engine import entry_fields, statblocks
from domain.model.activities import activity_of
from domain.model.creatures import Bonus, Creature, Defense, Section, Weapon
from domain.names import fold
from domain.refusal import Refusal
from server import rules
from server.formats.importers.automation import (
    guards,
    moments,
    riders,
    routines,
    situational,
    spells,
    traits,
    unrolled,
)
from server.formats.importers.automation.parts import Part, parts_of, read_entry
from server.formats.importers.draft import caveat
from server.formats.importers.prose import attacks, multiattack, saves, usage
from server.formats.importers.reading import Caveat

_RULES = rules.DEFAULT
_EDITIONS = {
    "2024": re.compile(r"Attack Roll:|Saving Throw:|Trigger:"),
    "2014": re.compile(r"(?i)(?:weapon|spell) attack:"),
}
_ONLY_DAMAGE = re.compile(r"[^()]{1,120}Hit: (?:\d[\dd ()+-]{0,24}\w{3,12} damage(?: plus |\.$)){1,3}")
_KEPT = "this part is kept as text, for the DM to apply"
_OTHERWISE_PLAYED = ("multiattack", "legendary resistance", "magic resistance")
_COPIED = ("to_hit", "damage", "damage_type", "save", "area")
_LONGEST_TRAIT = 3_000
_ORDER = get_args(Section)


class Automated(NamedTuple):
    creature: Creature
    warnings: tuple[Caveat, ...] = ()
    outdates: Callable[[str], bool] = lambda _: False
    """Whether an earlier warning about the creature no longer holds."""


def automated(creature: Creature) -> Automated:
    parts, as_it_was = parts_of(creature), creature
    prose = " ".join(part.text[:200] for part in parts)
    worded = (edition for edition, wording in _EDITIONS.items() if wording.search(prose))
    creature = replace(creature, edition=creature.edition or next(worded, ""))
    found = {} if creature.spells else spells.casting_fields(creature, parts)
    for part in parts:
        if part.name and part.text and not part.is_reread and part.section != "description":
            try:
                _automate(part, parts, creature)
            except Refusal as refusal:
                part.warn(f"it is kept as text. {refusal.message.rstrip('.')}", part.text)
    try:
        whole = routines.with_routine(_whole(replace(creature, **found), parts))
    except Refusal as refusal:
        return Automated(as_it_was, (caveat(f"Its spells and traits are kept as text. {refusal.message}"),))
    reread = [part.name for part in parts if part.is_reread]
    outdated = tuple(
        f"{name}{words}" for name in reread for words in (f": {_KEPT}", " has numbers that are not")
    )
    warnings = tuple(warning for part in parts for warning in part.warnings)
    return Automated(whole, warnings, lambda message: message.startswith(outdated))


def _whole(creature: Creature, parts: list[Part]) -> Creature:
    weapons = [weapon for part in parts for weapon in (part.attack, *part.more_attacks) if weapon]
    kept = [part.passage for part in parts[len(creature.attacks) :] if part.passage]
    for passage in (part.passage for part in parts[: len(creature.attacks)] if part.passage):
        places = [
            at + 1
            for at, other in enumerate(kept)
            if _ORDER.index(other.section) <= _ORDER.index(passage.section)
        ]
        kept.insert(max(places, default=0), passage)
    features = [_by_name(feature, creature.edition) for part in parts for feature in part.features]
    if (
        max(len(weapons), len(kept), len(features) + len(creature.features) + len(creature.own_features))
        > limits.ITEMS
    ):
        raise Refusal("too-large", f"A creature can have at most {limits.ITEMS} attacks, texts or features.")
    gone = {weapon.name for weapon in creature.attacks} - {weapon.name for weapon in weapons}
    whole = replace(
        creature,
        attacks=tuple(weapons),
        texts=tuple(kept),
        features=(*creature.features, *(name for name in features if isinstance(name, str))),
        own_features=(*creature.own_features, *(entry for entry in features if isinstance(entry, Weapon))),
        counters={name: counter for name, counter in creature.counters.items() if name not in gone},
    )
    refers = whole.wielding or any(one.cost for one in weapons) or any(one.cost for one in whole.defenses)
    return statblocks.linked(whole, _RULES) if gone and refers else whole


def _automate(part: Part, parts: list[Part], creature: Creature) -> None:
    text = " ".join(part.text.split())
    own: list[Defense | Bonus | Weapon] = [*creature.defenses, *creature.bonuses, *creature.own_features]
    by_hand = (one.name for one in own)
    if fold(part.name).startswith(_OTHERWISE_PLAYED) or fold(part.name) in map(
        fold, (*creature.features, *by_hand)
    ):
        return
    is_trait = part.section in ("trait", "reaction", "bonus-action") and len(text) <= _LONGEST_TRAIT
    if is_trait and _as_trait(part, text, creature):
        return
    if part.attack and activity_of(part.attack).nodes and not unrolled.GULPS.match(text):
        _with_rider(part, parts, creature)
    elif part.section != "trait" and len(text) <= _LONGEST_TRAIT:
        _as_action(part, text, creature)
    if part.attack and spells.ONCE_A_ROUND.search(text) and not (part.use.limited or part.attack.cost):
        part.attack = replace(part.attack, fields=part.attack.fields | {"recharge": 1})
    if part.section != "trait":
        _require_a_grapple(part, text, creature)


def _require_a_grapple(part: Part, text: str, creature: Creature) -> None:
    """If none of the creature's attacks grapples, the requirement could never be met, so it is left out."""
    requires = guards.of_the_use(" ".join(saves.sentences(text[:300])[:1]))
    if requires and any("escape DC" in other.notes for other in creature.attacks):
        part.attack = part.attack and replace(part.attack, requires=part.attack.requires or requires)
        part.features = [one if one.on else replace(one, requires=requires) for one in part.features]


def _add_feature(part: Part, fields: Document, name: str = "") -> None:
    given = {key: value for key, value in fields.items() if value != ""}
    part.features.append(read_entry({"name": name or part.name} | given, is_feature=True))


def _by_name(feature: Weapon, edition: str) -> Weapon | str:
    """A feature that is just as the catalog defines it is listed by name."""
    editions = [edition] if edition else _EDITIONS
    is_usual = all(entry_fields.definition(_RULES, "features", feature.name, e) == feature for e in editions)
    return feature.name if is_usual else feature


def _as_trait(part: Part, text: str, creature: Creature) -> bool:
    """Whether a feature has taken its place."""
    feature: Document = {}
    rest = text
    if part.section == "trait":
        if charge := situational.charge(part, text, list(creature.attacks)):
            feature, rest = charge, ""
        elif zone := situational.aura(part, text):
            feature, rest = zone
    is_replaced = bool(feature)
    more, rest = traits.read(part, rest)
    triggers = [*feature.get("triggers", ()), *more.pop("triggers", ())]
    feature = more | feature
    is_played = bool(feature or triggers)
    if part.section != "bonus-action" and "on" not in feature:
        triggers += moments.remarks(rest)
    if feature.get("takes") == "reaction" and len(left := rest.strip(" .,")) > 20:
        feature["left"] = riders.left_of([left.removeprefix("and ")])
    if not (feature or triggers):
        return False
    name = re.sub(r"(?i) \(1/turn\)", "", part.name)
    _add_feature(part, feature | {"triggers": triggers} | (_limits(part) if "on" in feature else {}), name)
    if (roll := part.attack) and not is_replaced and activity_of(roll).nodes:
        # Its roll stays a button, beside the feature that says when to use it.
        if "on" in feature:
            part.attack = replace(roll, name=f"{name[:70]} (then)", takes="free", fields={}, cost={})
        return False
    if is_played:
        part.become_text()
    return is_played


def _limits(part: Part) -> Document:
    recharge = part.use.recharge or int(bool(spells.ONCE_A_ROUND.search(part.text)))
    return part.use.counted or ({"recharge": recharge} if recharge else {})


def _with_rider(part: Part, parts: list[Part], creature: Creature) -> None:
    attack, text = part.attack, part.text
    assert attack is not None
    if _ONLY_DAMAGE.fullmatch(text):
        return
    if not (attacks.OPENER.search(text) or saves.SAVE.search(text)):
        # A legendary action that makes an attack is a copy of it, and so has the same rider.
        alike = {
            a.name: a
            for a in creature.attacks
            if a is not attack and all(getattr(a, f) == getattr(attack, f) for f in _COPIED)
        }
        if not (named := multiattack.pointed_at(text, alike)):
            return
        text = alike[named[0]].notes
    if not (rider := riders.read(attack, text)):
        return
    changed = riders.with_nodes(attack, rider.nodes) if rider.nodes else attack
    if text is part.text and rider.charge and rider.charge["nodes"]:
        is_taken = any("Charge" in (other.name, *(one.name for one in other.features)) for other in parts)
        fields = situational.after_a_hit(attack.name, **rider.charge)
        _add_feature(part, fields, f"Charge ({attack.name})"[: limits.NAME] if is_taken else "Charge")
    if text is part.text and rider.grapple:
        grab = replace(attack, name=f"{attack.name[:70]} (grapple)", notes="")
        part.more_attacks.append(riders.with_nodes(grab, [{"kind": "attack", "then": rider.grapple}]))
    part.attack = replace(
        changed, left=attack.left or riders.left_of(rider.unread), bonuses=attack.bonuses or rider.bonuses
    )
    if text is part.text:
        _report(part, rider.unread)


def _report(part: Part, unread: list[str]) -> None:
    part.is_reread = True
    if unread:
        part.warn(_KEPT, " ".join(dict.fromkeys(unread)))


def _as_action(part: Part, text: str, creature: Creature) -> None:
    found = unrolled.read(spells.ONCE_A_ROUND.sub("", text), part.name, list(creature.attacks))
    if isinstance(found, tuple) and not part.attack and part.section == "action":
        part.attack, part.passage = replace(found[0], left=riders.left_of(found[1])), None
        _report(part, found[1])
    elif isinstance(found, dict):
        _add_feature(part, found | usage.timing(part.section, part.use.cost) | _limits(part))
        part.become_text()
