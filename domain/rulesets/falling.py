"""For systems with no death saves: a character at 0 is unconscious until it is healed."""

from domain.events import DamageTaken
from domain.mechanics import effects
from domain.play import Play
from domain.ruleset import COMMON_CONDITIONS, Condition, Dying
from domain.situation import Blow
from domain.state import CONCENTRATING, SURPRISED

CONDITIONS = {
    "incapacitated": Condition("No actions or reactions.", incapacitates=True),
    "stunned": Condition("No actions or reactions.", incapacitates=True),
    "unconscious": Condition("No actions or reactions.", incapacitates=True),
    **COMMON_CONDITIONS,
}
DYING = Dying(("unconscious",))


def after_change(play: Play, who: str) -> None:
    combatant = play[who]
    down = combatant.hit_points == 0 and not combatant.defeated
    effects.keep(play, who, "unconscious", "down", while_true=down, reason="healed")
    if play.rules.hindrance(play[who]) not in ("", SURPRISED):
        effects.end_named(play, who, CONCENTRATING, "incapacitated")


def after_damage(play: Play, _: Blow, taken: DamageTaken) -> None:
    play.rules.after_change(play, taken.who)
