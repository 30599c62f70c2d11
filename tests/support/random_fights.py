"""Random fights: the cast of each demo, and a table that types whatever comes to mind."""

import copy
import functools
import itertools
import json
import random
from importlib.resources import files

import msgspec

from domain.mechanics import repertoire
from domain.model.events import ActionCorrected, EffectAdded, PromptAnswered
from domain.model.history import MOVES, Action
from domain.names import typeable
from domain.refusal import Refusal
from domain.rulesets import RULESETS
from projections.audience import THE_DM, THE_TABLE
from projections.updates.timeline import sees
from server.formats.files import documents
from server.library.demos import demos
from tests.support.fights import Bout, seat
from tests.support.random_entries import with_random_entries
from tests.support.updates import applied

DEMO_OF = {}
"""Each rule system's first demo."""
for _name, _heading in demos().items():
    DEMO_OF.setdefault(_heading.ruleset, _name)
_OPEN_QUESTION = "a command while a question stays open"
HARD_CASES = {"a condition", "a correction", _OPEN_QUESTION}
MOST_EXTRA_LINES = 300


@functools.cache
def _demo(name):
    return documents.read(files("server.library.demos").joinpath(f"{name}.yaml").read_text("utf-8"))


def demo_document(name):
    return copy.deepcopy(_demo(name))


@functools.cache
def _handwritten_casters():
    text = files("tests.support").joinpath("handwritten_casters.yaml").read_text("utf-8")
    return {one["name"]: one for one in documents.read(text)["combatants"]}


def cast(ruleset):
    """Its casters are written by hand, so that attacks and defences that cost a counter are played too."""
    combatants = _demo(DEMO_OF[ruleset])["combatants"]
    return copy.deepcopy([_handwritten_casters().get(one["name"], one) for one in combatants])


def audiences(bout):
    return [THE_DM, THE_TABLE, *(seat(c.joined_as) for c in bout.fight.present() if c.is_character)]


def attempt(bout, line, by=THE_DM):
    """The action, or nothing if the line is refused or only shows modifiers."""
    try:
        outcome = bout.send(line, by)
    except Refusal:
        return None
    return outcome if isinstance(outcome, Action) else None


