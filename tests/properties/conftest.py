import os

from tests.support.random_fights import DEMO_OF

SEEDS = int(os.environ.get("RANDOM_FIGHTS", "4"))
"""Fights for each rule system in each test, with rolled and typed dice by turns. Raise it to hunt longer."""


def pytest_generate_tests(metafunc):
    metafunc.parametrize("ruleset", DEMO_OF)
    metafunc.parametrize("seed", range(SEEDS))
