"""The catalog of spells and features is read when first needed, so it does not slow the server's start."""

from tests.support.server import Server

REPORT_READS = """
import sys
def report(event, args):
    if event == "open" and str(args[0]).endswith(".yaml"):
        print("read", args[0], flush=True)
sys.addaudithook(report)
"""
CASTER = {"name": "Ilsa", "hit_points": 9, "spells": ["Fireball"]}


def test_spells_are_first_read_for_a_fight_that_has_some(tmp_path, monkeypatch):
    # A forked server would share what other tests have read.
    monkeypatch.setattr(Server, "forked", False)
    with Server(tmp_path, prelude=REPORT_READS) as server:
        assert ".yaml" not in server.output
        server.table({"name": "Duel", "ruleset": "5e", "combatants": [CASTER]})
        assert "level_3.yaml" in server.output
