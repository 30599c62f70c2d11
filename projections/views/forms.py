"""The fields of a rule system, for the screens to draw forms from."""

from collections.abc import Iterable
from functools import cache

from domain.engine import statblocks
from domain.engine.entry_fields import read_weapon, written_weapon
from domain.engine.ruleset import Ruleset
from domain.engine.settings import setting_fields
from domain.fields import Field, Kind, with_defaults
from domain.model.creatures import ABILITIES, SKILLS, Arrival, Creature
from projections import wording
from projections.shapes import Control, Detail, FieldView, Forms, RulesView


def _control(kind: Kind) -> Control:
    key, item = (_control(inner) if inner else None for inner in (kind.key, kind.item))
    variants = dict(kind.variants) or None
    return Control(kind.control, kind.choices, field_views(kind.fields), key, item, kind.name, variants)


def _field_view(f: Field) -> FieldView:
    inner = _control(f.kind) if f.kind.item or f.kind.fields or f.kind.name else None
    return FieldView(f.name, f.label, f.kind.control, f.kind.choices, f.house, f.required, f.default, inner)


def field_views(fields: Iterable[Field]) -> tuple[FieldView, ...]:
    return tuple(map(_field_view, fields))


def forms(rules: Ruleset) -> Forms:
    """A portrait is uploaded, and not typed, so no form has its field."""
    typed = tuple(field for field in statblocks.creature_fields(rules) if field is not statblocks.PORTRAIT)
    return Forms(
        rules.name,
        rules.title,
        field_views(with_defaults(typed, Creature)),
        field_views(with_defaults(statblocks.ARRIVAL_FIELDS, Arrival)),
        field_views(setting_fields(rules)),
        tuple(written_weapon(read_weapon(entry, rules)) for entry in rules.armory),
        rules.borrows_from,
    )


@cache
def rules_view(rules: Ruleset) -> RulesView:
    return RulesView(
        rules.name,
        rules.title,
        ABILITIES,
        tuple(sorted(SKILLS)),
        tuple(Detail(name, condition.about) for name, condition in rules.conditions.items()),
        rules.damage_types,
        field_views(setting_fields(rules)),
        rules.hit_points_name,
        rules.edges_stack,
        tuple(
            Detail(entry["name"], wording.about_weapon(rules, read_weapon(entry, rules)))
            for entry in rules.armory
        ),
        tuple(Detail(kind, about) for kind, about in rules.ammunition.items()),
    )
