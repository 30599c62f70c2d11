"""An undo takes a disclosed secret out of all that the players can read."""

import pytest

from domain.model.events import ActionsUndone
from domain.model.history import Action
from projections.audience import THE_DM, THE_TABLE
from projections.updates.viewer import Viewer
from tests.support.creatures import HAG, RAT, WREN
from tests.support.exports import WRITERS, exported
from tests.support.fights import Bout, seat
from tests.support.random_fights import Mirror, plain

LICH = RAT | {"name": "Lich", "initiative": 17, "hit_points": 777, "armor_class": 29}
HIDDEN = LICH | {"hidden": True}
PLAYERS = (THE_TABLE, seat("Wren"))


def played(bout, *lines):
    """All that the players can read afterwards: on live screens, at every position, and in every export."""
    mirrors = [Mirror(bout, audience) for audience in PLAYERS]
    for line in lines:
        action = bout.send(line)
        for mirror in mirrors:
            mirror.follow(action)
            assert mirror.view == plain(bout.view(mirror.audience))
    read = []
    for audience in PLAYERS:
        positions = range(bout.timeline.position(audience) + 1)
        read += [(bout.view(audience, at), bout.summary(audience, at)) for at in positions]
        read.append(Viewer(bout.timeline, audience).marks())
        read += [exported(bout, kind, audience) for kind in WRITERS]
    return str(read)


@pytest.mark.parametrize(
    ("creature", "lines", "secret"),
    [
        (HIDDEN, ["reveal lich"], "Lich"),
        (HIDDEN, ["attack wren --as lich --roll 2"], "Lich"),
        (HIDDEN, ["attack wren --as lich", "answer lich 2"], "Lich"),
        (HIDDEN, ["attack wren --as lich --roll 2 --stay-hidden"], "unseen"),
        (HIDDEN, ["set lich side players"], "Lich"),
        (LICH | {"reinforcement": True}, ["add lich"], "Lich"),
        (HIDDEN, ["add Wyvern --hp 9 --initiative 3"], "Wyvern"),
        (LICH | {"alias": "Old Man"}, ["set lich alias none"], "Lich"),
        (LICH, ["set lich name Vecna"], "Vecna"),
        (LICH, ["set lich side players"], "hit_points=777"),
        (LICH, ["setting enemy_health exact"], "hit_points=777"),
        (LICH, ["setting enemy_armor_class shown"], "'29'"),
    ],
)
def test_an_undone_disclosure_is_retracted_by_default(creature, lines, secret):
    assert secret in played(Bout(WREN, creature), *lines)
    assert secret not in played(Bout(WREN, creature), *lines, "undo")
    assert secret in played(Bout(WREN, creature), *lines, "undo", "redo")
    assert secret not in played(Bout(WREN, creature), *lines, "undo", "redo", "undo", "damage wren 1")


def test_an_undone_start_hides_the_enemies_again():
    assert "Lich" not in played(Bout(WREN, LICH, start=False), "start", "undo")


def test_a_secret_condition_that_was_laid_openly_is_retracted():
    bout = Bout(WREN, HAG).run("condition wren cursed --secret")
    assert "cursed" not in played(bout, "condition wren cursed", "undo")


@pytest.mark.parametrize(
    "undoing", [["undo"] * 3, ["undo --line 2"], ["undo", "undo", "redo", "undo --line 2"]]
)
def test_what_followed_a_reveal_goes_with_it_even_if_it_was_undone_first(undoing):
    assert "Lich" not in played(Bout(WREN, HIDDEN), "reveal lich", "next", "damage lich 3", *undoing)


def test_dice_that_an_opened_setting_showed_go_with_the_setting():
    bout = Bout(WREN, HAG, secret_rolls=True)
    lines = ("setting secret_rolls off", "attack wren --as mire --roll 3", "undo", "undo")
    assert "face=3" not in played(bout, *lines)


def test_an_undo_that_hides_no_secret_leaves_its_lines_struck():
    bout = Bout(WREN, HAG).run("attack mire --roll 2", "undo", "next", "undo")
    assert [entry.undone for entry in bout.view(THE_TABLE).log] == [False, True, True]


def test_the_dm_keeps_the_retracted_line_struck():
    bout = Bout(WREN, HIDDEN).run("reveal lich", "undo")
    assert bout.view(THE_DM).log[-1].undone


def test_an_undo_that_was_stored_without_retraction_reads_as_it_did():
    bout = Bout(WREN, HIDDEN).run("reveal lich")
    bout.timeline.append(Action(3, "dm", "dm", "", (ActionsUndone(2),), ("dm",), ("table",)))
    assert bout.view(THE_TABLE).log[-1].lines[0].text == "Lich appears."
