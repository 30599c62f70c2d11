"""Searching a library of 5,000 creatures: `python -m tests.bench.search`.

First in CPU time, which other work on the machine hardly changes; then over HTTP, by the clock.
"""

import dataclasses
import itertools
import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

from domain.engine import statblocks
from domain.model.library import Entry
from server import rules
from server.library.catalog import Catalog, Query
from server.library.shipped import shipped
from tests.support.library import OWL, Library
from tests.support.server import Server, ambush

CREATURES = 5_000
LIMIT = 50
TYPED = ("kiln drake", "stormglas wrym", "elder bramble hound", "undead", "a e i o u", "zzzzzz")
KEYSTROKES = [text[:length] for text in TYPED for length in range(len(text) + 1)]
FILTERS = ({}, {"ruleset": "5e", "type": ["beast", "dragon"], "challenge_min": "1/4", "challenge_max": "9"})


def bestiary():
    """Whole stat blocks. Each name has a made-up word of its own, which is the hard case for typos."""
    chance = random.Random(1)
    kinds = [statblocks.written(entry.creature) for entry in shipped().kept() if entry.ruleset == "5e"]
    syllables = ["".join(pair) for pair in itertools.product("bdgklmnrstvz", ("a", "el", "i", "or", "um"))]
    for number, kind in zip(range(CREATURES), itertools.cycle(kinds)):
        words = chance.choice(("", "Elder ", "Young ")) + "".join(chance.choices(syllables, k=3)).title()
        yield kind | {"name": f"{words} {kind['name']}", "source": f"Book {number % 40}"}


def milliseconds(call, *arguments, **more):
    start = time.perf_counter()
    call(*arguments, **more)
    return 1000 * (time.perf_counter() - start)


def report(about, times):
    print(f"{statistics.median(times):7.1f} ms median {max(times):7.1f} ms worst  {about} ({len(times)})")
    return max(times)


def in_memory(documents):
    creatures = (statblocks.read_arrival(document, rules.DEFAULT).creature for document in documents)
    catalog = Catalog({str(n): Entry(str(n), "5e", creature) for n, creature in enumerate(creatures)})
    filtered = Query(
        ruleset=rules.DEFAULT, chosen={"type": ("beast", "dragon")}, challenge_min="1/4", challenge_max="9"
    )
    times = []
    for text, query in itertools.product(KEYSTROKES, (Query(), filtered)):
        start = time.process_time()
        catalog.page(dataclasses.replace(query, q=text))
        times.append(1000 * (time.process_time() - start))
    return report("a search at each keystroke, in CPU time", times)


def over_http(documents):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, ThreadPoolExecutor() as pool:
        table = server.table(ambush())
        library, plays = Library(table), []
        importing = pool.submit(milliseconds, library.upload, documents)
        while not importing.done():
            plays.append(milliseconds(table.run, "damage chief 1"))
            time.sleep(0.02)
        report("importing them", [importing.result()])
        report("a command at that table meanwhile", plays)
        server.restart()
        table.view()
        report("the first search after a start, which reads the library", [milliseconds(library.search)])
        assert library.search()["total"] > CREATURES

        def complete(text):
            table.request(
                "POST", "/encounters/{encounter}/completions", json={"text": text}
            ).raise_for_status()

        def after_an_edit(number):
            library.save(OWL | {"name": f"Owl {number}"})
            return milliseconds(library.search, "drake")

        return max(
            report(
                "a search, at each keystroke",
                [milliseconds(library.search, q, **f) for q in KEYSTROKES for f in FILTERS],
            ),
            report("the first search after an edit", [after_an_edit(number) for number in range(10)]),
            report(
                "completing add, at each keystroke",
                [milliseconds(complete, f"add 4 {q}") for q in KEYSTROKES],
            ),
        )


if __name__ == "__main__":
    made = list(bestiary())
    worst = max(in_memory(made), over_http(made))
    print(f"The slowest search of an open library is {'within' if worst < LIMIT else 'OVER'} {LIMIT} ms.")
    raise SystemExit(worst >= LIMIT)
