"""A sheet's numbers are final. The rules are asked what they would add, so that nothing is added twice."""

from collections.abc import Callable

from msgspec.structs import replace

from domain.base import Document
from domain.dice import expressions
from domain.dice.expressions import Plan, Term
from domain.engine.derived import unbuilt
from domain.engine.situation import Situation, imagined
from domain.mechanics.using import as_loaded
from domain.model.creatures import SKILLS, Creature, Weapon
from domain.model.state import Circumstances, SaveCall
from projections.views.stat_blocks import alone
from server import rules
from server.formats.importers.characters.sheet import Arm

_RULES = rules.DEFAULT


def _flat(plan: Plan | str) -> int:
    return 0 if isinstance(plan, str) else sum(term.number for term in plan.terms)


def worked_out(creature: Creature, weapon: Weapon, arm: Arm) -> Document:
    """The complete `to_hit` and damage of a weapon for which the sheet gives only the parts."""
    sight, wielder = alone(creature, _RULES)
    weapon, _ = as_loaded(_RULES, sight.fight, wielder, weapon, Circumstances())
    complete = replace(weapon, to_hit=0)

    def added(roll: Callable[[Situation], Plan], *, two_handed: bool = False) -> tuple[Plan, int]:
        said = Circumstances(two_handed=two_handed)
        whole, beside = (roll(imagined(sight.fight, wielder.id, one, "", said)) for one in (weapon, complete))
        return whole, _flat(whole) - _flat(beside)

    def damage(*, two_handed: bool) -> str:
        plan, more = added(_RULES.damage_roll, two_handed=two_handed)
        first, *others = (term for term in plan.terms if not term.label)
        bonus = [Term(number=more + arm.damage_bonus, type=first.type)] * bool(more + arm.damage_bonus)
        terms = [
            replace(term, reroll=None, minimum=0, twice=False, drop_lowest=0)
            for term in (first, *bonus, *others)
        ]
        is_mixed = any(term.type != first.type for term in terms)
        return expressions.written_with_types(terms) if is_mixed else expressions.written(terms)

    numbers: Document = {"to_hit": added(_RULES.attack_roll)[1] + arm.to_hit_bonus}
    if weapon.damage:
        numbers["damage"] = damage(two_handed=False)
    if "two_handed_damage" in weapon.fields:
        numbers["two_handed_damage"] = damage(two_handed=True)
    return numbers


def without_features(creature: Creature) -> Document:
    """The stated saves, skills and initiative, less what features such as an aura will add to them.

    A number that is no more than its ability and class give cannot hold such a bonus, and stays as it is.
    """
    sight, bearer = alone(creature, _RULES)
    plain = alone(replace(unbuilt(creature), saves={}), _RULES)[1].creature

    def less(stated: int, plan: Plan | str, least: int) -> int:
        return max(2 * stated - _flat(plan), min(stated, least))

    def roll(ability: str, check: str = "") -> Plan | str:
        return _RULES.save_roll(sight.fight, bearer, SaveCall("", (), ability, None, check=check))

    saves = {
        name: less(stated, roll(name), plain.saves.get(name, plain.modifier(name)))
        for name, stated in creature.saves.items()
    }
    half = plain.proficiency_bonus // 2
    found: Document = {
        "saves": {name: n for name, n in saves.items() if name in plain.saves or n != plain.modifier(name)},
        # Features that help a check without proficiency look for skills that are not listed.
        "skills": {
            name: less(stated, roll(SKILLS[name], name), plain.modifier(SKILLS[name]))
            for name, stated in creature.skills.items()
            if stated - plain.modifier(SKILLS[name]) not in (0, half * ("bard" in creature.classes))
        },
    }
    if (stated := creature.initiative_bonus) is not None:
        plan = _RULES.initiative_roll(sight.fight, bearer)
        found["initiative_bonus"] = less(stated, plan, plain.modifier("dexterity"))
    return found
