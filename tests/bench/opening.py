"""Opening a stored fight, against only decoding its events."""

import gc
import time
from statistics import median

import msgspec

from server import pacing
from server.application.network import Reach
from server.application.open_fight import stream_of
from server.application.open_table import OpenTable
from server.store import location
from server.store.topics import TOPICS


class _Line(msgspec.Struct, gc=False):
    type: str
    data: msgspec.Raw


_line = msgspec.json.Decoder(_Line).decode
_DECODERS = {name: msgspec.json.Decoder(topic.event).decode for name, topic in TOPICS.items()}


async def measured(server, table, runs):
    """The number of events, and the median seconds of each. Both read them from the store."""
    pacing.calm_the_collector()
    store = location.StoreLocation(server.data, server.database).open()

    async def decode():
        lines = map(_line, await store.read(stream_of(table.encounter)))
        return [_DECODERS[line.type](line.data) for line in lines]

    async def load():
        open_table = OpenTable(store, table.id, Reach("127.0.0.1", 0), 0)
        await open_table.load()
        # The log is written in idle moments, which would fall into the next run.
        open_table.showing._writing.cancel()
        return open_table

    events, results = len(await decode()), []
    for _ in range(runs):
        results.append([await _timed(work) for work in (load, decode)])
    await store.close()
    return events, *map(median, zip(*results, strict=True))


async def _timed(work):
    gc.collect()
    gc.enable()
    start = time.perf_counter()
    kept = await work()
    seconds = time.perf_counter() - start
    gc.disable()
    del kept
    return seconds
