"""The catalog's spells agree with the SRDs' prose, except where a reason is given."""

import re

import pytest

from domain.dice import expressions
from domain.engine import entry_fields
from domain.engine.building import with_own_numbers
from domain.model import formulas
from domain.model.creatures import ABILITIES, Bonus, Creature, Node, Weapon
from domain.names import fold
from server import rules
from tests.support import srd_spells
from tests.support.public_data import needs_public_data

pytestmark = needs_public_data

FIFTH = rules.chosen("5e")
EDITIONS = FIFTH.catalog.editions
DICE = r"\b(\d*) ?d(\d+)\b(?! test|s)"
TYPE = "|".join(FIFTH.damage_types)

EXCEPTIONS = {
    "classes": {
        "The JSON's list is not the SRD's": "Arcane Eye 2014, Create Food and Water 2014, Divination 2014, "
        "Faerie Fire 2014, Meld into Stone 2014",
    },
    "casting_time": {"The weapon attack that follows takes the action": "True Strike 2024"},
    "duration": {
        "The text gives the duration": "Astral Projection 2014, Creation, Goodberry 2014",
        "Hurling the flame ends the spell": "Produce Flame 2014",
    },
    "dice": {
        "The dice that the text adds are summed": "Call Lightning, Delayed Blast Fireball, "
        "Divine Smite 2024, Spike Growth, Tsunami 2024",
        "A die for each duplicate": "Mirror Image 2024",
        "The extra die comes only from level 5": "True Strike 2024",
        "A roll is left to the table": "Confusion, Control Weather, Dimension Door, Earthquake, "
        "Meld into Stone, Reincarnate, Slow 2014, Teleport, Wish",
        "The stat block has them": "Animate Objects, Find Steed 2024, Giant Insect 2024, Summon Dragon 2024",
    },
    "damage": {
        "A mishap is left to the table": "Dimension Door, Meld into Stone, Teleport, Wish",
        "It is in the stat block": "Giant Insect 2024",
    },
    "added": {"It is in the stat block": "Animate Objects, Giant Insect 2024, Summon Dragon 2024"},
    "growth": {
        "The creature's challenge grows, and no dice": "Conjure Elemental 2014, Conjure Fey 2014",
        "The text lists each value": "Animate Objects 2024, Magic Weapon 2024, "
        "Shillelagh 2024, True Strike 2024",
    },
    "save": {
        "The save is left to the table": "Animal Messenger 2024, Hallow 2014, Light 2014, "
        "Magic Circle, Wall of Stone",
    },
    "attack": {
        "The text gives the attack in other words": "Faithful Hound 2014",
    },
    "conditions": {
        "The text describes the condition without naming it": "Arcane Hand 2014, Contact Other Plane 2014, "
        "Darkness, Fog Cloud, Imprisonment 2014, Sequester 2014",
        "One who is sent to another plane is incapacitated here": "Dispel Evil and Good, Divine Word, "
        "Plane Shift 2014, Prismatic Spray, Prismatic Wall",
    },
}
"""By aspect and reason. A name with no year is an exception in both editions."""


def parts_of(entry):
    found = []
    formulas.changed(entry, lambda part: found.append(part) or part)
    return found


class Ours:
    """A spell of the catalog, with each of its options."""

    def __init__(self, document):
        self.classes = set(document["classes"])
        self.written = entry_fields.read_definition(document, FIFTH)
        self.entry = self.used()[0]
        self.own_parts = parts_of(tuple(self.used()))

    def used(self, higher=0, level=1):
        caster = Creature("", level=level)
        entry = with_own_numbers(self.written, caster)
        options = [variant.name for variant in entry.options] or [""]
        return [formulas.as_used(entry, caster, slot=entry.level + higher, option=one) for one in options]

    def parts(self, kind, **how):
        found = parts_of(tuple(self.used(**how))) if how else self.own_parts
        return [part for part in found if isinstance(part, kind)]

    def nodes(self, *kinds):
        return [node for node in self.parts(Node) if node.kind in kinds]

    def terms(self, **how):
        rolled = [(node.dice, node.damage_type) for node in self.parts(Node, **how) if node.kind != "summon"]
        rolled += [(bonus.amount, "") for bonus in self.parts(Bonus, **how) if bonus.does in ("", "die")]
        known = [(dice, kind) for dice, kind in rolled if dice and "@" not in dice]
        return [term for dice, kind in known for term in expressions.of_type(dice, kind)]

    def growth(self, **how):
        """What each term gains."""
        pairs = zip(self.terms(), self.terms(**how), strict=True)
        gains = [(high.count - low.count, high.sides, high.number - low.number) for low, high in pairs]
        return {
            f"{count}d{sides}" if count else str(number) for count, sides, number in gains if count or number
        }


def in_rounds(duration):
    found = re.match(r"(\d+) (round|minute|hour|day)", duration)
    rounds = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
    return int(found[1]) * rounds[found[2]] if found else duration


def casting_time(ours, srd):
    quick = re.match(r"(?:1 ?)?(action|bonus action|reaction)", srd.time)
    return in_rounds(ours.entry.casting_time) or ours.entry.takes.replace("-", " "), quick[
        1
    ] if quick else in_rounds(srd.time)


def duration(ours, srd):
    """A spell that lasts one round may give its effects the edge of a turn instead."""
    own = in_rounds(ours.entry.duration)
    edges = [part.duration for part in ours.parts(Node | Weapon) if re.match("user|target", part.duration)]
    if srd.duration == "1 round" and edges:
        return 1, 1
    return "instantaneous" if own in ("", "this turn") else own, in_rounds(srd.duration)


