import csv
import io
import re
from html.parser import HTMLParser

import pytest

from projections.audience import THE_TABLE
from server.formats.exports.audience_log import AudienceLog
from tests.support.creatures import HAG, PELL, RAT, WREN
from tests.support.exports import WRITERS, events_in, exported
from tests.support.fights import Bout, seat


def rows(bout, *audience):
    text = exported(bout, "csv", *audience)
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:], newline="")))


def with_name(name):
    bout = Bout(WREN | {"name": name}, HAG)
    return bout.run("attack mire --weapon sling --roll 20 --damage 2,2")


def test_the_spreadsheet_has_a_row_for_each_line_with_its_dice_and_whether_it_was_undone():
    bout = Bout(WREN | {"name": "Zoë"}, HAG).run("attack mire --roll 15 --damage 6", "undo", "next")
    found = rows(bout)
    verdict = next(row for row in found if row["kind"] == "verdict")
    assert list(verdict.values())[2:-1] == [
        *("1", "Zoë", "dm", "yes", "verdict"),
        *("Zoë", "Mire Hag", "Axe", "d20:15", "real dice", "22", "hit"),
    ]
    shown = [line.text for entry in bout.view().log for line in entry.lines]
    assert [row["text"] for row in found if row["kind"] != "undo"] == shown
    assert [(row["kind"], row["turn"]) for row in found[-2:]] == [("undo", "Zoë"), ("turn", "Mire Hag")]


@pytest.mark.parametrize("name", ["=SUM(A1)", "+1+1", "-2+3", "@cmd", "x;=1+1", '"=1+1', 'a,"b"'])
@pytest.mark.parametrize("separator", ",;")
def test_no_cell_becomes_a_formula_whichever_separator_the_spreadsheet_expects(name, separator):
    text = exported(with_name(name), "csv")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))] == []
    assert name in {row["actor"].replace("'", "") for row in rows(with_name(name))}


def test_the_story_goes_by_round_and_turn_and_leaves_out_what_was_undone():
    bout = Bout(WREN, RAT).run("damage wren 7", "undo", "attack rat --roll 15 --damage 6", "end")
    story = exported(bout, "md")
    assert re.findall(r"^#.*", story, re.MULTILINE) == [
        *("# Test", "## Turning points", "## Round 1", "### Wren's turn")
    ]
    assert "| Wren | players | 40 of 40 | 10 | 0 |\n| Rat | enemies | down | 0 | 10 |" in story
    assert "takes 7" not in story


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("*Zoë* | [x](y)", r"\*Zoë\* \| \[x\](y)"),
        ("<img src=x>", "&lt;img src=x&gt;"),
        ("# `Hash`", r"\# \`Hash\`"),
        ("1. First", r"1\. First"),
        ("- Dash", r"\- Dash"),
        ("http://example.test", r"http\://example.test"),
    ],
)
def test_a_name_in_the_story_stays_text(name, written):
    story = exported(with_name(name), "md")
    assert f"\n{written} attacks Mire Hag" in story
    assert f"\n| {written} | players |" in story


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def test_the_recap_runs_nothing_and_loads_nothing_whatever_the_names():
    name = """"><script>alert(1)</script><img src=x onerror='y'>"""
    html = exported(with_name(name), "html")
    page = Page(html)
    assert name in page.text
    assert page.tags.isdisjoint({"script", "img", "link", "a", "iframe", "form"})
    assert not [one for one in page.attributes if one.startswith("on") or one in ("src", "href")]
    assert not re.search(r"url\(|@import", html)


def test_the_recap_shows_hit_points_damage_ammunition_dice_and_turning_points():
    text = " ".join(Page(exported(with_name("Wren"), "html")).text.split())
    for part in (
        "Mire Hag 78 of 83",
        "Wren 5 0 1 of 1",
        "Sling 1 shot From the pack: pellet ×1",
        "20.0 average of 1 roll",
        "Wren lands a critical hit on Mire Hag.",
    ):
        assert part in text


@pytest.mark.parametrize("kind", WRITERS)
def test_players_get_no_secret_of_a_fight_that_has_not_begun(kind):
    bout = Bout(WREN, HAG, start=False)
    text = exported(bout, kind, THE_TABLE)
    assert text
    assert not re.search("Hag|Test", text)


@pytest.mark.parametrize("kind", WRITERS)
def test_a_retracted_reveal_is_in_no_export_of_the_players(kind):
    bout = Bout(WREN, HAG | {"hidden": True}).run("reveal mire", "damage mire 3")
    assert "Mire Hag" in exported(bout, kind, THE_TABLE)
    bout.run("undo --line 2 --retract")
    assert "Mire Hag" not in exported(bout, kind, THE_TABLE)
    assert "Mire Hag" in exported(bout, kind)


def test_the_players_log_tells_undo_and_redo_in_their_own_positions_with_no_gaps():
    bout = Bout(WREN, HAG | {"hidden": True}).run("damage mire 1", "damage mire 1", "undo", "damage wren 2")
    bout.run("undo --line 2", "redo")
    events = events_in(exported(bout, "jsonl", THE_TABLE))
    assert [event["n"] for event in events] == list(range(len(events)))
    assert sorted({event["action"] for event in events}) == [0, 1, 2, 3, 4]
    assert [(event["action"], event["type"], event["data"]) for event in events[-2:]] == [
        (3, "actions-undone", {"first": 2}),
        (4, "actions-redone", {"last": 2}),
    ]


def test_the_players_log_does_not_count_the_unseen_turns():
    bout = Bout(WREN, HAG | {"hidden": True}, RAT | {"hidden": True})
    bout.run("condition wren prone --until start:rat", "next", "next")
    events = events_in(exported(bout, "jsonl", THE_TABLE))
    assert events[-1]["type"] == "effect-ended"
    assert [event["data"] for event in events].count({"who": []}) == 1


def test_a_secret_roll_is_only_in_its_own_seats_log():
    bout = Bout(WREN, PELL).run("roll d100 --secret --roll 77", by=seat("Wren"))
    told = [exported(bout, "jsonl", audience) for audience in (seat("Wren"), seat("Pell"), THE_TABLE)]
    assert ['"face":77' in log for log in told] == [True, False, False]


@pytest.mark.parametrize("kind", WRITERS)
def test_what_is_played_during_an_export_is_not_in_it(kind):
    bout = Bout(WREN, HAG).run("attack mire --roll 15 --damage 6", "next", "damage wren 3")
    expected = exported(bout, kind, THE_TABLE)
    pieces = WRITERS[kind](AudienceLog(bout.timeline, THE_TABLE))
    first = next(pieces)
    bout.run("undo --line 2 --retract", "damage wren 9", "end")
    assert first + "".join(pieces) == expected
