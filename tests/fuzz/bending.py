"""Seeded ways to bend good input. For a longer run: FUZZ_ROUNDS=20 FUZZ_SEED=7 pytest tests/fuzz"""

import os
import random
import re
import signal
from contextlib import contextmanager

from domain.refusal import Refusal

ROUNDS, SEED = int(os.environ.get("FUZZ_ROUNDS", 1)), int(os.environ.get("FUZZ_SEED", 0))
_CPU_SECONDS = 10

NUMBERS = [0, 1, -1, 2, 3, 20, 99, 100, 500, 501, 999, 1000, 9_999_999, 10**7, 2**53 + 1, 2**64, -(2**63)]
PIECES = [
    *"\0\t\n\r \"'`\\/,.:;!?%&*#@|=+-_()[]{}<>$~^",
    *"éßİǆ²½٣𝟗−\u00a0\u0301\u200b\u202e\u2028\ufeff🎲",
    *("--", "d", "d0", "d%", "kh", "r<", "min", "1/0", "0/0", "1e9", "1e999", "nan", "inf", "0x1f", "1_0"),
    *("{0}", "%s", "{{7*7}}", "<b>", "&#0;", "=1+1", "../", "null", "dm", "*a", "&a ", "!!set ", "<<: "),
    *("9" * 5000, "x" * 90),
]
VALUES = [
    *(None, True, False, 0.5, -0.0, 1e308, "", [], {}, [[]], [None], [{}], {"": ""}, {"name": None}),
    *("1d6", "500d1000!", "-1d4", "1d6 fire", "5 ft.", "80/320", "1/8", "Bob", "chief", "prone", "dex", "5e"),
    ["a"] * 101,
]


class Bender(random.Random):
    def __init__(self, name):
        super().__init__(f"{SEED}:{name}")

    def text(self, text, others=()):
        """One to three edits, by words and signs. `others` are texts to borrow from."""
        parts = re.findall(r"\d+|[^\W\d]+|\s+|.", text, re.DOTALL) or [""]
        for _ in range(self.choice((1, 1, 2, 3))):
            at, roll = self.randrange(len(parts)), self.random()
            if roll < 0.5 and (numbers := [i for i, part in enumerate(parts) if part.isdigit()]):
                parts[self.choice(numbers)] = str(self.choice(NUMBERS))
            else:
                borrowed = self.choice(self.choice(others or [text]).split() or [""])
                piece, part = self.choice(PIECES), parts[at]
                edits = ("", piece, part + piece, part * self.choice((2, 50)), part.upper(), part[:-1])
                parts[at] = self.choice((*edits, borrowed, f"{part} {borrowed} "))
        return "".join(parts)

    def value(self, value, others=()):
        """A copy of a JSON value with one place changed. `others` are values that may take that place."""
        if not value or not isinstance(value, dict | list) or self.random() < 0.08:
            if isinstance(value, str) and self.random() < 0.6:
                return self.text(value)
            if isinstance(value, int) and self.random() < 0.6:
                return self.choice(NUMBERS)
            return self.choice(self.choice((NUMBERS, PIECES, VALUES, VALUES, others or [[value]])))
        copy = value.copy()
        key, roll = self.choice(list(value) if isinstance(value, dict) else range(len(value))), self.random()
        if roll < 0.06:
            del copy[key]
        elif roll < 0.1 and isinstance(copy, dict):
            copy[self.text(str(key))] = copy.pop(key)
        elif roll < 0.1:
            copy += [copy[key]] * self.choice((1, 30))
        else:
            copy[key] = self.value(value[key], others)
        return copy

    def content(self, content):
        """A file, damaged as text or as bytes."""
        at, roll = self.randrange(len(content) + 1), self.random()
        if roll < 0.1:
            return content[:at]
        if roll < 0.2:
            return content[:at] + self.randbytes(3) + content[at + 1 :]
        return self.text(content.decode(errors="replace")).encode("utf-16" if roll < 0.23 else "utf-8")


@contextmanager
def taken_or_refused(given):
    """Anything else fails, with the input. A hang is told by CPU time, which no busy machine stretches."""

    def hang(*_):
        raise AssertionError("It hangs.")

    before = signal.signal(signal.SIGVTALRM, hang)
    signal.setitimer(signal.ITIMER_VIRTUAL, _CPU_SECONDS)
    try:
        try:
            yield
        except Refusal as refusal:
            if refusal.code == "unavailable" or not refusal.message.encode():
                raise
    except Exception as error:
        error.add_note(f"Given {given!r:.3000}")
        raise
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
