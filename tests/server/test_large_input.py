"""At the limits, work grows with the job. Past them, input is refused before it is parsed."""

import json

import orjson
import pytest

from domain.refusal import Refusal
from projections.audience import THE_DM, THE_TABLE
from projections.updates import viewer
from projections.views.board import BoardRenderer
from server.formats.exports import saved_lines
from server.formats.files import documents
from server.formats.files.encounters import read_encounter
from server.formats.importers.formats import read_creatures
from tests.support.exports import exported, imported
from tests.support.fights import Bout, seat

MB = 2**20
WREN = {"name": "Wren", "side": "players", "initiative": 20, "hit_points": 9, "attacks": ["Dagger"]}
HAG = {"name": "Hag", "initiative": 5, "armor_class": 80, "hit_points": 900}


def calls_of(bout, rule, monkeypatch):
    """A list that grows with each call of one of the fight's rules."""
    calls, original = [], getattr(bout.timeline.rules, rule)

    def counted(*arguments):
        calls.append(rule)
        return original(*arguments)

    monkeypatch.setitem(vars(bout.timeline.rules), rule, counted)
    return calls


def test_a_newcomer_is_ranked_against_few_of_those_with_its_initiative(monkeypatch):
    bout = Bout(WREN, HAG)
    ranked = calls_of(bout, "initiative_roll", monkeypatch)
    bout.run("add 490 Rat --hp 5 --initiative 10")
    order = [bout.fight.combatants[who].name for who in bout.fight.order]
    assert order == ["Wren", *(f"Rat {number}" for number in range(1, 491)), "Hag"]
    assert 490 <= len(ranked) < 490 * 12


def test_odds_judge_few_of_the_2020_results_of_a_d20_and_20d6(monkeypatch):
    bout = Bout(WREN, HAG)
    judged = calls_of(bout, "judge", monkeypatch)
    (preview,) = bout.send("attack hag --showmods --bonus 20d6").previews
    assert 0.5 < preview.odds.hit < 0.7
    assert 20 <= len(judged) < 300


def test_a_prompts_odds_are_worked_out_once_for_the_table_and_all_its_phones(monkeypatch):
    bout = Bout(WREN, HAG, enemy_armor_class="shown").run("attack hag")
    judged = calls_of(bout, "judge", monkeypatch)
    renderer = BoardRenderer(bout.timeline.rules)
    (shown,) = renderer.board(bout.fight, THE_TABLE).prompts
    once = len(judged)
    (own,) = renderer.board(bout.fight, seat("Wren")).prompts
    assert (own.odds, own.mine, shown.mine) == (shown.odds, True, False)
    assert len(judged) == once > 0


def test_a_page_of_huge_log_entries_ends_early_and_the_next_goes_on_from_it(monkeypatch):
    monkeypatch.setattr(viewer, "LOG_PAGE_BYTES", 20_000)
    bout = Bout(WREN, HAG, dice="auto").run(*["roll 500d6"] * 3)
    pages = [bout.viewer(THE_DM).log_page(4, before) for before in (None, 3)]
    assert [[entry.position for entry in page] for page in pages] == [[3, 4], [1, 2]]


@pytest.mark.parametrize(
    ("read", "size", "most"), [(read_creatures, 15 * MB, "2,000,000"), (read_encounter, 3 * MB, "500,000")]
)
def test_json_with_too_many_values_is_refused_before_it_is_built(read, size, most, monkeypatch):
    monkeypatch.setattr(json, "loads", None)
    monkeypatch.setattr(orjson, "loads", None)
    with pytest.raises(Refusal, match=f"at most {most} values") as caught:
        read(b"[" + b"{}," * (size // 3) + b"{}]")
    assert caught.value.code == "too-large"


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("[1, 2, 3]", 3),
        ('{"a": [], "b": { }, "c": [[\n]]}', 4),
        (json.dumps(["a, [b] {c},,,", 'a quote " and ,,,', "a backslash \\", ",,,"]), 4),
    ],
)
def test_values_are_counted_exactly_and_not_within_text(text, values):
    assert not documents.has_too_many_values(text, values)
    assert documents.has_too_many_values(text, values - 1)


def test_blank_lines_in_a_log_count_in_line_numbers_however_many():
    first, second, *rest = exported(Bout(WREN, HAG), "jsonl").split("\n")
    gap = " \r\n" * 100_000
    assert imported("\n".join((first, gap + second, *rest))).name == "Test"
    with pytest.raises(Refusal, match="The first bad line is line 100002:"):
        imported("\n".join((first, gap + second.replace("Wren", "Wran"), *rest)))


def test_a_log_of_blank_lines_is_not_read_line_by_line(monkeypatch):
    blocks = []
    monkeypatch.setattr(saved_lines, "yield_point", lambda: blocks.append(1))
    with pytest.raises(Refusal, match="the file is empty"):
        imported("\n" * MB)
    assert 10 < len(blocks) < 100


@pytest.mark.parametrize(
    ("piece", "count", "why"),
    [
        ("x", saved_lines.MAX_LINE, "at most 16 MB"),
        ("1,", saved_lines.MAX_VALUES, "at most 1,000,000 values"),
    ],
)
def test_a_line_of_a_log_past_a_limit_is_refused_before_it_is_parsed(piece, count, why, monkeypatch):
    monkeypatch.setattr(orjson, "loads", None)
    with pytest.raises(Refusal, match=f"Line 2 is too long: .* {why}") as caught:
        imported(f"\n[{piece * count}1]\n")
    assert caught.value.code == "too-large"
