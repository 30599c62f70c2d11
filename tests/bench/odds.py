"""How long the odds of an attack take: `python -m tests.bench.odds`. Best of five, uncached."""

import time

from domain.dice import chances
from domain.engine.situation import imagined
from domain.forecast import odds
from domain.mechanics import using
from domain.model.state import Circumstances
from domain.rulesets import RULESETS
from tests.support.fights import Bout

ARMOURED = {"armor": {"reduction": 4, "bypass": 5}}
AUTOMATIC = {"properties": ["firearm", "automatic-fire"]}
CASES = (
    ("5e", "1d8", {}, {}, {}),
    ("5e", "2d6 + 8d6 fire", {}, {"resistances": ["fire"]}, {"advantage": 1, "bonuses": ("1d4",)}),
    ("5e", "200d6", {}, {"resistances": ["piercing"]}, {}),
    ("5e", "100d20", {}, {}, {}),
    ("5e", "20d6kh10", {}, {}, {}),
    ("5e", "10d6!", {}, {}, {}),
    ("5e", "1d8", {}, {}, {"bonuses": ("20d6",)}),
    ("5e", "1d8", {}, {}, {"bonuses": ("200d6",)}),
    ("destiny", "4d12", AUTOMATIC, {}, {}),
    ("destiny", "100d12", AUTOMATIC, {}, {}),
    ("delvers", "3d6", {}, ARMOURED, {"bonuses": ("1d4",)}),
    ("delvers", "200d6", {}, ARMOURED, {"bonuses": ("4d6",)}),
    ("openhero", "2d6", {}, {}, {"advantage": 4, "disadvantage": 3}),
    ("openhero", "20d6", {}, {}, {"advantage": 30, "disadvantage": 20, "bonuses": ("2d6",)}),
    ("openhero", "200d6", {}, {}, {"advantage": 100, "disadvantage": 99}),
)


def milliseconds(ruleset, damage, weapon, target, said):
    rules = next(rules for rules in RULESETS if rules.name == ruleset)
    attack = {"name": "Weapon", "damage": damage, "damage_type": "piercing"} | weapon
    features = ["heavy-weapons-expert"] * (ruleset == "destiny")
    bout = Bout(
        {"name": "A", "initiative": 2, "hit_points": 9, "features": features, "attacks": [attack]},
        {"name": "B", "initiative": 1, "hit_points": 9, "armor_class": 14} | target,
        ruleset=ruleset,
    )
    armed, said = using.as_loaded(
        rules, bout.fight, bout["A"], bout["A"].default_weapon(), Circumstances(**said)
    )
    situation = imagined(bout.fight, bout["A"].id, armed, bout["B"].id, said)
    times, given = [], True
    for _ in range(5):
        odds._totals.cache_clear()
        chances._of_pools.cache_clear()
        start = time.process_time()
        try:
            odds.of_attack(rules, situation, rules.attack_roll(situation), rules.attack_armor(situation))
        except chances.TooManyDiceError:
            given = False
        times.append(1000 * (time.process_time() - start))
    return min(times), given


if __name__ == "__main__":
    for case in CASES:
        took, given = milliseconds(*case)
        about = " ".join(str(part) for part in case if part)
        print(f"{took:8.1f} ms  {about}{'' if given else '  (no odds: too many dice)'}")
