"""Imported creatures, through the engine."""

from tests.support.fights import Bout, seat
from tests.support.importing import HEAD, only, sample

HIT = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit:"
DRAKE = only(sample("pdf-2014.txt")).document | {"initiative": 20}
HERO = {"name": "Hero", "side": "players", "initiative": 10, "armor_class": 10, "hit_points": 100}


def newt(text):
    return only(HEAD + text).document | {"initiative": 20}


def test_each_damage_type_meets_its_own_resistance_and_the_save_rides_on_the_hit():
    bout = Bout(DRAKE, HERO | {"resistances": ["piercing"], "vulnerabilities": ["acid"]})
    bout.run("attack Hero --roll 3 --damage 3,3,5", "answer Hero 13")
    assert (bout.attacks, bout["Hero"].hit_points, bout.conditions("Hero")) == (
        [(10, "hit")],
        85,
        ["poisoned"],
    )


def test_reach_and_range_hold():
    bout = Bout(DRAKE, HERO)
    assert bout.refusal("attack Hero --weapon bite --distance 15").code == "out-of-range"
    assert bout.refusal("attack Hero --weapon gaff --distance 65").code == "out-of-range"
    assert bout.run("attack Hero --weapon gaff --distance 40").dice_asked == ["d20", "d20"]


def test_two_handed_damage_is_for_a_weapon_held_alone_and_not_thrown():
    def die(*lines):
        return Bout(DRAKE, HERO).run(*lines).dice_asked

    strike = "attack Hero --weapon gaff --roll 10"
    assert [die(strike), die("wield gaff", strike), die("wield gaff", f"{strike} --distance 15")] == [
        ["d6"],
        ["d8"],
        ["d6"],
    ]


def test_other_damage_is_rolled_only_in_its_case():
    bout = Bout(
        newt(
            f"Actions\nJab. {HIT} 3 (1d6) piercing damage, plus 2 (1d4) piercing damage if the attack "
            f"roll had "
            f"Advantage.\nBites. {HIT} 9 (2d8) piercing damage, or 4 (1d8) piercing damage if the "
            f"swarm is Bloodied.\n"
            "Dart. Melee or Ranged Weapon Attack: +4 to hit, reach 5 ft. or range 30/90 ft. Hit: 6 "
            "(1d12) piercing "
            "damage in melee or 5 (1d10) piercing damage at range."
        ),
        HERO,
    )

    def dice(flags):
        asked = bout.run(f"attack Hero --weapon {flags}").dice_asked
        bout.run("undo")
        return asked

    assert dice("jab --roll 10") == dice("jab --adv --dis --roll 10") == ["d6"]
    assert dice("jab --adv --roll 10,10") == dice("jab --adv --total 15") == ["d6", "d4"]
    assert (dice("dart --roll 10"), dice("dart --roll 10 --distance 20")) == (["d12"], ["d10"])
    assert dice("bites --roll 10") == ["d8", "d8"]
    bout.run("damage Newt 4")
    assert dice("bites --roll 10") == ["d8"]


def test_a_breath_does_half_on_a_save_and_must_recharge():
    bout = Bout(DRAKE, HERO, HERO | {"name": "Squire", "initiative": 5})
    bout.run("attack Hero,Squire --weapon bile --roll 14,13 --damage 5,5,5,2,2,2")
    assert (bout["Hero"].hit_points, bout["Squire"].hit_points) == (90, 79)
    assert bout.refusal("attack Hero --weapon bile").code == "not-allowed"
    bout.run("next", "next", "next", "answer Fen_Drake 5", "attack Hero --weapon bile")


def test_two_breaths_share_one_recharge():
    save = "Each creature in a 15-foot cone must succeed on a DC 11 Constitution saving throw or"
    text = "Actions\nBreath Weapons (Recharge 6). The newt uses one of the following.\n"
    text += (
        f"Hot Breath. {save} take 3 (1d6) fire damage.\nSleep Breath. {save} fall unconscious for 1 minute."
    )
    bout = Bout(newt(text), HERO).run("attack Hero --weapon sleep --roll 1")
    assert "unconscious" in bout.conditions("Hero")
    assert bout.refusal("attack Hero --weapon hot").code == "not-allowed"


def test_multiattack_is_one_action():
    bout = Bout(DRAKE, HERO)
    assert [bout.run("attack Hero --roll 1")["Fen Drake"].attacks_left for _ in range(3)] == [2, 1, 0]


def test_a_legendary_action_makes_the_attack_that_it_points_at_and_pays_its_cost():
    snap = "attack Hero --as Fen_Drake --weapon snap --roll 2"
    bout = Bout(DRAKE, HERO).run("next", snap)
    assert (bout.attacks, bout["Fen Drake"].pools["legendary_actions"]) == ([(9, "miss")], 0)
    assert bout.refusal(snap).code == "not-allowed"


def test_legendary_resistance_is_offered_and_an_immunity_to_a_condition_holds():
    bout = Bout(DRAKE, HERO).run(
        "save Fen_Drake wis 15 --on-fail stunned --roll 1", "answer Fen_Drake resist"
    )
    bout.run("save Fen_Drake con 15 --on-fail poisoned --roll 1")
    assert (bout.conditions("Fen Drake"), bout.prompts) == ([], [])


def test_a_qualified_resistance_yields_to_silver_and_to_a_monsters_magic_weapons():
    blades = [
        {"name": name, "to_hit": 9, "damage": "10", "damage_type": "slashing"} for name in ("Iron", "Silver")
    ]
    blades[1]["properties"] = ["silvered"]
    imp = newt(f"Magic Weapons. Its weapon attacks are magical.\nActions\nClaw. {HIT} 10 slashing damage.")
    bout = Bout(DRAKE, HERO | {"attacks": blades}, imp | {"initiative": 1})
    blows = ("--as Hero --weapon iron", "--as Hero --weapon silver", "--as Newt")
    assert [bout.run(f"attack Fen_Drake --roll 15 {b}")["Fen Drake"].hit_points for b in blows] == [
        80,
        70,
        60,
    ]


def test_magic_resistance_gives_advantage_against_magic_alone():
    warded = newt("Magic Resistance. The newt has advantage on saving throws against spells.")
    assert Bout(warded).run("save Newt wis 12 --magical").dice_asked == ["d20", "d20"]
    assert Bout(warded).run("save Newt wis 12").dice_asked == ["d20"]


def test_a_spreadsheets_damage_is_whole_though_its_bonus_to_hit_is_worked_out():
    ogre = only("Name,HP,STR,Damage\nOgre,50,18,1d8+4").document | {"initiative": 20}
    bout = Bout(ogre, HERO).run("attack Hero --roll 10 --damage 5")
    assert (bout.attacks, bout["Hero"].hit_points) == ([(16, "hit")], 91)


def test_players_see_nothing_of_what_describes_an_enemy():
    bout = Bout(DRAKE, HERO).run("attack Hero --roll 15 --damage 1,1,1", "attack Hero --weapon bile")
    words = ("Sunken March", "Draconic", "swamp", "spews", "one target", "darkvision")
    assert [word for word in words if word in repr(bout.view(seat("Hero")))] == []
    assert "spews" in repr(bout.view())
