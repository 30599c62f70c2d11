"""A fight's state, as one audience may know it."""

from abc import ABCMeta, abstractmethod
from collections.abc import Iterator
from typing import ClassVar

from msgspec import Struct, StructMeta

from domain.base import Data
from domain.dice.rolls import Roll
from domain.engine.decision import UNSEEN
from domain.engine.ruleset import Ruleset
from domain.engine.situation import Situation
from domain.model.state import DEAD, DM, Armor, Attack, Combatant, Fight, Prompt, SaveCall
from projections.audience import Audience
from projections.shapes import Health


class Vitals(Data, frozen=True):
    """What changes in a combatant as blows are traded. The defaults stand for what is not known."""

    health: Health | None = None
    hit_points: int | None = None
    temp_hit_points: int | None = None
    supplies: dict[str, int] = {}
    spent: frozenset[str] = frozenset()


ALL_VITALS = frozenset(Vitals.__struct_fields__)


def health_word(now: int | None, most: int | None) -> Health | None:
    """Of one who is not known to be dead."""
    if now is None or most is None:
        return None
    return "down" if now == 0 else "bloodied" if 2 * now <= most else "hurt" if now < most else "unhurt"


class _Abstract(StructMeta, ABCMeta):
    pass


class Sight(Struct, metaclass=_Abstract, eq=False, dict=True):
    """Each audience answers every question for itself, so none can inherit the DM's answer.

    It is a struct because one is made for each event.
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
    def course(self) -> Fight:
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
        """Of hit points, temporary ones, or a pool that absorbs damage. What is not known is 0."""

    @abstractmethod
    def call(self, call_id: str) -> SaveCall | None: ...

    @abstractmethod
    def prompts(self, audience: Audience) -> Iterator[Prompt]: ...

    @abstractmethod
    def known_vitals(self, who: str) -> frozenset[str]:
        """The names of those of its `Vitals` that this audience is told."""

    def vitals(self, who: str) -> Vitals:
        one, known = self._truth.combatants[who], self.known_vitals(who)
        is_dead = any(effect.name == DEAD and (self.is_dm or not effect.secret) for effect in one.effects)
        health = "dead" if is_dead else health_word(one.hit_points, self.rules.max_hit_points(one))
        whole = Vitals(health, one.hit_points, one.temp_hit_points, one.supplies, one.spent)
        return whole if known is ALL_VITALS else Vitals(**{name: getattr(whole, name) for name in known})

    def can_add_damage(self, who: str) -> bool:
        """For one whom this audience runs. It is not offered in a new turn, until something is done in it."""
        attacker = self._truth.combatants[who]
        hit = self._truth.last_hit(who) if attacker.spent or attacker.attacked_with else None
        return hit is not None and self._truth.phase == "running" and self.is_present(hit.target)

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
    def course(self) -> Fight:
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

    def known_vitals(self, who: str) -> frozenset[str]:
        return ALL_VITALS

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
        return iter(self._truth.prompts.values())
