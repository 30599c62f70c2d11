"""A corrected fight against its twin, which was given the right commands in the first place."""

import random

import pytest

from domain.corrections.action_outcome import numbers_of
from projections.audience import THE_DM
from tests.support.fights import Bout
from tests.support.random_fights import attempt

POOLS = {"destiny": {"shields": 6, "overshield": 3}, "delvers": {"vitality": 7}}
NAMES = ("Ada", "Ben", "Orc")


def fresh(ruleset):
    # From afar and by a total, a hit is the same whether or not its target is down.
    dart = {"name": "Dart", "to_hit": 0, "damage": "4", "range": "30"}
    one = {"hit_points": 20, "armor_class": 10, "attacks": [dart]} | POOLS.get(ruleset, {})
    sides = zip(NAMES, ("players", "players", "enemies"), strict=True)
    giant = one | {"name": "Giant", "initiative": 9}
    cast = (one | {"name": name, "side": side, "initiative": 3} for name, side in sides)
    return Bout(giant, *cast, ruleset=ruleset, dice="auto")


def some_command(chance, ruleset):
    """A template, and the values that it was first typed with."""
    pool = chance.choice([*POOLS.get(ruleset, ()), "temp"])
    template = chance.choice(
        ["damage {who} {amount}"] * 6
        + ["heal {who} {amount}"] * 5
        + ["attack {who} --total {total}", "save {who} wis 11 --damage-roll 9 --half --total {total}"] * 2
        + ["temp {who} 5", "temp {who} 2", f"set {{who}} {pool} 4"]
        + [chance.choice(("set {who} hp 11", "set {who} max_hp 14", "set {who} max_hp 30"))]
    )
    return template, some_values(chance)


def some_values(chance):
    amount = chance.choice((1, 3, 6, 10, 14, 25, 45))
    return {"who": chance.choice(NAMES), "amount": amount, "total": chance.choice((2, 8, 12, 19))}


def agreed(bout, line):
    action = attempt(bout, line, THE_DM)
    while bout.fight.prompts:
        bout.run("answer dm yes")
    return action


def health(bout):
    return {
        name: (numbers_of(bout[name]), bout[name].has("dead"), bout[name].has("unconscious"))
        for name in NAMES
    }


@pytest.mark.parametrize("fight", range(4))
def test_a_correction_gives_the_numbers_of_a_fight_without_the_mistake(ruleset, seed, fight):
    chance, bout, meant = random.Random(f"{seed} {fight}"), fresh(ruleset), {}
    for _ in range(30):
        if not meant or chance.random() < 0.6:
            template, values = some_command(chance, ruleset)
            if action := agreed(bout, template.format(**values)):
                meant[action.number] = template, values
            continue
        line = chance.choice(list(meant))
        template, values = meant[line]
        ways = ["cancel", *(name for name in ("amount", "total") if name in template)]
        ways += ["who"] * template.startswith(("damage", "heal", "attack"))
        way = chance.choice(ways)
        value = some_values(chance).get(way, "")
        if not agreed(bout, f"correct {line} --{way.replace('who', 'target')} {value}"):
            continue
        meant[line] = template, values | {way: value}
        if way == "cancel":
            del meant[line]
        twin = fresh(ruleset)
        for template, values in meant.values():
            agreed(twin, template.format(**values))
        assert health(bout) == health(twin), bout.log()