class Typist:
    """Makes up plausible lines. With `among`, it names only those combatants."""

    def __init__(self, bout, seed, among=None, faces=None):
        self.bout = bout
        self.random = random.Random(seed)
        self._among = among or (lambda combatant: combatant.place != "gone")
        self._face = faces or (lambda sides: self.random.randint(1, sides))

    def _someone(self):
        found = [c for c in self.bout.fight.combatants.values() if self._among(c)]
        return self.random.choice(found or list(self.bout.fight.combatants.values()))

    def _name(self):
        return typeable(self._someone().name)

    def _names(self):
        return ",".join(self._name() for _ in range(self.random.choice((1, 1, 1, 2, 3))))

    def _some(self, *flags):
        return " ".join(flag for flag in flags if self.random.random() < 0.12)

    def _sender(self, combatant):
        return seat(combatant.joined_as) if combatant.is_character and self.random.random() < 0.5 else THE_DM

    def _actor(self):
        fight = self.bout.fight
        acting = [c for c in fight.present() if c.id in fight.acting and self._among(c)]
        return acting[0] if acting and self.random.random() < 0.6 else self._someone()

    def answer(self):
        """An answer to one of the open prompts, by the name of whoever is asked."""
        fight = self.bout.fight
        who = self.random.choice(list(fight.prompts.values())).who
        prompt = max((p for p in fight.prompts.values() if p.who == who), key=lambda p: p.depth)
        asked = fight.combatants.get(who)
        if prompt.options:
            value = typeable(self.random.choice(prompt.options).value or "The roof falls in")
        elif prompt.dice:
            faces = [str(self._face(sides)) for sides in prompt.dice]
            value = self.random.choice((",".join(faces), ",".join(faces), faces[0], "roll"))
        else:
            value = "3"
        return f"answer {typeable(asked.name) if asked else 'dm'} {value}", self._sender(
            asked
        ) if asked else THE_DM

    def attack(self):
        actor = self._actor()
        weapon = typeable(self.random.choice(actor.creature.weapons).name)
        ammo = typeable(self.random.choice([*actor.supplies, "none"]))
        flags = self._some(
            f"--roll {self._face(20)}",
            "--adv",
            "--dis",
            f"--distance {self.random.choice((5, 25, 70, 200))}",
            "--opportunity",
            "--offhand",
            "--approach",
            "--charge",
            "--dice auto",
            "--dice manual",
            f"--ammo {ammo}",
        )
        return f"attack {self._names()} --as {typeable(actor.name)} --weapon {weapon} {flags}", self._sender(
            actor
        )

    def use(self):
        """A spell, a feature or a standard action."""
        actor, pick = self._actor(), self.random.choice
        usable = repertoire.usable(self.bout.timeline.rules, self.bout.fight, actor)
        own = [one for one in usable if one.origin != "standard"]
        if not usable:
            return self.attack()
        one = pick(own if own and self.random.random() < 0.8 else usable)
        option = f"--option {typeable(pick(one.entry.options).name)}" if one.entry.options else ""
        targets = "" if one.entry.affects == "self" else self._names() if one.entry.area else self._name()
        flags = self._some(f"--slot {self.random.randint(1, 9)}", "--dice auto", "--dice manual")
        line = f"{one.verb} {typeable(one.entry.name)} {targets} --as {typeable(actor.name)} {option} {flags}"
        return line, self._sender(actor)

    def _condition(self):
        """A condition's name, and the flag for how long it lasts."""
        name = typeable(self.random.choice([*self.bout.timeline.rules.conditions, "hexed"]))
        ends = f"--until end:{self._name()}", f"--until start:{self._name()}"
        return name, self.random.choice(("", *ends, "--rounds 1", "--save con:11"))

    def condition(self):
        name, lasting = self._condition()
        return f"condition {self._name()} {name} {lasting}", THE_DM

    def question(self):
        """A save with typed dice, which opens a question even where the server rolls."""
        return f"save {self._name()} dex 12 --damage-roll 3 --dice manual", THE_DM

    def act(self):
        pick, actor, rules = self.random.choice, self._actor(), self.bout.timeline.rules
        weapon = typeable(pick(actor.creature.weapons).name)
        condition, lasting = self._condition()
        scope = pick(("attack", "weapon-attack", "save"))
        own = pick(
            (
                "extra 1d6",
                "reload",
                f"reload {weapon}",
                f"wield {weapon}",
                "roll 2d6+1",
                "check stealth 12",
                "concentrate Haze",
                "ready",
                "modify --adv",
                f"spend {typeable(pick([*actor.pools, 'nothing']))}",
                f"heal {typeable(actor.name)} 4",
                f"temp {self._name()} 5",
                f"condition {self._names()} {condition} {lasting} {self._some('--concentration')}",
                f"clear {self._name()} {condition}",
                f"damage {self._names()} {pick((1, 6, 25))}",
                *(self._move(move) for move in rules.moves * 2),
                f"reload {weapon} --ammo {typeable(pick([*actor.supplies, 'none']))}",
                f"condition {self._name()} inspired --bonus 1d4 --adv --once --to {scope}",
                f"save {self._names()} dex 12 --damage-roll 2d6 --half --on-fail prone --rounds 1",
            )
        )
        return f"{own} --as {typeable(actor.name)}", self._sender(actor)

    def _move(self, move):
        targets = {"none": "", "one": self._name(), "many": self._names()}[move.targets]
        option = f"--option {self.random.choice(move.options).value}" if move.options else ""
        return f"do {move.name} {targets} {option}"

    def reshuffle(self):
        pick = self.random.choice
        line = pick(
            (
                f"add {typeable(self._someone().creature.name)} {self._some('--hidden')}",
                f"remove {self._name()}",
                f"initiative {self._name()} {self.random.randint(1, 25)}",
                f"reorder {self._name()} --before {self._name()}",
                f"reorder {self._name()}",
                "delay",
                "delay",
                "act",
                f"hide {self._name()}",
                f"reveal {self._name()}",
                f"set {self._name()} group {pick(('pack', 'none'))}",
                f"set {self._name()} hp {pick((0, 9))}",
                f"set {self._name()} alias Shape",
                f"set {self._name()} side {pick(('players', 'enemies'))}",
                "pause",
                "resume",
                f"setting enemy_health {pick(('exact', 'word', 'nothing'))}",
                f"setting secret_rolls {pick(('on', 'off'))}",
                f"setting dice {pick(('auto', 'manual'))}",
                f"cancel {self._name()}",
                "roll d20 --secret",
                f"scene fog --dis {self._some('--secret', '--rounds 1', '--clear')}",
                f"equip {self._name()} {typeable(pick(self.bout.timeline.rules.armory)['name'])}",
                f"condition {self._name()} poisoned --secret",
            )
        )
        return line, THE_DM

    def _rolls(self):
        return [f"--roll {self._face(20)}{which}" for which in ("", " --which 2")]

    def correction(self):
        """The flags of a `correct`."""
        target, amount = f"--target {self._name()}", f"--amount {self.random.randrange(30)}"
        return self.random.choice((target, amount, "--cancel", *self._rolls()))

    def line(self, *, undo=True):
        if self.bout.fight.prompts and self.random.random() < 0.55:
            return self.answer()
        weights = {"attack": 6, "act": 5, "next": 5, "reshuffle": 3, "condition": 2, "question": 1, "use": 4}
        weights |= {"correct": 3, "undo": 2 * undo}
        (kind,) = self.random.choices(list(weights), list(weights.values()))
        if kind == "correct":
            recent = itertools.islice(self.bout.timeline.history.standing.head.back(), 4)
            line = max(1, self.random.choice(list(recent)).action.number)
            return f"correct {line} {self.correction()}", THE_DM
        if kind == "undo":
            return self.random.choice(("undo", "undo", "redo", "redo", "undo turn", "undo --retract")), THE_DM
        if kind == "next":
            return "start" if self.bout.fight.phase == "preparing" else "next", THE_DM
        return getattr(self, kind)()


