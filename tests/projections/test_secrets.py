"""The secrecy filter, by example."""

import msgspec
import pytest

from projections.audience import THE_TABLE
from tests.support.creatures import HAG, PARRY, PELL, RAT, WREN, armed
from tests.support.fights import Bout, seat

ME = seat("Wren")
LURKER = HAG | {"hidden": True}


def everything(bout, audience=ME):
    """All that an audience is sent, but the rule system's own word lists."""
    view = msgspec.structs.replace(bout.view(audience), rules=None)
    return msgspec.json.encode([view, bout.summary(audience)]).decode()


def names(bout):
    return [row["name"] for row in bout.summary(ME)["combatants"]]


@pytest.mark.parametrize("audience", [ME, THE_TABLE])
@pytest.mark.parametrize(
    ("setting", "shown"), [("word", (None, "hurt")), ("exact", (76, "hurt")), ("nothing", (None, None))]
)
def test_enemy_health_is_a_word_exact_or_nothing(audience, setting, shown):
    bout = Bout(WREN, HAG, enemy_health=setting).run("damage mire 7")
    wren, hag = bout.summary(audience)["combatants"]
    assert (wren["hit_points"], (hag["hit_points"], hag["health"])) == (40, shown)
    assert ("83" in everything(bout, audience)) == (setting == "exact")


@pytest.mark.parametrize(("damage", "word"), [(0, "unhurt"), (41, "hurt"), (42, "bloodied"), (83, "down")])
def test_the_word_for_health(damage, word):
    assert Bout(WREN, HAG).run(f"damage mire {damage}").row("Mire Hag", ME).health == word


def test_overkill_and_healing_do_not_tell_an_enemys_hit_points():
    assert "83" not in everything(Bout(WREN, HAG).run("damage mire 99", "heal mire 99", "temp mire 83"))


@pytest.mark.parametrize("setting", ["hidden", "shown"])
def test_enemy_armour_class_is_told_only_if_it_is_shown(setting):
    bout = Bout(WREN, HAG, enemy_armor_class=setting).run("attack mire --roll 2")
    (preview,) = bout.send("attack mire --showmods", ME).previews
    told = ("AC 17" in preview.text, "AC 17" in everything(bout), bool(bout.row("Mire Hag", ME).armor))
    assert told == (setting == "shown",) * 3


def test_an_enemys_dc_is_hidden_with_its_armour_class():
    bout = Bout(WREN, HAG).run("next", "save Wren wis 23 --on-fail charmed --repeat")
    assert "23" not in everything(bout)
    assert "23" not in everything(bout.run("answer Wren 2"))


def test_an_enemys_stat_block_is_not_sent():
    spell = {"name": "Blight", "damage": "9d8", "cost": "venom", "notes": "from the well"}
    hag = armed(HAG, spell, counters={"venom": 2}, defenses=[PARRY], notes="fears bells", supplies={"eye": 1})
    sent = everything(Bout(WREN, hag).run("spend venom --as mire", "attack mire --roll 10"))
    assert [
        word for word in ("Blight", "9d8", "well", "venom", "Parry", "bells", "eye") if word in sent
    ] == []


def test_enemies_are_unseen_until_the_fight_starts():
    bout = Bout(WREN, HAG, start=False)
    assert "Hag" not in everything(bout)
    assert names(bout.run("start")) == ["Wren", "Mire Hag"]


def test_an_alias_stands_for_the_name_everywhere():
    bout = Bout(WREN, HAG | {"alias": "Crone"}).run("attack crone --roll 2", by=ME)
    bout.run("condition Wren frightened --until end:mire", "next", "attack Wren --roll 2")
    assert "Hag" not in everything(bout) + bout.refusal("attack mire_hog --opportunity", ME).message
    assert "Mire Hag" in everything(bout.run("set mire alias none"))


def test_secret_rolls_hide_the_dms_dice_but_not_the_verdict():
    bout = Bout(WREN, HAG, secret_rolls=True).run("next", "attack Wren --roll 17 --damage 1,1")
    assert bout.summary(ME)["attacks"] == [
        {"attacker": "Mire Hag", "target": "Wren", "total": None, "outcome": "hit"}
    ]
    assert not any(line.dice for entry in bout.view(ME).log for line in entry.lines)


