"""What a test can ask of a creature or a roll. `predicates.py` reads the tests, and looks them up here."""

import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

from domain.base import Data, memoized
from domain.dice import expressions
from domain.engine import modifiers
from domain.engine.collector import Declarations
from domain.engine.situation import NOBODY, IncomingDamage, Situation
from domain.model import formulas
from domain.model.activities import activity_of, every_node
from domain.model.creatures import ABILITIES, Creature, Weapon
from domain.model.state import CONCENTRATING, DEAD, Circumstances, Combatant, Fight, SaveCall
from domain.names import fold

SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")

_NO_ENTRY = Weapon("", feature=True)
_NO_CALL = SaveCall("", (), "", None)
_NOTHING_SAID = Circumstances()


class About(Data, frozen=True, eq=False):
    """What tests are asked about. Whatever is left out makes the tests of it fail.

    `other` is the other party, and `source` whoever laid the effect. The `entry` is by default that of the
    attack, or the one that made the `call`. `damage` is by type, as it was rolled. `conditions` are about
    to be laid. `reasons` are those of a roll that is still being planned.
    """

    rules: Declarations
    fight: Fight
    bearer: Combatant
    other: Combatant = NOBODY
    source: Combatant = NOBODY
    situation: Situation | None = None
    call: SaveCall | None = None
    incoming: IncomingDamage | None = None
    entry: Weapon | None = None
    damage: Mapping[str, int] | None = None
    conditions: tuple[str, ...] = ()
    ability: str = ""
    reasons: tuple[expressions.Reason, ...] = ()
    failed_by: int | None = None

    @property
    def attack(self) -> Situation | None:
        return self.situation or (self.incoming.situation if self.incoming else None)

    @property
    def save(self) -> SaveCall:
        asked = self.fight.saves.get(self.incoming.subject) if self.incoming else None
        return self.call or (asked.call if asked else _NO_CALL)

    @property
    def used(self) -> Weapon:
        if (
            entry := self.entry
            or (self.attack and self.attack.weapon)
            or (self.incoming and self.incoming.entry)
        ):
            return entry
        caller, name = self.fight.combatants.get(self.save.source, NOBODY).creature, self.save.name
        return next((own for own in (*caller.attacks, *caller.repertoire) if own.name == name), _NO_ENTRY)

    @property
    def said(self) -> Circumstances:
        return self.attack.circumstances if self.attack else _NOTHING_SAID


@memoized
def _words(*texts: str) -> str:
    return " " + " ".join(re.findall(r"[\w']+", fold(" ".join(texts)))) + " "


def _is(about: About, who: Combatant, word: str) -> bool:
    """A friend or a foe is the bearer's. The bearer itself is one to the source, or else the other party.

    An ally is on the source's side or, once the source has left, against the bearer.
    """
    if word in ("foe", "friend"):
        to = next(
            (one for one in (about.bearer, about.source, about.other) if one.id not in ("", who.id)), who
        )
        return who.opposes(to) == (word == "foe")
    if word == "ally":
        return not who.opposes(about.source) if about.source.id else who.opposes(about.bearer)
    if word == who.id:
        return True
    if word in ("source", "self"):
        return who.id == (about.source if word == "source" else about.bearer).id
    creature = who.creature
    return _words(word) in _words(creature.type or "humanoid", creature.tags, creature.species, creature.name)


def _has(about: About, who: Combatant, name: str) -> bool:
    if name.endswith(" from me"):
        name = name.removesuffix(" from me")
        return any(fold(effect.name) == name and effect.source == about.bearer.id for effect in who.effects)
    # A feature that is switched on, such as a rage, counts only through its effect.
    features = (
        e.name for e in who.creature.repertoire if e.feature and not e.duration and e.affects != "self"
    )
    return name in map(fold, (*(effect.name for effect in who.effects), *who.creature.features, *features))


def _is_immune(_: About, who: Combatant, name: str) -> bool:
    always = (immunity.type for immunity in who.creature.immunities if not immunity.unless)
    return name in (*who.creature.condition_immunities, *always)


_HEAVY = ("ring mail", "chain mail", "splint", "plate", "heavy")
_ARMOR = (*_HEAVY, "padded", "leather", "hide", "chain", "scale", "breastplate", "light", "medium", "armor")
_NOT_WORN = re.compile(r" (natural|mage|no) armor(?= )")


