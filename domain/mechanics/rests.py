"""The rests of the party and its allies, between fights. Neither kind refills supplies."""

from msgspec.structs import replace

from domain.characters import ROUNDS_BETWEEN_FIGHTS, rounds_left
from domain.commands import Rest
from domain.creatures import usual_hit_points
from domain.events import EffectAdded, NumberSet, PartyRested, RemarkMade
from domain.mechanics import damage, economy, effects
from domain.mechanics.handlers import handles
from domain.names import fold
from domain.play import Play
from domain.refusal import Refusal, quoted
from domain.state import DEAD

_ROUNDS = {"short": 600, "long": 4800}
"""An hour and eight hours, at six seconds a round."""


@handles(Rest)
def rest(play: Play, command: Rest) -> None:
    play.require_dm("call a rest")
    if play.fight.phase == "running":
        raise Refusal("not-allowed", "The party rests between fights. End this one first.", remedy="end")
    resting = [c for c in play.fight.staying() if c.creature.side != "enemies" and not c.has(DEAD)]
    for character in (c for c in resting if c.is_character):
        if fight := play.context.party.busy.get(fold(character.joined_as)):
            play.forbid("not-allowed", f"{character.name} is in {quoted(fight)}. End that fight first.")
    play.emit(PartyRested(command.length))
    for one in resting:
        _pass_time(play, one.id, _ROUNDS[command.length])
        if command.length == "short":
            _refill(play, one.id, "short")
        elif one.hit_points == 0:
            text = f"gains nothing from the rest: it takes at least 1 of their {play.rules.hit_points_name}."
            play.emit(RemarkMade(one.id, text, flag=not one.is_character))
        else:
            _sleep(play, one.id)


def _pass_time(play: Play, who: str, rounds: int) -> None:
    for effect in play[who].effects:
        if (time := effect.duration) is None or effect not in play[who].effects:
            continue
        if time.counted and rounds_left(play.fight, time) - rounds > ROUNDS_BETWEEN_FIGHTS:
            play.emit(EffectAdded(who, replace(effect, duration=replace(time, round=time.round - rounds))))
        else:
            effects.end(play, who, effect, "expired")
            effects.end_idle_concentration(play, effect.parent)
    play.rules.after_change(play, who)


def _refill(play: Play, who: str, length: str) -> None:
    for name, pool in play.rules.pools(play[who].creature).items():
        if length in ("long", pool.rest):
            economy.set_pool(play, who, name, pool.start, f"{length} rest")
    play.rules.after_change(play, who)


def _sleep(play: Play, who: str) -> None:
    _refill(play, who, "long")
    play.rules.after_long_rest(play, who)
    sleeper = play[who]
    if sleeper.temp_hit_points:
        play.emit(NumberSet(who, "temp_hit_points", 0, sleeper.temp_hit_points, reason="long rest"))
    missing = (play.rules.max_hit_points(sleeper) or 0) - (sleeper.hit_points or 0)
    if missing > 0:
        damage.heal(play, who, missing)
    most, usual = sleeper.max_hit_points, usual_hit_points(sleeper.creature)
    if sleeper.is_character and most is not None and usual is not None and most < usual:
        play.flag(
            who, f"still has a maximum of {most}, lowered from {usual}. Set it back once the drain ends."
        )