def hard_cases(bout):
    """Which of the `HARD_CASES` have come up in the fight."""
    history, found = bout.timeline.history, set()
    for before, action, after in zip(
        history.standings[:-1], history.actions[1:], history.standings[1:], strict=True
    ):
        first = action.events[0]
        if isinstance(first, EffectAdded) and first.effect.name in bout.timeline.rules.conditions:
            found.add("a condition")
        if isinstance(first, ActionCorrected):
            found.add("a correction")
        if not isinstance(first, (PromptAnswered, *MOVES)) and (
            history.state(before.head).prompts.keys() & history.state(after.head).prompts.keys()
        ):
            found.add(_OPEN_QUESTION)
    return found


def with_random_spells(combatants, ruleset, seed):
    """Each knows some of the catalog's spells, and has slots of every level."""
    catalog, chance = next(rules.catalog for rules in RULESETS if rules.name == ruleset), random.Random(seed)
    if catalog is None:
        return combatants
    known = [document["name"] for document in catalog.listed("spells")]
    return [one | {"spells": chance.sample(known, 8), "spell_slots": [2] * 9} for one in combatants]


def random_fight(ruleset, seed, lines=120, *, undo=True):
    """Gives the bout, and an iterator that plays it: each step is one accepted action.

    It plays on past `lines` until it has drawn each of the `HARD_CASES`, so that no property skips one.
    In every other pair of fights, the cast has random nodes and triggers; in half, it has spells.
    """
    combatants = with_random_entries(cast(ruleset), f"{ruleset} {seed}") if seed % 4 > 1 else cast(ruleset)
    combatants = with_random_spells(combatants, ruleset, seed) if seed % 4 in (1, 2) else combatants
    bout = Bout(*combatants, ruleset=ruleset, seed=seed, start=False, dice=("auto", "manual")[seed % 2])
    typist = Typist(bout, seed)

    def actions():
        yield bout.send("start")
        for tried in itertools.count():
            if tried >= lines and not (missing := HARD_CASES - hard_cases(bout)):
                break
            assert tried < lines + MOST_EXTRA_LINES, f"The fight never drew: {missing}"
            # A long fight may have nobody left who would be asked for a save, but the DM can always be asked.
            is_stuck = tried > lines + MOST_EXTRA_LINES // 2 and _OPEN_QUESTION in missing
            line = ("roll d20 --dice manual", THE_DM) if is_stuck else typist.line(undo=undo)
            if action := attempt(bout, *line):
                yield action
        if action := attempt(bout, "end"):
            yield action

    return bout, actions()


def plain(value):
    return json.loads(msgspec.json.encode(value))


class Mirror:
    """A screen: it takes one snapshot, and from then on only the changes that it is sent."""

    def __init__(self, bout, audience):
        self.audience = audience
        self._bout = bout
        self._timeline = bout.timeline
        self.view = plain(bout.viewer(audience).view())
        self.frames = [plain(self.view)]

    def follow(self, action):
        if not sees(self.audience, action):
            return
        position, changes = plain(self._bout.viewer(self.audience).latest())
        assert position == self._timeline.position(self.audience)
        self.frames.append({"position": position} | plain(changes))
        self.view = applied(self.view, position, changes)
