"""The rests of the party and its allies, between fights. Neither kind refills supplies."""

from msgspec.structs import replace

from domain.engine import triggers
from domain.engine.carrying import ROUNDS_BETWEEN_FIGHTS, rounds_left
from domain.engine.decision import Decision, handles
from domain.mechanics import damage, economy, effects
from domain.model.commands import Rest
from domain.model.creatures import usual_hit_points
from domain.model.events import EffectAdded, NumberSet, PartyRested, RemarkMade
from domain.model.state import DEAD
from domain.names import fold
from domain.refusal import Refusal, quoted

_ROUNDS = {"short": 600, "long": 4800}
"""An hour and eight hours, at six seconds a round."""


@handles(Rest)
def rest(decision: Decision, command: Rest) -> None:
    decision.require_dm("call a rest")
    if decision.fight.phase == "running":
        raise Refusal("not-allowed", "The party rests between fights. End this one first.", remedy="end")
    resting = [c for c in decision.fight.staying() if c.creature.side != "enemies" and not c.has(DEAD)]
    for character in (c for c in resting if c.is_character):
        if fight := decision.context.party.busy.get(fold(character.joined_as)):
            decision.forbid("not-allowed", f"{character.name} is in {quoted(fight)}. End that fight first.")
    decision.emit(PartyRested(command.length))
    for one in resting:
        _pass_time(decision, one.id, _ROUNDS[command.length])
        if command.length == "short":
            _refill(decision, one.id, "short")
            triggers.SHORT_REST.fire(decision, one.id)
        elif one.hit_points == 0:
            health = decision.rules.hit_points_name
            text = f"gains nothing from the rest: it takes at least 1 of their {health}."
            decision.emit(RemarkMade(one.id, text, flag=not one.is_character))
        else:
            _long_rest(decision, one.id)


def _pass_time(decision: Decision, who: str, rounds: int) -> None:
    for effect in decision[who].effects:
        if (time := effect.duration) is None or effect not in decision[who].effects:
            continue
        if time.counted and rounds_left(decision.fight, time) - rounds > ROUNDS_BETWEEN_FIGHTS:
            shortened = replace(time, round=time.round - rounds)
            decision.emit(EffectAdded(who, replace(effect, duration=shortened)))
        else:
            effects.end(decision, who, effect, "expired")
            effects.end_idle_concentration(decision, effect.parent)
    triggers.CHANGED.fire(decision, who)


def _refill(decision: Decision, who: str, length: str) -> None:
    for name, pool in decision.rules.pools(decision[who].creature).items():
        if length in ("long", pool.rest):
            economy.set_pool(decision, who, name, pool.start, f"{length} rest")
    triggers.CHANGED.fire(decision, who)


def _long_rest(decision: Decision, who: str) -> None:
    _refill(decision, who, "long")
    triggers.LONG_REST.fire(decision, who)
    sleeper = decision[who]
    if sleeper.temp_hit_points:
        decision.emit(NumberSet(who, "temp_hit_points", 0, sleeper.temp_hit_points, reason="long rest"))
    missing = (decision.rules.max_hit_points(sleeper) or 0) - (sleeper.hit_points or 0)
    if missing > 0:
        damage.heal(decision, who, missing)
    most, usual = sleeper.max_hit_points, usual_hit_points(sleeper.creature)
    if sleeper.is_character and most is not None and usual is not None and most < usual:
        text = f"still has a maximum of {most}, lowered from {usual}. Set it back once the drain ends."
        decision.flag(who, text)