def _wears(who: Combatant, kinds: Iterable[str], but: str = "") -> bool:
    notes = _NOT_WORN.sub("", _words(who.creature.armor_notes).replace("armour", "armor"))
    return any(f" {kind} " in (notes.replace(but, "") if but else notes) for kind in kinds)


def _most(about: About, who: Combatant) -> int:
    return modifiers.MAX_HIT_POINTS(about.rules, who) or 0


def size_of(who: Combatant) -> int:
    """A creature with no size is medium. Of "Medium or Small", the first counts."""
    return SIZES.index(next((word for word in _words(who.creature.size).split() if word in SIZES), "medium"))


def challenge_of(creature: Creature) -> Fraction | None:
    """A character's level stands for its challenge."""
    found = re.match(r"[0-9]{1,3}(/[1-9]|\.[0-9]{1,3})?", creature.challenge)
    return Fraction(found[0]) if found else (creature.level and Fraction(creature.level)) or None


def _score(ability: str) -> Callable[[About, Combatant], int]:
    return lambda _, who: who.creature.abilities.get(ability, 10)


CREATURE_IS: dict[str, Callable[[About, Combatant], object]] = {
    "wounded": lambda about, who: who.hit_points is not None and who.hit_points < _most(about, who),
    "bloodied": lambda about, who: who.hit_points is not None and 2 * who.hit_points <= _most(about, who),
    "down": lambda _, who: who.hit_points == 0,
    "dead": lambda _, who: who.has(DEAD) or who.defeated,
    "incapacitated": lambda about, who: about.rules.is_incapacitated(who),
    "acting": lambda about, who: who.id in about.fight.acting,
    "fighting": lambda about, _: about.fight.phase == "running",
    "has acted": lambda about, who: about.fight.round > 1 or who.id in about.fight.acted,
    "attacked this turn": lambda about, who: who.id in about.fight.acting and who.attacked_with,
    "unarmored": lambda _, who: not _wears(who, _ARMOR),
    "heavy armor": lambda _, who: _wears(who, _HEAVY, but="half plate"),
    "shield": lambda _, who: _wears(who, ("shield",)),
}
CREATURE_NAMES: dict[str, Callable[[About, Combatant, str], object]] = {
    "is": _is,
    "has": _has,
    "lately": lambda about, who, what: what in map(fold, about.fight.lately.get(who.id, ())),
    "immune": _is_immune,
    "senses": lambda _, who, sense: _words(sense) in _words(who.creature.senses),
    "sustains": lambda _, who, name: any(
        e.name == CONCENTRATING and fold(e.note) == name for e in who.effects
    ),
}
CREATURE_NUMBERS: dict[str, Callable[[About, Combatant], int | Fraction | None]] = {
    "size": lambda _, who: size_of(who),
    "sizes larger": lambda about, who: size_of(who) - size_of(about.bearer),
    "hit points": lambda _, who: who.hit_points,
    "temp hit points": lambda _, who: who.temp_hit_points,
    "challenge": lambda _, who: challenge_of(who.creature),
    "level": lambda _, who: who.creature.level,
    **{ability: _score(ability) for ability in ABILITIES},
}


def _rolls_to_hit(about: About) -> bool:
    return about.used is not _NO_ENTRY and activity_of(about.used).rolls_to_hit


def _is_ranged(about: About) -> bool:
    return about.attack.ranged if about.attack else about.used.shoots


def _is_spell(about: About) -> bool:
    return about.used.is_spell or "spell" in about.used.properties


def _is_weapon(about: About) -> bool:
    """A feature that makes an attack roll, such as a flurry of blows, is a weapon attack too."""
    return _rolls_to_hit(about) and not _is_spell(about)


def _is_magical(about: About) -> bool:
    known = (*about.save.qualities, *(about.incoming.qualities if about.incoming else ()))
    return "magical" in (*known, *modifiers.QUALITIES(about.rules, about.used))


def _has_edge(about: About, edge: str) -> bool:
    """Whether the roll has it, and not its opposite too."""
    roll = about.attack and about.attack.attack.roll
    return {reason.gives for reason in (roll.reasons if roll else about.reasons)} - {"note"} == {edge}


def _ability(about: About) -> str:
    if about.ability or about.call or not about.attack:
        return about.ability or about.save.ability
    return modifiers.ability_of(about.rules, about.attack)


def _is_proficient(about: About) -> bool:
    creature = about.bearer.creature
    if about.call and about.call.check:
        return fold(about.call.check) in map(fold, creature.skills)
    return _ability(about) in creature.saves if about.call else bool(about.attack) and about.used.proficient


