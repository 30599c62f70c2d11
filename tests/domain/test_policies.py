"""What the forecast's policies choose, in the first turns of a seeded fight."""

from itertools import islice

import pytest

from domain.model import events as e
from server import rules
from tests.support.playouts import CLUB, HERO, THUG, playout, results

FIRST = HERO | {"initiative": 30, "hit_points": 200}
POST = THUG | {"name": "Post", "initiative": 1, "hit_points": 500}
WOLF = THUG | {"name": "Wolf", "type": "beast", "challenge": "1/4", "attacks": [CLUB | {"name": "Bite"}]}
CASTER = FIRST | {"spell_dc": 30, "spell_slots": [4, 4, 4]}


def events(played, commands=12):
    return [event for one in islice(played.decisions(1, 0), commands) for event in one.events]


def uses(played, commands=12):
    kinds = e.AttackDeclared, e.WeaponUsed
    found = (one for one in events(played, commands) if isinstance(one, kinds))
    return [one.weapon if isinstance(one, e.WeaponUsed) else one.weapon.name for one in found]


def felled(ruleset):
    """The hero falls to the first blow, which cannot kill outright."""
    blow = {"name": "Blow", "nodes": [{"kind": "damage", "dice": "24"}]}
    return playout(HERO | {"initiative": 1}, THUG | {"initiative": 30, "attacks": [blow]}, ruleset=ruleset)


@pytest.mark.parametrize("system", rules.ALL, ids=lambda system: system.name)
def test_after_a_defeat_the_dying_finish_their_death_saves(system):
    """Left alone, 40.49% fail three saves. Two systems have no death saves."""
    fights = results(felled(system.name), 150 if system.dying.save_title else 3)
    assert {(one.ending, one.rounds, len(one.fell)) for one in fights} == {("lost", 1, 1)}
    died = sum(len(one.died) for one in fights) / len(fights)
    assert died == (pytest.approx(0.4049, abs=0.08) if system.dying.save_title else 0)


def test_after_a_win_friends_tend_the_dying():
    blow = {"name": "Blow", "nodes": [{"kind": "damage", "dice": "99"}]}
    friend = FIRST | {"name": "Friend", "attacks": [blow], "abilities": {"wisdom": 30}}
    played = playout(HERO | {"initiative": 1}, friend, POST | {"hit_points": 1}, after=["damage Hero 24"])
    assert uses(played)[:2] == ["Blow", "Stabilize"]
    assert not any(one.died for one in results(played, 10))


def test_in_a_fight_first_aid_waits_until_one_more_failure_would_kill():
    fight = HERO | {"name": "Ada", "initiative": 0}, FIRST, POST
    assert uses(playout(*fight, after=["damage Ada 24", "damage Ada 1"]))[0] == "Club"
    assert uses(playout(*fight, after=["damage Ada 24", "damage Ada 1", "damage Ada 1"]))[0] == "Stabilize"


def test_a_multiattack_makes_each_entry_as_often_as_it_says():
    glare = {"name": "Glare", "save": {"ability": "wisdom", "dc": 30, "condition": "poisoned"}}
    limbs = [
        CLUB | {"name": "Claw", "in_multiattack": 2},
        CLUB | {"name": "Bite", "damage": "3d6", "in_multiattack": 1},
        CLUB | {"name": "Tail", "damage": "4d6"},
        glare | {"in_multiattack": 1},
    ]
    beast = POST | {"initiative": 40, "attacks": limbs, "attacks_per_action": 3}
    assert uses(playout(FIRST, beast))[:5] == ["Bite", "Claw", "Claw", "Glare", "Club"]


def test_pack_tactics_need_an_ally_who_can_act():
    def said(*after):
        played = playout(
            HERO | {"initiative": 1},
            WOLF | {"features": ["Pack Tactics"], "initiative": 9},
            POST,
            after=after,
        )
        return next(one for one in events(played) if isinstance(one, e.AttackDeclared)).circumstances.said

    assert (said(), said("condition Post stunned")) == (("ally beside the target",), ())


