"""One fight of a forecast, played again into a timeline of its own. The real fight's is never touched."""

from itertools import chain

from domain.engine.ruleset import Ruleset
from domain.model.events import Event, FightCreated, PromptOpened, WaitBegan
from domain.model.history import Action
from domain.model.state import DM, Fight
from domain.playouts.playout import Playout
from projections.forecast.plan import Plan
from projections.updates.timeline import Timeline


def replayed(plan: Plan, rules: Ruleset, number: int) -> Timeline:
    """Position 0 is the fight as the forecast found it. Only the DM can see any action."""
    timeline = Timeline(rules)
    history = timeline.history
    decisions = Playout(plan.fight, rules, plan.assumptions, plan.library).decisions(plan.seed, number)
    first = next(decisions, None)
    start = first.trail[0] if first else plan.fight
    history.append(_action(0, _opening(start)), start)
    for decision in chain([first], decisions) if first else ():
        history.append(_action(len(history.actions), tuple(decision.events)), decision.fight)
    return timeline


def _opening(fight: Fight) -> tuple[Event, ...]:
    """The history takes the first state as given. It needs only to know what later actions may answer."""
    created = FightCreated(fight.name, fight.ruleset, fight.settings)
    return created, *map(PromptOpened, fight.prompts.values()), *map(WaitBegan, fight.waits.values())


def _action(number: int, events: tuple[Event, ...]) -> Action:
    return Action(number, DM, DM, "", events, (DM,) * len(events), ())
