from scripts import coverage
from server import rules


def test_the_page_of_what_is_played_by_rule_is_the_scripts():
    written = coverage.PAGE.read_text(encoding="utf-8")
    assert written == coverage.page(rules.chosen("5e").catalog), "Run: python -m scripts.coverage --write"


def test_what_an_entry_leaves_and_what_it_plays_decide_its_standing():
    heals = {"nodes": [{"kind": "heal", "dice": "1"}]}
    entries = [heals, heals | {"left": "Joy"}, {"options": [heals], "left": "Joy"}, {"left": "Joy"}]
    expected = [coverage.BY_RULE, coverage.IN_PART, coverage.IN_PART, coverage.LEFT]
    assert list(map(coverage.standing, entries)) == expected
