"""Seeded dice for every server and command that a test runs, in this process or in another.

Each fight starts from the seed whenever it is loaded, so a test's dice do not depend on the tests before it
on a shared server. Ids stay random, because they must be unique across restarts and servers. Set
`DICE_SEED` to look for a test that holds only for some dice.
"""

import os
import random
import sys

from server.application.game import Chance

system_die = Chance.die


def seed_dice():
    seed = int(os.environ.get("DICE_SEED", "0"))

    def die(chance, sides):
        if not hasattr(chance, "seeded"):
            chance.seeded = random.Random(seed)
        return chance.seeded.randint(1, sides)

    Chance.die = die


def program(prelude=""):
    """Python that runs `roundkeeper`, with seeded dice if this process has them. A benchmark's has not."""
    # By its path, because `tests` cannot be imported where an installed wheel runs.
    seeding = f"runpy.run_path({__file__!r})['seed_dice']()" if Chance.die is not system_die else ""
    return f"{prelude}\nimport runpy\n{seeding}\nrunpy.run_module('server', run_name='__main__')"


def command_line(*arguments):
    return [sys.executable, "-c", program(), *map(str, arguments)]