def _damage_types(about: About) -> Iterable[str]:
    if about.damage is not None:
        return about.damage
    activity = activity_of(about.used)
    plan = about.save.damage
    terms = plan.terms if plan else expressions.of_type(activity.damage or "0", activity.damage_type)
    return [term.type for term in terms]


def _at_stake(about: About) -> list[str]:
    call = about.save
    ended = (effect for effect in about.bearer.effects if effect.id == call.ends)
    laid = [call.on_fail] if call.on_fail else []
    later = every_node(call.on_failure.nodes if call.on_failure else ())
    names = [node.condition or call.name for node in later if node.kind == "effect"]
    under = (child for child in about.bearer.effects if call.ends and child.parent == call.ends)
    names += [effect.name for effect in (*laid, *ended, *under)]
    return [fold(name) for name in (*about.conditions, *names)]


def _has_node(about: About, kind: str) -> bool:
    return any(node.kind == kind and not node.on_user for node in every_node(activity_of(about.used).nodes))


def _has_one_target(about: About) -> bool:
    entry = about.used
    counts = (formulas.number(count) for count in (entry.targets, entry.times) if count and "@" not in count)
    return (
        bool(entry.range or entry.reach)
        and not entry.area
        and entry.affects != "self"
        and max(counts, default=1) == 1
    )


def _gains_targets(about: About) -> bool:
    """Whether a higher slot adds targets. The entry as it is used no longer tells."""
    return any("@" in own.targets for own in about.bearer.creature.repertoire if own.name == about.used.name)


ROLL_IS: dict[str, Callable[[About], object]] = {
    "melee": lambda about: _rolls_to_hit(about) and not _is_ranged(about),
    "ranged": lambda about: _rolls_to_hit(about) and _is_ranged(about),
    "weapon": _is_weapon,
    "unarmed": lambda about: (
        "unarmed" in about.used.properties or fold(about.used.name).startswith("unarmed")
    ),
    "spell": _is_spell,
    "calls for a save": lambda about: _has_node(about, "save"),
    "deals damage": lambda about: _has_node(about, "damage"),
    "takes an action": lambda about: about.used.takes == "action" and not about.used.casting_time,
    "reaches others": lambda about: about.used.range or about.used.reach,
    "lasts a minute": lambda about: re.search("minute|hour|day", about.used.duration),
    "one target": _has_one_target,
    "gains targets": _gains_targets,
    "healing": lambda about: about.used is not _NO_ENTRY and activity_of(about.used).heals,
    "cantrip": lambda about: about.used.level == 0,
    "magical": _is_magical,
    "opportunity": lambda about: about.said.opportunity,
    "proficient": _is_proficient,
    "any skill": lambda about: fold(about.save.check) not in ("", "initiative", about.save.ability),
    "critical": lambda about: about.attack and about.attack.attack.outcome == "critical-hit",
    "advantage": lambda about: _has_edge(about, "advantage"),
    "disadvantage": lambda about: _has_edge(about, "disadvantage"),
    "offhand": lambda about: about.said.offhand,
    "two handed": lambda about: (
        "two-handed" in about.used.properties
        or about.said.two_handed
        or ("two_handed_damage" in about.used.fields and about.bearer.wielding == (about.used.name,))
    ),
    "concentration": lambda about: about.save.ends_on == "failure" and CONCENTRATING in _at_stake(about),
    "death save": lambda about: about.call and not (about.ability or about.call.ability),
}
ROLL_NAMES: dict[str, Callable[[About, str], object]] = {
    "with": lambda about, name: _words(name) in _words(about.used.name or about.save.name),
    "property": lambda about, word: word in map(fold, about.used.properties),
    "school": lambda about, word: word == fold(about.used.school),
    "option": lambda about, name: name == fold(about.used.option),
    "takes": lambda about, name: name == fold(about.used.takes),
    "ability": lambda about, name: name == _ability(about),
    "skill": lambda about, name: name == fold(about.save.check),
    "damage": lambda about, kind: kind in _damage_types(about),
    "against": lambda about, name: name in _at_stake(about),
    "said": lambda about, words: words in map(fold, about.said.said or about.save.said),
}
ROLL_NUMBERS: dict[str, Callable[[About], int | None]] = {
    "spell level": lambda about: about.used.slot or about.used.level,
    "damage": lambda about: None if about.damage is None else sum(about.damage.values()),
    "failed by": lambda about: about.failed_by,
    "round": lambda about: about.fight.round,
}
