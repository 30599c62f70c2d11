"""Time between fights, and the rests of the party and its allies. No rest refills supplies."""

from msgspec.structs import replace

from domain.engine import triggers
from domain.engine.carrying import ROUNDS_BETWEEN_FIGHTS, rounds_left
from domain.engine.decision import Decision, handles
from domain.mechanics import damage, economy, effects
from domain.model.commands import PassTime, Rest
from domain.model.creatures import usual_hit_points
from domain.model.events import (
    EffectAdded,
    NumberSet,
    PartyRested,
    RemarkMade,
    SceneEffectAdded,
    SceneEffectEnded,
    TimePassed,
)
from domain.model.state import DEAD, ROUNDS_IN, Effect, Fight
from domain.names import fold
from domain.refusal import Refusal, quoted

_ROUNDS = {"short": ROUNDS_IN["hours"], "long": 8 * ROUNDS_IN["hours"]}


def _require_no_fight(decision: Decision, message: str) -> None:
    if decision.fight.phase == "running":
        raise Refusal("not-allowed", f"{message} End this one first.", remedy="end")
    for character in (c for c in decision.fight.staying() if c.is_character and not c.has(DEAD)):
        if fight := decision.context.party.busy.get(fold(character.joined_as)):
            decision.forbid("not-allowed", f"{character.name} is in {quoted(fight)}. End that fight first.")


@handles(PassTime)
def wait(decision: Decision, command: PassTime) -> None:
    decision.require_dm("let time pass")
    _require_no_fight(decision, "In a fight, time passes by rounds.")
    rounds = command.amount * ROUNDS_IN[command.unit]
    decision.emit(TimePassed(rounds))
    _pass_time(decision, rounds)


@handles(Rest)
def rest(decision: Decision, command: Rest) -> None:
    decision.require_dm("call a rest")
    _require_no_fight(decision, "The party rests between fights.")
    resting = [c for c in decision.fight.staying() if c.creature.side != "enemies" and not c.has(DEAD)]
    decision.emit(PartyRested(command.length))
    _pass_time(decision, _ROUNDS[command.length])
    for one in resting:
        if command.length == "short":
            _refill(decision, one.id, "short")
            triggers.SHORT_REST.fire(decision, one.id)
        elif one.hit_points == 0:
            health = decision.rules.hit_points_name
            text = f"gains nothing from the rest: it takes at least 1 of their {health}."
            decision.emit(RemarkMade(one.id, text, flag=not one.is_character))
        else:
            _long_rest(decision, one.id)


def _pass_time(decision: Decision, rounds: int) -> None:
    for who in [combatant.id for combatant in decision.fight.staying()]:
        if decision[who].effects:
            _shorten_effects(decision, who, rounds)
        triggers.TIME_PASSED.fire(decision, who, rounds)
        if decision[who].creature.side != "enemies":
            _get_up(decision, who)
    for effect in decision.fight.scene:
        if effect.duration and (shorter := _shortened(decision.fight, effect, rounds)):
            decision.emit(SceneEffectEnded(effect.id, "changed"))
            decision.emit(SceneEffectAdded(shorter))
        elif effect.duration:
            decision.emit(SceneEffectEnded(effect.id, "expired"))


def _shortened(fight: Fight, effect: Effect, rounds: int) -> Effect | None:
    time = effect.duration
    if time and time.counted and rounds_left(fight, time) - rounds > ROUNDS_BETWEEN_FIGHTS:
        return replace(effect, duration=replace(time, round=time.round - rounds))
    return None


def _shorten_effects(decision: Decision, who: str, rounds: int) -> None:
    for effect in decision[who].effects:
        if effect.duration is None or effect not in decision[who].effects:
            continue
        if shorter := _shortened(decision.fight, effect, rounds):
            decision.emit(EffectAdded(who, shorter))
        else:
            effects.end(decision, who, effect, "expired")
            effects.end_idle_concentration(decision, effect.parent)
    triggers.CHANGED.fire(decision, who)


def _get_up(decision: Decision, who: str) -> None:
    """One who was down as the fight ended has kept such conditions as prone."""
    rules = decision.rules
    if not rules.is_incapacitated(decision[who]):
        effects.end_where(
            decision, who, lambda e: rules.is_fleeting(e.name) and not e.duration, "time passed"
        )


def _refill(decision: Decision, who: str, length: str) -> None:
    for name, pool in decision.rules.pools(decision[who].creature).items():
        left = pool.after_rest(length, decision[who].pools.get(name, 0))
        economy.set_pool(decision, who, name, left, f"{length} rest")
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
