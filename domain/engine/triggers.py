"""The moments at which rules act. A trigger may emit events, start a procedure, or refuse the command."""

from collections.abc import Callable
from typing import Concatenate, Generic

from domain.engine.collector import InPlay, On, P, Rule, Source, index_of
from domain.engine.decision import Decision
from domain.engine.modifiers import in_attack
from domain.engine.procedures import run
from domain.engine.situation import NOBODY, IncomingDamage, Situation
from domain.model.events import DamageTaken
from domain.model.state import FALL, Effect, Fight, Job, SaveCall


class Moment(Generic[P]):
    def __init__(self, in_play: Callable[Concatenate[Decision, P], InPlay]) -> None:
        self._in_play = in_play

    def do(
        self, function: Callable[Concatenate[Source, Decision, P], None], *, order: int = 0, on: On = "holder"
    ) -> Rule:
        return Rule(self, function, order, on, function)

    def fire(self, decision: Decision, /, *args: P.args, **kwargs: P.kwargs) -> None:
        """A trigger may lay or end a condition, so after one that emits, the rest are collected again."""
        done, fight, index = -1, None, index_of(decision.rules, (self,))
        while fight is not decision.fight:
            fight, in_play = decision.fight, self._in_play(decision, *args, **kwargs)
            for place, source, apply in index.collect(in_play):
                if place > done and fight is decision.fight:
                    done = place
                    apply(source, decision, *args, **kwargs)


def is_falling(fight: Fight, who: str) -> bool:
    """Whether damage has brought it to 0, and an open question may yet keep it up."""
    return bool(fight.waits) and any(
        (w.job.procedure, w.job.who) == (FALL, who) for w in fight.waits.values()
    )


class _UnlessFalling(Moment[[str]]):
    def fire(self, decision: Decision, who: str, /) -> None:
        if not is_falling(decision.fight, who):
            super().fire(decision, who)


def _of_combatant(decision: Decision, who: str, /) -> InPlay:
    return InPlay(decision[who], scene=decision.fight.scene)


def _of_time(decision: Decision, who: str, _: int, /) -> InPlay:
    return _of_combatant(decision, who)


def _of_save(decision: Decision, who: str, _: SaveCall, /) -> InPlay:
    return _of_combatant(decision, who)


def _of_effect(decision: Decision, who: str, _: Effect, /) -> InPlay:
    return _of_combatant(decision, who)


def _of_attack(_: Decision, situation: Situation, /) -> InPlay:
    return in_attack(situation)


def _of_damage(decision: Decision, incoming: IncomingDamage, taken: DamageTaken, /) -> InPlay:
    fight, properties = decision.fight, incoming.situation.weapon.properties if incoming.situation else ()
    target, dealer = decision[taken.who], fight.combatants.get(taken.source, NOBODY)
    return InPlay(target, properties, dealer, fight.scene, "attacker ")


# With a combatant's id. CHANGED follows any change of its health or conditions.
TURN_STARTED = Moment(_of_combatant)
TURN_ENDED = Moment(_of_combatant)
CHANGED = _UnlessFalling(_of_combatant)
SHORT_REST = Moment(_of_combatant)
LONG_REST = Moment(_of_combatant)
FIGHT_STARTED = Moment(_of_combatant)
FIGHT_ENDED = Moment(_of_combatant)

# With a combatant's id, and the save that it has passed, or an entry's effect that it has lost.
SAVED = Moment(_of_save)
ENDED = Moment(_of_effect)

# With a combatant's id and a number of rounds, between fights.
TIME_PASSED = Moment(_of_time)

# With an attack. DECLARING comes before anything is spent, for previews too, so it is for refusals.
# CASTING follows the payment for a spell, which may yet be stopped. USED comes as any use takes effect,
# once for all its targets. ATTACKING comes before an attack roll, and HIT follows the damage.
DECLARING = Moment(_of_attack)
CASTING = Moment(_of_attack)
USED = Moment(_of_attack)
ATTACKING = Moment(_of_attack)
HIT = Moment(_of_attack)
MISSED = Moment(_of_attack)

# With damage that the holder has just taken.
FELL = Moment(_of_damage)
DAMAGED = Moment(_of_damage)


def after_damage(decision: Decision, incoming: IncomingDamage, taken: DamageTaken) -> None:
    """FELL comes first, so that a trigger can keep the creature up before it is found to be down."""
    if incoming.target.hit_points and decision[taken.who].hit_points == 0:
        stopped = len(decision.fight.prompts) + len(decision.fight.waits)
        FELL.fire(decision, incoming, taken)
        if len(decision.fight.prompts) + len(decision.fight.waits) > stopped:
            run(decision, Job(FALL, taken.who))
    DAMAGED.fire(decision, incoming, taken)
