"""Trees of nodes: what follows a hit, a miss, and each result of a save."""

import pytest

from projections.audience import THE_TABLE
from tests.support.creatures import PELL, WREN
from tests.support.entries import BANDIT, OGRE, caster, effect, harm, node, save, spell
from tests.support.fights import Bout, seat

SYSTEMS = ["5e", "dual-ac", "destiny", "delvers", "openhero"]
DRAIN = effect("drained", bonuses=[{"amount": "-@necrotic", "to": ["max-hit-points"]}], until=["long-rest"])


def casting(*nodes, others=(OGRE, BANDIT), ruleset="5e", **fields):
    return Bout(caster(spell("Trick", *nodes, **fields)), *others, ruleset=ruleset)


def hit_points(bout, *names):
    return [bout[name].hit_points for name in names]


def last_line(bout):
    return bout.view().log[-1].position


@pytest.mark.parametrize("ruleset", SYSTEMS)
def test_a_failure_and_a_success_each_bring_their_own_nodes(ruleset):
    failed = effect("dazed"), effect("marked"), node("temp-hit-points", dice="4", on_user=True)
    bout = casting(save(*failed, otherwise=[effect("wary")]), ruleset=ruleset)
    bout.run("cast trick ogre,bandit", "answer ogre --total 3", "answer bandit --total 19")
    assert (bout.conditions("Ogre"), bout.conditions("Bandit")) == (["dazed", "marked"], ["wary"])
    assert bout["Wren"].temp_hit_points == 4


def test_the_nodes_after_a_save_wait_for_its_last_target_and_know_its_damage():
    bout = casting(save(harm("2d6")), node("heal", dice="@damage", on_user=True))
    bout.run("damage wren 30", "cast trick ogre,bandit --damage 4,4", "answer ogre 1")
    assert bout["Wren"].hit_points == 10
    assert bout.run("answer bandit 20")["Wren"].hit_points == 10 + 8 + 4


def test_a_save_can_follow_a_failed_save():
    bout = casting(save(effect("dazed"), save(effect("prone"), ability="strength")))
    bout.run("cast trick ogre,bandit", "answer ogre 1", "answer bandit 20")
    assert bout.prompts == [("Ogre", "save")]
    assert bout.run("answer ogre 1").conditions("Ogre") == ["dazed", "prone"]


def test_further_damage_is_part_of_the_hit_so_a_critical_doubles_it():
    bout = casting(node("attack", harm("1d6"), harm("1d4", "cold")))
    assert bout.run("cast trick ogre --roll 20 --damage 1,2,3,4")["Ogre"].hit_points == 50


def test_a_miss_brings_what_is_under_otherwise():
    bout = casting(node("attack", harm("2d6"), otherwise=[harm("1d6")]))
    assert bout.run("cast trick ogre --roll 2 --damage 5")["Ogre"].hit_points == 55


def test_an_area_that_follows_an_attack_catches_all_but_only_the_first_is_attacked():
    bout = casting(node("attack", harm("1d10")), save(harm("2d6", "cold"), half=False), area="5-foot sphere")
    bout.run("cast trick ogre,bandit --roll 15 --damage 7,1,2", "answer ogre 1", "answer bandit 1")
    assert (len(bout.attacks), hit_points(bout, "Ogre", "Bandit")) == (1, [50, 17])


def test_an_attack_need_not_come_first():
    bout = casting(effect("glowing", on_user=True), node("attack", harm("1d6")))
    bout.run("cast trick ogre --roll 15 --damage 4")
    assert (bout.conditions("Wren"), bout["Ogre"].hit_points) == (["glowing"], 56)


def test_damage_is_what_was_really_taken():
    tough = OGRE | {"resistances": ["necrotic"]}
    touch = node("attack", harm("3d6", "necrotic"), node("heal", dice="@damage/2", on_user=True))
    bout = casting(touch, others=[tough]).run("damage wren 20", "cast trick ogre --roll 15 --damage 6,6,6")
    assert hit_points(bout, "Ogre", "Wren") == [51, 24]


def test_drains_add_up_and_count_only_their_type_of_damage():
    bite = node("attack", harm("1d6 piercing + 1d4 necrotic"), save(DRAIN))
    bout = Bout(OGRE | {"initiative": 30, "attacks": [{"name": "Bite", "to_hit": 9, "nodes": [bite]}]}, WREN)
    bout.run(*["attack wren --roll 15 --damage 5,3", "answer wren 1"] * 2, "heal wren 99")
    assert bout["Wren"].hit_points == 34


def test_a_target_that_fails_a_test_is_asked_nothing_and_only_the_dm_learns_why():
    bout = casting(save(effect("paralyzed"), when=["target is humanoid"])).run("cast trick ogre,bandit")
    assert bout.prompts == [("Bandit", "save")]
    assert any("humanoid" in line for line in bout.log())
    assert not any("humanoid" in line or "affected" in line for line in bout.log(THE_TABLE))


