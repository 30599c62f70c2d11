import pytest

from domain.rulesets import RULESETS
from projections.audience import THE_DM
from server.formats.typed.completion import complete
from tests.support.casters import BOLT, BURST, MEND, caster
from tests.support.creatures import HAG, PELL, RAT, SHIELD, WREN
from tests.support.fights import Bout, seat


@pytest.fixture
def bout():
    return Bout(WREN, PELL | {"defenses": [SHIELD]}, HAG, RAT)


def completion(bout, line, by=THE_DM):
    return complete(line, bout.game.sight(by), by, bout.game.context(by))


def lines(bout, line, by=THE_DM):
    return [suggestion.line for suggestion in completion(bout, line, by).suggestions]


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("att", "attack "),
        ("/att", "/attack "),
        ("/combat", "/combat start "),
        ("/combat att", "/combat attack "),
        ("attack mi", "attack Mire_Hag "),
        ("attack hag", "attack Mire_Hag "),
        ('attack "Mire ', "attack Mire_Hag "),
        ("attack rat,m", "attack rat,Mire_Hag "),
        ("attack wren, ", "attack wren,Pell "),
        ("attack --adv 2 m", "attack --adv 2 Mire_Hag "),
        ("attack rat --we", "attack rat --weapon "),
        ("attack rat --weapon s", "attack rat --weapon Sling "),
        ("attack rat --weapon=s", "attack rat --weapon=Sling "),
        ("attack rat --as Pell --weapon ", "attack rat --as Pell --weapon Knife "),
        ("enemy mire attack Wren --weapon ", "enemy mire attack Wren --weapon Claw "),
        ("attack rat --cover t", "attack rat --cover three-quarters "),
        ("condition rat pro", "condition rat prone "),
        ("condition rat prone --until end:m", "condition rat prone --until end:Mire_Hag "),
        ("damage rat 4 fi", "damage rat 4 fire "),
        ("save rat dex", "save rat dexterity "),
        ("add 2 r", "add 2 Rat "),
        ("equip Wren shortb", "equip Wren Shortbow "),
        ("reload --ammo p", "reload --ammo pellet "),
        ("spend p", "spend pellet "),
        ("set rat side a", "set rat side allies "),
        ("setting dice m", "setting dice manual "),
        ("setting strict_actions ", "setting strict_actions on "),
    ],
)
def test_the_likeliest_word_comes_first(bout, line, first):
    assert lines(bout, line)[0] == first


def test_a_flag_is_offered_once(bout):
    assert "attack rat --adv --adv " not in lines(bout, "attack rat --adv --")


def test_clear_offers_what_the_target_bears(bout):
    assert lines(bout.run("condition rat on_fire"), "clear rat ") == ["clear rat on_fire "]


def test_faces_show_the_range_of_each_die(bout):
    assert completion(bout, "attack rat --adv --roll ").usage == "Faces: d20 (1-20), d20 (1-20)"
    assert completion(bout, "attack rat --damage ").usage == "Faces: d12 (1-12)"


def test_an_answer_offers_the_prompts_options(bout):
    bout.run("enemy mire attack Pell --roll 9")
    assert lines(bout, "answer Pell ") == ["answer Pell Shield ", "answer Pell none "]
    assert lines(bout, "answer ", seat("Pell"))[:2] == ["answer Shield ", "answer none "]
    assert lines(bout, "answer ", seat("Wren")) == []


def test_a_player_is_offered_only_what_a_player_may_do(bout):
    me = seat("Wren")
    assert "remove " not in lines(bout, "re", me)
    assert lines(bout, "remove ", me) == lines(bout, "attack rat --forc", me) == []
    assert lines(bout, "attack rat --as ", me) == ["attack rat --as Wren "]


def test_completion_tells_a_player_no_secrets():
    bout = Bout(WREN, HAG | {"alias": "Crone"}, RAT | {"hidden": True}).run("condition mire cursed --secret")
    me = seat("Wren")
    assert lines(bout, "attack ", me) == ["attack Wren ", "attack Crone "]
    assert lines(bout, "clear crone ", me) == lines(bout, "attack Wren --as crone --weapon ", me) == []


@pytest.mark.parametrize(
    "line",
    [
        '/combat enemy "Mire Hag" attack Wren, Pell --weapon=claw --adv 2 --roll 3,4 --damage 1',
        "answer dm 3 --prompt x --nonsense , ''",
        "save rat,nobody dex 12 --damage-roll 2d6 --roll 1 --on-fail prone",
    ],
)
@pytest.mark.parametrize("start", [True, False])
def test_every_unfinished_line_can_be_completed(line, start):
    bout = Bout(WREN, PELL, HAG, RAT, start=start)
    for end in range(len(line) + 1):
        assert all(offer.endswith(" ") for offer in lines(bout, line[:end]))


@pytest.mark.parametrize("rules", RULESETS, ids=lambda rules: rules.name)
def test_every_system_completes_its_own_moves_and_its_armoury_to_lines_that_work(rules):
    bout = Bout({"name": "Nan", "side": "players", "initiative": 1, "hit_points": 9}, ruleset=rules.name)
    offered = completion(bout, "do ").suggestions
    assert [suggestion.label for suggestion in offered[: len(rules.moves)]] == [m.name for m in rules.moves]
    for move in rules.moves:
        options = completion(bout, f"do {move.name} --option ").suggestions
        assert [suggestion.label for suggestion in options] == [option.value for option in move.options]
    for line in lines(bout, "equip Nan "):
        before = bout["Nan"]
        assert bout.run(line)["Nan"] != before
        bout.run("undo")


def test_a_spell_is_completed_with_its_slots_and_its_dice():
    bout = Bout(caster(BOLT, BURST, MEND), RAT).run("cast burst --slot 3")
    assert lines(bout, "cast b") == ["cast Bolt ", "cast Burst "]
    assert lines(bout, "cast burst rat --slot ") == [f"cast burst rat --slot {level} " for level in (1, 2)]
    assert completion(bout, "cast burst rat --slot 2 --damage ").usage.count("d6") == 3
    assert completion(bout, "cast mend --damage ").usage == "Faces: d8 (1-8)"
    assert lines(bout, "check ilsa ste")[0] == "check ilsa Stealth "


@pytest.mark.parametrize(
    "line", ["cast ", "cast --as hexer ", "enemy hexer cast ", "cast mend --as hexer --slot "]
)
def test_a_monsters_spells_are_never_completed_for_a_player(line):
    bout = Bout(caster(MEND, name="Hexer", side="enemies"), WREN)
    assert lines(bout, line)
    assert lines(bout, line, seat("Wren")) == []


def test_a_correction_is_completed_from_the_rolls_of_its_line(bout):
    bout.run("attack mire,rat --adv --bonus 1d4 --roll 1,2,3,1,1,1")
    assert completion(bout, "correct 2 --of rat --roll ").usage == "Faces: d20 (1-20), d20 (1-20), d4 (1-4)"
    assert lines(bout, "correct 2 --which ") == ["correct 2 --which 1 ", "correct 2 --which 2 "]
    assert lines(bout, "correct 99 --which ") == lines(bout, "correct 2 --which ", seat("Wren")) == []


def test_the_words_that_an_attack_can_take_are_completed():
    bout = Bout(WREN | {"attacks": ["Greataxe"], "masteries": ["Greataxe"]}, RAT)
    assert [line.strip() for line in lines(bout, "attack Rat --as Wren --with ")] == [
        "attack Rat --as Wren --with cleave"
    ]
