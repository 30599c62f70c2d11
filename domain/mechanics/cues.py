"""Who may choose which entries at a cue: a hit, a failed save, a casting."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain import limits, names
from domain.base import Data
from domain.engine import predicates
from domain.engine.predicates import About
from domain.engine.ruleset import Ruleset
from domain.engine.situation import NOBODY, situation_of
from domain.mechanics import ammunition, economy, foe_tests, payments, repertoire, stakes
from domain.mechanics.payments import Payment
from domain.mechanics.repertoire import Usable
from domain.model.activities import activity_of
from domain.model.creatures import PACT_SLOT, Node, Weapon, slot_pool
from domain.model.state import Combatant, Cue, Fight

CASTING, FALLING = "other-casts", "falling"
_SLOTS = frozenset(slot_pool(level + 1) for level in range(limits.SPELL_LEVEL))
NEVER_ASKED = ("hit", "casting")
AFTERWARDS = ("damaged", "was-attacked")
"""The moments for which no step waits."""
_OF_ONES_OWN = ("misses", FALLING, *stakes.ON_SAVE)
_FOR_FRIENDS = {
    "attacked": "other-attacks",
    "is-hit": "other-hits",
    "would-be-damaged": "other-damages",
    "fails-save": "other-fails-save",
}


class Choice(Data, frozen=True):
    """One way to take an entry. `entry` is as it would be used, and its `cost` is all that it spends."""

    found: Usable
    entry: Weapon
    target: str


def value_of(entry: Weapon) -> str:
    """The word that takes an entry, as an answer."""
    return names.fold(entry.name).replace("'", "").replace(" ", "_")


def is_slot(pool: str) -> bool:
    return pool == PACT_SLOT or pool in _SLOTS


def chosen_entries(combatant: Combatant) -> list[Usable]:
    """Its entries that have a moment. An earlier one hides a later one of its name and moments."""
    own = (Usable(e, "spell" if e.is_spell else "feature") for e in combatant.creature.repertoire if e.on)
    found: dict[tuple[str, str], Usable] = {}
    for one in (*repertoire.granted(combatant), *own):
        if one.entry.on:
            found.setdefault((one.entry.name, one.entry.on), one)
    return list(found.values())


def parties(fight: Fight, cue: Cue) -> Iterator[tuple[str, str]]:
    """Who might be asked, in order, each with the cue's moment as it is for them."""
    one, other = (fight.combatants.get(who, NOBODY) for who in (cue.who, cue.other))
    if cue.moment != CASTING:
        yield one.id, cue.moment
    moment = CASTING if cue.moment == CASTING else _FOR_FRIENDS.get(cue.moment)
    if moment is None or (moment == "other-damages" and cue.subject not in fight.attacks):
        return
    for who in fight.choosers:
        third = fight.combatants[who]
        is_against_other = moment == "other-fails-save" or third.opposes(other)
        if who != one.id and third.opposes(one) == (moment == CASTING) and is_against_other:
            yield who, moment


def can_take(rules: Ruleset, fight: Fight, user: Combatant, entry: Weapon, moment: str) -> bool:
    """What is free, such as a reroll, needs no ability to act. Nor does one who is not yet down."""
    if user.place != "present" or entry.name in user.muted or payments.lack(rules, user, entry):
        return False
    if entry.once_a_turn and (user.id, entry.name) in fight.spent_this_turn:
        return False
    standing = replace(user, hit_points=1) if moment == FALLING else user
    if entry.takes == "free":
        return not standing.defeated
    return economy.can_react(rules, standing) and not rules.blocked(standing, entry)


