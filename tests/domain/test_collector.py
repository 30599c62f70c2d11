"""The collector, with conditions, features and properties that no rule system has."""

import dataclasses

import pytest

from domain.engine import modifiers, triggers
from domain.engine.collector import BASE, Condition
from domain.engine.modifiers import ATTACK, CHECK, DAMAGE, DAMAGE_TAKEN, INITIATIVE, RESISTANCES, SAVE
from domain.mechanics import damage, effects
from domain.model import events as e
from domain.model.state import Effect
from projections.audience import THE_TABLE
from server import rules as systems
from tests.support.creatures import HAG, PELL, WREN
from tests.support.scenario import event, given


@pytest.fixture
def declare(monkeypatch):
    """Adds to 5e for one test. Each keyword is a condition, with its rules."""

    def declare(*general, features=(), properties=(), **conditions):
        usual = systems.chosen("5e")
        rules = dataclasses.replace(
            usual,
            general_rules=(*usual.general_rules, *general),
            features=usual.features | dict(features),
            properties=usual.properties | dict(properties),
            conditions=usual.conditions | {name: Condition("", own) for name, own in conditions.items()},
        )
        monkeypatch.setitem(systems._BY_NAME, "5e", rules)
        monkeypatch.setattr(systems, "DEFAULT", rules)

    return declare


def asks_for(*terms, reasons=()):
    """The question for a roll of these labelled numbers, beside its first dice."""
    added = [{"label": label, "number": number} for label, number in terms]
    return event(e.PromptOpened, prompt={"plan": {"terms": [{}, *added], "reasons": list(reasons)}})


def remark(text):
    return lambda source, decision, *_: decision.flag("", text)


def remarked(text):
    return event(e.RemarkMade, text=text)


AXE = (("STR", 4), ("Prof", 3))
HIT = (e.AttackDeclared, e.ActionSpent, e.AttackRolled, e.AttackJudged, e.DamageRolled)


def test_every_source_in_play_adds_to_one_roll_under_its_own_name(declare):
    declare(
        properties={"keen N": (ATTACK.add(lambda source, _: [source.level]),)},
        features={"sure-hand": (ATTACK.add(2),)},
        inspired=(ATTACK.add(3),),
        marked=(ATTACK.add(4, on="other"),),
        fog=(ATTACK.add(-5, on="scene"),),
    )
    wren = WREN | {"features": ["sure-hand"], "attacks": [WREN["attacks"][0] | {"properties": ["keen 6"]}]}
    given(wren, HAG, after=["condition Wren inspired", "condition Mire marked", "scene fog"]).when(
        "attack Mire"
    ).then(
        *HIT[:2],
        asks_for(*AXE, ("Keen", 6), ("Sure hand", 2), ("Inspired", 3), ("Target marked", 4), ("Fog", -5)),
    )


def test_a_rule_applies_only_where_its_source_is_declared_to_be(declare):
    declare(inspired=(ATTACK.add(3),), marked=(ATTACK.add(4, on="other"),), fog=(ATTACK.add(-5, on="scene"),))
    misplaced = ["condition Mire inspired", "scene inspired", "condition Wren marked", "condition Wren fog"]
    given(WREN, HAG, after=misplaced).when("attack Mire").then(*HIT[:2], asks_for(*AXE))


def test_rules_apply_by_their_order_and_only_when_their_test_holds(declare):
    declare(
        late=(ATTACK.add(1), ATTACK.add(9, when=lambda situation: situation.ranged)),
        early=(ATTACK.add(2, order=BASE - 1),),
    )
    given(WREN, HAG, after=["condition Wren late", "condition Wren early"]).when("attack Mire").then(
        *HIT[:2], asks_for(("Early", 2), *AXE, ("Late", 1))
    )


def test_a_condition_borne_twice_counts_once_with_its_levels_added(declare):
    declare(inspired=(ATTACK.add(lambda source, _: [source.level]),))
    twice = ["condition Wren inspired --level 2", "condition Wren inspired --rounds 3"]
    given(WREN, HAG, after=twice).when("attack Mire").then(*HIT[:2], asks_for(*AXE, ("Inspired", 3)))


def test_what_a_secret_condition_adds_is_hidden_from_the_table(declare):
    declare(jinxed=(ATTACK.add(-1), ATTACK.add("disadvantage"), DAMAGE.add(2)))
    lines = ["condition Wren jinxed --secret", "attack Mire --roll 15,16 --damage 3"]
    bout = given(WREN, HAG, after=lines).bout
    assert "Jinxed -1" in " ".join(bout.log())
    assert "jinxed" not in " ".join(bout.log(THE_TABLE)).lower()


def test_an_enemys_feature_is_hidden_from_the_table(declare):
    declare(features={"pack-hunter": (ATTACK.add("advantage"), DAMAGE.add(2), DAMAGE_TAKEN.add(-1))})
    lines = ["attack Mire --roll 15 --damage 3", "next", "attack Wren --roll 15,16 --damage 1,1"]
    bout = given(WREN, HAG | {"features": ["pack-hunter"]}, after=lines).bout
    assert (bout["Mire Hag"].hit_points, bout["Wren"].hit_points) == (83 - 6, 40 - 7)
    assert "pack hunter" in " ".join(bout.log())
    assert "pack hunter" not in " ".join(bout.log(THE_TABLE)).lower()


