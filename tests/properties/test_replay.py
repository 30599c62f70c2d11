from projections.summary import summary
from projections.updates.viewer import LOG_PAGE, Viewer
from tests.support.random_fights import Mirror, audiences, plain, random_fight
from tests.support.replays import rebuilt_from_bytes


def test_the_state_rebuilt_from_stored_events_equals_the_live_one(ruleset, seed):
    bout, actions = random_fight(ruleset, seed, 200)
    live = {action.number: bout.fight for action in actions}

    rebuilt = rebuilt_from_bytes(bout.timeline)

    assert len(live) > 40
    for number, fight in live.items():
        assert rebuilt.history.state(rebuilt.history.moment(number)) == fight
    for audience in audiences(bout):
        assert Viewer(rebuilt, audience).view() == bout.view(audience)
        assert summary(rebuilt, audience) == bout.summary(audience)


def test_updates_keep_each_screen_equal_to_a_fresh_snapshot_and_to_a_later_replay(ruleset, seed):
    bout, actions = random_fight(ruleset, seed, 90)
    mirrors = [Mirror(bout, audience) for audience in audiences(bout)[:4]]
    sent = {}
    for action in actions:
        for mirror in mirrors:
            mirror.follow(action)
            shown = mirror.view | {"log": mirror.view["log"][-LOG_PAGE:]}
            assert shown == plain(bout.view(mirror.audience))
            sent[mirror.audience, shown["position"]] = shown

    rebuilt = rebuilt_from_bytes(bout.timeline)

    for (audience, position), shown in sent.items():
        replayed = plain(Viewer(rebuilt, audience).view(position))
        if replayed["position"] == position:
            assert replayed == shown
        else:
            (retraction,) = rebuilt.history.actions[rebuilt.numbers(audience)[replayed["position"]]].events
            assert (retraction.retract, audience.is_dm) == (True, False)
            assert replayed == sent[audience, replayed["position"]]
