"""The odds that are shown, against playing every face of every die through the real pipeline."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from domain.decide import decide
from domain.dice import chances, expressions, rolls
from domain.dice.expressions import Plan
from domain.model.events import AttackJudged, DamageTaken, PromptOpened
from domain.model.evolve import evolve
from projections.audience import THE_DM, THE_TABLE
from server.formats.typed.reader import read_command
from tests.support.fights import Bout, Loaded, seat


class AnotherDieError(Exception):
    pass


class Scripted(Loaded):
    def die(self, sides):
        if not self.faces:
            raise AnotherDieError(sides)
        return self.faces.pop(0)


def duel(ruleset, weapon, target=None, attacker=None, **settings):
    """Ida is +2 in Strength and +1 in Dexterity."""
    ida = {"name": "Ida", "side": "players", "initiative": 9, "hit_points": 9, "armor_class": 10}
    ida |= {"abilities": {"strength": 14, "dexterity": 12}}
    ida |= {"attacks": [{"name": "Weapon", "damage_type": "piercing"} | weapon]}
    ox = {"name": "Ox", "initiative": 1, "hit_points": 900, "armor_class": 14}
    return Bout(ida | (attacker or {}), ox | (target or {}), ruleset=ruleset, chance=Scripted(), **settings)


def every_way(bout, flags):
    """Hit, critical and mean damage. A question is given its first option."""
    context, command = bout.game.context(THE_DM), read_command(f"attack ox {flags} --dice auto")
    hit = critical = damage = Fraction(0)
    paths = [((), 1)]
    while paths:
        faces, rarity = paths.pop()
        bout.chance.faces = list(faces)
        try:
            events = played(bout.fight, command, context)
        except AnotherDieError as asked:
            paths += [((*faces, face + 1), rarity * asked.args[0]) for face in range(asked.args[0])]
            continue
        [outcome] = [event.outcome for event in events if isinstance(event, AttackJudged)]
        hit += Fraction(outcome.endswith("hit"), rarity)
        critical += Fraction(outcome == "critical-hit", rarity)
        damage += Fraction(sum(event.amount for event in events if isinstance(event, DamageTaken)), rarity)
    return hit, critical, damage


def played(fight, command, context):
    events = decide(fight, command, context).events
    if not isinstance(events[-1], PromptOpened):
        return events
    for event in events:
        fight = evolve(fight, event)
    prompt = events[-1].prompt
    answer = read_command(f"answer {prompt.options[0].value} --prompt {prompt.id}")
    return [*events, *played(fight, answer, context)]


def shown(bout, flags="", by=THE_DM):
    return bout.send(f"attack ox {flags} --showmods", by).previews[0].odds


GUN = {"damage": "1d3", "properties": ["firearm", "automatic-fire"]}
KEEN = {"damage": "1d2", "properties": ["firearm", "crit-range 3", "miss-range 2"]}
PICK = {"damage": "1d6", "properties": ["armor-penetration 2", "impale 1"]}
BOW = {"damage": "1d4", "range": 40, "properties": ["ranged"]}
MAIL = {"armor": {"reduction": 4, "bypass": 5}}
BOLT = {"damage": "1d2", "to_hit": 1}
FLAT = {"damage": "3", "to_hit": 1}
TOUGH = {"features": ["no-injuries"]}

CASES = {
    "5e: plain": ("5e", {"damage": "1d6"}, ""),
    "5e: advantage": ("5e", {"damage": "1d2"}, "--adv"),
    "5e: disadvantage and cover": ("5e", FLAT, "--dis --cover half"),
    "5e: bonus dice": ("5e", FLAT, "--bonus 1d4-1d3"),
    "5e: keep": ("5e", {"damage": "3d2kh2"}, ""),
    "5e: drop": ("5e", {"damage": "2d3dh1"}, ""),
    "5e: reroll and minimum": ("5e", {"damage": "1d4r1min2"}, ""),
    "5e: resistance rounds down": ("5e", {"damage": "1d4 + 1d3 fire"}, "", {"resistances": ["fire"]}),
    "5e: vulnerability, and no less than 0": (
        "5e",
        {"damage": "1d6-5"},
        "",
        {"vulnerabilities": ["piercing"]},
    ),
    "5e: a penalty spares another type": (
        "5e",
        {"damage": "1d3-5 + 1d3 fire"},
        "",
        {"resistances": ["fire"]},
    ),
    "5e: maximum plus a roll": ("5e", {"damage": "1d4"}, "", {}, {}, {"crit_damage": "max-plus-roll"}),
    "destiny: automatic fire": ("destiny", GUN, ""),
    "destiny: with the expert": (
        "destiny",
        GUN,
        "",
        {"armor_class": 21},
        {"features": ["heavy-weapons-expert"]},
    ),
    "destiny: rolled twice": ("destiny", GUN, "", {}, {}, {"crit_damage": "roll-twice"}),
    "destiny: critical ranges": ("destiny", KEEN, "--dis", {"armor_class": 3}),
    "dual-ac: a 1 can hit": ("dual-ac", {"damage": "1d4", "to_hit": 9}, "", {"defense": "dac"}),
    "dual-ac: the better class": ("dual-ac", {"damage": "1d4"}, "", {"shield": 2}),
    "delvers: penetration criticals": ("delvers", PICK, "", {"armor_class": 6}),
    "delvers: bypass": ("delvers", PICK, "--charge --bonus 1d3", MAIL),
    "delvers: barbs": ("delvers", BOW, "--ammo barbed", MAIL | {"vitality": 1}, {}, {"stuck_arrows": False}),
    "delvers: a flarrow": ("delvers", BOW, "--ammo flarrow --distance 90", MAIL | {"resistances": ["fire"]}),
    "openhero: the prime die": ("openhero", {"damage": "1d6", "payload": "1d4 fire"}, "--bonus 1d2"),
    "openhero: resistance": ("openhero", BOLT, "", {"resistances": ["piercing"]}),
    "openhero: immunity": ("openhero", BOLT, "--adv", {"immunities": ["piercing"]}),
    "openhero: a pair": ("openhero", FLAT, "--adv --dis", TOUGH, {}, {"after_drama": "miss"}),
}


@pytest.mark.parametrize("case", CASES)
def test_the_odds_are_what_playing_every_face_gives(case):
    ruleset, weapon, flags, target, attacker, settings = (*CASES[case], {}, {}, {})[:6]
    bout = duel(ruleset, weapon, target, attacker, **settings)
    odds = shown(bout, flags)
    hit, critical, damage = every_way(bout, flags)
    assert (odds.hit, odds.critical) == (round(float(hit), 6), round(float(critical), 6))
    assert odds.damage == round(float(damage), 4)


@pytest.mark.parametrize("order", ["rolled", "weakest"])
@pytest.mark.parametrize(
    "flags", ["--adv 2 --dis 1", "--adv 1 --dis 2", "--adv 2 --dis 2", "--adv 3 --dis 1"]
)
def test_a_larger_pool_is_counted_as_it_is_read(flags, order):
    """Faces from 2 to 12 all miss and those from 13 to 19 all hit, so one of each stands for them."""
    bout = duel("openhero", FLAT, TOUGH, cancel_order=order)
    odds, context = shown(bout, flags), bout.game.context(THE_DM)
    command, ways = read_command(f"attack ox {flags} --dice auto"), {1: 1, 12: 11, 13: 7, 20: 1}
    size, outcomes = 1 + sum(map(int, flags.split()[1::2])), Counter()
    for faces in product(ways, repeat=size):
        bout.chance.faces = list(faces)
        chance = Fraction(1)
        for face in faces:
            chance *= Fraction(ways[face], 20)
        [verdict] = [e for e in played(bout.fight, command, context) if isinstance(e, AttackJudged)]
        outcomes[verdict.outcome] += chance
    assert odds.critical == round(float(outcomes["critical-hit"]), 6)
    assert odds.hit == round(float(outcomes["hit"] + outcomes["critical-hit"]), 6)


@pytest.mark.parametrize(
    "expression",
    [
        "3d6",
        "1d1",
        "4d4kh3",
        "4d3kl2",
        "5d3dl1dh2",
        "3d4r<=2kh2",
        "3d4r3",
        "3d5min3kh2",
        "2d4-2d3kh1+1",
        "1d3+2d3-1d3",
        "2d3kh1+2d3kh1",
        "7",
    ],
)
def test_the_spread_of_dice_is_what_rolling_every_face_gives(expression):
    plan, found, paths = Plan(expressions.parse(expression)), Counter(), [((), 1)]
    while paths:
        faces, rarity = paths.pop()
        try:
            found[rolls.roll(plan, rolls.TypedFaces(faces, strict=True), "faces").total] += Fraction(
                1, rarity
            )
        except rolls.MoreFaces as more:
            paths += [((*faces, face + 1), rarity * more.dice[0]) for face in range(more.dice[0])]
    assert dict(chances.of_terms(plan.terms).chances()) == found


@pytest.mark.parametrize(
    ("expression", "mean"), [("200d6", 700), ("3d6!", 12.6), ("2d6rr<=2", 9), ("9d4rr2", 24)]
)
def test_dice_that_cannot_be_listed_have_the_right_mean(expression, mean):
    spread = chances.of_terms(expressions.parse(expression))
    assert float(sum(value * chance for value, chance in spread.chances())) == pytest.approx(mean)


def test_the_roll_prompt_shows_the_odds_in_words():
    # +4 against 14 hits on 10 or more: half the rolls deal 5.5, and one in twenty deals 9.
    [prompt] = duel("5e", {"damage": "1d6"}).run("attack ox").view().prompts
    assert prompt.odds.text == "55% to hit, 5% critical, 3.2 damage on average"


@pytest.mark.parametrize(("damage", "flags"), [("500d1000", ""), ("4d6!kh3", ""), ("1d6", "--bonus 200d6")])
def test_too_many_dice_give_no_odds_but_the_attack_goes_on(damage, flags):
    bout = duel("5e", {"damage": damage})
    assert shown(bout, flags) is None
    assert bout.run(f"attack ox {flags}").prompts == [("Ida", "attack")]


SYSTEMS = ["5e", "destiny", "dual-ac", "delvers", "openhero"]


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_players_get_no_odds_against_a_secret_armour_class(ruleset):
    secret = {"public_armor_class": False} if ruleset == "openhero" else {}
    bout = duel(ruleset, {"damage": "1d6"}, **secret)
    assert shown(bout, by=seat("Ida")) is None
    bout.run("attack ox", by=seat("Ida"))
    assert [bout.view(who).prompts[0].odds is None for who in (seat("Ida"), THE_TABLE, THE_DM)] == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_the_odds_that_players_get_do_not_depend_on_secrets(ruleset):
    plain, secretive = (
        duel(ruleset, {"damage": "1d6"}, target, enemy_armor_class="shown")
        for target in ({}, {"immunities": ["piercing"], "hit_points": 3})
    )
    secretive.run(
        "condition ox warded --secret --bonus 3 --to armor-class",
        "condition ox paralyzed --secret",
        "condition Ida cursed --secret --bonus -1d4",
        "condition Ida crit-range --secret",
        "scene gloom --dis --secret",
    )
    odds = shown(plain, by=seat("Ida"))
    assert odds.text.endswith("before any resistance")
    assert shown(secretive, by=seat("Ida")) == odds != shown(secretive)


def test_players_get_no_odds_of_an_enemys_attack():
    bout = duel("5e", {"damage": "1d6"}, {"attacks": [{"name": "Horn", "to_hit": 7, "damage": "2d8"}]})
    bout.run("attack Ida --as ox")
    assert [prompt.odds for prompt in bout.view(seat("Ida")).prompts] == [None]
