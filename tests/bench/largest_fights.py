"""Fights at the limits of docs/limits.md, with a console, a table screen and phones connected."""

import asyncio
import resource
from contextlib import ExitStack, contextmanager

from domain import limits
from server import rules
from server.api.limits import TABLE_SHARE
from server.api.options import MAX_CONNECTIONS
from tests.bench import sockets
from tests.support.exports import export, send_import
from tests.support.server import ambush

PHONES = 6
TARGETS = limits.ITEMS
ROOM = limits.COMBATANTS - PHONES
SWORD = {"name": "Sword", "to_hit": 5, "damage": "1d8+3", "damage_type": "slashing"}
HARDY = {"armor_class": 12, "hit_points": 900_000}
READS = ("", "?at=1", "/summary", "/log", "/turn", "/timeline", "/difficulty")


def rats(first=1, count=TARGETS):
    return ",".join(f"Rat_{number}" for number in range(first, first + count))


def all_rats():
    return [rats(first, min(TARGETS, ROOM + 1 - first)) for first in range(1, ROOM, TARGETS)]


def encounter(*enemies, attacks=(SWORD,), script=(), ruleset="5e", **settings):
    hero = HARDY | {"side": "players", "attacks": attacks}
    party = [hero | {"name": f"Hero {n + 1}", "initiative": 90 - n} for n in range(PHONES)]
    return {"ruleset": ruleset, "settings": settings, "combatants": [*party, *enemies], "script": script}


def swarm(**more):
    return HARDY | {"name": "Rat", "count": ROOM, "attacks": [SWORD]} | more


class Session:
    """A table with its screens connected. Each method measures what it asks for."""

    def __init__(self, table, meter, sockets):
        self.table, self.meter, self._sockets = table, meter, sockets

    def run(self, line, about=None):
        with self.meter(about or line):
            self.table.run(line)
            self._drain()

    def prepare(self, *lines):
        for line in lines:
            self.table.run(line)
            self._drain()

    def _drain(self):
        for socket in self._sockets:
            socket.drain()

    def read(self):
        with self.meter("the view, an early view, summary, log, turn, timeline and difficulty"):
            for path in READS:
                self.table.request("GET", "/encounters/{encounter}" + path).raise_for_status()
            self.table.view(self.table.screen)

    def complete(self, *lines):
        with self.meter("completions"):
            for line in lines:
                path = "/encounters/{encounter}/completions"
                self.table.request("POST", path, json={"text": line}).raise_for_status()

    def correct(self, how, about):
        line = self.table.summary()["position"]
        with self.meter(f"{about}: its menu, and a preview"):
            self.table.request("GET", f"/encounters/{{encounter}}/log/{line}").raise_for_status()
            self.table.run(f"correct {line} {how} --preview")
        self.run(f"correct {line} {how}", about)

    def copy(self):
        """Export it, and import and branch it, which opens it afresh."""
        table = self.table
        with self.meter("exports: jsonl, csv, md, html, and the players' jsonl"):
            log, *_ = (export(table, kind) for kind in ("jsonl", "csv", "md", "html"))
            export(table, token=table.screen)
        with self.meter(f"import its log of {len(log) / 2**20:.0f} MB, and show it"):
            send_import(table, log).raise_for_status()
            self._drain()
        at = {"at": table.summary()["position"]}
        with self.meter("branch it, and show the branch"):
            table.request("POST", "/encounters/{encounter}/branches", json=at).raise_for_status()
            self._drain()


@contextmanager
def playing(server, meter, fight):
    table = server.table()
    with meter("add the encounter file"):
        table.add(fight)
    tokens = [table.dm, table.screen, *(table.seat(f"Hero {n + 1}") for n in range(PHONES))]
    with ExitStack() as stack:
        with meter("connect the screens"):
            sockets = [stack.enter_context(table.socket(token)) for token in tokens]
        yield Session(table, meter, sockets)


def crowd(server, meter):
    """500 combatants."""
    with playing(server, meter, encounter(script=["start"])) as session:
        for how in ("Rat --hp 5 --initiative 10", "Rat --hp 5", "kiln drake"):
            session.run(f"add {ROOM} {how}")
            session.run("undo")
    with playing(server, meter, encounter(swarm())) as session:
        session.run("start")
        session.run("next")
        session.run(f"attack {rats()}", "attack 100")
        session.correct("--cancel", "cancel that attack")
        session.prepare(f"save {rats()} dex 15 --damage-roll 8d6 --half")
        session.correct("--of Rat_1 --roll 20", "correct one of 100 saves")
        session.run(f"save {rats()} dex 15 --damage-roll 8d6 --half --on-fail prone", "save 100, with damage")
        session.run(f"hide {rats()}", "hide 100")
        session.run(f"reveal {rats()}", "reveal 100")
        session.complete("attack ", "attack " + rats(), "condition Rat_1 x --until ", "set " + rats() + " ")
        with meter("a mistyped name"):
            assert session.table.send(f"attack {rats(1, 99)},Bat_4x").status_code == 400
        session.prepare(
            *(f"condition {some} cursed --rounds 9 --as Hero_1 --concentration" for some in all_rats())
        )
        session.prepare(*(f"damage {some} 900000" for some in all_rats()), *["next"] * (PHONES - 2))
        session.run("next", "next, past 494 who have fallen")
        session.run("undo --line 1", "undo everything")
        session.run("redo")
        session.run("end")
        session.read()
        session.copy()


