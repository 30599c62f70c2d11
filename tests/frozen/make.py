"""Makes a set of frozen files: `python -m tests.frozen.make 0.1`.

Once a version is released, its folder is never made again: it stands for what users have on their disks.
A later version that adds or changes an event gets a folder of its own.
"""

import asyncio
import itertools
import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from unittest.mock import patch

from domain.model.access import request_id
from domain.model.party import key_of
from domain.refusal import Refusal
from server import rules
from server.api.routes.proposals import propose_character, propose_entries
from server.application import fight_list, party_page, pictures, proposals, seats, tables
from server.application.network import Reach
from server.application.open_fight import stream_of
from server.application.open_table import OpenTable
from server.backups import table_backup, table_restore
from server.formats.exports import audit_log
from server.formats.files.encounters import read_encounter
from server.formats.pictures.files import id_of
from server.library import definitions, downloads, editing, importing
from server.library.protocol import SubmitCharacter
from server.protocol import ClaimSeat, CommandRequest, PartyCommand, ProposeEntries
from server.store.location import StoreLocation
from server.store.sqlite.files import FILE_NAME
from tests.frozen.stable import BESTIARY, PICTURE, PINNED, stable, stable_library, stable_table
from tests.support.creatures import HAG, PELL, RAT, SHIELD, WREN, armed
from tests.support.fights import Loaded
from tests.support.own_spells import LASH
from tests.support.random_fights import DEMO_OF, Typist, cast
from tests.support.reactors import HEXER, ILSA, KNIGHT
from tests.support.server import HOST_KEY

PISTOL = {"name": "Pistol", "damage": "1d6", "range": "30/90", "capacity": 1, "ammo": "pellet"}
BREATH = {"name": "Breath", "damage": "1d4", "area": "15 ft cone", "save": {"ability": "dex", "dc": 12}}
NAPPER = {"name": "Napper", "triggers": [{"on": "short-rest", "nodes": [{"kind": "heal", "dice": "1"}]}]}
CAST = [
    armed(WREN, PISTOL),
    PELL | {"defenses": [SHIELD], "features": [NAPPER]},
    armed(HAG, BREATH),
    RAT,
    RAT | {"name": "Zoë's shade", "hidden": True, "initiative": 2},
    RAT | {"name": "Latecomer", "reinforcement": True},
]
SCRIPT = """
start
attack mire
modify --adv
answer wren 15,3
answer wren 4
correct 2 --cancel
attack mire --roll 2
attack mire --force --roll 3
reload pistol
wield axe
attack mire --roll 2
correct 11 --target rat
roll d20 --secret --roll 11
damage wren,pell 6
heal wren 2
damage rat 9
scene fog --dis
scene fog --clear
condition mire prone
clear mire prone
next
delay
attack wren --weapon breath --roll 3 --damage 2
attack pell --weapon claw --roll 10 --damage 1,1
answer pell shield
act pell
next
next
attack pell --as mire --weapon claw
cancel mire
add latecomer
hide mire
reveal mire
set mire alias Crone
set mire ac 15
temp pell 3
save pell con 12 --on-fail prone
attack pell --as mire --weapon claw --roll 1,1
answer pell 1
setting enemy_health exact
pause
resume
remove latecomer
undo
redo
end
wait 10 minutes
rest short
"""
DUELLISTS = [ILSA | {"side": "allies"}, HEXER, KNIGHT]
DUEL = """
start
cast fireball ilsa
answer ilsa counterspell
offers off --as ilsa
attack knight --as ilsa --roll 12
answer knight parry
"""
OPENINGS = {
    "openhero": ("attack halcyon --as bulwark --dis --roll 20,1", "answer halcyon none", "answer dm getaway")
}
"""Events that random play would take long to come to."""