@pytest.mark.parametrize(
    "line",
    [
        *(
            "roll 1d20 --secret --roll 7",
            "roll 1d20 --secret",
            "condition Wren cursed --secret",
            "set rat ac 3",
        ),
        *("damage mire 5", "condition mire prone", "initiative mire 30", "remove mire", "add rat --hidden"),
        *("save mire dex 12 --damage-roll 1d6", "concentrate Fog --as mire", "temp rat 3", "hide mire"),
        "setting secret_rolls on",
        "condition rat concentrating --secret",
    ],
)
def test_what_players_cannot_see_does_not_even_move_their_position(line):
    bout = Bout(WREN, LURKER, RAT)
    before = everything(bout)
    assert everything(bout.run(line)) == before
    assert everything(bout.run("undo")) == before


def test_a_players_secret_roll_is_for_that_player_and_the_dm():
    bout = Bout(WREN, PELL).run("roll 1d100 --secret --roll 77", by=ME)
    assert "77" in everything(bout)
    assert "77" in bout.log()[-1]
    assert "77" not in everything(bout, seat("Pell")) + everything(bout, THE_TABLE)


def test_a_secret_condition_works_without_being_named():
    bout = Bout(WREN, HAG).run("condition Wren poisoned --secret --save con:9")
    assert bout.send("attack mire --showmods", ME).previews[0].reasons == ()
    assert bout.run("attack mire --roll 19,2", "next", by=ME).attacks == [(9, "miss")]
    assert "poisoned" not in everything(bout)
    assert "poisoned" not in everything(bout.run("answer Wren 20"))


def test_a_refusal_does_not_name_a_secret_condition():
    bout = Bout(WREN, HAG).run("condition Wren stunned --secret", "condition Wren cursed --secret")
    assert "stunned" not in bout.refusal("attack mire", ME).message
    assert "cursed" not in bout.refusal("clear Wren curse", ME).message


@pytest.mark.parametrize(
    "line", ["attack mire", "attack mire_hog", "attack mire --showmods", "answer mire 3"]
)
def test_a_refusal_is_the_same_whether_or_not_a_hidden_creature_is_there(line):
    hidden, absent = (Bout(*cast).refusal(line, ME) for cast in ((WREN, LURKER, RAT), (WREN, RAT)))
    assert (hidden.code, hidden.message) == (absent.code, absent.message)


def test_a_hidden_creatures_turn_is_the_dms_and_two_look_like_one():
    bout = Bout(WREN, LURKER, RAT | {"hidden": True}).run("next")
    first = everything(bout)
    assert (bout.summary(ME)["turn"], "Hag" in first) == ("dm", False)
    assert everything(bout.run("next")) == first


def test_a_hidden_creature_is_revealed_by_attacking_unless_it_stays_hidden():
    bout = Bout(WREN, LURKER).run("next", "attack Wren --stay-hidden --roll 15 --damage 1,1")
    assert bout.summary(ME)["attacks"][0]["attacker"] == "someone unseen"
    assert [word for word in ("Hag", "Claw", bout["Mire Hag"].id) if word in everything(bout)] == []
    assert names(bout.run("attack Wren --roll 2")) == ["Wren", "Mire Hag"]


def test_a_hidden_target_of_an_area_is_not_listed():
    bout = Bout(WREN, LURKER, RAT).run(
        "save mire,rat dex 12 --damage-roll 1d6 --as Wren", "answer rat 2", "answer Wren 3"
    )
    assert bout.summary(ME)["prompts"] == []
    assert "Hag" not in everything(bout.run("answer mire 2"))


def test_a_number_does_not_tell_of_a_hidden_namesake():
    bout = Bout(WREN, RAT | {"count": 3}, start=False).run("hide rat_1,rat_3", "start")
    assert names(bout) == ["Wren", "Rat"]
    assert sorted(names(bout.run("reveal rat_3"))) == ["Rat", "Rat 2", "Wren"]
    bout.run("attack rat_2 --roll 15 --damage 1", by=ME)
    assert (bout.row("Rat 3").hit_points, bout.row("Rat 3").seen_as) == (4, "Rat 2")


def test_reinforcements_are_unseen_until_they_arrive():
    bout = Bout(WREN, RAT | {"reinforcement": True})
    assert "Rat" not in everything(bout)
    assert "Rat" not in everything(bout.run("add rat --hidden"))


