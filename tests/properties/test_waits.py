"""Random fights in which many saves against conditions are left open, so that steps wait for them."""

from domain.model.events import WaitBegan
from domain.names import typeable
from projections.audience import THE_DM
from tests.support.fights import Bout
from tests.support.random_fights import Typist, attempt, cast


def close_all(bout):
    while prompt := next(reversed(bout.fight.prompts.values()), None):
        bout.run(f"{'answer roll' if prompt.dice else 'cancel'} --prompt {prompt.id}")


def test_every_wait_is_for_an_open_prompt_and_closing_them_all_ends_it(ruleset, seed):
    bout, waited = Bout(*cast(ruleset), ruleset=ruleset, seed=seed), 0
    typist = Typist(bout, seed)
    close_all(bout)
    for _ in range(120):
        lines = [typist.line()]
        if typist.random.random() < 0.25:
            one, other = (typeable(typist.random.choice(list(bout.fight.present())).name) for _ in range(2))
            save = f"save {one} dex 12 --on-fail stunned --rounds 1 --repeat --dice manual"
            lines = [(save, THE_DM), (f"attack {other} --as {one}", THE_DM)]
        for action in filter(None, [attempt(bout, *line) for line in lines]):
            waited += WaitBegan in map(type, action.events)
        assert {wait.prompt for wait in bout.fight.waits.values()} <= bout.fight.prompts.keys()
    close_all(bout)
    assert waited
    assert (bout.fight.waits, bout.fight.saves) == ({}, {})
    assert all(attack.closed for attack in bout.fight.attacks.values())