def reach(ours, srd):
    """With no map, only a touch and a range in feet are kept."""
    feet = re.match(r"(\d+) ?feet", srd.range)
    if srd.range == "touch":
        return (ours.entry.reach, ours.entry.range), (5, ())
    return (ours.entry.range, (int(feet[1]),)) if feet else (None, None)


def dice(ours, srd):
    own = {f"{term.count}d{term.sides}" for term in ours.terms() if term.sides}
    return own, {f"{count or 1}d{sides}" for count, sides in re.findall(DICE, srd.text)}


def damage(ours, srd):
    """Each type that is dealt is in the text, and goes with the dice that the text gives it."""
    own = {(f"{term.count}d{term.sides}", term.type) for term in ours.terms() if term.type}
    given = set(re.findall(rf"(\d+d\d+)(?: ?\+ ?\d+)? ({TYPE}) damage", srd.text))
    return {(roll, kind) for roll, kind in own if kind not in srd.text or (roll, kind) in given}, given


def added(ours, srd):
    """The number after the dice, as in 10d6 + 40."""
    own = {n for node in ours.parts(Node) for n in re.findall(r"d\d+ ?\+ ?([1-9]\d*)\b", node.dice)}
    return own, set(re.findall(r"d\d+ ?\+ ?(\d+)", srd.text))


def modifier(ours, srd):
    rolled = [part.dice for part in parts_of(ours.written) if isinstance(part, Node)]
    return "@mod" in "".join(rolled), bool(
        re.search(
            r"(\+|plus|equal to) your spellcasting ability modifier"
            r"(?! ?[+;.] ?(your prof|for|the hand))",
            srd.text,
        )
    )


def growth(ours, srd):
    if not srd.level:
        gain = re.search(r"by 1d(\d+) when you reach", srd.higher)
        return ours.growth(level=17), {f"3d{gain[1]}"} if gain else set()
    amounts = re.findall(
        r"(?:increases? by|roll an additional|you gain) (?:an additional )?(\d+(?:d\d+)?)\b(?! feet| hour)",
        srd.higher,
    )
    return ours.growth(higher=2 if "every two" in srd.higher else 1) if srd.level < 9 else set(), set(amounts)


def more_targets(ours, srd):
    grows = "@steps" in ours.written.targets + ours.written.times
    return grows, bool(
        re.search(
            r"(one|an) (additional|more) (creature|humanoid|beast|ray|dart|bolt)|two beams",
            srd.text + srd.higher,
        )
    )


def save(ours, srd):
    called = r"(?:makes?|fails|succeeds? on) (?:an? |another |a new |a successful )?(?:dc \d+ )?"
    called += f"({'|'.join(ABILITIES)}) ?saving"
    return {node.ability for node in ours.nodes("save", "effect")} - {""}, set(re.findall(called, srd.text))


def half(ours, srd):
    harmful = [node for node in ours.nodes("save") if any(under.kind == "damage" for under in node.then)]
    return any(node.half for node in harmful), bool(
        re.search("half (as much|damage|the initial)", srd.text)
    ) and bool(harmful)


def attack(ours, srd):
    attacking = [
        entry
        for entry in ours.parts(Weapon)
        if any(node.kind == "attack" for way in (entry, *entry.options) for node in way.nodes)
    ]
    own = {"ranged" if entry.shoots else "melee" for entry in attacking}
    return own, set(re.findall(r"(melee|ranged) spell attack", srd.text))


def conditions(ours, srd):
    """Each condition that is laid is in the text."""
    laid = {node.condition for node in ours.nodes("effect")} & set(srd_spells.CONDITIONS)
    return {name for name in laid if name not in srd.text}, set()


def plain(name):
    def compared(ours, srd):
        return getattr(ours if name == "classes" else ours.entry, name), getattr(srd, name)

    compared.__name__ = name
    return compared


ASPECTS = (
    *map(plain, ("level", "school", "classes", "ritual", "concentration")),
    *(
        casting_time,
        duration,
        reach,
        dice,
        damage,
        added,
        modifier,
        growth,
        more_targets,
        save,
        half,
        attack,
        conditions,
    ),
)


@pytest.fixture(scope="module", params=EDITIONS)
def edition(request):
    return request.param, {
        fold(one["name"]): Ours(one) for one in FIFTH.catalog.listed("spells", request.param)
    }


def test_the_catalog_has_every_spell_of_the_srd_and_no_other(edition):
    year, ours = edition
    assert ours.keys() == srd_spells.spells(year).keys()


@pytest.mark.parametrize("aspect", ASPECTS, ids=lambda aspect: aspect.__name__)
def test_each_spell_agrees_with_the_srd_or_is_a_named_exception(edition, aspect):
    year, ours = edition
    compared = {name: aspect(ours[name], srd) for name, srd in srd_spells.spells(year).items()}
    differing = {name: pair for name, pair in compared.items() if pair[0] != pair[1]}
    named = [name for names in EXCEPTIONS.get(aspect.__name__, {}).values() for name in names.split(", ")]
    excepted = {
        fold(name.removesuffix(f" {year}")) for name in named if name[-4:] not in set(EDITIONS) - {year}
    }
    assert {name: pair for name, pair in differing.items() if name not in excepted} == {}
    assert excepted - differing.keys() == set(), "These need no exception."


def test_each_creature_that_a_spell_names_is_in_that_editions_srd_or_the_catalog(edition):
    year, ours = edition
    named = {node.creature for spell in ours.values() for node in spell.nodes("summon", "transform")}
    assert len(named) > 20
    assert {fold(name) for name in named - srd_spells.creature_names(year)} <= FIFTH.catalog.named(
        "creatures"
    ).keys()
