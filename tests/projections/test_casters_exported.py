"""The exports and statistics of a fight with spells, reactions, a summons, a form and corrections."""

from projections.audience import THE_TABLE
from tests.support.fights import Bout
from tests.support.spell_fights import ILSA, THUG


def test_a_duration_does_not_give_away_an_enemys_slot():
    def seen(slot):
        hexer = THUG | {"spell_slots": [1] * 9, "spells": ["Dominate Person"], "spell_dc": 30}
        bout = Bout(ILSA, hexer).run("next", f"cast dominate_person Ilsa --slot {slot} --total 2")
        assert bout.conditions("Ilsa") == ["charmed"]
        return bout.view(THE_TABLE)

    assert seen(5) == seen(8)
