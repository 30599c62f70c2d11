import pytest

from tests.domain.rulesets.casts import GHOUL, ODO, WARDEN, delvers, hit_points, logged
from tests.support.fights import seat

SPEAR = "attack ghoul --weapon alchemical"
CANNON = "attack ghoul --weapon hand"


def heads(bout):
    return bout["Odo"].loaded["Alchemical Spear"]


def test_a_thrust_adds_the_heads_damage_to_the_spears_by_an_attack_roll_and_no_save():
    bout = delvers(GHOUL).run(f"{SPEAR} --roll 7 --damage 3,4")
    assert logged(bout, "Ghoul takes 9 damage: 5 piercing and 4 fire")
    assert (bout.prompts, bout.conditions("Ghoul"), heads(bout)) == ([], ["burning"], 0)


def test_thrown_it_deals_only_the_heads_damage_and_outranges_a_grenade():
    bout = delvers(GHOUL).run("equip Odo thrown_fireflask", f"{SPEAR} --distance 30 --roll 7 --damage 4")
    assert logged(bout, "Ghoul takes 4 fire damage")
    reach = {button.name: button.long_range for button in bout.row("Odo").attacks}
    assert reach["Alchemical Spear"] > reach["Thrown Fireflask"]


def test_a_miss_keeps_the_head():
    assert heads(delvers().run(f"{SPEAR} --roll 2")) == 1


def test_with_no_head_it_is_a_plain_spear():
    bout = delvers().run("set Odo alchemical_spear 0", f"{SPEAR} --roll 7 --damage 3")
    assert (hit_points(bout, "Ghoul"), bout.conditions("Ghoul"), bout.prompts) == (35, [], [])


def test_one_head_serves_one_attack():
    assert delvers().refusal("attack ghoul,warden --weapon alchemical").code == "not-allowed"
    assert delvers().run(SPEAR).refusal(SPEAR).code == "not-allowed"


def test_a_head_is_made_from_a_thunderstone_but_not_from_an_arrow():
    bout = delvers(GHOUL).run("set Odo alchemical_spear 0")
    assert bout.refusal("reload alchemical --ammo leaf").code == "invalid"
    bout.run("reload alchemical --ammo thunderstone", f"{SPEAR} --roll 7 --damage 1,6")
    assert (bout.conditions("Ghoul"), bout["Odo"].supplies["thunderstone"]) == (["stunned"], 1)
    assert logged(bout, "3 piercing and 6 thunder")


def test_a_head_is_made_from_any_grenade_and_bursts_as_that_grenade_does():
    vial = {"name": "Vial", "damage": "2d4 acid", "damage_type": "acid", "properties": ["ranged", "grenade"]}
    vial |= {"ammo": "vial", "area": "5 ft", "save": {"dc": 14}}
    bout = delvers(odo={"attacks": [*ODO["attacks"], vial], "supplies": {"vial": 1}})
    bout.run(
        "set Odo alchemical_spear 0", "reload alchemical --ammo vial", f"{SPEAR} --roll 7 --damage 1,2,2"
    )
    bout.run("answer dm warden", "answer warden 14", "answer Odo 4,4")
    assert hit_points(bout, "Ghoul", "Warden") == (33, 46)
    assert logged(bout, "Dexterity save for Warden (Alchemical Spear, DC 14).")


def test_others_may_be_caught_in_the_burst_but_never_the_wielder():
    bout = delvers().run(f"{SPEAR} --roll 7 --damage 1,1")
    assert bout.summary()["prompts"][0]["options"] == ["Warden", "none"]
    bout.run("answer dm warden", "answer warden 5", "answer Odo 4")
    assert (hit_points(bout, "Warden", "Odo"), bout.conditions("Warden")) == ((46, 22), ["burning"])


def test_no_pause_gives_away_someone_hidden_near_the_burst():
    bout = delvers(GHOUL, WARDEN | {"hidden": True}).run(f"{SPEAR} --roll 7 --damage 1,1")
    assert bout.view(seat("Odo")).prompts == ()
    assert (logged(bout, "someone hidden"), logged(bout, "hidden", seat("Odo"))) == (True, False)


def test_the_flaskdragon_is_heavy_and_turns_one_fireflask_into_a_cone_with_a_save():
    bout = delvers().run(
        "attack warden,ghoul --weapon flask --damage 5", "answer warden 12", "answer ghoul 11"
    )
    assert (bout.attacks, hit_points(bout, "Warden", "Ghoul"), bout.conditions("Ghoul")) == (
        [],
        (48, 35),
        ["burning"],
    )
    assert "heavy" in bout.row("Odo").attacks[5].tags
    assert bout.refusal("attack ghoul --weapon flask").code == "empty"
    assert bout.run("reload flask")["Odo"].supplies["fireflask"] == 1


@pytest.mark.parametrize(
    "line",
    ["attack ghoul --weapon flask --ammo barbed", "reload flask --ammo leaf", "reload hand --ammo leaf"],
)
def test_no_weapon_takes_a_kind_that_it_would_ignore(line):
    assert delvers().run("set Odo flaskdragon 0", "set Odo hand_cannon 0").refusal(line).code == "invalid"


@pytest.mark.parametrize(("face", "conditions"), [(11, ["bleeding"]), (12, [])])
def test_the_hand_cannon_has_one_shot_and_its_wound_may_bleed(face, conditions):
    bout = delvers().run(f"{CANNON} --roll 7 --damage 2,3,4", f"answer ghoul {face}")
    assert (hit_points(bout, "Ghoul"), bout.conditions("Ghoul")) == (31, conditions)
    assert bout.refusal(CANNON).code == "empty"


def test_loading_it_takes_thirty_rounds_with_the_progress_shown():
    bout = delvers(GHOUL).run(f"{CANNON} --roll 2", "reload hand", *["next"] * 58)
    assert bout.row("Odo").conditions[0].note == "Hand Cannon: 29 of 30 rounds"
    assert (bout.refusal(CANNON).code, bout.refusal("reload hand").code) == ("empty", "not-allowed")
    bout.run("next", "next")
    assert (bout["Odo"].loaded["Hand Cannon"], bout.conditions("Odo")) == (1, [])


def test_loading_waits_while_its_loader_cannot_act_and_is_done_at_once_after_the_fight():
    bout = delvers(GHOUL).run(f"{CANNON} --roll 2", "reload hand", "condition Odo stunned", "next", "next")
    assert bout["Odo"].effect("loading").level == 0
    assert bout.run("end", "reload hand --as Odo")["Odo"].loaded["Hand Cannon"] == 1