def test_a_rogue_who_is_alone_makes_no_sneak_attack():
    dagger = CLUB | {"to_hit": 30, "properties": ["finesse"]}
    rogue = FIRST | {"classes": "rogue 1", "attacks": [dagger]}
    assert "Sneak Attack" not in uses(playout(rogue, POST))
    assert "Sneak Attack" in uses(playout(rogue, HERO | {"name": "Friend"}, POST))


def test_a_summons_fights_and_its_damage_counts_for_its_summoner():
    druid = CASTER | {
        "spells": ["Conjure Animals"],
        "attacks": [{"name": "Twig", "to_hit": 0, "damage": "1"}],
    }
    (result,) = results(playout(druid, POST | {"hit_points": 40}, library=[WOLF]), 1)
    assert next(iter(result.used.values()))[0] == "Conjure Animals"
    assert max(result.damage.values()) >= 40
    assert "Conjure Animals" not in uses(playout(druid, POST))


def test_a_druid_takes_a_form_only_if_that_beats_its_own_attacks():
    druid = FIRST | {"classes": "druid 2", "hit_points": 18}
    (result,) = results(
        playout(druid, THUG | {"initiative": 1, "attacks": [CLUB | {"damage": "0"}]}, library=[WOLF]), 1
    )
    assert next(iter(result.used.values())) == ("Wild Shape", "Bite")
    assert list(result.hit_points.values()) == [18]
    armed = druid | {"attacks": [CLUB | {"damage": "5d6"}]}
    assert "Wild Shape" not in uses(playout(armed, POST, library=[WOLF]))


def test_a_sorcerer_quickens_a_spell_and_adds_a_cantrip():
    sorcerer = FIRST | {"classes": "sorcerer 5", "features": ["Quickened Spell"], "attacks": []}
    played = playout(sorcerer | {"spells": ["Fireball", "Fire Bolt"], "abilities": {"charisma": 18}}, POST)
    cast = [(one.weapon, one.said) for one in events(played, 3) if isinstance(one, e.WeaponUsed)]
    assert cast == [("Fireball", ("Quickened Spell",)), ("Fire Bolt", ())]


HOLD = CASTER | {"spells": ["Hold Person"]}
MAN = POST | {"type": "humanoid", "attacks": [CLUB | {"damage": "9d6"}]}


@pytest.mark.parametrize(
    ("foe", "after", "first"),
    [
        (MAN, [], "Hold Person"),
        (MAN, ["condition Post paralyzed"], "Club"),
        (MAN | {"condition_immunities": ["paralyzed"]}, [], "Club"),
        (MAN | {"type": "beast"}, [], "Club"),
        (
            MAN | {"spells": ["Freedom of Movement"], "spell_slots": [0, 0, 0, 1]},
            ["cast freedom_of_movement Post --as Post"],
            "Club",
        ),
    ],
    ids=["open to it", "has it", "immune", "no humanoid", "warded"],
)
def test_a_condition_is_laid_only_on_one_whom_it_can_change(foe, after, first):
    assert uses(playout(HOLD, foe, after=after))[0] == first


def test_one_whose_attacks_are_hampered_calls_for_a_save_instead():
    flame = {"name": "Flame", "damage": "1d6+2", "save": {"ability": "dexterity", "dc": 11, "half": False}}
    fight = FIRST | {"attacks": [CLUB, flame]}, POST
    assert uses(playout(*fight))[0] == "Club"
    assert uses(playout(*fight, after=["condition Hero poisoned"]))[0] == "Flame"


def test_a_sleeper_is_left_for_last():
    mage = CASTER | {"spells": ["Sleep"]}
    played = playout(mage, THUG | {"hit_points": 1}, POST, after=["cast sleep Thug --as Hero"])
    attack = next(one for one in events(played) if isinstance(one, e.AttackDeclared))
    assert played.start.combatants[attack.target].name == "Post"


def test_one_who_burns_puts_the_fire_out_unless_its_attack_is_worth_more():
    def is_burning(damage):
        hero = FIRST | {"attacks": [CLUB | {"damage": damage}]}
        _, second, *_ = islice(
            playout(hero, POST, ruleset="delvers", after=["condition Hero burning"]).decisions(1, 0), 2
        )
        return any(one.has("burning") for one in second.fight.present())

    assert (is_burning("1"), is_burning("9d6")) == (False, True)


