"""The parts of a fight that every release must read the same. The wording of the log is not among them."""

import base64
import hashlib
import json

import msgspec

from projections.audience import THE_DM, THE_TABLE
from projections.summary import summary
from projections.updates.viewer import Viewer
from server.library.editions import Pinned
from server.library.shipped import shipped

_SUMMARY = ("position", "round", "turn", "combatants", "attacks", "prompts")
_ROW = ("id", "name", "side", "initiative", "health", "hit_points", "max_hit_points", "defeated", "hidden")
_SEAT = {"id", "digest", "characters", "answered"}
_LISTED = {"name", "ruleset", "standalone", "inherited", "phase", "was_shown", "archived"}
BESTIARY = b"- {name: Bog Owl, hit_dice: 2d8, challenge: 1/4}\n- {name: Newt, hit_points: 1, source: Pond}\n"
PICTURE = base64.b64decode("UklGRiQAAABXRUJQVlA4IBgAAAAwAQCdASoBAAEAAUAmJaQAA3AA/v02aAA=")
PINNED = Pinned("a/folder", "bestiary.yaml", len(BESTIARY), hashlib.sha256(BESTIARY).hexdigest())


def plain(value):
    return json.loads(msgspec.json.encode(value, order="deterministic"))


def stable(timeline):
    """The last state; and for the DM and the table, the summary and the view half way and at the end."""
    found = {"state": plain(timeline.history.fight)}
    # Release 0.1 did not count turns, or keep a save's roll in its state.
    found["state"].pop("turns", None)
    for part, name in (("attacks", "turn"), ("saves", "rolls")):
        for one in found["state"].get(part, {}).values():
            one.pop(name, None)
    for prompt in found["state"].get("prompts", {}).values():
        # Release 0.1 had no kinds of job.
        del prompt["job"]["kind"]
    for name, audience in (("dm", THE_DM), ("table", THE_TABLE)):
        last = timeline.position(audience)
        found[name] = [_seen(timeline, audience, at) for at in (last // 2, last)]
    return plain(found)


def stable_table(table):
    """It is read without what later releases work out from the same events, and `party` is as 0.1 held it."""
    found = plain(table)
    party = {key: _member(member) for key, member in table.party.items() if not member.retired}
    return found | {
        "seats": _only(found["seats"], _SEAT),
        "encounters": _only(found["encounters"], _LISTED),
        "party": party,
        "members": found["party"],
    }


def _only(items, names):
    return {key: {name: item[name] for name in item.keys() & names} for key, item in items.items()}


def _member(member):
    carried = plain(member.character)
    assert carried.pop("max_hit_points") > 0
    return {
        "encounter": member.history[-1].encounter,
        "ruleset": member.ruleset,
        "creature": carried.pop("creature"),
        "carried": carried,
    }


def stable_library(catalog):
    """What is stored. The shipped creatures are each release's own."""
    stored = {key: entry for key, entry in catalog.by_id.items() if key not in shipped().by_id}
    return plain(stored | dict(catalog.definitions))


def _seen(timeline, audience, at):
    told, view = summary(timeline, audience, at), Viewer(timeline, audience).view(at)
    return {
        "summary": {name: told[name] for name in _SUMMARY},
        "phase": view.turn.phase,
        "rows": [{name: getattr(row, name) for name in _ROW} for row in view.combatants],
        "undone": [entry.position for entry in view.log if entry.undone],
    }
