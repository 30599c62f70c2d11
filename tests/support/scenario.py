"""Rule tests as given, when, then.

    given(WREN, RAT, after=["condition Rat prone"]).when("clear Rat prone").then(
        event(e.EffectEnded, who="Rat", reason="cleared"),
    )

`then` takes every event of the command, in order: one more or one fewer fails. Each is its type alone, or
`event(type, field=value, ...)`. A combatant's id is written as its name. A dict picks fields of a nested
value: `prompt={"who": "Wren", "kind": "damage"}`. `when` can follow `then`, to carry the fight on.
"""

from msgspec import Struct

from projections.audience import THE_DM
from tests.support.fights import Bout


def event(kind, /, **fields):
    return kind, fields


def given(*combatants, after=(), **settings):
    """A started fight with typed dice, in which the DM has sent the lines `after`. Keywords are `Bout`'s."""
    return Scenario(Bout(*combatants, **settings).run(*after))


class Scenario:
    def __init__(self, bout):
        self.bout = bout

    def when(self, line, by=THE_DM, faces=()):
        """`faces` are what the server's dice show next. Nothing is sent until `then` or `then_refused`."""
        self.bout.chance.faces += faces
        self._command = line, by
        return self

    def then(self, *expected):
        events = self.bout.send(*self._command).events
        expected = [item if isinstance(item, tuple) else event(item) for item in expected]
        assert [type(found).__name__ for found in events] == [kind.__name__ for kind, _ in expected]
        for found, (kind, fields) in zip(events, expected, strict=True):
            assert self._shaped_like(fields, found) == fields, kind.__name__
        return self

    def then_refused(self, code, saying=""):
        refusal = self.bout.refusal(*self._command)
        assert refusal.code == code
        assert saying in refusal.message
        return self

    def _shaped_like(self, expected, found):
        """`found`, cut down to the fields that `expected` names, with combatants' names for their ids."""
        if isinstance(expected, dict) and isinstance(found, Struct):
            return {name: self._shaped_like(part, getattr(found, name)) for name, part in expected.items()}
        if isinstance(expected, list | tuple) and isinstance(found, tuple) and len(found) == len(expected):
            return type(expected)(map(self._shaped_like, expected, found))
        combatant = self.bout.fight.combatants.get(found) if isinstance(found, str) else None
        return combatant.name if combatant else found