def test_a_jam_is_cleared_before_the_attack():
    played = playout(FIRST, POST, ruleset="openhero", after=["start", "condition Hero jammed"])
    first = next(one for one in events(played) if isinstance(one, e.AttackDeclared))
    assert played.start.combatants[first.attacker].name == "Hero"


def test_one_whose_feature_needs_it_takes_aim():
    rider = {"name": "Patient Shot", "on": "hit", "takes": "free", "requires": ["has aiming"]}
    rider |= {"nodes": [{"kind": "damage", "dice": "2d6"}]}
    sniper = FIRST | {"attacks": [CLUB | {"to_hit": 30}], "features": [rider]}
    assert uses(playout(sniper, POST, ruleset="destiny"))[:2] == ["Club", "Patient Shot"]


def test_shields_are_restored_once_they_are_low():
    cycle = {"name": "Cycle", "takes": "bonus-action", "uses": 1, "affects": "self"}
    cycle |= {"nodes": [{"kind": "restore", "pool": "shields", "on_user": True}]}
    fight = FIRST | {"shields": 10, "features": [cycle]}, POST
    assert "Cycle" not in uses(playout(*fight, ruleset="destiny"), 3)
    assert "Cycle" in uses(playout(*fight, ruleset="destiny", after=["damage Hero 8"]), 3)


def test_a_mark_goes_on_the_foe_that_is_attacked():
    played = playout(
        CASTER | {"spells": ["Hunter's Mark"]},
        HERO | {"name": "Friend"},
        POST,
        MAN | {"name": "Brute", "hit_points": 900},
    )
    mark = next(one for one in events(played) if isinstance(one, e.WeaponUsed))
    assert [played.start.combatants[who].name for who in mark.targets] == ["Post"]


def test_a_rage_begins_before_the_attack_and_is_not_ended():
    assert uses(playout(FIRST | {"classes": "barbarian 1"}, POST), 9)[:5] == ["Rage", *["Club"] * 4]


def test_a_monk_flurries_and_returns_no_missile_that_was_never_caught():
    monk = FIRST | {"classes": "monk 3", "abilities": {"dexterity": 18}}
    assert uses(playout(monk, POST), 3)[:2] == ["Unarmed Strike", "Flurry of Blows"]


def test_a_reaction_that_would_overstep_the_turn_is_declined():
    """In the revised rules, a turn holds one spell slot."""
    mage = CASTER | {"spells": ["Fireball", "Counterspell"]}
    rival = mage | {"name": "Rival", "side": "enemies", "initiative": 1, "hit_points": 30}
    played = playout(mage, rival, settings={"edition": "2024"})
    assert uses(played, 6)[:3] == ["Fireball", "Counterspell", "Fireball"]
    assert played.refusals(1, 0) == []


def test_the_last_foe_is_brought_back_from_its_banishment():
    mage = CASTER | {"spells": ["Banishment"], "spell_slots": [0, 0, 0, 1]}
    played = playout(mage, MAN, after=["cast banishment Post --as Hero"])
    assert uses(played, 4) == ["Club"]


def test_a_trance_that_damage_ends_is_not_laid_on_the_only_foe():
    mage = CASTER | {"spells": ["Hypnotic Pattern"]}
    assert uses(playout(mage, MAN))[0] == "Club"
    assert uses(playout(mage, MAN | {"count": 3}))[0] == "Hypnotic Pattern"


def test_what_only_disables_goes_to_the_most_dangerous_foe():
    played = playout(HOLD, THUG | {"type": "humanoid"}, MAN)
    hold = next(one for one in events(played) if isinstance(one, e.WeaponUsed))
    assert [played.start.combatants[who].name for who in hold.targets] == ["Post"]


def test_special_ammunition_is_a_resource_that_is_spent_or_saved():
    archer = FIRST | {"attacks": ["Hunting Bow"], "supplies": {"leaf": 20, "flarrow": 1}}

    def spent(party):
        (result,) = results(playout(archer, THUG, ruleset="delvers", party=party), 1)
        return next(iter(result.spent.values()))

    assert ("flarrow" in spent("spend"), "flarrow" in spent("save")) == (True, False)
