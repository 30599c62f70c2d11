"""A playable character from only a class and a level. The catalog's `starters` make every other choice."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement, zip_longest
from typing import Any

from domain import limits, names
from domain.base import Document
from domain.engine import statblocks
from domain.engine.building import built
from domain.engine.classes import row_at
from domain.engine.ruleset import Ruleset
from domain.model import formulas
from domain.model.creatures import ABILITIES, SKILLS, Creature
from domain.refusal import Refusal

_SHARED = "any"
_HIGHEST_SCORE = 20
_ADDED_UP = ("subclass", "features", "masteries")


def class_names(rules: Ruleset) -> tuple[str, ...]:
    """A system that shares the catalog, but has other weapons, has none."""
    listed = rules.catalog.listed("starters") if rules.catalog else ()
    armory = {weapon["name"] for weapon in rules.armory}
    return tuple(one["name"] for one in listed if one["name"] != _SHARED and armory >= {*one["attacks"]})


def _plan(rules: Ruleset, class_name: str, edition: str) -> Document:
    if not (rules.catalog and class_names(rules)):
        raise Refusal("invalid", f"The rule system {rules.name} has no classes to pick from.")
    if edition and edition not in rules.catalog.editions:
        raise Refusal("invalid", f"The edition is {names.listed(rules.catalog.editions, 'or')}.")
    plans = rules.catalog.named("starters", edition)
    return plans[_SHARED] | plans[names.pick(class_name, class_names(rules), "class")]


def species_names(rules: Ruleset, edition: str = "") -> tuple[str, ...]:
    """The first is the usual one."""
    return tuple(_plan(rules, offered[0], edition)["species"]) if (offered := class_names(rules)) else ()


def suggested_names(rules: Ruleset, class_name: str) -> list[str]:
    return list(_plan(rules, class_name, "")["names"])


def character(
    rules: Ruleset, class_name: str, level: int, edition: str = "", name: str = "", species: str = ""
) -> Creature:
    plan = _plan(rules, class_name, edition)
    species = names.pick(species, plan["species"], "species") if species else next(iter(plan["species"]))
    plan = plan | {"born": plan["species"][species], "species": species}
    assert rules.catalog
    if not 1 <= level <= limits.CLASS_LEVELS:
        raise Refusal("invalid", f"A level is from 1 to {limits.CLASS_LEVELS}.", path=("level",))
    document: Document = {key: _gained(plan, key, level) for key in _ADDED_UP}
    document["features"] += plan.get("feats", ())
    document |= {key: plan[key] for key in ("species", "attacks", "supplies") if key in plan}
    document |= {
        "name": name or plan["names"][0],
        "side": "players",
        "edition": edition or rules.catalog.editions[0],
        "classes": {plan["name"]: level},
        "abilities": _scores(plan, level),
    }
    bare = built(statblocks.read_arrival(document, rules).creature, rules)
    if faster := row_at(plan.get("faster", {}), level):
        document["speed"] = f"{int(bare.speed.split()[0]) + int(faster)} ft."
    if bare.size == "Small":
        document["attacks"] = [plan.get("when_small", {}).get(one, one) for one in plan["attacks"]]
    document |= _armor(plan, bare, level) | {
        "hit_points": _hit_points(plan, bare, level),
        "skills": _skills(plan, bare, level),
        "spells": [*_spells(plan, bare, level, rules), *_gained(plan, "extra_spells", level)],
    }
    return statblocks.read_arrival(document, rules).creature


def _gained(plan: Document, key: str, level: int) -> list[Any]:
    return [item for at, row in plan.get(key, {}).items() if int(at) <= level for item in row]


def _raised(scores: Mapping[str, int], points: Sequence[str]) -> dict[str, int]:
    return {ability: score + points.count(ability) for ability, score in scores.items()}


def _scores(plan: Document, level: int) -> dict[str, int]:
    """Each improvement goes where it raises the modifiers that matter most."""
    scores = dict(zip(plan["abilities"], map(int, plan["scores"]), strict=True))
    free = [ability for ability in scores if ability not in plan["born"].get("raises", ())]
    scores = _raised(scores, [*plan["born"].get("raises", ()), *free[: int(plan["born"].get("free", 0))]])
    for _ in (at for at in plan["improvements"] if int(at) <= level):
        ways = (_raised(scores, points) for points in combinations_with_replacement(scores, 2))
        allowed = [way for way in ways if max(way.values()) <= _HIGHEST_SCORE]
        scores = max(allowed, key=lambda way: [score // 2 for score in way.values()])
    scores = _raised(scores, _gained(plan, "raises", level))
    return {ability: scores[ability] for ability in ABILITIES}


def _hit_points(plan: Document, bare: Creature, level: int) -> int:
    """The whole die at first level, and its average, rounded up, at each other."""
    die = int(plan["hit_die"])
    each = bare.modifier("constitution") + int(row_at(plan.get("toughness", {}), level) or 0)
    each += int(plan["born"].get("toughness", 0))
    return die + (level - 1) * (die // 2 + 1) + level * each


def _armor(plan: Document, bare: Creature, level: int) -> Document:
    """Without armour, a feature may have given an armour class, which then follows later changes."""
    dexterity = bare.modifier("dexterity")
    if worn := row_at(plan.get("armor", {}), level):
        most = int(worn.get("dexterity", dexterity))
        return {
            "armor_class": int(worn["base"]) + (most and min(most, dexterity)),
            "armor_notes": worn["name"],
        }
    return {"armor_class": 10 + dexterity} if bare.armor_class is None else {}


def _skills(plan: Document, bare: Creature, level: int) -> dict[str, int]:
    doubled = _gained(plan, "expertise", level)
    return {
        skill: bare.modifier(SKILLS[skill]) + bare.proficiency_bonus * (2 if skill in doubled else 1)
        for skill in (*plan["skills"], *plan["born"].get("skills", ()))
    }


def _spells(plan: Document, bare: Creature, level: int, rules: Ruleset) -> list[str]:
    """Of those that the edition gives the class, and that no feature keeps prepared anyway."""
    assert rules.catalog
    listed = {one["name"]: one for one in rules.catalog.listed("spells", bare.edition)}
    had = {entry.name for entry in bare.repertoire}
    by_level = defaultdict[int, list[str]](list)
    for name in plan.get("spells", ()):
        if name not in had and plan["name"] in listed.get(name, {}).get("classes", ()):
            by_level[int(listed[name]["level"])].append(name)
    castable = (by_level[at + 1] for at in range(max(len(bare.spell_slots), bare.pact_level)))
    in_turn = [name for row in zip_longest(*castable) for name in row if name]
    count = plan.get("prepared", "0")
    count = formulas.filled(count, formulas.values_of(bare)) if isinstance(count, str) else count[level - 1]
    prepared = sorted(in_turn[: formulas.number(count)], key=lambda name: listed[name]["level"])
    return [*by_level[0][: int(row_at(plan.get("cantrips", {}), level) or 0)], *prepared]
