"""Playing a file's actions through before they are trusted. Anyone can write a chain that verifies."""

import re
from datetime import datetime

import msgspec
import orjson

from domain import fields, limits
from domain.engine.settings import setting_fields
from domain.model import events as e
from domain.model.history import Action, History
from domain.refusal import Refusal
from projections.audience import EVERYONE, THE_DM, THE_TABLE, Audience, character_visibility
from projections.summary import summary
from projections.updates.timeline import sees
from projections.updates.viewer import Viewer
from server import rules
from server.application.game import Game

_ALL_DRAWN = 1_000
_THEN_EVERY = 50
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", re.ASCII)


class ImportValidation:
    """If `play` or `finish` raises anything at all, the fight must not be stored."""

    def __init__(self, opening: Action) -> None:
        created = opening.events[0]
        if not isinstance(created, e.FightCreated):
            raise Refusal("invalid", "It does not begin by creating a fight.")
        _require(opening.seen_by == (EVERYONE,), "The table must be able to see its first action.")
        self.name: str = fields.NAME.read(created.name)
        self.game = Game(rules.stored(created.ruleset))
        self._timeline = self.game.timeline
        self._viewers = {audience: Viewer(self._timeline, audience) for audience in (THE_DM, THE_TABLE)}
        self._settings = {field.name: field for field in setting_fields(self._timeline.rules)}

    def play(self, action: Action) -> None:
        timeline = self._timeline
        _check_place(timeline.history, action)
        timeline.append(action)
        self._check_events(action)
        for audience, viewer in self._viewers.items():
            timeline.log_lines(action.number, audience)
            if action.number and sees(audience, action) and _is_drawn(action):
                msgspec.json.encode(viewer.latest())

    def _check_events(self, action: Action) -> None:
        for event in action.events:
            if isinstance(event, e.FightCreated | e.SettingChanged):
                given = event.settings if isinstance(event, e.FightCreated) else {event.name: event.value}
                for name in given.keys() & self._settings.keys():
                    self._settings[name].kind.read(given[name])
            elif isinstance(event, e.CombatantAdded):
                staying = len(list(self.game.fight.staying()))
                _require(staying <= limits.COMBATANTS, f"It has over {limits.COMBATANTS} combatants.")

    def finish(self) -> None:
        players = (character_visibility(c.joined_as) for c in self.game.fight.present() if c.is_character)
        for audience in (THE_DM, THE_TABLE, *(Audience(player, frozenset({player})) for player in players)):
            msgspec.json.encode(Viewer(self._timeline, audience).view())
        for audience in self._viewers:
            orjson.dumps(summary(self._timeline, audience))


def _is_drawn(action: Action) -> bool:
    """Drawing every board would make a long import slow. A new stat block is the likeliest fault."""
    return (
        action.number < _ALL_DRAWN
        or action.number % _THEN_EVERY == 0
        or any(isinstance(event, e.CombatantAdded | e.CreatureEdited) for event in action.events)
    )


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Refusal("invalid", otherwise)


def _check_place(history: History, action: Action) -> None:
    due = len(history.actions)
    _require(action.number == due, f"It is action {action.number}, where {due} is due.")
    _require(is_time(action.time), "Its time is not a time.")
    for place, event in enumerate(action.events):
        if isinstance(event, e.FightCreated):
            _require(not due and not place, "It creates a second fight.")
        elif isinstance(event, e.ActionsUndone | e.ActionsRedone):
            _require(len(action.events) == 1, "An undo or a redo must be an action of its own.")
        if isinstance(event, e.ActionsUndone):
            history.standing_action(event.first)
        elif isinstance(event, e.ActionCorrected):
            history.standing_action(event.action)
        elif isinstance(event, e.ActionsRedone):
            redo = history.standing.redo
            _require(bool(redo and redo.head.action.number == event.last), "It redoes what was not undone.")


def is_time(written: str) -> bool:
    try:
        datetime.fromisoformat(written)
    except ValueError:
        return False
    return bool(_TIME.fullmatch(written))