def test_an_undone_line_stays_struck_for_those_who_saw_it_unless_it_is_retracted():
    assert "cursed" in everything(Bout(WREN, HAG).run("condition mire cursed", "undo"))
    bout = Bout(WREN, HAG).run("condition mire cursed", "undo --retract")
    assert "cursed" not in everything(bout)
    assert bout.view().log[-1].undone


def test_revealing_a_creature_does_not_open_its_past():
    bout = Bout(WREN, LURKER).run("damage mire 13 fire", "undo", "damage mire 19 acid", "reveal mire")
    assert [word for word in ("fire", "acid") if word in everything(bout)] == []


def test_an_overruled_refusal_is_not_quoted_to_players():
    bout = Bout(WREN, HAG).run("next", "attack Wren --distance 40 --roll 2 --force")
    assert "reaches" not in everything(bout)


def test_a_save_or_a_critical_does_not_name_the_secret_condition_behind_it():
    bout = Bout(WREN, HAG).run(
        "condition mire paralyzed --secret", "save mire dex 12", "attack mire --roll 9,15"
    )
    assert "paralyzed" not in everything(bout)


def test_secret_exhaustion_is_not_named_when_it_lowers_hit_points():
    assert "exhaustion" not in everything(Bout(WREN, HAG).run("condition Wren exhaustion 4 --secret"))


@pytest.mark.parametrize(("open_levels", "is_named"), [(1, False), (3, True)])
def test_a_roll_names_exhaustion_to_the_players_only_if_its_open_levels_explain_it(open_levels, is_named):
    bout = Bout(WREN, HAG).run(f"condition wren exhaustion {open_levels}")
    bout.run("condition wren exhaustion 2 --secret", "attack mire --roll 2,3")
    assert "disadvantage: exhaustion" in bout.log()[-1]
    assert ("disadvantage: exhaustion" in everything(bout)) == is_named


GUN = {"name": "Gun", "damage": "1d6", "properties": ["firearm", "heavy"], "range": "10/30/60"}


@pytest.mark.parametrize(
    ("fields", "name"),
    [
        ({"features": ["heavy-weapons-expert"]}, "Heavy Weapons Expert"),
        ({"bonuses": [{"name": "Pack Tactics", "advantage": 1}]}, "Pack Tactics"),
    ],
)
@pytest.mark.parametrize("side", ["players", "enemies"])
def test_a_roll_names_a_feature_to_the_players_only_if_it_is_a_characters(fields, name, side):
    bout = Bout(WREN, armed(PELL, GUN, side=side, **fields), ruleset="destiny", dice="auto")
    bout.run("attack wren --as pell --total 25")
    assert name in " ".join(bout.log())
    assert (name in everything(bout, THE_TABLE)) == (side == "players")


def test_an_enemys_written_bonus_counts_in_the_armour_class_that_is_shown():
    warded = HAG | {"bonuses": [{"name": "Ward", "amount": "2", "to": ["armor-class"]}]}
    bout = Bout(WREN, warded, enemy_armor_class="shown")
    assert [figure.value for figure in bout.row("Mire Hag", ME).armor] == ["19"]


def test_a_secret_aim_is_not_named_at_extended_range():
    bout = Bout(WREN, armed(HAG, GUN), ruleset="destiny")
    bout.run("condition mire aiming --secret", "attack wren --as mire --distance 20 --roll 2")
    assert "aiming" in bout.log()[-1]
    assert "aiming" not in everything(bout)


def test_a_secret_jam_stops_a_weapon_without_being_named():
    bout = Bout(WREN, HAG, ruleset="openhero").run("condition wren jammed --secret")
    assert bout.refusal("attack mire", ME).message == "Axe cannot be used."


@pytest.mark.parametrize("kind", ["damage", "heal", "temp-hit-points"])
def test_a_player_neither_rolls_nor_reads_the_amount_for_a_hidden_target(kind):
    def views(targets, *more):
        wren = armed(WREN, {"name": "Rain", "nodes": [{"kind": kind, "dice": "1d4"}]})
        bout = Bout(wren, HAG, RAT | {"hidden": True}).run(f"attack {targets}", "answer wren 2")
        return [(bout.view(ME).prompts, bout.log(ME)), bout.run(*more).log(ME)]

    assert views("mire,rat", "answer dm 3") == views("mire")
