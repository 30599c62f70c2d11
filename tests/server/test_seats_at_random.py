"""Phones claim, ask for and lose characters in any order. A map from character to phone is the model."""

import asyncio
import json
import random
from contextlib import suppress

import pytest

from domain.model.access import request_code, request_id
from domain.refusal import Refusal
from server.application import seats, tables
from server.application.network import Reach
from server.application.open_table import OpenTable
from server.formats.files.encounters import read_encounter
from server.protocol import ClaimSeat
from server.store.location import StoreLocation
from tests.support.server import HOST_KEY

NAMES = ("Ash", "Birch", "Cedar", "Dogwood")
FIGHT = {"combatants": [{"name": name, "side": "players", "hit_points": 9} for name in NAMES]}


class Evening:
    def __init__(self, open_table, join, chance):
        self.open_table, self.join, self.chance = open_table, join, chance
        self.owner = {}
        self.asking = {}

    async def claim(self):
        token = self.chance.choice([self.join, self.join, *self.owner.values()])
        claim = ClaimSeat(self.chance.choice(NAMES), str(self.chance.random()), take_over=True)
        answer = await seats.claim_seat(self.open_table, self.open_table.caller(token), claim)
        if isinstance(answer, seats.Waiting):
            assert self.owner[claim.character] != token
            self.asking[claim.character, answer.code] = token, claim
        else:
            assert self.owner.setdefault(claim.character, answer) == answer

    async def answer(self):
        waiting = [request for seat in self.open_table.table.seats.values() for request in seat.requests]
        for request in self.chance.sample(waiting, min(1, len(waiting))):
            agreed = self.chance.random() < 0.7
            await seats.answer_request(self.open_table, request.seat, request_id(request.digest), agreed)
            token, claim = self.asking[request.character, request_code(request.digest)]
            collected = None
            with suppress(Refusal):
                collected = await seats.claim_seat(self.open_table, self.open_table.caller(token), claim)
            assert isinstance(collected, str) == agreed
            if agreed:
                self.owner[claim.character] = collected

    async def release(self):
        name = self.chance.choice(NAMES)
        if self.owner.pop(name, None):
            await seats.release_seat(self.open_table, self.open_table.table.seat_of(name).id, name)

    async def revoke(self):
        keep = [key for key in self.open_table.table.seats if self.chance.random() < 0.7]
        for seat in self.open_table.table.seats.values():
            if "join" in seat.through and seat.id not in keep:
                self.owner = {
                    name: token for name, token in self.owner.items() if name not in seat.characters
                }
        self.join = (await tables.issue_links(self.open_table, HOST_KEY, revoke="join", keep=keep))["join"]


@pytest.mark.parametrize("seed", range(3))
def test_each_character_is_on_the_phone_that_was_last_given_it_and_no_empty_seat_is_left(tmp_path, seed):
    async def run():
        async with StoreLocation(tmp_path).opened() as store:
            open_table, reopened = (OpenTable(store, "home", Reach("127.0.0.1", 0), 0) for _ in range(2))
            await open_table.load()
            evening = Evening(
                open_table, (await tables.issue_links(open_table, HOST_KEY))["join"], random.Random(seed)
            )
            await tables.store_fight(
                open_table, await tables.prepared(open_table, read_encounter(json.dumps(FIGHT).encode()))
            )
            steps = (evening.claim, evening.answer, evening.release, evening.revoke)
            for step in evening.chance.choices(steps, (10, 5, 2, 1), k=200):
                await step()
                seated = open_table.table.seats
                found = [(name, key) for key, seat in seated.items() for name in seat.characters]
                assert sorted(found) == sorted(
                    (name, open_table.caller(t).seat) for name, t in evening.owner.items()
                )
                assert {key for _, key in found} == set(seated)
                assert {asked.asker for seat in seated.values() for asked in seat.requests} <= {"", *seated}
            await reopened.load()
            assert reopened.table == open_table.table

    asyncio.run(run())
