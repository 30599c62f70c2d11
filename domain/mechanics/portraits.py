"""Giving combatants a picture. A fight holds only the picture's id."""

from msgspec.structs import replace

from domain.engine.decision import Decision, handles
from domain.model.commands import SetPortrait
from domain.model.events import CreatureEdited


@handles(SetPortrait)
def set_portrait(decision: Decision, command: SetPortrait) -> None:
    for who in command.targets:
        put(decision, who, command.portrait)


def put(decision: Decision, who: str, portrait: str) -> None:
    creature = decision[who].creature
    if creature.portrait != portrait:
        decision.emit(CreatureEdited(who, "portrait", "", replace(creature, portrait=portrait)))