def test_damage_taken_is_changed_before_resistance_which_does_not_stack(declare):
    declare(padded=(DAMAGE_TAKEN.add(-2), RESISTANCES.add("resistance")))
    given(WREN | {"resistances": ["fire"]}, after=["condition Wren padded"]).when("damage Wren 10 fire").then(
        event(e.DamageTaken, amount=4, portions=[{"reasons": ("padded -2", "resistant")}])
    )


def test_an_aura_reads_its_owner_from_the_fight(declare):
    def owners_wits(source, test):
        return [test.fight.combatants[source.effects[0].source].creature.modifier("intelligence")]

    declare(warded=(SAVE.add(owners_wits),))
    given(WREN, PELL, after=["condition Wren warded --as Pell"]).when("save Wren con 10").then(
        e.SavesCalled, asks_for(("CON", 2), ("Warded", 4))
    )


def test_whoever_calls_for_a_save_can_add_to_it(declare):
    declare(dreadful=(SAVE.add("disadvantage", on="other"),))
    given(WREN, HAG, after=["condition Mire dreadful"]).when("save Wren con 10 --as Mire").then(
        e.SavesCalled, asks_for(("CON", 2), reasons=[{"label": "attacker dreadful", "gives": "disadvantage"}])
    )


def test_initiative_takes_the_rules_for_checks_and_its_own(declare):
    declare(features={"alert": (INITIATIVE.add(5),), "lucky": (CHECK.add(1),)})
    wren = {key: value for key, value in WREN.items() if key != "initiative"}
    given(wren | {"features": ["alert", "lucky"]}, start=False).when("start").then(
        e.FightStarted, asks_for(("DEX", 1), ("Alert", 5), ("Lucky", 1))
    )


def test_a_condition_can_add_to_armor_class(declare):
    declare(hasted=(modifiers.ARMOR_CLASS.add(2),))
    given(WREN, HAG, after=["condition Mire hasted"]).when("attack Mire --roll 11").then(
        *HIT[:3], event(e.AttackJudged, outcome="miss", armor_class={"value": 19}), e.AttackClosed
    )


ON_ATTACK = (
    triggers.USED.do(remark("used")),
    triggers.HIT.do(remark("hit")),
    triggers.MISSED.do(remark("missed")),
    triggers.DAMAGED.do(remark("dealt"), on="other"),
)


def test_triggers_follow_the_payment_the_damage_and_the_hit(declare):
    declare(watched=ON_ATTACK)
    given(WREN, HAG, after=["condition Wren watched"]).when("attack Mire --roll 15 --damage 3").then(
        *HIT[:2],
        remarked("used"),
        *HIT[2:],
        e.DamageTaken,
        remarked("dealt"),
        remarked("hit"),
        e.AttackClosed,
    )


def test_a_miss_has_its_own_moment(declare):
    declare(watched=ON_ATTACK)
    given(WREN, HAG, after=["condition Wren watched"]).when("attack Mire --roll 2").then(
        *HIT[:2], remarked("used"), *HIT[2:4], remarked("missed"), e.AttackClosed
    )


def test_a_trigger_can_refuse_a_declaration(declare):
    def forbid(source, decision, situation):
        decision.forbid("not-allowed", "A sanctuary protects it.")

    declare(sanctuary=(triggers.DECLARING.do(forbid, on="other"),))
    given(WREN, HAG, after=["condition Mire sanctuary"]).when("attack Mire").then_refused(
        "not-allowed", "sanctuary"
    )


def test_triggers_mark_the_end_and_the_start_of_their_holders_turn(declare):
    declare(watched=(triggers.TURN_ENDED.do(remark("ended")), triggers.TURN_STARTED.do(remark("started"))))
    given(WREN, HAG, after=["condition Wren watched"]).when("next").then(
        e.TurnEnded, remarked("ended"), e.TurnStarted
    ).when("next").then(e.TurnEnded, e.RoundStarted, e.TurnStarted, remarked("started"))


def test_triggers_mark_the_fights_end_and_each_kind_of_rest(declare):
    moments = {"over": triggers.FIGHT_ENDED, "short": triggers.SHORT_REST, "long": triggers.LONG_REST}
    declare(features={"watched": tuple(moment.do(remark(text)) for text, moment in moments.items())})
    scenario = given(WREN | {"features": ["watched"]}, HAG)
    scenario.when("end").then(e.FightEnded, remarked("over"))
    scenario.when("rest short").then(e.PartyRested, remarked("short"))
    scenario.when("rest long").then(e.PartyRested, remarked("long"))


def test_a_trigger_on_falling_can_keep_a_creature_up(declare):
    declare(
        features={
            "tough": (triggers.FELL.do(lambda _, decision, __, hurt: damage.heal(decision, hurt.who, 1)),)
        }
    )
    scenario = given(WREN | {"features": ["tough"]})
    scenario.when("damage Wren 39").then(e.DamageTaken)
    scenario.when("damage Wren 5").then(e.DamageTaken, event(e.HealingReceived, amount=1))


def test_a_later_trigger_of_the_same_moment_goes_by_what_an_earlier_one_did(declare):
    def turn_over(source, decision, who):
        effects.end_named(decision, who, "cold", "thawed")
        decision.emit(e.EffectAdded(who, Effect("e1", "warm")))

    declare(
        thawing=(triggers.TURN_ENDED.do(turn_over),),
        cold=(triggers.TURN_ENDED.do(remark("cold")),),
        warm=(triggers.TURN_ENDED.do(remark("warm")),),
    )
    given(WREN, HAG, after=["condition Wren cold", "condition Wren thawing"]).when("next").then(
        e.TurnEnded, e.EffectEnded, e.EffectAdded, remarked("warm"), e.TurnStarted
    )