def test_an_attack_on_a_target_that_fails_its_test_is_not_rolled():
    bout = casting(node("attack", harm(5), when=["target is humanoid"])).run("cast trick ogre")
    assert (bout.prompts, bout["Ogre"].hit_points) == ([], 60)


def test_the_damage_of_a_save_can_differ_by_target():
    bout = casting(save(harm(12, when=["target wounded"]), harm(8, when=["not target wounded"])))
    bout.run("damage ogre 1", "cast trick ogre,bandit", "answer ogre 20", "answer bandit 1")
    assert hit_points(bout, "Ogre", "Bandit") == [53, 12]


def test_a_spell_heals_all_its_targets_with_one_roll():
    bout = casting(node("heal", dice="1d8"), others=[PELL, OGRE])
    bout.run("damage wren,pell 10", "cast trick wren,pell", "answer wren 6")
    assert (bout.prompts, hit_points(bout, "Wren", "Pell")) == ([], [36, 20])


def test_typed_faces_carry_on_to_later_amounts_and_no_further():
    bout = casting(harm("1d6"), node("temp-hit-points", dice="1d4", on_user=True))
    assert "Too many faces" in bout.refusal("cast trick ogre --damage 5,3,1").message
    bout.run("cast trick ogre --damage 5,3")
    assert (bout["Ogre"].hit_points, bout["Wren"].temp_hit_points) == (55, 3)


def test_a_pool_overcomes_the_weakest_first_and_passes_over_the_immune():
    rat, imp = BANDIT | {"name": "Rat", "hit_points": 3}, BANDIT | {"name": "Imp", "hit_points": 2}
    others = OGRE, BANDIT, rat, imp | {"condition_immunities": ["unconscious"]}
    bout = casting(node("overcome", effect("unconscious"), dice="1d4+20"), others=others)
    bout.run("cast trick ogre,bandit,rat,imp --damage 3")
    assert [one.name for one in bout.fight.present() if one.has("unconscious")] == ["Bandit", "Rat"]


def test_a_cancelled_pool_overcomes_nobody():
    bout = casting(node("overcome", effect("unconscious"), dice="9d10")).run(
        "cast trick bandit", "cancel wren"
    )
    assert bout.conditions("Bandit") == []


def test_an_effect_can_kill_and_revive_brings_back():
    kill = spell("Kill", effect("dead", when=["target hit points <= 30"]), duration="1 round")
    bout = Bout(caster(kill, spell("Raise", node("revive", dice="1"))), PELL, OGRE)
    bout.run("cast kill pell,ogre", *["next"] * 4)
    assert (bout["Pell"].defeated, bout["Ogre"].defeated) == (True, False)
    assert (bout.run("cast raise pell,ogre").conditions("Pell"), hit_points(bout, "Pell", "Ogre")) == (
        [],
        [1, 60],
    )


def test_restore_gives_back_no_more_than_the_maximum():
    bout = casting(node("restore", pool="slot", dice="5"), others=[PELL, OGRE])
    assert bout.run("spend slot --as pell", "cast trick pell,ogre")["Pell"].pools["slot"] == 2


def test_end_takes_conditions_or_levels_of_them():
    bout = casting(node("end", conditions=["poisoned"]), node("end", conditions=["exhaustion"], dice="1"))
    bout.run("condition ogre poisoned", "condition ogre exhaustion --level 3", "cast trick ogre")
    assert [(one.name, one.level) for one in bout["Ogre"].effects] == [("exhaustion", 2)]


class TestDispelling:
    def bout(self):
        ward = spell("Ward", effect(), duration="1 hour")
        return Bout(caster(ward, spell("Dispel", node("end", conditions=["spells"]), level=3)), OGRE)

    def test_a_spell_up_to_the_slots_level_ends_and_other_conditions_stay(self):
        bout = self.bout().run("condition ogre prone", "cast ward ogre --slot 3", "cast dispel ogre")
        assert bout.conditions("Ogre") == ["prone"]

    @pytest.mark.parametrize(("total", "left"), [(13, ["ward"]), (14, [])])
    def test_a_higher_one_takes_a_check(self, total, left):
        bout = self.bout().run("cast ward ogre --slot 4", "cast dispel ogre", f"answer wren --total {total}")
        assert bout.conditions("Ogre") == left


