"""Odds skip the totals between two that have one result. That must give what judging every total gives."""

import pytest

from domain.forecast import odds
from domain.model.activities import activity_of
from server import rules
from tests.support.fights import Bout

ARMOURED = {"delvers": {"armor": {"reduction": 3, "bypass": 7}}}


def every_total(self, result_of):
    for place, roll in enumerate(self.rolls):
        yield result_of(roll), self.below[place + 1] - self.below[place]


@pytest.mark.parametrize("system", rules.ALL, ids=lambda system: system.name)
def test_a_higher_total_never_does_worse_with_any_weapon_of_the_armoury(system, monkeypatch):
    attacks = [entry["name"] for entry in system.armory] or [{"name": "Sword", "damage": "1d8"}]
    bout = Bout(
        {"name": "Wren", "initiative": 2, "hit_points": 9, "attacks": attacks},
        {"name": "Hag", "initiative": 1, "hit_points": 9, "armor_class": 22} | ARMOURED.get(system.name, {}),
        ruleset=system.name,
    )

    weapons = [weapon.name for weapon in bout["Wren"].creature.attacks if activity_of(weapon).rolls_to_hit]

    def shown():
        lines = (f'attack hag --showmods --force --bonus 3d6 --weapon "{weapon}"' for weapon in weapons)
        return [bout.send(line).previews[0].odds for line in lines]

    skipping = shown()
    monkeypatch.setattr(odds._Totals, "results", every_total)
    assert any(skipping)
    assert skipping == shown()
