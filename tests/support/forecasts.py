"""Fights to forecast, and ways to watch a forecast's processes."""

import json
import time
from pathlib import Path

from tests.support.server import bearer


def fighter(name, side="enemies", **more):
    sword = {"name": "Sword", "to_hit": 5, "damage": "1d8+2"}
    return {"name": name, "side": side, "armor_class": 13, "hit_points": 14, "attacks": [sword]} | more


def skirmish(*script, more=()):
    """An even fight, and a quick one. Alice never needs her twig."""
    bow = {"name": "Bow", "to_hit": 5, "damage": "1d8+2", "range": "80/320", "ammo": "arrow"}
    twig = {"name": "Twig", "to_hit": 0, "damage": "1"}
    alice = fighter("Alice", "players", attacks=[bow, twig], supplies={"arrow": 99})
    combatants = [alice, fighter("Bob", "players"), fighter("Goblin", count=2), *more]
    return {"name": "Skirmish", "combatants": combatants, "script": list(script)}


def stalemate(count=1):
    """Nobody can fall in the rounds that a forecast plays."""
    sides = (
        fighter("Alice", "players", hit_points=900_000),
        fighter("Wall", hit_points=900_000, count=count),
    )
    return {"name": "Stalemate", "combatants": list(sides)}


def ask(table, part="", token=None, **query):
    return table.request("GET", "/encounters/{encounter}/forecast" + part, token, params=query)


def forecast(table, part="", **query):
    reply = ask(table, part, **query)
    assert reply.status_code == 200, reply.text
    return reply.json()


def following(table, **query):
    """`with following(table) as reply:` holds the progress open. Leaving the block hangs up."""
    path = f"/api/v1/encounters/{table.encounter}/forecast/progress"
    return table.server.http.stream("GET", path, params=query, headers=bearer(table.dm))


def lines_of(reply):
    return map(json.loads, reply.iter_lines())


def status_of(pid):
    """The fields of /proc/PID/stat from the state on. Empty once the process has ended."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except (FileNotFoundError, ProcessLookupError):
        return []
    return [] if fields[0] == "Z" else fields


def children_of(pid):
    everyone = (int(path.name) for path in Path("/proc").iterdir() if path.name.isdecimal())
    return [child for child in everyone if status_of(child)[1:2] == [str(pid)]]


def eventually(holds):
    deadline = time.monotonic() + 90
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)
