"""A fight's state, as one audience may know it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from domain.play import UNSEEN
from domain.ruleset import Ruleset
from domain.situation import Situation
from domain.state import (
    DEAD,
    DM,
    Armor,
    Attack,
    Combatant,
    Fight,
    Prompt,
    SaveCall,
)
from projections.audience import Audience
from projections.views import Health


class Sight(ABC):
    """Each audience answers every question for itself, so none can inherit the DM's answer."""

    is_dm: bool

    def __init__(self, fight: Fight, rules: Ruleset) -> None:
        self._truth = fight
        self.rules = rules
        self.round = fight.round

    @property
    @abstractmethod
    def fight(self) -> Fight: ...

    @abstractmethod
    def names(self) -> dict[str, str]:
        """Everyone who can be named in a command."""

    @abstractmethod
    def name(self, who: str) -> str: ...

    @abstractmethod
    def combatant(self, who: str) -> Combatant | None: ...

    @abstractmethod
    def health(self, who: str) -> Health | None: ...

    @abstractmethod
    def armor(self, who: str) -> tuple[Armor, ...]: ...

    @abstractmethod
    def attack_armor(self, situation: Situation) -> Armor | None: ...

    @abstractmethod
    def attack(self, attack_id: str) -> Attack | None: ...

    @abstractmethod
    def call(self, call_id: str) -> SaveCall | None: ...

    @abstractmethod
    def prompts(self, audience: Audience) -> Iterator[Prompt]: ...

    def _health_word(self, who: str) -> Health | None:
        combatant = self._truth.combatants[who]
        now, most = combatant.hit_points, self.rules.max_hit_points(combatant)
        if any(e.name == DEAD and (self.is_dm or not e.secret) for e in combatant.effects):
            return "dead"
        if now is None or most is None:
            return None
        return "down" if now == 0 else "bloodied" if 2 * now <= most else "hurt" if now < most else "unhurt"


class DmSight(Sight):
    """The DM knows everything."""

    is_dm = True

    @property
    def fight(self) -> Fight:
        return self._truth

    def names(self) -> dict[str, str]:
        return {c.id: c.name for c in self._truth.staying()}

    def name(self, who: str) -> str:
        combatant = self._truth.combatants.get(who)
        return "The DM" if who == DM else combatant.name if combatant else UNSEEN

    def combatant(self, who: str) -> Combatant | None:
        return self._truth.combatants.get(who)

    def health(self, who: str) -> Health | None:
        return self._health_word(who)

    def armor(self, who: str) -> tuple[Armor, ...]:
        return self.rules.armor(self._truth.combatants[who])

    def attack_armor(self, situation: Situation) -> Armor | None:
        return self.rules.attack_armor(situation)

    def attack(self, attack_id: str) -> Attack | None:
        return self._truth.attacks.get(attack_id)

    def call(self, call_id: str) -> SaveCall | None:
        saves = self._truth.saves.get(call_id)
        return saves.call if saves else None

    def prompts(self, audience: Audience) -> Iterator[Prompt]:
        return iter(self._truth.prompts.values())
