"""Reach and the first strike, being Engaged, and Gang Up."""

from domain.engine.collector import Source
from domain.engine.procedures import NONE, Task
from domain.engine.situation import Situation, imagined
from domain.mechanics import ammunition, economy, using
from domain.model.activities import activity_of
from domain.model.creatures import Weapon
from domain.model.events import ChoiceMade
from domain.model.state import Circumstances, Combatant, Fight, Option

_FIRST_STRIKE, _STRIKE = "first-strike", "strike"


def attack_flags(_: Source, __: Combatant, weapon: Weapon) -> tuple[Option, ...]:
    if weapon.shoots or activity_of(weapon).calls_saves:
        return ()
    return (Option("approach", "Move in"), Option("charge", "Charge"))


def allies_on_target(situation: Situation) -> int:
    attacker, fight = situation.attacker, situation.fight
    allies = (c for c in fight.combatants.values() if c.id != attacker.id and not c.opposes(attacker))
    return sum(ally.melee.get(situation.target.id) == fight.round for ally in allies)


def _standing(combatant: Combatant) -> bool:
    return combatant.place == "present" and combatant.hit_points != 0 and not combatant.defeated


def is_engaged(fight: Fight, defender: Combatant, attacker: Combatant) -> bool:
    since: int = fight.round - fight.settings["engaged_rounds"]

    def traded(other: Combatant) -> bool:
        return max(defender.melee.get(other.id, since), other.melee.get(defender.id, since)) > since

    others = (c for c in fight.combatants.values() if c.id not in (defender.id, attacker.id) and _standing(c))
    return defender.has("engaged") or any(map(traded, others))


def _may_strike_first(task: Task, situation: Situation, weapon: Weapon) -> bool:
    said, defender, rules = situation.circumstances, situation.target, task.decision.rules
    strikes = not weapon.shoots and activity_of(weapon).rolls_to_hit
    longer = strikes and (weapon.reach or 0) > (situation.weapon.reach or 0)
    empty = rules.fires_at_once(weapon) and ammunition.lack(rules, defender, weapon)
    unpaid = economy.shortfall(rules, defender, weapon.cost)
    able = economy.can_react(rules, defender) and not empty and not unpaid
    moves_in = (said.approach or said.charge) and not situation.ranged and not situation.attacker.hidden
    return moves_in and longer and able and not is_engaged(situation.fight, defender, situation.attacker)


def offer_first_strike(task: Task) -> None:
    decision, situation = task.decision, task.situation()
    defender, weapon = situation.target, situation.target.default_weapon()
    if not _may_strike_first(task, situation, weapon):
        return
    options = (Option(_STRIKE, f"Strike first with {weapon.name}"), Option(NONE, "Let them come"))
    chosen = task.choose(defender.id, _FIRST_STRIKE, "Your weapon is longer. Strike first?", options)
    text = "strikes first, with the longer reach." if chosen == _STRIKE else "lets the attacker come."
    decision.emit(ChoiceMade(situation.attack.id, defender.id, _FIRST_STRIKE, chosen, text))
    if chosen == _STRIKE:
        armed, said = using.as_loaded(decision.rules, decision.fight, defender, weapon, Circumstances())
        strike = imagined(decision.fight, defender.id, armed, situation.attacker.id, said)
        task.interrupt(using.strike_in_reaction(decision, strike))