def choices(rules: Ruleset, fight: Fight, cue: Cue, who: str, moment: str) -> list[Choice]:
    """Each entry that could change the outcome, in each way that differs, the default first."""
    user, found = fight.combatants[who], list[Choice]()
    if not stakes.stands(rules, fight, cue):
        return found
    for one in chosen_entries(user):
        if moment not in one.entry.moments or not can_take(rules, fight, user, one.entry, moment):
            continue
        outcomes = set()
        for entry in _ways(user, one.entry):
            target = _target(fight, cue, user, entry, moment)
            if target is None or economy.shortfall(rules, user, rules.weapon_cost(entry)):
                continue
            tested, hoped = about(rules, fight, cue, user), entry
            if (
                user.is_played
                and not tested.other.is_played
                and not costs_nothing(user, Choice(one, entry, target))
            ):
                hoped = foe_tests.as_hoped(rules, fight, entry)
                tested = replace(tested, other=foe_tests.as_seen(tested.other))
            if predicates.holds(hoped.requires, tested):
                applying = as_applying(hoped, tested)
                # Which slots a player could leave out would tell the level of a monster's spell.
                outcome = (entry.option, entry.damage, applying.nodes, user.is_played and entry.slot)
                if outcome not in outcomes and stakes.could_change(rules, fight, cue, user, applying, target):
                    outcomes.add(outcome)
                    found.append(Choice(one, entry, target))
    return found


def costs_nothing(user: Combatant, choice: Choice) -> bool:
    """What an effect allows as often as it applies, and in one way only, is taken with no question."""
    entry, written = choice.entry, choice.found.entry
    lasts = any(effect.id == choice.found.effect and not effect.once for effect in user.effects)
    is_limited = entry.cost or entry.once_a_turn or written.options or strikes(entry)
    return lasts and entry.takes == "free" and not is_limited


def _ways(user: Combatant, entry: Weapon) -> Iterator[Weapon]:
    """A higher slot is listed only if it makes a difference."""
    ways: list[Payment | None] = [*payments.ways_to_pay(user, entry)] or [None]
    if strikes(entry):
        used = payments.as_paid(entry, user, ways[0])
        yield from (replace(used, option=weapon.name) for weapon in _melee_weapons(user))
        return
    for option in entry.option_names:
        listed = set()
        for way in ways:
            used = payments.as_paid(entry, user, way, option=option)
            if (does := (activity_of(used).nodes, used.damage)) not in listed:
                listed.add(does)
                yield used


def strikes(entry: Weapon) -> bool:
    """An `attack` node with nothing under it is an attack with one of the user's melee weapons."""
    return entry.nodes == (Node("attack"),)


def _melee_weapons(user: Combatant) -> list[Weapon]:
    """The one that it used last comes first."""
    at_hand = (one for one in user.creature.weapons if not (one.shoots or ammunition.is_stowed(user, one)))
    weapons = (one for one in at_hand if activity_of(one).is_part_of_attack_action and not one.cost)
    return sorted(weapons, key=lambda weapon: weapon.name != user.last_weapon)


def _target(fight: Fight, cue: Cue, user: Combatant, entry: Weapon, moment: str) -> str | None:
    """An entry that is aimed at the other party needs a foe that its user can see."""
    if entry.affects == "friend" or (cue.moment in _OF_ONES_OWN and entry.affects != "foe"):
        return cue.who
    nodes = activity_of(entry).nodes
    if entry.affects == "self" or all(node.on_user or node.kind in ("reroll", "remark") for node in nodes):
        return user.id if moment != CASTING else _foe(fight, cue, user)
    return _foe(fight, cue, user)


def _foe(fight: Fight, cue: Cue, user: Combatant) -> str | None:
    other = fight.combatants.get(cue.other)
    if other is None or other.hidden or other.place != "present" or (user.is_played and not other.seen):
        return None
    return other.id if other.opposes(user) and not other.defeated else None


def about(rules: Ruleset, fight: Fight, cue: Cue, user: Combatant) -> About:
    """A choice's tests are of the cue: its attack, save, damage or spell."""
    attack, asked = fight.attacks.get(cue.subject), fight.saves.get(cue.subject)
    return About(
        rules,
        fight,
        user,
        fight.combatants.get(cue.other, NOBODY),
        situation=situation_of(fight, attack) if attack else None,
        call=asked.call if asked else None,
        incoming=stakes.incoming(fight, cue) if cue.damage else None,
        entry=cue.entry,
        damage=cue.damage or None,
    )


def as_applying(entry: Weapon, tested: About) -> Weapon:
    """The entry with only those of its first nodes whose tests hold of the cue."""
    if not any(node.when for node in entry.nodes):
        return entry
    nodes = tuple(replace(node, when=()) for node in entry.nodes if predicates.holds(node.when, tested))
    return replace(entry, nodes=nodes)
