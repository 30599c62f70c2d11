"""How much can be cast on one turn. Too much is treated as an extra action is."""

from domain import limits
from domain.engine import triggers
from domain.engine.collector import Source
from domain.engine.decision import Decision
from domain.engine.situation import Situation
from domain.mechanics import economy
from domain.model.creatures import PACT_SLOT, slot_pool
from domain.model.events import ActionSpent
from domain.model.state import EDITION
from domain.rulesets.d20.editions import REVISED

_SLOTS = {PACT_SLOT, *map(slot_pool, range(1, limits.SPELL_LEVEL + 1))}
_SLOT, _QUICK, _FULL = "spell with a slot", "bonus-action spell", "spell other than an action's cantrip"


def _count(_: Source, decision: Decision, situation: Situation) -> None:
    fight, who, spell = decision.fight, situation.attacker.id, situation.weapon
    if fight.phase != "running":
        return
    earlier = {what for caster, what in fight.spent_this_turn if caster == who}
    if fight.settings.get(EDITION) == REVISED:
        kinds = {_SLOT} if _SLOTS.intersection(spell.cost) else set()
        if kinds & earlier:
            economy.overstep(decision, who, "spends a second spell slot on one turn")
    else:
        spent = (e.what for e in reversed(decision.events) if type(e) is ActionSpent and not e.for_this_turn)
        took = next(spent, "")
        facts = {_QUICK: took == "bonus-action", _FULL: spell.level or took != "action"}
        kinds = {kind for kind, holds in facts.items() if holds}
        if (_QUICK in kinds and _FULL in earlier) or (_FULL in kinds and _QUICK in earlier):
            economy.overstep(decision, who, "casts more than a cantrip on the turn of a bonus-action spell")
    for kind in sorted(kinds - earlier):
        decision.emit(ActionSpent(who, kind, for_this_turn=True))


RULE = triggers.CASTING.do(_count)
