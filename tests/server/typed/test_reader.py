import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.refusal import Refusal
from server.formats.typed.grammar import FLAGS, VERBS
from server.formats.typed.reader import read_command
from tests.support.creatures import HAG, PELL, RAT, WREN
from tests.support.fights import Bout, seat


@pytest.fixture
def bout():
    return Bout(WREN, PELL, HAG, RAT, RAT | {"count": 3})


@pytest.mark.parametrize(
    ("line", "plain"),
    [
        *((f"{prefix}next", "next") for prefix in ("/", "/ ", "/combat ", " /COMBAT  ", "\t")),
        ("ATTACK rat --ROLL 3", "attack rat --roll 3"),
        ("attack --roll=3 rat", "attack rat --roll 3"),
        ("attack rat \u2014roll 3", "attack rat --roll 3"),
        ("attack rat , hag --roll 3, 4", "attack rat,hag --roll 3,4"),
        ("attack rat --distance 30 ft", "attack rat --distance 30"),
        ("attack rat --distance 30FT.", "attack rat --distance 30"),
        ("attack rat --adv --stay_hidden", "attack rat --adv 1 --stay-hidden"),
        ("attack rat --cover three", "attack rat --cover three-quarters"),
        ("attack rat --total \u22121", "attack rat --total -1"),
        ("enemy hag attack Wren --roll 3", "attack Wren --as hag --roll 3"),
        ("attack \u201cMire Hag\u201d", 'attack "Mire Hag"'),
        ("attack 'Mire Hag'", 'attack "Mire Hag"'),
        ("attack Mire Hag --roll 3", 'attack "Mire Hag" --roll 3'),
        ("extra 1d6 + 2 fire", 'extra "1d6 + 2" fire'),
        ("answer 3 4", 'answer "3 4"'),
        ("damage rat --magical 5 fire", "damage rat 5 fire --magical"),
    ],
)
def test_a_line_reads_the_same_however_it_is_typed(line, plain):
    assert read_command(line) == read_command(plain)


@pytest.mark.parametrize("name", ["mire_hag", "MIRE_HAG", '"mire hag"', "Mire-Hag", "m"])
def test_names_match_in_any_case_with_underscores_in_quotes_or_by_a_unique_prefix(bout, name):
    assert bout.run(f"damage {name} 3").row("Mire Hag").hit_points == 80


def test_a_whole_name_beats_a_prefix_and_an_ambiguous_one_lists_the_candidates(bout):
    assert bout.run("damage rat 3").row("Rat").hit_points == 6
    refusal = bout.refusal("damage ra 3")
    assert (refusal.code, "Rat, Rat 2, Rat 3 or Rat 4" in refusal.message) == ("ambiguous-name", True)


@pytest.mark.parametrize("name", ["D'Arcy", "Zo\u00eb", "Ox, the Elder", 'The "Wall"', "\u72fc"])
def test_any_name_can_be_typed(name):
    typed = '"' + name.replace('"', '""') + '"'
    assert Bout(RAT | {"name": name}).run(f"damage {typed} 1").row(name).hit_points == 8


def test_the_actor_is_as_else_the_senders_character_else_whoever_is_acting(bout):
    bout.run("attack rat --roll 1", "attack rat --roll 1 --as mire")
    bout.run("attack rat --roll 1 --opportunity", by=seat("Pell"))
    assert [attack["attacker"] for attack in bout.summary()["attacks"]] == ["Wren", "Mire Hag", "Pell"]


@pytest.mark.parametrize(
    ("line", "code", "says"),
    [
        ("", "invalid", "empty"),
        ("/combat", "invalid", "empty"),
        ("atack rat", "invalid", 'Did you mean "attack"?'),
        ("enemi rat attack Wren", "invalid", 'Did you mean "enemy"?'),
        ("attack rat --wepon axe", "invalid", 'Did you mean "--weapon"?'),
        ("attack rat -roll 3", "invalid", "--roll"),
        ("attack rat --weapon axx", "unknown-name", 'Did you mean "Axe"?'),
        ("attack mire_hog", "unknown-name", 'Did you mean "Mire Hag"?'),
        ("damage rat 3 fier", "invalid", 'Did you mean "fire"?'),
        ("save rat wisdon 3", "invalid", 'Did you mean "wisdom"?'),
        ("set rat armour_class 3", "unknown-name", 'Did you mean "armor_class"?'),
        ("attack rat --roll", "invalid", "--roll needs a value"),
        ("attack rat --roll 3 --roll 4", "invalid", "given twice"),
        ("attack rat --roll 1.5", "invalid", "whole number"),
        ('attack "rat', "invalid", "never closed"),
        ("damage rat", "invalid", "N is missing"),
        ("damage rat -5", "invalid", "N in damage must be at least 0"),
        ("damage rat 99999999", "too-large", "at most 9,999,999"),
        ("attack rat --adv 999", "too-large", "--adv can be at most 100"),
        ('condition rat ""', "invalid", "NAME in condition is empty"),
        ("next please", "invalid", "one word too many"),
        ("enemy rat", "invalid", "enemy NAME attack"),
        pytest.param("hide " + "x" * 200, "too-large", "characters long", id="a long name"),
        pytest.param("roll " + "1+" * 6000, "too-large", "10,000 characters", id="a long line"),
    ],
)
def test_a_refusal_names_the_cause_and_the_nearest_name(bout, line, code, says):
    refusal = bout.refusal(line)
    assert refusal.code == code
    assert says in refusal.message


@pytest.mark.parametrize(
    "line",
    [
        "attack rat --roll 20 --damage 3 4",
        "attack rat --as rat 2",
        "attack rat --showmods 2",
        "condition rat 2 prone",
        "damage rat 2 5",
        "heal rat 2 5",
        "enemy rat 2 attack Wren",
    ],
)
def test_a_stray_number_never_sends_a_command_to_another_creature(bout, line):
    refusal = bout.refusal(line)
    assert (refusal.code, "_" in refusal.message) == ("invalid", True)


_WORDS = [
    *(f"--{flag}" for flag in FLAGS),
    *("Wren", "mire", "rat,Pell", "dm", "axe", "sling", "prone", "dex", "fire", "hp", "name", "end:Wren"),
    *("0", "1", "20", "-3", "3,4", "2d6", "none", "turn", ",", '"', '""', "_", "\x00", "\u00b2", "9" * 40),
]


@settings(max_examples=400)
@given(
    st.sampled_from([*VERBS, "enemy"]),
    st.lists(st.one_of(st.sampled_from(_WORDS), st.text(max_size=4)), max_size=5),
    st.booleans(),
)
def test_any_line_is_accepted_or_refused_in_plain_words(verb, words, by_player):
    bout = Bout(WREN, PELL, HAG, RAT).run("attack mire")
    try:
        bout.run(" ".join((verb, *words)), **({"by": seat("Wren")} if by_player else {}))
    except Refusal as refusal:
        said = refusal.message
    else:
        said = bout.log()[-1]
    assert said
    assert "Expected `" not in said


def test_free_text_keeps_its_spaces_and_commas():
    assert read_command("answer dm The roof groans, then falls").value == "The roof groans, then falls"


def test_a_move_takes_its_first_word_and_then_its_targets():
    command = read_command("do pull-arrow rat,Pell --option barbed --roll 12")
    assert (command.move, command.targets, command.option) == ("pull-arrow", ("rat", "Pell"), "barbed")
