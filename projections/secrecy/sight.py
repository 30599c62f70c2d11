"""A fight's state, as one audience may know it."""

from abc import ABCMeta, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar

from msgspec import Struct, StructMeta

from domain.dice.rolls import Roll
from domain.engine.decision import UNSEEN
from domain.engine.ruleset import Ruleset
from domain.engine.situation import Situation
from domain.mechanics.prompts import held_answers
from domain.model.state import DEAD, DM, HITS, Armor, Attack, Combatant, Fight, Prompt, SaveCall
from projections.audience import Audience
from projections.shapes import Health


def health_word(combatant: Combatant, rules: Ruleset, *, is_dead: bool) -> Health | None:
    now, most = combatant.hit_points, rules.max_hit_points(combatant)
    if is_dead:
        return "dead"
    if now is None or most is None:
        return None
    return "down" if now == 0 else "bloodied" if 2 * now <= most else "hurt" if now < most else "unhurt"


class _Abstract(StructMeta, ABCMeta):
    pass


class Sight(Struct, metaclass=_Abstract, eq=False, dict=True):
    """The methods are abstract so that the players' sight cannot inherit one of the DM's answers.

    A sight is a struct, which is quick to make, because one is made for each event.
    """

    is_dm: ClassVar[bool]
    _truth: Fight
    rules: Ruleset

    @property
    def round(self) -> int:
        return self._truth.round

    @property
    @abstractmethod
    def fight(self) -> Fight: ...

    @property
    @abstractmethod
    def outline(self) -> Fight:
        """The fight, but perhaps without its combatants and attacks, which take long to filter."""

    @abstractmethod
    def is_present(self, who: str) -> bool: ...

    @abstractmethod
    def names(self) -> dict[str, str]:
        """Everyone who can be named in a command."""

    @abstractmethod
    def name(self, who: str) -> str: ...

    @abstractmethod
    def combatant(self, who: str) -> Combatant | None: ...

    @abstractmethod
    def armor(self, who: str) -> tuple[Armor, ...]: ...

    @abstractmethod
    def attack_armor(self, situation: Situation) -> Armor | None: ...

    @abstractmethod
    def attack(self, attack_id: str) -> Attack | None: ...

    @abstractmethod
    def attack_roll(self, attack_id: str) -> Roll | None: ...

    @abstractmethod
    def held(self, who: str, pool: str) -> int:
        """The combatant's hit points, temporary ones, or a pool that absorbs damage: 0 if it is secret."""

    @abstractmethod
    def call(self, call_id: str) -> SaveCall | None: ...

    @abstractmethod
    def prompts(self, audience: Audience) -> Iterator[Prompt]: ...

    @abstractmethod
    def health(self, who: str) -> Health | None: ...

    @abstractmethod
    def temp_hit_points(self, who: str) -> int | None: ...

    def is_delaying(self, who: str) -> bool:
        return who in self._truth.delaying and self.combatant(who) is not None

    def waits(self) -> Iterator[tuple[str, str, str, str]]:
        """For each known step that is held back: whose and what it is, whom it waits for, and their save.

        To the players, any prompt outside the party is the DM's, so a wait shows no hidden creature.
        A turn's start has no subject, so it is known only if the save that it waits for is.
        """
        truth = self._truth
        for wait in truth.waits.values():
            prompt = truth.prompts[wait.prompt]
            who, subject, asked = wait.job.who, wait.job.subject or prompt.job.subject, prompt.who
            if (self.attack(subject) or self.call(subject)) and self.is_present(who):
                is_named = self.is_present(asked) and (self.is_dm or truth.combatants[asked].is_played)
                is_known_save = is_named and prompt.kind == "save" and self.call(prompt.job.subject)
                yield who, wait.doing, asked if is_named else DM, prompt.title if is_known_save else ""

    def in_order(self) -> tuple[str, ...]:
        """The ids of those in the turn order, then of those with no place yet, then of the reinforcements."""
        places = {who: place for place, who in enumerate(self._truth.order)}
        last = len(places)
        return tuple(sorted(self.names(), key=lambda who: (not self.is_present(who), places.get(who, last))))

    @cached_property
    def can_add_damage(self) -> set[str]:
        """Who can add damage to their last hit. In a new turn, that waits until they have done something.

        Only whoever runs a combatant may be told.
        """
        truth = self._truth
        last_targets = {hit.attacker: hit.target for hit in truth.attacks.values() if hit.outcome in HITS}
        return {
            who
            for who, target in (last_targets.items() if truth.phase == "running" else ())
            if (truth.combatants[who].spent or truth.combatants[who].attacked_with)
            and self.is_present(target)
        }

    def _held(self, who: str, pool: str) -> int:
        one = self._truth.combatants[who]
        return getattr(one, pool) or 0 if pool in ("hit_points", "temp_hit_points") else one.pools[pool]


class DmSight(Sight):
    """The DM knows everything."""

    is_dm = True

    @property
    def fight(self) -> Fight:
        return self._truth

    @property
    def outline(self) -> Fight:
        return self._truth

    def is_present(self, who: str) -> bool:
        combatant = self._truth.combatants.get(who)
        return combatant is not None and combatant.place == "present"

    def names(self) -> dict[str, str]:
        return {who: c.name for who, c in self._truth.combatants.items() if c.place != "gone"}

    def name(self, who: str) -> str:
        combatant = self._truth.combatants.get(who)
        return combatant.name if combatant is not None else "The DM" if who == DM else UNSEEN

    def combatant(self, who: str) -> Combatant | None:
        return self._truth.combatants.get(who)

    def health(self, who: str) -> Health | None:
        combatant = self._truth.combatants[who]
        return health_word(combatant, self.rules, is_dead=combatant.has(DEAD))

    def temp_hit_points(self, who: str) -> int | None:
        return self._truth.combatants[who].temp_hit_points

    def armor(self, who: str) -> tuple[Armor, ...]:
        return self.rules.armor(self._truth.combatants[who])

    def attack_armor(self, situation: Situation) -> Armor | None:
        return self.rules.attack_armor(situation)

    def attack(self, attack_id: str) -> Attack | None:
        return self._truth.attacks.get(attack_id)

    def held(self, who: str, pool: str) -> int:
        return self._held(who, pool)

    def attack_roll(self, attack_id: str) -> Roll | None:
        attack = self._truth.attacks.get(attack_id)
        return attack.roll if attack else None

    def call(self, call_id: str) -> SaveCall | None:
        saves = self._truth.saves.get(call_id)
        return saves.call if saves else None

    def prompts(self, audience: Audience) -> Iterator[Prompt]:
        answered = held_answers(self._truth)
        return (prompt for prompt in self._truth.prompts.values() if prompt.id not in answered)
