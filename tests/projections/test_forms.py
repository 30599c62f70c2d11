import pytest

from domain.engine import entry_fields
from domain.rulesets import RULESETS
from projections.views.forms import forms
from tests.support.creatures import WREN
from tests.support.fights import Bout


def by_name(fields):
    return {field.name: field for field in fields}


def test_a_form_knows_what_an_absent_field_means():
    creature = by_name(forms(RULESETS[0]).creature)
    attack = by_name(creature["attacks"].inner.item.fields)
    save = by_name(attack["save"].inner.fields)
    defaults = (creature["side"], attack["proficient"], attack["takes"], attack["to_hit"], save["half"])
    assert [field.default for field in defaults] == ["enemies", True, "action", None, True]


@pytest.mark.parametrize("rules", RULESETS, ids=lambda rules: rules.name)
def test_the_armoury_of_a_form_can_be_sent_back_as_it_is(rules):
    sent = [entry_fields.read_weapon(entry, rules) for entry in forms(rules).armory]
    assert sent == [entry_fields.read_weapon(entry["name"], rules) for entry in rules.armory]


def test_a_button_takes_advantage_only_where_the_rules_do():
    grenade = {"name": "Grenade", "damage": "2d6", "area": "10 ft"}
    bout = Bout(WREN | {"attacks": ["Six-gun", "Sunlobber", grenade]}, ruleset="destiny")
    assert [button.modifiable for button in bout.row("Wren").attacks[:3]] == [True, True, False]
