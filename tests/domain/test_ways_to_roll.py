"""Auto, modifiers, faces and total, for each kind of roll."""

import pytest

from tests.support.creatures import HAG, PELL, RAT, WREN, armed, unrolled
from tests.support.fights import Bout, seat

SALVE = {"name": "Salve", "healing": "1d8+2"}
SPIT = {"name": "Spit", "to_hit": 5, "damage": "1d6", "recharge": 5}
CAST = (WREN | {"attacks": [*WREN["attacks"], SALVE]}, armed(HAG, SPIT))

# The lines that lead to the roll, who rolls it, its faces, and what they come to.
ROLLS = {
    "attack": (["attack mire"], "Wren", [4], 11),
    "damage": (["attack mire --roll 15"], "Wren", [7], 11),
    "extra": (["attack mire --roll 15 --damage 1", "extra 2d6"], "Wren", [2, 5], 7),
    "save": (["save Wren con 10"], "Wren", [9], 11),
    "area damage": (["save mire dex 30 --damage-roll 2d8 --roll 2"], "dm", [3, 8], 11),
    "concentration": (["concentrate Ward", "damage Wren 2"], "Wren", [12], 14),
    "death save": (["next", "damage Wren 40", "next"], "Wren", [13], 13),
    "initiative": (["add Newt --hp 3"], "Newt", [8], 8),
    "healing": (["attack Wren --weapon salve"], "Wren", [6], 8),
    "recharge": (["enemy mire attack Wren --roll 2", "next"], "mire", [5], 5),
    "free": (["roll 1d10+1 --as Wren"], "Wren", [7], 8),
}
every_roll = pytest.mark.parametrize(("lines", "who", "faces", "total"), ROLLS.values(), ids=ROLLS)


def last_roll(bout):
    line = [line for line in bout.view().log[-1].lines if line.way][-1]
    return line.way, line.total


@every_roll
def test_auto_the_server_rolls_and_adds(lines, who, faces, total):
    bout = Bout(*CAST, dice="auto").run(*lines[:-1])
    bout.chance.faces = list(faces)
    assert last_roll(bout.run(lines[-1])) == ("auto", total)
    assert bout.prompts == []


@every_roll
def test_faces_the_player_rolls_and_the_server_adds(lines, who, faces, total):
    bout = Bout(*CAST).run(*lines, f"answer {who} {','.join(map(str, faces))}")
    assert last_roll(bout) == ("faces", total)


@every_roll
def test_total_the_player_gives_the_sum(lines, who, faces, total):
    assert last_roll(Bout(*CAST).run(*lines, f"answer {who} --total {total}")) == ("total", total)


@every_roll
def test_a_prompt_shows_the_modifiers_and_can_be_left_to_the_server(lines, who, faces, total):
    bout = Bout(*CAST).run(*lines)
    (prompt,) = bout.view().prompts
    assert (len(prompt.dice), prompt.figure is None) == (len(faces), False)
    bout.chance.faces = list(faces)
    assert last_roll(bout.run(f"answer {who} roll")) == ("auto", total)


@every_roll
def test_a_face_that_the_die_lacks_or_too_many_is_invalid(lines, who, faces, total):
    bout = Bout(*CAST).run(*lines)
    for wrong in ("21", "0", "-1", "1,1,1", "many"):
        assert bout.refusal(f"answer {who} {wrong}").code == "invalid"


@pytest.mark.parametrize(
    "flags",
    [
        "--roll 21",
        "--roll 0",
        "--roll 12,13",
        "--roll 15 --damage 13",
        "--roll 15 --damage 1,2",
        "--roll 15 --total 22",
        "--total 15 --crit --fumble",
    ],
)
def test_impossible_faces_on_the_command_refuse_all_of_it(flags):
    assert Bout(WREN, HAG).refusal(f"attack mire {flags}").code == "invalid"


def test_showing_modifiers_gives_the_parts_and_the_defence_and_stores_nothing():
    bout = Bout(WREN, HAG)
    before = bout.summary()
    (preview,) = bout.send("attack mire --weapon sling --distance 50 --showmods").previews
    for part in ("+4 (DEX +1, Prof +3)", "AC 17", "long range"):
        assert part in preview.text
    assert bout.summary() == before


def test_the_modifiers_of_a_save_can_be_shown():
    (preview,) = Bout(WREN).send("save Wren con 13 --showmods").previews
    assert "+2" in preview.text
    assert "DC 13" in preview.text


@pytest.mark.parametrize(
    ("flags", "verdict"),
    [
        ("--total 27", (27, "hit")),
        ("--total 1", (1, "miss")),
        ("--total 12 --crit", (12, "critical-hit")),
        ("--total 25 --fumble", (25, "critical-miss")),
    ],
)
def test_a_total_is_critical_only_if_the_player_says_so(flags, verdict):
    assert Bout(WREN, HAG).run(f"attack mire {flags}").attacks == [verdict]
    assert Bout(WREN, HAG).run("attack mire", f"answer Wren {flags}").attacks == [verdict]


def test_the_way_is_chosen_per_roll():
    assert Bout(WREN, HAG).run("attack mire --dice auto").prompts == []
    assert Bout(WREN, HAG, dice="auto").run("attack mire --dice manual").prompts == [("Wren", "attack")]


def test_the_way_is_chosen_per_seat():
    bout = Bout(WREN, PELL, HAG, dice="auto")
    bout.send("save Wren,Pell,mire wis 12", dice={bout["Pell"].id: "manual"})
    assert bout.prompts == [("Pell", "save")]


def test_too_few_faces_ask_for_the_rest_even_with_auto_dice():
    bout = Bout(WREN, HAG, dice="auto").run("attack mire --roll 20 --damage 9")
    assert bout.dice_asked == ["d12"]
    assert bout.run("answer Wren 2").row("Mire Hag").hit_points == 83 - 15


def test_faces_typed_ahead_are_ignored_if_their_roll_never_comes():
    bout = Bout(WREN, HAG).run("attack mire --roll 2 --damage 9", "attack mire --roll 15")
    assert (bout.row("Mire Hag").hit_points, bout.prompts) == (83, [("Wren", "damage")])


def test_damage_faces_come_as_weapon_dice_then_added_dice_then_rerolls():
    maul = {
        "name": "Maul",
        "damage": "2d6r<=2",
        "bonuses": [{"name": "Hex", "amount": "1d8", "to": "damage"}],
    }
    bout = Bout(armed(WREN, maul), HAG).run("attack mire --roll 15 --damage 1,5,8,3")
    assert bout.row("Mire Hag").hit_points == 83 - (5 + 8 + 3 + 4)


def test_a_damage_total_is_taken_as_it_is():
    assert Bout(WREN, HAG).run("attack mire --roll 20 --damage-total 9").row("Mire Hag").hit_points == 74


def test_several_targets_take_the_faces_in_order():
    bout = Bout(WREN, HAG, RAT).run("attack mire,rat --roll 10,3 --damage 6,1")
    assert bout.attacks == [(17, "hit"), (10, "hit")]
    assert (bout.row("Mire Hag").hit_points, bout.row("Rat").hit_points) == (73, 4)


def test_a_player_types_their_own_initiative():
    bout = Bout(unrolled(WREN), HAG).run("answer 9", by=seat("Wren"))
    assert (bout.row("Wren").initiative, bout.turn) == (10, (1, "Mire Hag"))