class TestEffects:
    def test_one_takes_its_spells_name_and_duration_and_a_condition_names_the_spell(self):
        bout = casting(effect(), effect("poisoned"), duration="2 rounds").run("cast trick ogre")
        assert [(one.name, one.note) for one in bout["Ogre"].effects] == [
            ("trick", ""),
            ("poisoned", "Trick"),
        ]
        assert "Ogre is poisoned (Trick; 2 rounds)." in bout.log(THE_TABLE)
        assert bout.run(*["next"] * 5).conditions("Ogre") == ["trick", "poisoned"]
        assert bout.run("next").conditions("Ogre") == []

    @pytest.mark.parametrize(
        ("duration", "turns"),
        [("this turn", 1), ("target start", 1), ("target end", 2), ("user start", 3), ("user end", 4)],
    )
    def test_it_ends_at_the_edge_of_a_turn(self, duration, turns):
        bout = casting(save(effect("dazed", duration=duration))).run("cast trick ogre", "answer ogre 1")
        assert bout.run(*["next"] * (turns - 1)).conditions("Ogre") == ["dazed"]
        assert bout.run("next").conditions("Ogre") == []

    def test_one_for_the_fight_ends_with_it(self):
        bout = casting(effect("bold", duration="fight"), effect("cursed", duration="until dispelled"))
        assert bout.run("cast trick wren", "end").conditions("Wren") == ["cursed"]

    def test_one_with_no_end_outlasts_the_concentration(self):
        bout = casting(effect("dazed"), effect("prone", duration="none"), concentration=True)
        assert bout.run("cast trick ogre", "clear wren concentrating").conditions("Ogre") == ["prone"]

    def test_a_repeated_save_ends_it_and_those_under_it(self):
        bout = casting(save(effect("charmed", effect("incapacitated"), repeat=True)), duration="1 minute")
        assert bout.run("cast trick ogre", "answer ogre 1").conditions("Ogre") == ["charmed", "incapacitated"]
        assert bout.run("next", "next", "answer ogre 12").conditions("Ogre") == []

    def test_nothing_is_laid_under_one_that_the_target_is_immune_to(self):
        calm = OGRE | {"condition_immunities": ["charmed"]}
        bout = casting(effect("charmed", effect("incapacitated")), others=[calm])
        assert bout.run("cast trick ogre").conditions("Ogre") == []

    def test_a_second_casting_takes_the_place_of_the_first(self):
        bout = casting(effect(), duration="1 minute").run("cast trick ogre", *["next"] * 3, "cast trick ogre")
        assert [one.duration.round for one in bout["Ogre"].effects] == [12]

    def test_the_same_spell_from_two_casters_counts_once(self):
        ward = spell("Ward", effect(bonuses=[{"amount": 2, "to": ["armor-class"]}]), duration="1 minute")
        bout = Bout(caster(ward), caster(ward, of=PELL), OGRE).run(
            "cast ward ogre", "cast ward ogre --as pell"
        )
        assert [armor.value for armor in bout.timeline.rules.armor(bout["Ogre"])] == [13]

    def test_one_until_an_attack_still_counts_for_that_attack(self):
        bout = casting(effect("invisible", until=["attacks", "casts"])).run("cast trick wren", "attack ogre")
        assert bout.dice_asked == ["d20", "d20"]
        assert bout.run("answer wren 1,1").conditions("Wren") == []

    def test_a_player_escapes_with_their_better_skill_and_is_not_told_the_dc(self):
        grab = {"name": "Grab", "to_hit": 9, "nodes": [node("attack", effect("grappled", escape=13))]}
        bout = Bout(OGRE | {"initiative": 30, "attacks": [grab]}, PELL).run("attack pell --roll 15", "next")
        bout.run("do escape", "answer pell 9", by=seat("Pell"))
        assert bout.conditions("Pell") == ["grappled"]
        assert bout.run("do escape", "answer pell 10", by=seat("Pell")).conditions("Pell") == []
        assert "Acrobatics check for Pell (Escape, DC 13)." in bout.log()
        assert not any("DC 13" in line for line in bout.log(THE_TABLE))

    def test_an_attack_waits_for_a_save_that_could_lay_one(self):
        bout = casting(save(effect("dazed"), effect("paralyzed"))).run("cast trick ogre", "attack ogre")
        assert bout.prompts == [("Ogre", "save")]
        assert bout.run("answer ogre 1").dice_asked == ["d20", "d20"]

    def test_an_attack_does_not_wait_for_one_that_would_not_change_it(self):
        bout = casting(save(effect("dazed"), effect("deafened"))).run("cast trick ogre", "attack ogre")
        assert sorted(bout.prompts) == [("Ogre", "save"), ("Wren", "attack")]


class TestCorrections:
    def test_a_drain_can_only_be_cancelled(self):
        touch = node("attack", harm("1d6"), node("heal", dice="@damage", on_user=True))
        bout = casting(touch).run("damage wren 20", "cast trick ogre --roll 15 --damage 6")
        line = last_line(bout)
        for way in ("--roll 2", "--target bandit", "--amount 2"):
            assert bout.refusal(f"correct {line} {way}").remedy == f"undo --line {line}"
        assert hit_points(bout.run(f"correct {line} --cancel"), "Wren", "Ogre") == [20, 60]

    @pytest.mark.parametrize(("was", "now", "borne"), [(1, 20, ["wary"]), (20, 1, ["dazed", "marked"])])
    def test_a_save_that_lays_several_effects_can_be_corrected(self, was, now, borne):
        bout = casting(save(effect("dazed"), effect("marked"), otherwise=[effect("wary")]))
        line = last_line(bout.run("cast trick ogre", f"answer ogre {was}"))
        assert bout.run(f"correct {line} --roll {now}").conditions("Ogre") == borne
        bout.run("next", f"correct {line} --roll {was}", f"correct {line} --roll {now}")
        assert bout.conditions("Ogre") == borne
