import pytest

from tests.support.creatures import HAG, PARRY, WREN
from tests.support.fights import Bout


@pytest.mark.parametrize(
    ("lines", "says"),
    [
        (["attack mire --roll 12"], "12 + 7 (STR +4, Prof +3) = 19 vs AC 17: HIT [real dice]"),
        (["attack mire --roll 20"], "CRITICAL HIT [natural 20"),
        (["attack mire --roll 1"], "CRITICAL MISS [natural 1"),
        (["attack mire --total 9"], "9 vs AC 17: MISS [total given]"),
        (["attack mire --dice auto"], "server's dice]"),
        (["attack mire --adv --roll 3,8"], "3 dropped, 8"),
        (["attack mire --bonus 1d4 --roll 3,2"], "3 + 2 (Bonus 1d4) + 7"),
        (["attack mire --cover half --roll 3"], "AC 19 (Base 17, half cover +2)"),
        (["attack mire --weapon sling --distance 25"], "Sling (1d4 bludgeoning, range 30/120 ft, at 25 ft)"),
        (["attack mire --weapon sling --distance 45 --roll 3,4"], "disadvantage: long range"),
        (["attack mire --weapon sling"], "spends 1 pellet: 2 left"),
        (["attack mire --roll 15 --damage 6"], "6 (1d12) + 4 (STR +4) = 10"),
        (["attack mire --roll 20 --damage 6,2"], "8 (2d12: 6, 2) + 4 (STR +4) = 12 [critical: dice doubled"),
        (["attack mire --roll 10", "answer mire parry"], "AC 19 (Base 17, Parry +2): MISS"),
        (["damage mire 9 cold"], "4 cold damage (of 9: resistant); hit points from 83 to 79"),
        (["temp Wren 2", "damage Wren 5"], "temporary hit points from 2 to 0, hit points from 40 to 37"),
        (["damage Wren 2", "heal Wren 5"], "healed for 5, and regains 2"),
        (["save Wren con 12 --roll 9"], "9 + 2 (CON +2) = 11 vs DC 12: FAILED"),
        (["save Wren con 5 --roll 9 --damage-roll 7 --half"], "3 damage (of 7: half for the save)"),
        (["add Newt --hp 2", "set Newt dexterity 14", "answer Newt 5"], "Newt rolls initiative: 5"),
        (["damage Wren 80"], "dead (massive damage)"),
        (["roll 2d6min3 --roll 1,4"], "7 (2d6, each at least 3: 1, 4)"),
        (["set mire hp 20"], "hit points from 83 to 20"),
    ],
)
def test_the_log_explains_each_number(lines, says):
    bout = Bout(WREN, HAG | {"resistances": ["cold"], "defenses": [PARRY]}).run(*lines)
    assert says in "\n".join(bout.log())


@pytest.mark.parametrize(
    ("flags", "dice"),
    [("", "4d6"), ("--two-handed", "4d8"), ("--distance 15", "4d4"), ("--adv", "5d6")],
)
def test_an_attack_is_announced_with_the_dice_that_it_will_roll(flags, dice):
    spear = {"name": "Spear", "to_hit": 9, "damage": "4d6", "reach": 5, "range": "20/60"}
    spear |= {"two_handed_damage": "4d8", "ranged_damage": "4d4", "advantage_damage": "5d6"}
    bout = Bout(WREN | {"attacks": [spear]}, HAG).run(f"attack mire {flags} --total 25 --dice auto")
    log = "\n".join(bout.log())
    assert f"with Spear ({dice}," in log
    assert f"({dice}: " in log


def test_the_log_is_grouped_by_round_and_turn():
    log = Bout(WREN, HAG).run("next", "next").view().log
    headings = [line.text for entry in log for line in entry.lines if line.kind in ("round", "turn")]
    assert headings == ["Round 1", "Wren's turn", "Mire Hag's turn", "Round 2", "Wren's turn"]


def test_an_undone_entry_is_struck_until_it_is_redone():
    bout = Bout(WREN, HAG).run("damage mire 1", "undo")
    assert [entry.undone for entry in bout.view().log] == [False, True]
    assert [entry.undone for entry in bout.run("redo").view().log] == [False, False]


def test_the_undo_button_names_what_it_will_undo():
    bout = Bout(WREN, HAG).run("attack mire", "answer Wren 3")
    assert bout.view().history.undo == ("Wren attacks Mire Hag with Axe",)
