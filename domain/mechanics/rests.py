"""The party's rests, between fights. Neither kind refills supplies."""

from domain.commands import Rest
from domain.events import NumberSet, PartyRested
from domain.mechanics import damage, economy, effects, party
from domain.mechanics.handlers import handles
from domain.play import Play
from domain.refusal import Refusal
from domain.state import DEAD


@handles(Rest)
def rest(play: Play, command: Rest) -> None:
    play.require_dm("call a rest")
    if play.fight.phase == "running":
        raise Refusal("not-allowed", "The party rests between fights. End this one first.", remedy="end")
    party.carry_in(play)
    play.emit(PartyRested(command.length))
    for character in [c for c in play.fight.present() if c.is_character and not c.has(DEAD)]:
        for effect in character.effects:
            if effect.duration is not None:
                effects.end(play, character.id, effect, "expired")
        for name, pool in play.rules.pools(character.creature).items():
            if command.length in ("long", pool.rest):
                economy.set_pool(play, character.id, name, pool.start, f"{command.length} rest")
        play.rules.after_change(play, character.id)
        if command.length == "long":
            play.rules.after_long_rest(play, character.id)
            if had := character.temp_hit_points:
                play.emit(NumberSet(character.id, "temp_hit_points", 0, had, reason="long rest"))
            missing = (play.rules.max_hit_points(play[character.id]) or 0) - (character.hit_points or 0)
            if missing > 0:
                damage.heal(play, character.id, missing)
