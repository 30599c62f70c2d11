from domain.model.events import PromptAnswered, PromptOpened, WaitBegan, WaitEnded
from tests.support.random_fights import attempt, random_fight


def test_undo_restores_the_state_before_the_action_that_asked_and_redo_the_one_after(ruleset, seed):
    bout, actions = random_fight(ruleset, seed, 150, undo=False)
    before, before_asking = bout.fight, {}
    for action in actions:
        first, after = action.events[0], bout.fight
        restored = before_asking[first.prompt] if isinstance(first, PromptAnswered) else before
        asking = restored
        for event in action.events:
            match event:
                case PromptOpened(prompt=stop) | WaitBegan(wait=stop):
                    before_asking[stop.id] = asking
                case WaitEnded():
                    asking = before_asking[event.wait]
        summary = bout.summary()

        assert bout.run("undo").fight == restored
        assert bout.run("redo").fight == after
        assert bout.summary() == summary | {"position": summary["position"] + 2}
        before = after


def test_a_whole_fight_can_be_undone_and_then_redone(ruleset, seed):
    bout, actions = random_fight(ruleset, seed, 150, undo=False)
    first = bout.fight
    steps = len(list(actions))
    last = bout.fight

    undone = 0
    while attempt(bout, "undo"):
        undone += 1

    assert not bout.view().history.undo
    assert 10 < undone <= steps
    assert bout.fight == first
    assert bout.run(*["redo"] * undone).fight == last
