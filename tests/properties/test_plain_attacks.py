import random

import msgspec

from domain.model.evolve import trail_of
from domain.names import typeable
from projections.audience import THE_DM, THE_TABLE
from projections.log import log_lines_of
from projections.secrecy import witnessed
from projections.updates.plain_attacks import plain_attack
from projections.updates.steps import differences
from projections.updates.viewer import Viewer
from projections.views.board import BoardRenderer
from tests.support.fights import Bout
from tests.support.random_fights import Typist, attempt, audiences, cast

encoded = msgspec.json.encode
FLAGS = ("", "", "", "", "--adv", "--distance 5", "--offhand", "--approach", "--charge")


def brawl(ruleset, seed):
    """Mostly bare attacks, with the secrets ever changing. Gives each action, and the fight before it."""
    hardy = [one | {"hit_points": 60} for one in cast(ruleset)]
    bout, pick = Bout(*hardy, ruleset=ruleset, seed=seed, dice="auto"), random.Random(seed).choice
    typist = Typist(bout, seed)
    for audience in audiences(bout):
        bout.viewers[audience].view()
    for _ in range(150):
        one, other = (typeable(pick(list(bout.fight.staying())).name) for _ in range(2))
        secret = pick(
            (
                f"setting enemy_health {pick(('exact', 'word', 'nothing'))}",
                f"setting enemy_armor_class {pick(('shown', 'hidden'))}",
                f"setting secret_rolls {pick(('on', 'off', 'off'))}",
                f"set {one} alias Shape",
                f"hide {one}",
                f"hide {other}",
                f"reveal {one}",
                "setting dice auto",
                f"roll d20 --secret --as {one}",
            )
        )
        attack = f"attack {one} --as {other} --stay-hidden {pick(FLAGS)}"
        before = bout.fight
        if before.prompts and pick((True, True, True, False)):
            action = attempt(bout, *typist.answer())
        else:
            action = attempt(bout, *pick([(attack,)] * 5 + [(secret,), typist.line()]))
        if action:
            yield bout, before, action


def test_the_short_way_with_a_plain_attack_gives_the_same_stamps_lines_and_updates_as_the_long(ruleset, seed):
    plain = 0
    for bout, before, action in brawl(ruleset, seed):
        if not plain_attack(bout.timeline.rules, action.events, before):
            continue
        plain += 1
        timeline, rules = bout.timeline, bout.timeline.rules
        trail = trail_of(before, action.events)
        assert action.stamps == witnessed(rules, action.events, trail)[0]
        for audience in THE_DM, THE_TABLE:
            assert timeline.told(action.number, audience) == log_lines_of(action, trail, rules, audience)
        for audience, update in bout.foreseen.items():
            assert encoded(update) == encoded(Viewer(timeline, audience).latest())
        step, renderer = timeline.step(action.number - 1, action.number), BoardRenderer(rules)
        for audience in audiences(bout)[:4]:
            drawn = differences(renderer.board(before, audience), renderer.board(bout.fight, audience))
            assert encoded(step.changes(audience)) == encoded(drawn)
    # There, each attack also has its target choose an armour class.
    assert bool(plain) == (ruleset != "dual-ac")
