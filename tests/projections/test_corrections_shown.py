"""What a correction will change, before it is made, and the mark on the line that it corrected."""

from projections.audience import THE_DM, THE_TABLE
from tests.domain.test_corrections import fight, line
from tests.support.creatures import RAT
from tests.support.exports import events_in, exported
from tests.support.fights import seat
from tests.support.random_fights import Mirror, plain


def preview(bout, text):
    before = bout.fight, bout.timeline.position(THE_DM), list(bout.chance.faces)
    shown = bout.send(f"{text} --preview")
    assert (bout.fight, bout.timeline.position(THE_DM), bout.chance.faces) == before
    return [one.text for one in shown.previews]


def test_a_preview_has_the_lines_that_the_correction_then_writes():
    bout = fight()
    wrong = line(bout, "attack goblin_1 --roll 10 --damage 5")
    shown = preview(bout, f"correct {wrong} --target goblin_2")
    assert "Goblin 2 takes 9 slashing damage; hit points from 20 to 11." in shown
    assert set(shown) < set(bout.run(f"correct {wrong} --target goblin_2").log())


def test_a_preview_stops_at_the_servers_dice():
    bout = fight(dice="auto")
    wrong = line(bout, "attack mire --roll 2")
    bout.chance.faces = [6]
    assert preview(bout, f"correct {wrong} --roll 12")[1:] == [
        "Still to come, from Wren: Axe damage (1d12+4)"
    ]


def test_a_preview_names_the_dms_question_and_goes_on_past_it():
    bout = fight()
    assert preview(bout, f"correct {line(bout, 'damage goblin_1 25')} --cancel") == [
        "Goblin 1: hit points from 0 to 20 (corrected).",
        "You will be asked: Put right, Goblin 1 would not be down. Bring them back?",
    ]


def test_a_preview_is_refused_as_the_correction_would_be_and_to_players():
    bout = fight()
    wrong = line(bout, "damage wren 3")
    assert bout.refusal(f"correct {wrong} --amount 3 --preview").code == "not-allowed"
    assert bout.refusal(f"correct {wrong} --cancel --preview", seat("Wren")).code == "forbidden"


def marks(bout, audience, at=None):
    return [entry.lines[0].text for entry in bout.view(audience, at).log if entry.corrected]


def test_the_corrected_line_is_marked_on_every_screen_for_as_long_as_a_correction_stands():
    bout = fight().run("roll d6 --secret --roll 1")
    wrong = line(bout, "damage wren 10")
    mirrors = [Mirror(bout, audience) for audience in (THE_DM, THE_TABLE, seat("Wren"))]
    steps = [f"correct {wrong} --amount 3", f"correct {wrong} --cancel", "undo", "undo --retract", "redo"]
    for text, count in zip(steps, (1, 1, 1, 0, 1), strict=True):
        action = bout.send(text)
        for mirror in mirrors:
            mirror.follow(action)
            assert mirror.view == plain(bout.view(mirror.audience))
            assert marks(bout, mirror.audience) == ["Wren takes 10 damage; hit points from 40 to 30."] * count
    assert marks(bout, THE_DM, wrong) == []


def test_a_correction_that_the_players_do_not_see_leaves_no_mark_for_them():
    bout = fight(RAT | {"hidden": True})
    wrong = line(bout, "damage rat,wren 3")
    bout.run(f"correct {wrong} --of rat --amount 1", "next")
    assert (len(marks(bout, THE_DM)), marks(bout, THE_TABLE)) == (1, [])
    assert "Corrected" not in exported(bout, "md", THE_TABLE)


def test_the_exports_mark_the_corrected_line():
    bout = fight().run("roll d6 --secret --roll 1")
    wrong = line(bout, "damage wren 10")
    bout.run(f"correct {wrong} --amount 3")
    for audience in (THE_DM, THE_TABLE):
        for kind in ("csv", "md", "html"):
            assert "from 40 to 30. (Corrected later.)" in exported(bout, kind, audience)
        events = {event["type"]: event for event in events_in(exported(bout, "jsonl", audience))}
        assert events["action-corrected"]["data"]["lines"] == [events["damage-taken"]["action"]]