def prompts(server, meter):
    """1,000 open prompts."""
    with playing(server, meter, encounter(swarm(), dice="manual")) as session:
        session.run("start", "start, asking 494 for initiative")
        session.prepare(*(f"save {some} dex 15" for some in all_rats()[:-1]))
        session.run(f"save {all_rats()[-1]} dex 15", "save 94, for 988 prompts")
        session.run("answer Rat_1 12")
        session.read()
        session.run("end", "end, withdrawing them all")
    fight = encounter(swarm(initiative=1), script=["start"], dice="manual", enemy_armor_class="shown")
    with playing(server, meter, fight) as session:
        session.prepare(*(f"attack Hero_1 --as Rat_{n} --bonus 20d6" for n in range(1, 100)))
        session.run("attack Rat_1 --bonus 20d6", "the 100th attack to wait for its roll, each with odds")
        session.run("next")
        session.copy()


def dice(server, meter):
    """The largest rolls, and their odds."""
    attacks = [
        SWORD,
        SWORD | {"name": "Maul", "damage": "250d1000"},
        SWORD | {"name": "Storm", "damage": "100d6 fire + 100d6 cold"},
        SWORD | {"name": "Flail", "damage": "40d20kh20"},
    ]
    unlike = [HARDY | {"name": f"Rat {n + 1}", "armor_class": n % 90, "initiative": 1} for n in range(ROOM)]
    with playing(server, meter, encounter(*unlike, attacks=attacks, script=["start"])) as session:
        for weapon in attacks:
            line = f"attack {rats()} --showmods --bonus 20d6 --weapon {weapon['name']}"
            session.run(line, f"attack 100 --showmods --bonus 20d6, for {weapon['damage']}")
        session.run("roll 500d2rr1!")
        session.run(f"attack {rats()} --weapon Maul --bonus 499d1000", "attack 100 with 750 dice each")
        session.correct("--cancel", "cancel that attack")
        session.run(f"save {rats()} dex 15 --damage-roll 500d6! --half", "save 100 against 500d6!")
        session.read()
        session.copy()


def conditions(server, meter):
    """500 who share a turn, with 20 conditions each."""
    lay = "condition {} hex{} --save wis:15 --bonus 1d4 --to attack,save"
    script = ["start", *(lay.format(some, n) for n in range(19) for some in all_rats())]
    with playing(server, meter, encounter(swarm(group=True, initiative=99), script=script)) as session:
        session.prepare(*(lay.format(some, 19) for some in all_rats()[1:]))
        session.run(lay.format(rats(), 19), "a 20th condition on 100")
        session.run(f"attack {rats()} --as Rat_200", "attack 100")
        session.run("next", "next, with 9,880 saves")
        session.run("undo")
        session.read()
        session.copy()


def stat_blocks(server, meter):
    """500 different creatures, with 40 attacks each."""
    enemies = [
        HARDY
        | {"name": f"Rat {n + 1}", "attacks": [SWORD | {"name": f"A{a}", "to_hit": n} for a in range(40)]}
        for n in range(ROOM)
    ]
    with playing(server, meter, encounter(*enemies)) as session:
        session.run("start")
        session.run("scene fog --dis", "scene fog --dis, which changes every attack")
        session.run("undo")
        session.run("next")
        session.read()
        session.copy()


def systems(server, meter):
    """500 combatants in each other rule system, armed from its armoury."""
    for system in rules.ALL:
        if system is rules.DEFAULT:
            continue
        arms = [entry["name"] for entry in system.armory[:4]] or [SWORD]
        fight = encounter(swarm(attacks=arms), attacks=[SWORD], ruleset=system.name)
        with playing(server, lambda about, name=system.name: meter(f"{name}: {about}"), fight) as session:
            session.run("start")
            session.run(f"attack {rats()} --showmods --bonus 20d6", "attack 100 --showmods --bonus 20d6")
            session.run(f"attack {rats()} --force", "attack 100")
            session.run(f"damage {rats()} 900000", "damage 100")
            session.run("next")
            session.run("end")


def party(server, meter):
    """500 characters."""
    extras = [HARDY | {"name": f"Rat {n + 1}", "side": "players", "attacks": [SWORD]} for n in range(ROOM)]
    with playing(server, meter, encounter(*extras)) as session:
        table = session.table
        session.run("start")
        session.run(f"damage {rats()} 5", "damage 100")
        with meter("the party's page"):
            table.request("GET", "/tables/{table}/party").raise_for_status()
        session.run("end")
        session.run("undo")
        session.run("redo")
        with meter("rest long, with no fight open"):
            rest = {"id": "rest", "text": "rest long"}
            table.request("POST", "/tables/{table}/party/commands", json=rest).raise_for_status()
        with meter("a new fight for the party"):
            table.add({"party": True})
        session.run("start")


def screens(server, meter):
    """Nearly all the sockets that one table may have: a limit of 20,000 open files allows a few less."""
    table = server.table(ambush())
    count = int(0.9 * MAX_CONNECTIONS * TABLE_SHARE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (count + 100, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with asyncio.Runner() as runner:
        with meter(f"connect {count:,} table screens"):
            crowd = [runner.run(sockets.connect(server.port, table.id, table.screen)) for _ in range(count)]
        for line in ("attack Chief --roll 15 --damage 3", "next", "add 20 Rat --hp 5"):
            with meter(line):
                table.run(line)
        with meter("show another fight"):
            table.add(ambush())
        with meter("they all leave"):
            for socket in crowd:
                socket.transport.abort()
            runner.run(asyncio.sleep(1))


SCENARIOS = (crowd, prompts, dice, conditions, stat_blocks, systems, party, screens)
