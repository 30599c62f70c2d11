import pytest

from tests.support.creatures import HAG, WREN, armed
from tests.support.fights import Bout, seat

ME = seat("Wren")
SWING = "attack mire --roll 2"
JAB = {"name": "Jab", "damage": "1d4", "takes": "bonus-action"}


def flags(bout):
    return [line.text for entry in bout.view().log for line in entry.lines if line.kind == "flag"]


def test_all_four_are_tracked_and_come_back_when_their_owners_turn_starts():
    bout = Bout(armed(WREN, JAB), HAG).run(SWING, f"{SWING} --weapon axe", "wield axe", "next")
    bout.run(f"{SWING} --as Wren --opportunity")
    assert set(bout.row("Wren").spent) == {"action", "bonus-action", "reaction", "interaction"}
    assert bout.run("next").row("Wren").spent == ()


@pytest.mark.parametrize("wren", [WREN, armed(WREN, JAB)])
def test_the_dm_is_never_refused_for_a_spent_action_or_out_of_turn(wren):
    bout = Bout(wren, HAG, strict_actions=True).run(SWING, SWING, "next", f"{SWING} --as Wren")
    assert len(bout.attacks) == 3


def test_a_players_extra_action_is_allowed_and_flagged_to_the_dm_alone():
    bout = Bout(WREN, HAG).run(SWING, SWING, by=ME)
    (flag,) = flags(bout)
    assert flag not in bout.log(ME)


def test_strict_actions_refuses_a_players_extra_action():
    assert Bout(WREN, HAG, strict_actions=True).run(SWING, by=ME).refusal(SWING, ME).code == "not-allowed"


def test_a_spent_reaction_is_not_allowed_for_anyone():
    bout = Bout(WREN, HAG).run("next").run(f"{SWING} --opportunity", by=ME)
    assert bout.refusal(f"{SWING} --opportunity", ME).code == "not-allowed"
    assert bout.refusal(f"{SWING} --opportunity --as Wren").code == "not-allowed"


def test_wield_takes_the_item_interaction_and_is_flagged_without_one():
    bout = Bout(WREN, HAG).run("wield sling", by=ME)
    assert (bout.row("Wren").spent, flags(bout)) == (("interaction",), [])
    assert (bout.run("wield axe,sling", by=ME).row("Wren").wielding, len(flags(bout))) == (
        ("Axe", "Sling"),
        1,
    )


def test_nobody_has_three_hands():
    pike = {"name": "Pike", "damage": "1d10", "properties": ["two-handed"]}
    assert Bout(armed(WREN, pike), HAG).refusal("wield pike,axe").code == "not-allowed"
