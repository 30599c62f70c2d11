"""The server says which lines tell one story, so that a screen can stage an action to its end."""

from projections.audience import THE_DM, THE_TABLE
from tests.support.creatures import HAG, WREN
from tests.support.fights import Bout, seat

FANG = {
    "name": "Fang",
    "to_hit": 5,
    "damage": "1d8",
    "save": {"ability": "con", "dc": 12, "condition": "poisoned"},
}
SPIDER = {"name": "Spider", "initiative": 30, "armor_class": 12, "hit_points": 30, "attacks": [FANG]}


def stories(bout, audience=THE_TABLE):
    """The kinds of the lines of each story since the fight began."""
    told = {}
    for entry in bout.view(audience).log[1:]:
        for line in () if entry.undone else entry.lines:
            if line.kind not in ("note", "flag"):
                told.setdefault(line.story or entry.position, []).append(line.kind)
    return list(told.values())


def test_a_hit_and_the_save_that_it_brings_are_one_story_however_many_answers_they_take():
    bout = Bout(WREN, SPIDER).run("attack Wren", "answer Spider 15", "answer Spider 4", "answer Wren 2")
    whole = ["attack", "verdict", "damage-roll", "damage", "saves", "save", "condition"]
    assert [stories(bout, audience) for audience in (THE_DM, THE_TABLE, seat("Wren"))] == [[whole]] * 3


def test_a_late_answer_goes_on_with_its_own_story():
    bout = Bout(WREN, HAG).run("save Wren wis 12", "damage mire 3", "answer Wren 4")
    assert stories(bout) == [["saves", "save"], ["damage"]]


def test_an_attack_that_waited_for_a_save_goes_on_with_its_own_story():
    bout = Bout(WREN, SPIDER).run("attack Wren --roll 15 --damage 4")
    bout.run("attack Spider --as Wren --opportunity --dice auto", "answer Wren 19")
    bite, blow = stories(bout)
    assert (bite[-1], blow[:2]) == ("save", ["attack", "verdict"])


def test_added_damage_and_a_rider_join_their_hit_and_the_next_attack_does_not():
    bout = Bout(WREN | {"classes": {"paladin": 5}}, HAG).run("attack mire --roll 15 --damage 6")
    bout.run("extra 1d6", "answer Wren 3", "cast divine_smite", "answer Wren 4,4", "attack mire --roll 2")
    hit, miss = stories(bout)
    assert (hit.count("damage"), hit.count("use"), miss) == (3, 1, ["attack", "verdict"])


def test_an_update_tells_the_same_story_as_a_snapshot_also_after_a_redo():
    bout = Bout(WREN, SPIDER).run("attack Wren --roll 15 --damage 4", "answer Wren 2")
    assert bout.viewer(THE_TABLE).latest()[1].log == bout.view(THE_TABLE).log[-1:]
    before = stories(bout)
    assert stories(bout.run("undo", "redo")) == before


def test_a_story_counts_nothing_that_its_audience_did_not_see():
    def told(*secretly):
        bout = Bout(WREN, SPIDER, HAG | {"hidden": True})
        bout.run(*secretly, "attack Wren --roll 15 --damage 4", *secretly, "answer Wren 2")
        return [(entry.position, line.story) for entry in bout.view(THE_TABLE).log for line in entry.lines]

    assert told("damage mire 1") == told()


def test_a_story_that_began_in_secret_begins_for_the_players_where_they_first_see_it():
    def told(*lines):
        bout = Bout(WREN, HAG).run(*lines)
        return [(entry.position, line.story) for entry in bout.view(THE_TABLE).log for line in entry.lines]

    asked_first = told("hide mire", "save mire wis 12", "damage Wren 1", "reveal mire", "answer mire 4")
    assert not any(story for _, story in asked_first)
