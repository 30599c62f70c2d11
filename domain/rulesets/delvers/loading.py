"""Weapons that are slow to load, and the alchemical spear's head."""

from domain.dice import expressions
from domain.dice.expressions import Plan
from domain.engine.collector import Source
from domain.engine.decision import Decision
from domain.engine.procedures import NONE, Task
from domain.engine.situation import Situation
from domain.mechanics import conditions, reloading, saves
from domain.mechanics.ammunition import with_own_supply
from domain.model.creatures import Weapon
from domain.model.events import ShotFired
from domain.model.state import DM, Combatant, Option, SaveCall
from domain.refusal import Refusal
from domain.rulesets.d20 import turn
from domain.rulesets.d20.saves import with_bonuses
from domain.rulesets.delvers import ammunition


def starts_loading(decision: Decision, actor: Combatant, weapon: Weapon, supply: str) -> bool:
    """Check a reload. Gives whether it begins a slow loading, which advances by itself each round."""
    if "alchemical" in weapon.properties and not ammunition.head(actor, supply):
        raise Refusal("invalid", f"{weapon.name} takes a grenade or a thunderstone. Name one with --ammo.")
    ammunition.require_of_use(weapon, supply)
    if "load_rounds" in weapon.fields and supply != weapon.ammo:
        raise Refusal("invalid", f"{weapon.name} is loaded only with its own ammunition.")
    if "load_rounds" not in weapon.fields or decision.fight.phase != "running":
        return False
    if under_way := reloading.progress(actor, weapon):
        decision.forbid("not-allowed", f"Already loading {under_way.note}.")
        return False
    reloading.show_progress(decision, actor.id, weapon, 0, f"{weapon.fields['load_rounds']} rounds")
    return True


def go_on_loading(_: Source, decision: Decision, who: str) -> None:
    """Loading that takes minutes goes on by itself, so that nobody has to ask for it thirty times."""
    for listed in decision[who].creature.attacks:
        rounds, loader = listed.fields.get("load_rounds"), decision[who]
        if rounds and reloading.progress(loader, listed) and not decision.rules.hindrance(loader):
            weapon = with_own_supply(decision.rules, loader, listed)
            reloading.advance(decision, who, weapon, weapon.ammo, rounds, "rounds")


def spend_head(task: Task) -> None:
    """An alchemical spear loses its head on a hit, and keeps it on a miss."""
    situation = task.situation()
    if ammunition.head_strikes(situation):
        task.decision.emit(ShotFired(situation.attacker.id, situation.weapon.name, 0))


def pay_for_attack(decision: Decision, situation: Situation, legendary: bool) -> None:
    """The head is spent only on a hit, so two attacks that wait together would share it."""
    armed = [
        attack
        for attack in decision.fight.attacks.values()
        if (attack.attacker, attack.weapon.name) == (situation.attacker.id, situation.weapon.name)
        and ammunition.ARMED in attack.weapon.properties
        and not attack.closed
    ]
    if len(armed) > 1:
        decision.forbid("not-allowed", f"{situation.weapon.name} has one head, for one attack at a time.")
    turn.pay_with_action(decision, situation, legendary)


def burst(task: Task) -> None:
    """Others may be caught as the head bursts, but never its wielder."""
    decision, situation = task.decision, task.situation()
    kind, attack = ammunition.kind_of(situation), situation.attack
    harms = kind.damage or kind.dice or kind.condition
    if not (ammunition.head_strikes(situation) and kind.area and harms):
        return
    others = (c for c in decision.fight.present() if c.id not in (attack.attacker, attack.target))
    near = {c.name: c for c in others if not c.defeated}
    if not task.answer and not any(c.seen for c in near.values()):
        # A pause for the DM would tell the players that somebody is hiding.
        if near:
            text = "may have caught someone hidden in the burst. If so, call for a save."
            decision.flag(attack.attacker, text)
        return
    options = (*(Option(name, name) for name in near), Option(NONE, "Nobody"))
    answer = task.ask(DM, "burst", "Who else is caught in the burst?", options, several=True)
    if caught := tuple(near[name].id for name in answer.choices if name in near):
        saves.call_for(decision, _burst_save(decision, situation, kind, caught))


def _burst_save(
    decision: Decision, situation: Situation, kind: ammunition.Kind, caught: tuple[str, ...]
) -> SaveCall:
    settings = decision.fight.settings
    save = kind.save or ammunition.save_against(kind.condition, settings)
    harm = ammunition.alchemical_dice(kind, settings)
    call = SaveCall(
        "",
        caught,
        save.ability,
        with_bonuses(decision.rules, situation, settings["save_dc"] if save.dc is None else save.dc),
        situation.weapon.name,
        situation.attacker.id,
        damage=Plan(expressions.parse(harm)) if harm else None,
        half=save.half,
        full=save.full,
    )
    if not save.condition:
        return call
    effect = conditions.named(decision, save.condition, call.source, save.rounds, "")
    return saves.with_effect(call, effect, repeat=save.repeat)
