"""An imported creature comes back from its form as it went in."""

import json

import pytest

from domain.engine import statblocks
from domain.engine.building import built
from server import rules
from server.api.wire import MAX_MESSAGE, decoded
from server.formats.importers.formats import read_creatures
from tests.support.srd import copy_of


@pytest.mark.parametrize("file", ["5e-SRD-Monsters.json", "monsters-A-Z.md"])
def test_every_creature_of_the_srd_is_saved_intact_when_its_fields_are_typed_again(file):
    for one in read_creatures(copy_of(file)).creatures:
        creature = statblocks.read_arrival(one.document, rules.DEFAULT).creature
        form = statblocks.written(built(creature, rules.DEFAULT))
        form["was"] = {name: form.get(name) for name in ("challenge", "hit_points")}
        for attack in form.get("attacks", ()):
            attack["was"] = {name: attack.get(name) for name in ("to_hit", "damage", "damage_type")}
        sent = json.dumps({"command": {"creature": form}}).encode()
        assert len(sent) < MAX_MESSAGE
        saved = statblocks.read_arrival(decoded(sent, dict)["command"]["creature"], rules.DEFAULT)
        assert saved.creature == creature, creature.name
