import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.dice import expressions
from domain.refusal import Refusal
from tests.support.creatures import HAG, WREN
from tests.support.fights import Bout


def rolled(bout):
    return bout.view().log[-1].lines[-1].total


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("2d6+3", "4,5", 12),
        ("d20", "17", 17),
        ("d%", "100", 100),
        ("1d8 + 2d4 - 1", "8,1,2", 10),
        ("2 D 6 + 1", "1,2", 4),
        ("1d6\u22122", "1", -1),
        ("1d20-1d4", "10,3", 7),
        ("4d6kh3", "1,4,5,6", 15),
        ("4d6k3", "1,4,5,6", 15),
        ("2d20kl1", "15,4", 4),
        ("2d20KH", "15,4", 15),
        ("4d6dl1", "2,2,5,6", 13),
        ("4d6dh1", "2,2,5,6", 9),
        ("4d6dl1dh1", "1,3,4,6", 7),
        ("2d6r1", "1,4,1", 5),
        ("2d6r<=2", "2,1,6,5", 11),
        ("1d6r<3", "3", 3),
        ("1d6rr1", "1,1,1,3", 3),
        ("3d6min2", "1,1,5", 9),
        ("1d6!", "6,6,2", 14),
        ("1d6 fire + 1d4[cold] + 1", "3,2", 6),
    ],
)
def test_an_expression_adds_up_its_faces(expression, faces, total):
    assert rolled(Bout(WREN).run(f"roll {expression} --roll {faces}")) == total


@pytest.mark.parametrize(
    "expression",
    [
        "d",
        "2d",
        "0d6",
        "1d0",
        "2d6+",
        "2d6++3",
        "2d6*2",
        "1.5d6",
        "(1d6)",
        "2d6kh3",
        "2d6dl2",
        "1d6r7",
        "1d6rr<=6",
        "1d6min7",
        "1d1!",
        "2d6x",
        "d-6",
    ],
)
def test_an_expression_that_is_not_wholly_understood_is_refused(expression):
    assert Bout(WREN).refusal(f"roll {expression}").code == "invalid"


@pytest.mark.parametrize("expression", ["2d6 3", "1d6 1d6", "1d6 fire cold", "1d6 fier"])
def test_a_stray_word_is_never_ignored(expression):
    assert Bout(WREN).refusal(f"roll {expression}").code == "invalid"


@pytest.mark.parametrize("expression", ["501d6", "1d1001", "99999999999d6", "1" + "+1" * 200, "9" * 50])
def test_a_roll_past_the_limits_is_too_large(expression):
    assert Bout(WREN).refusal(f"roll {expression}").code == "too-large"


def test_two_hundred_dice_can_be_rolled():
    assert rolled(Bout(WREN, dice="auto").run("roll 200d1")) == 200


def test_a_die_that_explodes_asks_for_one_more_face():
    bout = Bout(WREN).run("roll 1d6! --roll 6")
    assert bout.dice_asked == ["d6"]
    assert rolled(bout.run("answer dm 3")) == 9


def test_dice_that_always_explode_come_to_an_end():
    bout = Bout(WREN, dice="auto")
    bout.chance.faces = [2] * 5000
    assert rolled(bout.run("roll 1d2!")) <= 4000


def test_each_term_keeps_its_damage_type():
    brand = {"name": "Brand", "to_hit": 9, "damage": "1d8+2 slashing + 2d6 fire"}
    bout = Bout(WREN | {"attacks": [brand]}, HAG | {"immunities": ["fire"]})
    assert bout.run("attack mire --roll 10 --damage 5,6,6").row("Mire Hag").hit_points == 83 - 7


_PIECES = [*"0126d%+-!<=[] \u2212", "20", "kh", "kl", "dl", "dh", "r", "rr", "min", "fire", "D"]


@settings(max_examples=600)
@given(st.one_of(st.text(max_size=20), st.lists(st.sampled_from(_PIECES), max_size=9).map("".join)))
def test_the_parser_only_ever_accepts_or_refuses(text):
    try:
        terms = expressions.parse(text)
    except Refusal as refusal:
        outcome = refusal.code
    else:
        outcome = (
            "read"
            if expressions.average(expressions.parse(expressions.written(terms)))
            == expressions.average(terms)
            else "misread"
        )
    assert outcome in ("read", "invalid", "too-large")
