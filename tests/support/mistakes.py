"""A mistake that is corrected, against a twin fight in which the right thing was typed."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from domain.corrections.action_outcome import numbers_of
from domain.engine import statblocks
from domain.model.commands import AnswerPrompt
from domain.model.state import HeldJob
from domain.refusal import Refusal
from projections.audience import THE_DM
from server import rules
from tests.support.exports import statistics_of
from tests.support.fights import Bout, Loaded

_BEAR = {"type": "beast", "challenge": "1/4", "hit_points": 12, "armor_class": 11}
LIBRARY = {
    name: statblocks.read_arrival(_BEAR | {"name": name.title()}, rules.chosen("5e")).creature
    for name in ("bear", "wolf")
}
_BLADE = {"name": "Blade", "to_hit": 5, "damage": "1d8+3", "damage_type": "slashing"}
_MENDS = [
    {"on": "turn-start", "when": ["not has burned"], "nodes": [{"kind": "heal", "dice": 10}]},
    {
        "on": "damaged",
        "when": ["damage acid, fire"],
        "nodes": [{"kind": "effect", "condition": "burned", "duration": "target end"}],
    },
]
_ANYONE = {"type": "humanoid", "armor_class": 13, "hit_points": 70, "attacks": [_BLADE]}
_HERO = _ANYONE | {"side": "players", "abilities": {"intelligence": 18, "dexterity": 14, "charisma": 14}}
CAST = {
    "Ilsa": _HERO | {"level": 7, "spell_slots": [3] * 9, "spell_dc": 15, "spell_attack": 5},
    "Vex": _HERO | {"classes": {"rogue": 7}, "attacks": [_BLADE | {"properties": ["finesse"]}]},
    "Tor": _HERO | {"classes": {"paladin": 5}},
    "Thug": _ANYONE,
    "Hexer": _ANYONE | {"spell_slots": [3] * 4, "spell_dc": 15, "spells": ["Fireball", "Bless"]},
    "Troll": _ANYONE | {"type": "giant", "features": [{"name": "Mending", "triggers": _MENDS}]},
    "Zombie": _ANYONE | {"type": "undead", "hit_points": 10, "features": ["Undead Fortitude"]},
}
"""In the order of their turns."""


class _Even(Loaded):
    def die(self, sides):
        return sides // 2 + 1


def play(bout, line, first_d20=11, takes=""):
    """Sends a line and answers all that it asks. Only the first d20 varies. Gives the line's number."""
    number = bout.send(line, THE_DM, library=LIBRARY).number
    while bout.fight.prompts:
        prompt = min(bout.fight.prompts.values(), key=lambda one: type(one.job) is not HeldJob)
        value = ",".join(str(first_d20 if sides == 20 else sides // 2 + 1) for sides in prompt.dice)
        first_d20 = 11 if 20 in prompt.dice else first_d20
        if values := [option.value for option in prompt.options]:
            value = next(one for one in (takes, "yes", "none", values[0]) if one in values)
        answer = AnswerPrompt(value=value or "3", prompt=prompt.id)
        bout.timeline.append(bout.game.decide(answer, library=LIBRARY))
    return number


def standing(bout):
    """All that the table would notice, with no ids."""
    everyone = list(bout.fight.present())
    names = {c.id: c.name for c in everyone} | {e.id: e.name for c in everyone for e in c.effects}

    def described(effect):
        time = effect.duration and (effect.duration.round, names.get(effect.duration.anchor))
        links = names.get(effect.source), names.get(effect.parent)
        return repr((effect.name, effect.level, time, links, effect.save, len(effect.actions)))

    found = {}
    for c in everyone:
        found[c.name, "numbers"] = {number: n for number, n in numbers_of(c).items() if n}
        found[c.name, "effects"] = sorted(map(described, c.effects))
        found[c.name, "form"] = c.creature.type, c.creature.armor_class
        once = {re.sub(" on .*", "", what) for who, what in bout.fight.spent_this_turn if who == c.id}
        found[c.name, "spent"] = c.spent, once
    for one in statistics_of(bout).fighters():
        if one.name in names.values():
            found[one.name, "counts"] = one.dealt, one.taken, one.attacks, one.hits, dict(one.uses)
    return found


@dataclass
class Mistake:
    """`line` has `{}` for its target. Each of `wrong` and `right` is a target and a d20.

    With no `right`, the line is cancelled. A `rider` is sent after a hit, and the lines `later` after that.
    The line is first corrected to each `detour`, which is wrong too.
    """

    line: str
    wrong: tuple[str, int]
    right: tuple[str, int] | None
    spells: tuple[str, ...] = ()
    earlier: tuple[str, ...] = ()
    later: tuple[str, ...] = ()
    detour: tuple[tuple[str, int], ...] = ()
    rider: str = ""
    takes: str = ""
    edition: str = "2014"
    ilsa: dict = field(default_factory=dict)
    log: list[str] = field(default_factory=list, repr=False)

    def played(self, typed):
        """The fight in which this target and d20 were typed, and the number of that line."""
        cast = [one | {"name": name, "initiative": 20 - at} for at, (name, one) in enumerate(CAST.items())]
        cast[0] |= {"spells": list(self.spells)} | self.ilsa
        bout, number = Bout(*cast, edition=self.edition, chance=_Even()), None
        for line in self.earlier:
            play(bout, line)
        if typed:
            number = play(bout, self.line.format(typed[0]), typed[1], self.takes)
            if self.rider and bout.attacks[-1][1].endswith("hit"):
                play(bout, self.rider)
        for line in self.later:
            play(bout, line)
        return bout, number

    def is_playable(self):
        """Whether the rules allow every line of both fights."""
        try:
            return all(map(self.played, (self.wrong, self.right)))
        except Refusal:
            return False

    def _correct(self, bout, number, was, now):
        d20 = 11
        if now is None:
            way = "--cancel"
        elif now[0] != was[0]:
            pairs = zip(was[0].split(","), now[0].split(","), strict=True)
            way = next(f"--of {old} --target {new}" for old, new in pairs if old != new)
            # An attack keeps its d20, and a new target rolls its own save.
            d20 = 11 if bout.attacks else now[1]
        else:
            rolls = bout.viewer(THE_DM).line_view(number).rolls
            way = f"--which 1 --roll {','.join([str(now[1])] * (rolls[0].dice.count(20) if rolls else 1))}"
        bout.send(f"correct {number} {way} --preview")
        play(bout, f"correct {number} {way}", d20)

    def differences(self):
        """What the correction leaves otherwise than the right line would have, or its refusal."""
        bout, number = self.played(self.wrong)
        try:
            for was, now in pairwise((self.wrong, *self.detour, self.right)):
                self._correct(bout, number, was, now)
        except Refusal as refusal:
            return refusal
        finally:
            self.log = bout.log()
        corrected, meant = standing(bout), standing(self.played(self.right)[0])
        pairs = {key: (corrected.get(key), meant.get(key)) for key in corrected | meant}
        return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}
