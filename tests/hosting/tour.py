"""A fit request for every route. Tests of access and of the schema send these, and the fuzzer bends them."""

import json
from typing import NamedTuple

from domain.model.party import key_of
from server.formats.pictures.files import id_of
from tests.frozen.stable import PICTURE
from tests.support.own_spells import LASH, OwnSpells
from tests.support.server import ambush

TABLE, FIGHT = "/api/v1/tables/{table}", "/api/v1/encounters/{encounter}"
LIBRARY, ENTRY = f"{TABLE}/library", "goblin-1"
GOBLIN = {"name": "Goblin", "hit_points": 7, "attacks": [{"name": "Knife", "to_hit": 4, "damage": "1d4"}]}
PELL = {"name": "Pell", "side": "players", "hit_points": 9}
PLACES = {"demo": "toll-bridge", "seat": "seat-0", "position": "2", "combatant": "Alice"}
PLACES |= {"ruleset": "5e", "entry": ENTRY, "key": key_of("5e", "Alice"), "picture": id_of(PICTURE)}
PLACES |= {"definition": "lash", "proposal": "0123456789abcdef"}


class Example(NamedTuple):
    body: object = None
    query: dict = {}


def examples(table):
    """By route. One that is not here needs no body."""
    log = table.request("GET", "/encounters/{encounter}/export").content
    backup = table.request("GET", "/tables/{table}/backup").content
    creatures = json.dumps([GOBLIN, GOBLIN | {"name": "Kobold"}]).encode()
    upload = {"ruleset": "5e", "name": "cave.json", "source": "Cave", "clash": "keep", "skip": "0"}
    search = {
        "q": "gob",
        "ruleset": "5e",
        "deleted": "false",
        "offset": "0",
        "limit": "9",
        "kind": "creature",
    }
    search |= dict.fromkeys(("challenge", "challenge_min", "challenge_max", "type", "source"), "")
    sheet = json.dumps([PELL]).encode()
    crop = {"x": "50", "y": "0", "zoom": "100"}
    plan = {"at": "3", "seed": "1", "enemies": "focus", "party": "save", "area": "3"}
    return {
        "POST /api/v1/tables": Example({"name": "Friday"}),
        f"POST {TABLE}/revocations": Example({"role": "join", "keep": ["seat-0"]}),
        "POST /api/v1/browser/recall": Example({"table": table.id}),
        f"POST {TABLE}/acknowledgements": Example({"seats": {"seat-0": ["Alice"]}}),
        f"DELETE {TABLE}/seats/{{seat}}": Example(query={"character": "Alice"}),
        f"DELETE {TABLE}/seat": Example(query={"character": "Nobody"}),
        f"POST {TABLE}/encounters": Example(ambush("next"), {"show": "false"}),
        f"POST {TABLE}/imports": Example(log, {"show": "false"}),
        f"PUT {TABLE}/edition": Example({"edition": "2024"}),
        f"PUT {TABLE}/showing": Example({"encounter": table.encounter}),
        f"PUT {TABLE}/replay": Example({"encounter": table.encounter, "at": 1}),
        f"POST {TABLE}/seats": Example({"character": "Bob", "key": "k" * 16, "take_over": False}),
        f"PUT {TABLE}/seats/{{seat}}/request": Example({"request": "0123456789abcdef", "agreed": False}),
        f"POST {TABLE}/withdrawals": Example({"character": "Bob", "key": "w" * 16}),
        f"POST {TABLE}/demos/{{demo}}": Example(query={"show": "false"}),
        f"POST {TABLE}/party/commands": Example({"id": "1", "text": "heal Alice 1", "ruleset": "5e"}),
        f"PUT {TABLE}/party/versions": Example({"versions": {PLACES["key"]: 1}}),
        f"PUT {TABLE}/dice": Example({"dice": "auto"}),
        f"POST {TABLE}/qr": Example({"text": "a link"}),
        f"GET {FIGHT}": Example(query={"at": "3"}),
        f"GET {FIGHT}/summary": Example(query={"at": "3"}),
        f"GET {FIGHT}/log": Example(query={"at": "3", "before": "3"}),
        f"GET {FIGHT}/export": Example(query={"format": "csv", "as": "players"}),
        f"POST {FIGHT}/commands": Example({"id": "1", "text": "attack chief --showmods", "expect": 3}),
        f"POST {FIGHT}/completions": Example({"text": "attack "}),
        f"POST {FIGHT}/branches": Example({"at": 1, "name": "What if"}, {"show": "false"}),
        f"POST {FIGHT}/copies": Example({"name": "Again"}, {"show": "false"}),
        f"PUT {FIGHT}/name": Example({"name": "The mill"}),
        f"POST {TABLE}/restores": Example(backup, {"preview": "false", "before": "0"}),
        f"GET {TABLE}/backup": Example(query={"before": "0"}),
        f"PUT {FIGHT}/archived": Example({"archived": False}),
        f"GET {FIGHT}/combatants/{{combatant}}/text": Example(query={"name": "Dodge"}),
        f"GET {FIGHT}/difficulty": Example(query={"entry": ENTRY, "count": "2"}),
        f"GET {FIGHT}/forecast": Example(query=plan | {"fights": "2"}),
        f"GET {FIGHT}/forecast/progress": Example(query=plan | {"fights": "2"}),
        f"GET {FIGHT}/forecast/timeline": Example(query=plan | {"number": "1"}),
        f"GET {FIGHT}/forecast/replay": Example(query=plan | {"number": "1", "line": "2"}),
        f"GET {LIBRARY}": Example(query=search),
        f"PUT {LIBRARY}/entries/{{entry}}": Example({"encounter": table.encounter, "combatant": "Chief"}),
        f"POST {TABLE}/figures": Example({"ruleset": "5e", "creature": GOBLIN, "encounter": table.encounter}),
        f"POST {LIBRARY}/rolls": Example({"ruleset": "5e", "creature": GOBLIN, "attack": "Knife"}),
        f"POST {LIBRARY}/previews": Example(creatures, upload | {"sheets_from": "0"}),
        f"POST {LIBRARY}/imports": Example(creatures, upload),
        f"GET {LIBRARY}/export": Example(query={"ruleset": "5e"}),
        f"GET {TABLE}/pictures/{{picture}}": Example(query={"encounter": table.encounter, "at": "1"}),
        f"PUT {FIGHT}/combatants/{{combatant}}/portrait": Example(PICTURE, crop | {"alike": "false"}),
        f"DELETE {FIGHT}/combatants/{{combatant}}/portrait": Example(query={"alike": "false"}),
        f"PUT {TABLE}/party/{{key}}/portrait": Example(PICTURE, crop),
        f"PUT {LIBRARY}/entries/{{entry}}/portrait": Example(PICTURE, crop),
        f"PUT {FIGHT}/backdrop": Example(PICTURE, crop),
        f"GET {LIBRARY}/definitions": Example(query={"q": "rime", "deleted": "false"}),
        f"PUT {LIBRARY}/definitions/{{definition}}": Example({"kind": "spell", "entry": LASH, "revision": 1}),
        f"POST {LIBRARY}/definitions/{{definition}}/holders": Example({"name": "Chief"}),
        f"POST {TABLE}/drafts": Example({"kind": "spell", "ruleset": "5e", "entry": LASH}),
        f"POST {TABLE}/proposals/entries": Example(
            {"key": "e" * 16, "character": "Alice", "spells": ["Bless", LASH]}
        ),
        f"PUT {TABLE}/proposals/{{proposal}}/answer": Example({"agreed": True}),
        f"GET {TABLE}/characters/choices": Example(query={"ruleset": "5e"}),
        f"POST {TABLE}/characters/previews": Example(sheet, {"ruleset": "5e", "replaces": "Alice"}),
        f"POST {TABLE}/characters/drafts": Example({"class_name": "bard", "level": 2, "name": "Pell"}),
        f"POST {TABLE}/characters": Example({"key": "c" * 16, "creature": PELL}),
        f"POST {TABLE}/proposals/characters": Example(
            {"key": "s" * 16, "creature": PELL, "warnings": ["Odd"]}
        ),
        f"POST {TABLE}/proposals/state": Example({"key": "s" * 16}),
        # tests/conftest.py points the download at a closed port on loopback.
        f"POST {LIBRARY}/srd": Example({"editions": []}),
    }


def played(server):
    """A table with a hit, a condition, an open prompt and a creature and a spell in its library."""
    script = ("attack chief --roll 15 --damage 4", "condition bob prone --rounds 2", "save bob dex 12")
    table = server.table(ambush(*script))
    table.request(
        "PUT", f"/tables/{{table}}/library/entries/{ENTRY}", json={"creature": GOBLIN}
    ).raise_for_status()
    OwnSpells(table).define("lash", LASH)
    return table


def for_route(server, route):
    """Storing a picture takes a process of its own, so it is done only for the route that reads one."""
    table = played(server)
    if "{picture}" in route:
        send(table, f"PUT {TABLE}/party/{{key}}/portrait", table.dm, Example(PICTURE)).raise_for_status()
        table.view()
    return table


def send(table, route, token, example=None, /, **places):
    method, path = route.split()
    body, query = example or Example()
    return table.server.http.request(
        method,
        path.format(**PLACES | {"table": table.id, "encounter": table.encounter} | table.places | places),
        params=query,
        content=body if body is None or isinstance(body, bytes) else json.dumps(body),
        headers={"Authorization": f"Bearer {token}"} if token else {},
    )
