"""Spells and features of a table's own, and a client for them."""

from tests.support.library import Library

LASH = {
    "name": "Rime Lash",
    "level": 1,
    "nodes": [{"kind": "attack", "then": [{"kind": "damage", "dice": "2d6", "more": "1d6"}]}],
}
GRIT = {"name": "Grit", "uses": 2, "affects": "self", "nodes": [{"kind": "temp-hit-points", "dice": "5"}]}


def with_dice(dice, **more):
    return LASH | {"nodes": [{"kind": "attack", "then": [{"kind": "damage", "dice": dice}]}]} | more


def duel(*spells, ruleset="5e", **more):
    wren = {"name": "Wren", "side": "players", "initiative": 20, "hit_points": 20, "spell_slots": [3, 2]}
    ogre = {"name": "Ogre", "initiative": 1, "hit_points": 59, "armor_class": 5}
    return {"ruleset": ruleset, "combatants": [wren | {"spells": spells} | more, ogre], "script": ["start"]}


class OwnSpells(Library):
    def define(self, key, entry, **more):
        kind = "spell" if "level" in entry else "feature"
        return self.call("PUT", f"/definitions/{key}", json={"kind": kind, "entry": entry} | more)

    def listed(self, **query):
        return [row["name"] for row in self.call("GET", "/definitions", params=query)["rows"]]

    def stat_block(self, name):
        reply = self.table.request("GET", f"/encounters/{{encounter}}/combatants/{name}")
        return reply.raise_for_status().json()["creature"]

    def spells_of(self, name):
        return [
            one if isinstance(one, str) else one["name"] for one in self.stat_block(name).get("spells", ())
        ]