class Evening:
    def __init__(self, store):
        self.store = store
        self.open_table = OpenTable(store, "home", Reach("127.0.0.1", 0), 0)
        self._ids = itertools.count()

    async def add(self, name, ruleset, combatants, **more):
        document = {"name": name, "ruleset": ruleset, "combatants": combatants} | more
        key = await tables.store_fight(
            self.open_table,
            await tables.prepared(self.open_table, read_encounter(json.dumps(document).encode())),
        )
        return await self.open_table.fight(key)

    async def send(self, fight, line):
        request = CommandRequest(f"c{next(self._ids)}", line)
        await self.open_table.execute(self.dm, fight.id, request)

    async def scripted(self):
        """The events that any rule system has, and a second fight that takes over the party."""
        first = await self.add("The mire", "5e", CAST, settings={"dice": "manual"})
        for line in SCRIPT.strip().splitlines():
            await self.send(first, line)
        second = await self.add("The way home", "5e", [WREN, PELL, RAT], settings={"dice": "manual"})
        await party_page.execute(self.open_table, PartyCommand("p", "heal wren 1", ruleset="5e"))
        for line in ("start", "attack rat --roll 15"):
            await self.send(second, line)
        return first, second

    async def reactions(self):
        fight = await self.add("The duel", "5e", DUELLISTS, settings={"dice": "manual"})
        for line in DUEL.strip().splitlines():
            await self.send(fight, line)
        return fight

    async def improvised(self, ruleset):
        fight = await self.add(
            DEMO_OF[ruleset], ruleset, cast(ruleset), script=["start", *OPENINGS.get(ruleset, ())]
        )
        typist, history = Typist(fight.game, 1), fight.game.timeline.history
        while len(history.actions) < 25:
            with suppress(Refusal):
                await self.send(fight, typist.line()[0])
        return fight

    async def seat_changes(self, join):
        open_table, caller = self.open_table, self.open_table.caller(join)
        await seats.claim_seat(open_table, caller, ClaimSeat("Wren"))
        pells_token = await seats.claim_seat(open_table, caller, ClaimSeat("Pell"))
        wren, pell = open_table.table.seats
        await seats.claim_seat(
            open_table, caller, ClaimSeat("Wren", key="another-phone-of-wren", take_over=True)
        )
        await seats.acknowledge(open_table, {wren: ("Wren",)})
        await seats.answer_request(
            open_table, wren, request_id(open_table.table.seats[wren].requests[0].digest), True
        )
        player = open_table.caller(pells_token)
        asked = await propose_entries(open_table, player, ProposeEntries("e" * 16, "Pell", ("Bless", LASH)))
        await proposals.drop(open_table, self.dm, asked.id)
        asked = await propose_character(open_table, caller, SubmitCharacter("s" * 16, {"name": "Latecomer"}))
        await proposals.drop(open_table, caller, asked.id)
        await seats.choose_dice(open_table, wren, "manual")
        await seats.release_seat(open_table, pell)

    async def library_changes(self):
        library = self.open_table.library
        await downloads.keep(self.store, PINNED, BESTIARY)
        report = await importing.store(library, importing.Upload(BESTIARY))
        owl, newt = (creature.row.id for creature in report.creatures)
        await editing.save(library, owl, {"name": "Bog Owl", "hit_points": 9}, rules.DEFAULT, None)
        await editing.copy(library, "copied", "stormglass-wyrm")
        for entry, deleted in ((owl, True), (newt, True), (owl, False)):
            await editing.set_deleted(library, entry, deleted=deleted)
        await definitions.save(library, "lash", LASH, "spell", rules.DEFAULT, None)
        for deleted in (True, False):
            await definitions.set_deleted(library, "lash", deleted=deleted)


async def play(data, folder):
    async with StoreLocation(data).opened() as store:
        evening = Evening(store)
        open_table = evening.open_table
        issued = await tables.issue_links(open_table, HOST_KEY, "Our table")
        evening.dm = open_table.caller(issued["dm"])
        fights = {ruleset: await evening.improvised(ruleset) for ruleset in DEMO_OF}
        await fight_list.archive(open_table, fights["5e"].id, True)
        fights["5e-reactions"] = await evening.reactions()
        fights["5e-ended"], fights["5e-waiting"] = await evening.scripted()
        await evening.seat_changes(issued["join"])
        await party_page.restore(open_table, {key_of("5e", "Pell"): 0})
        await tables.issue_links(open_table, HOST_KEY, revoke="join")
        await tables.choose_edition(open_table, "2014")
        await evening.library_changes()
        await fight_list.rename(open_table, fights["5e"].id, "Renamed")
        for deleted in (True, False):
            await fight_list.set_deleted(open_table, fights["5e"].id, deleted=deleted)
        await open_table.party.write_back()
        await table_restore.restore(open_table, (await table_backup.backup(open_table))[0], None)
        await pictures.keep(open_table, [PICTURE])
        await pictures.set_backdrop(open_table, fights["5e-ended"].id, id_of(PICTURE))
        for fight in fights.values():
            await open_table.party.update(fight)
        for name, fight in fights.items():
            log = audit_log.stored_log(store, stream_of(fight.id), fight.event_stream.tip)
            (folder / f"{name}.jsonl").write_bytes(b"".join([chunk async for chunk in log]))
        return {
            "table": stable_table(open_table.table),
            "library": stable_library(await open_table.library.catalog()),
            "fights": {
                name: {
                    "id": fight.id,
                    "closing_hash": fight.closing_hash,
                    "reads": stable(fight.game.timeline),
                }
                for name, fight in fights.items()
            },
        }


def main(version):
    folder = Path(__file__).parent / version
    folder.mkdir(exist_ok=True)
    chance = Loaded(1)
    with tempfile.TemporaryDirectory() as data, patch("server.application.game.Chance", lambda: chance):
        expected = asyncio.run(play(Path(data), folder))
        with closing(sqlite3.connect(Path(data, FILE_NAME))) as connection:
            connection.execute("VACUUM")
        shutil.copyfile(Path(data, FILE_NAME), folder / FILE_NAME)
    (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
