"""A fight's statistics for one audience: hit points over time, damage, ammunition, d20s, turning points.

It is given the actions that stand, in order. A correction strikes or changes what its action counted for.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec.structs import replace

from domain.corrections.action_outcome import is_rider
from domain.dice.rolls import Roll
from domain.model import events as e
from domain.model.creatures import Side
from domain.model.history import Action, Moment
from domain.model.state import HITS, SUMMONED, Fight
from domain.slicing import yielding
from projections.audience import Audience
from projections.log import seen_events
from projections.secrecy import Sight, sight_of
from projections.shapes import Health
from projections.updates.timeline import Timeline

TURNING_POINTS = 12
Kind = Literal[
    "damage", "attack", "shot", "reload", "supply", "d20", "drama", "fall", "rise", "arrival", "use"
]
_SIDES = ("players", "allies", "enemies")


class HealthSample(NamedTuple):
    """A combatant's health from this action on. With no `health` and no `hit_points`, nothing is known.

    `cushion` is what damage takes first: temporary hit points, shields and the like.
    """

    step: int
    hit_points: int | None = None
    maximum: int | None = None
    health: Health | None = None
    down: bool = False
    present: bool = False
    cushion: int = 0


@dataclass
class Fighter:
    name: str
    side: Side
    readings: list[HealthSample] = field(default_factory=list)
    dealt: int = 0
    taken: int = 0
    attacks: int = 0
    hits: int = 0
    criticals: int = 0
    shots: Counter[str] = field(default_factory=Counter)
    reloads: Counter[str] = field(default_factory=Counter)
    supplies: Counter[str] = field(default_factory=Counter)
    uses: Counter[str] = field(default_factory=Counter)
    d20s: list[int] = field(default_factory=list)

    @property
    def state(self) -> str:
        last = self.readings[-1]
        if not last.present:
            return "gone"
        if last.down:
            return "dead" if last.health == "dead" else "down"
        if last.hit_points is None:
            return last.health or "standing"
        return f"{last.hit_points:,}" + (f" of {last.maximum:,}" if last.maximum else "")


class TurningPoint(NamedTuple):
    round: int
    favours: Side
    title: str
    text: str
    weight: int


@dataclass(slots=True, eq=False)
class _Fact:
    """`who` did it, to `whom`. `what` is an outcome, a weapon, a supply or a text."""

    kind: Kind
    round: int
    who: str
    whom: str = ""
    amount: int = 0
    what: str = ""
    subject: str = ""
    struck: bool = False


class Statistics:
    """`steps` counts the actions that were added, and `began` is that count when the fight started."""

    def __init__(self, timeline: Timeline, audience: Audience) -> None:
        self._timeline = timeline
        self._audience = audience
        self.steps = self.began = 0
        self.began_at = ""
        self.rounds: list[tuple[int, int]] = []
        self._fighters: dict[str, Fighter] = {}
        self._facts: list[_Fact] = []
        self._facts_of: defaultdict[int, list[_Fact]] = defaultdict(list)
        self._action_of_attack: dict[str, int] = {}
        self._action = 0
        self._last_hit: dict[str, str] = {}
        self._verdict = 0, ""
        self._last_d20: dict[str, object] = {}
        self._correcting = self._rerolling = self._is_rider = False
        self._redone: tuple[str, ...] = ()
        self._last = Fight()

    def add(self, moment: Moment) -> None:
        history, rules, action = self._timeline.history, self._timeline.rules, moment.action
        trail = history.trail(moment)
        for owner, run in history.parts(moment):
            cut = slice(run.start, run.stop)
            part = replace(action, events=action.events[cut], visibility=action.visibility[cut])
            self._add_part(owner, part, trail[cut])
        after = history.state(moment)
        sight = sight_of(after, rules, self._audience)
        for who, combatant in yielding(after.combatants.items()):
            if combatant is not self._last.combatants.get(who) or after.settings is not self._last.settings:
                self._read(sight, who)
        self._last = after
        self.steps += 1

    def _add_part(self, owner: Moment, part: Action, trail: list[Fight]) -> None:
        """Count the events of an action that carry on one `owner`."""
        history = self._timeline.history
        # A correction's links to earlier events are read unfiltered. They only strike facts that were seen.
        first = history.asker(owner).action.events[0]
        self._correcting = isinstance(first, e.ActionCorrected)
        self._rerolling = isinstance(first, e.ActionCorrected) and bool(first.roller)
        self._redone = first.attacks if isinstance(first, e.ActionCorrected) else ()
        self._is_rider = is_rider(first)
        self._action = history.first_made(owner).action.number
        for event in part.events if self._rerolling else ():
            self._withdraw(event)
        for sight, event in yielding(seen_events(part, trail, self._timeline.rules, self._audience)):
            if isinstance(event, e.FightStarted):
                self.began, self.began_at = self.steps, part.time
            self._count(sight, event)

    def _note(
        self, kind: Kind, who: str, whom: str = "", amount: int = 0, what: str = "", subject: str = ""
    ) -> None:
        fact = _Fact(kind, self.rounds[-1][1] if self.rounds else 0, who, whom, amount, what, subject)
        self._facts.append(fact)
        # Damage that is added later belongs to its attack as well.
        for number in {self._action, self._action_of_attack.get(subject, self._action)}:
            self._facts_of[number].append(fact)

    def _count(self, sight: Sight, event: e.Event) -> None:
        match event:
            case e.RoundStarted():
                self.rounds.append((self.steps, event.round))
            case e.AttackDeclared():
                self._action_of_attack[event.attack] = self._action
            case e.AttackJudged():
                if self._correcting and not self._rerolling:
                    self._spare_bystanders(event)
                self._follow_verdict(event)
                self._note("attack", event.attacker, event.target, what=event.outcome, subject=event.attack)
            case e.DamageTaken():
                earlier = self._facts_of[self._action] if self._correcting else ()
                dealt = [fact for fact in earlier if fact.kind == "damage"]
                source = event.source or (dealt[0].who if dealt else "")
                # Damage that a correction adds counts as part of the hit that it enlarges.
                hits = (hit.subject for hit in dealt if hit.whom == event.who and not hit.struck)
                self._note("damage", source, event.who, event.amount, subject=event.subject or next(hits, ""))
            case e.WeaponUsed() if event.entry:
                after_hit = self._verdict[1] if self._verdict[0] == self._action else ""
                joins = self._last_hit.get(event.who, "") if self._is_rider else after_hit
                self._note("use", event.who, what=event.weapon, subject=joins)
            case e.ShotFired() | e.WeaponReloaded():
                kind: Kind = "shot" if isinstance(event, e.ShotFired) else "reload"
                self._note(kind, event.who, what=event.weapon)
                if event.left is not None:
                    self._note("supply", event.who, what=event.supply)
            case e.AttackRolled() if self._rerolling or not self._correcting:
                # Any other correction sets the same d20 against another target.
                attack = sight.attack(event.attack)
                self._count_once(attack.attacker if attack else "", event.roll, event.attack)
            case e.SaveRolled() if not ((call := sight.call(event.call)) and call.is_death_save):
                self._count_once(event.who, event.roll, event.call)
            case e.DiceRolled():
                self._count_d20s(event.who, event.roll, event.title)
            case e.InitiativeSet():
                self._count_d20s(event.who, event.roll)
            case e.DramaAnnounced():
                attack = sight.attack(event.attack)
                text = f"{event.title}: {event.text}" if event.text else event.title
                self._note("drama", attack.attacker if attack else "", what=text, subject=event.attack)
            case e.ActionCorrected() if not event.roller:
                self._correct(event)

    def _follow_verdict(self, verdict: e.AttackJudged) -> None:
        """The riders and reactions that followed a hit are struck if it is corrected to a miss."""
        hit = verdict.outcome in HITS
        self._verdict = self._action, verdict.attack * hit
        if hit:
            self._last_hit[verdict.attacker] = verdict.attack
        for fact in self._facts_of[self._action] if self._redone else ():
            if fact.kind == "use" and fact.subject in self._redone:
                fact.subject, fact.struck = verdict.attack, fact.struck or not hit

    def _count_once(self, who: str, roll: Roll | None, subject: str) -> None:
        """A roll that a reaction has added to is logged again, with the same d20."""
        dice = roll and (roll.parts[:1], roll.reasons)
        if self._last_d20.get(who) != (subject, dice):
            self._last_d20[who] = subject, dice
            self._count_d20s(who, roll, subject)

    def _count_d20s(self, who: str, roll: Roll | None, subject: str = "") -> None:
        """Dropped dice count too: without them, advantage would look like luck."""
        for part in roll.parts if roll else ():
            for die in part.dice:
                if die.sides == 20:
                    self._note("d20", who, amount=die.face, subject=subject)

    def _correct(self, event: e.ActionCorrected) -> None:
        facts = [fact for fact in self._facts_of[self._action] if not fact.struck]
        hits = [fact for fact in facts if fact.kind == "damage" and fact.whom == event.target]
        if not event.target or event.new_target:
            for fact in facts:
                # Whether the fallen get up again is the DM's choice, and shows in their hit points.
                moved = fact.kind not in ("d20", "use") and fact.subject in event.attacks
                undone = not event.target or moved or fact in hits
                fact.struck = undone and fact.kind not in ("fall", "rise")
        elif event.amount is not None and not event.healing:
            # A larger amount is dealt by the events that follow.
            left = event.amount
            for hit in hits:
                hit.amount = min(hit.amount, left)
                left -= hit.amount

    def _withdraw(self, event: e.Event) -> None:
        """A corrected roll strikes its old dice and verdict, and each hit that a recount withdraws."""
        facts = [fact for fact in self._facts_of[self._action] if not fact.struck]
        if isinstance(event, e.ActionCorrected):
            for fact in facts:
                own = fact.kind == "attack" or (fact.kind == "d20" and fact.who == event.roller)
                fact.struck = own and fact.subject in event.rolls
        elif isinstance(event, e.HealthRecounted):
            hits = [fact for fact in facts if fact.kind == "damage" and fact.whom == event.who]
            replaced = [hit for hit in hits if hit.subject in event.recount.replaces][:1]
            for hit in hits:
                hit.struck = hit in replaced or hit.subject in event.recount.without

    def _spare_bystanders(self, verdict: e.AttackJudged) -> None:
        """Strike a moved attack's damage to bystanders: all of it on a miss, else that to the new target."""
        facts = self._facts_of[self._action]
        aimed = {fact.whom for fact in facts if fact.kind == "attack"}
        for fact in facts:
            if fact.kind == "damage" and fact.subject and fact.whom not in aimed:
                fact.struck |= fact.whom == verdict.target or verdict.outcome.endswith("miss")

    def _read(self, sight: Sight, who: str) -> None:
        known = sight.combatant(who)
        if known is None or known.place != "present":
            if who in self._fighters and (readings := self._fighters[who].readings)[-1].present:
                readings.append(HealthSample(self.steps))
            return
        health = sight.health(who)
        down = known.defeated or health in ("down", "dead")
        most = sight.rules.max_hit_points(known)
        cushion = known.temp_hit_points + sum(known.pools.get(pool, 0) for pool in sight.rules.absorbs)
        now = HealthSample(self.steps, known.hit_points, most, health, down, True, cushion)
        if who not in self._fighters:
            self._fighters[who] = Fighter(known.name, known.creature.side, [now])
            if self.rounds and self.steps > self.rounds[0][0]:
                self._arrived(who, is_summoned=known.has(SUMMONED))
            return
        fighter = self._fighters[who]
        fighter.name, fighter.side, was = known.name, known.creature.side, fighter.readings[-1]
        if now[1:] != was[1:]:
            fighter.readings.append(now)
        if was.present and now.down != was.down:
            self._fell(who) if now.down else self._rose(who)

    def _arrived(self, who: str, *, is_summoned: bool) -> None:
        """Creatures that one casting brings are one turning point."""
        together = [fact for fact in self._facts_of[self._action] if fact.kind == "arrival" and is_summoned]
        if together:
            together[0].amount += 1
        else:
            self._note("arrival", who)

    def _fell(self, who: str) -> None:
        hits = (f for f in reversed(self._facts_of[self._action]) if f.kind == "damage" and f.whom == who)
        self._note("fall", next((hit.who for hit in hits), ""), who)

    def _rose(self, who: str) -> None:
        earlier = self._facts_of[self._action] if self._correcting else ()
        if mistaken := [fact for fact in earlier if fact.kind == "fall" and fact.whom == who]:
            mistaken[-1].struck = True
        else:
            self._note("rise", who)

    def fighters(self) -> list[Fighter]:
        """Everyone who took part, by side."""
        fighters = {who: Fighter(one.name, one.side, one.readings) for who, one in self._fighters.items()}
        nobody = Fighter("", "enemies")
        for fact in yielding(self._facts):
            if not fact.struck:
                _credit(fact, fighters.get(fact.who, nobody), fighters.get(fact.whom, nobody))
        took_part = (
            f for f in fighters.values() if f.readings[-1].present or f.readings[-1].step > self.began
        )
        return sorted(took_part, key=lambda fighter: _SIDES.index(fighter.side))

    def turning_points(self) -> list[TurningPoint]:
        """The few with the highest weight, in the order that they happened."""
        facts = [fact for fact in self._facts if not fact.struck]
        hits = [fact for fact in facts if fact.kind == "damage" and fact.amount]
        notable = (
            {max(hits, key=lambda hit: hit.amount): "Heaviest blow", hits[0]: "First blood"} if hits else {}
        )
        found = [point for fact in yielding(facts) if (point := self._point(fact, notable.get(fact, "")))]
        chosen = sorted(range(len(found)), key=lambda at: (-found[at].weight, -at))[:TURNING_POINTS]
        return [found[at] for at in sorted(chosen)]

    def _point(self, fact: _Fact, title: str) -> TurningPoint | None:
        doer, other = self._fighters.get(fact.who), self._fighters.get(fact.whom)
        who, whom = doer.name if doer else "Someone unseen", other.name if other else "someone unseen"
        if title:
            what = f"{fact.amount:,} damage"
            text, weight = f"{who} deals {what} to {whom}." if doer else f"{whom} takes {what}.", 6
        elif fact.kind == "fall" and other:
            text = f"{who} brings down {whom}." if doer and doer is not other else f"{whom} goes down."
            title, weight = "Down", 5 if other.side == "players" else 4
        elif fact.kind == "rise":
            title, text, weight = "Back up", f"{who} is back in the fight.", 3
        elif fact.kind == "drama":
            title, text, weight = "Twist", f"{who}: {fact.what}", 3
        elif fact.kind == "attack" and fact.what == "critical-hit":
            title, text, weight = "Critical hit", f"{who} lands a critical hit on {whom}.", 2
        elif fact.kind == "arrival":
            enter = f"and {fact.amount} more enter" if fact.amount else "enters"
            title, text, weight = "Arrival", f"{who} {enter} the fight.", 1
        else:
            return None
        harms = other and fact.kind in ("fall", "damage")
        good = other.side == "enemies" if other and harms else bool(doer and doer.side != "enemies")
        return TurningPoint(fact.round, "players" if good else "enemies", title, text, weight)


def _credit(fact: _Fact, doer: Fighter, other: Fighter) -> None:
    match fact.kind:
        case "damage":
            doer.dealt += fact.amount
            other.taken += fact.amount
        case "attack":
            doer.attacks += 1
            doer.hits += fact.what in ("hit", "critical-hit")
            doer.criticals += fact.what == "critical-hit"
        case "shot":
            doer.shots[fact.what] += 1
        case "reload":
            doer.reloads[fact.what] += 1
        case "supply":
            doer.supplies[fact.what] += 1
        case "use":
            doer.uses[fact.what] += 1
        case "d20":
            doer.d20s.append(fact.amount)
