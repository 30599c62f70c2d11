"""A group at play over real sockets, which keeps its own account of what it sent, was told and was shown."""

import asyncio
import json
from collections import Counter

from websockets.asyncio.client import connect

from tests.support.server import ambush, hit_points, stored_lines
from tests.support.updates import applied

BLOW, ATTACK = "damage chief 1", "attack chief --as alice --weapon sword --roll 15 --damage 1"
CONSOLE, PHONE = (BLOW, ATTACK, "next", "damage lurker 0"), ("roll d6 --roll 3",)
WINDOW = 4


class Screen:
    """It builds its view from a snapshot and updates. Given `texts`, it also sends them as commands."""

    def __init__(self, table, name, token, texts=()):
        self.table, self.name, self.token, self.texts = table, name, token, texts
        self.sent, self.acks, self.refusals = {}, {}, []
        self.view = {"position": 0}
        self.socket = None
        self.repeats = 0

    async def connect(self):
        self.hang_up()
        url = f"ws://127.0.0.1:{self.table.server.port}/api/v1/tables/{self.table.id}/live"
        self.socket = await connect(url, proxy=None, max_size=None, max_queue=None, open_timeout=60)
        await self._send(type="hello", token=self.token)
        snapshot = await self._receive()
        assert snapshot["type"] == "snapshot", snapshot
        assert snapshot["position"] >= self.view["position"], "Something that was shown is lost."
        self.view = snapshot["view"]

    def hang_up(self):
        if self.socket is not None:
            self.socket.transport.abort()

    async def _send(self, **frame):
        await self.socket.send(json.dumps(frame))

    async def _receive(self):
        async with asyncio.timeout(60):
            return json.loads(await self.socket.recv())

    async def answer(self):
        """The next frame that is no update."""
        while (frame := await self._receive())["type"] == "update":
            assert frame["position"] == self.view["position"] + 1, "An update is missing or doubled."
            self.view = applied(self.view, frame["position"], frame["changes"])
        if frame["type"] == "ack":
            assert self.acks.setdefault(frame["id"], frame) == frame, "A repeat got another answer."
            assert frame["position"] <= self.view["position"], "An answer came ahead of its update."
        elif frame["type"] != "pong":
            assert frame["type"] == "refused", frame
            self.refusals.append(frame["code"])
        return frame

    async def catch_up(self):
        await self._send(type="ping")
        assert (await self.answer())["type"] == "pong"

    async def command(self, key=None):
        """Sends a new command, or an earlier one again."""
        if key is None:
            key = f"{self.name}-{len(self.sent)}"
            self.sent[key] = self.texts[len(self.sent) % len(self.texts)]
        else:
            self.repeats += 1
        await self._send(type="command", id=key, encounter=self.table.encounter, text=self.sent[key])

    @property
    def unanswered(self):
        return [key for key in self.sent if key not in self.acks]

    async def play(self, count, answered=lambda: None):
        """Sends again what was not acknowledged and a few that were, then new ones, several at a time."""
        again = [*list(self.acks)[-2:], *self.unanswered]
        for key in again:
            await self.command(key)
        waiting = len(again)
        while count or waiting:
            if count and waiting < WINDOW:
                await self.command()
                count, waiting = count - 1, waiting + 1
            else:
                await self.answer()
                waiting -= 1
                answered()


class Group:
    """Two consoles and a phone that play, and a table screen that watches."""

    def __init__(self, server):
        self.table = table = server.table(ambush())
        self.players = [Screen(table, name, table.dm, CONSOLE) for name in ("console", "script")]
        self.players.append(Screen(table, "phone", table.seat("Alice"), PHONE))
        self.screens = [*self.players, Screen(table, "screen", table.screen)]

    async def connect(self):
        await asyncio.gather(*(screen.connect() for screen in self.screens))

    def hang_up(self):
        for screen in self.screens:
            screen.hang_up()

    async def play(self, count):
        await asyncio.gather(*(player.play(count) for player in self.players))

    def refusals(self):
        """The codes of those since it was last asked."""
        codes = {code for player in self.players for code in player.refusals}
        for player in self.players:
            player.refusals.clear()
        return codes

    def stored(self):
        lines = map(json.loads, stored_lines(self.table))
        return Counter(line["command"]["id"] for line in lines if "command" in line)

    def check_store(self):
        """Gives how many commands are stored whose answers never came."""
        stored = self.stored()
        acknowledged = {key for player in self.players for key in player.acks}
        assert not acknowledged - set(stored), f"Acknowledged and lost: {acknowledged - set(stored)}"
        assert set(stored.values()) <= {1}, f"Doubled: {stored.most_common(1)}"
        assert set(stored) <= {key for player in self.players for key in player.sent}
        return len(stored) - len(acknowledged)

    def check_views(self):
        """Whatever position a screen has reached, it shows what the server now says of that position."""
        fresh = {}
        for screen in self.screens:
            if (key := (screen.token, screen.view["position"])) not in fresh:
                fresh[key] = self.table.view(screen.token, at=screen.view["position"])
            # A screen keeps the lines that a fresh view leaves to an earlier page.
            shown = screen.view | {"log": screen.view["log"][-len(fresh[key]["log"]) :]}
            assert shown == fresh[key], f"The {screen.name} does not show what the server holds."

    async def converge(self):
        await asyncio.gather(*(screen.catch_up() for screen in self.screens))
        latest = {token: self.table.summary(token)["position"] for token in {s.token for s in self.screens}}
        assert all(s.view["position"] == latest[s.token] for s in self.screens), "A screen is behind."
        self.check_views()

    async def settle(self):
        """Everything that is still owed is sent, and then all of it has counted exactly once."""
        await self.play(0)
        assert not self.refusals()
        await self.converge()
        self.check_totals()

    def check_totals(self):
        assert not any(player.unanswered for player in self.players)
        self.check_store()
        texts = [text for player in self.players for text in player.sent.values()]
        summary, harm = self.table.summary(), texts.count(BLOW) + texts.count(ATTACK)
        found = (summary["position"], hit_points(summary, "Chief"))
        assert found == (1 + len(texts), 900_000 - harm), "The fight is not the sum of its commands."
