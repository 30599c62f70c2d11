"""Weapons that are slow to load, and the alchemical spear's head."""

from msgspec.structs import replace

from domain import dice
from domain.creatures import Weapon
from domain.dice import Plan
from domain.events import ShotFired
from domain.mechanics import attack_steps, reloading, saves
from domain.mechanics.ammunition import with_own_supply
from domain.play import Play
from domain.procedures import NONE, Task
from domain.refusal import Refusal
from domain.rulesets.delvers import ammunition, damage
from domain.rulesets.fifth import turn
from domain.situation import Situation
from domain.state import DM, Combatant, Option, SaveCall


def starts_loading(play: Play, actor: Combatant, weapon: Weapon, supply: str) -> bool:
    """Whether the loading now goes on by itself, round after round."""
    if "alchemical" in weapon.properties and not ammunition.head(actor, supply):
        raise Refusal("invalid", f"{weapon.name} takes a grenade or a thunderstone. Name one with --ammo.")
    ammunition.require_of_use(weapon, supply)
    if "load_rounds" in weapon.fields and supply != weapon.ammo:
        raise Refusal("invalid", f"{weapon.name} is loaded only with its own ammunition.")
    if "load_rounds" not in weapon.fields or play.fight.phase != "running":
        return False
    if under_way := reloading.progress(actor, weapon):
        play.forbid("not-allowed", f"Already loading {under_way.note}.")
        return False
    reloading.show_progress(play, actor.id, weapon, 0, f"{weapon.fields['load_rounds']} rounds")
    return True


def go_on_loading(play: Play, who: str) -> None:
    """Loading that takes minutes goes on by itself, so that nobody has to ask for it thirty times."""
    for listed in play[who].creature.attacks:
        rounds = listed.fields.get("load_rounds")
        if rounds and reloading.progress(play[who], listed) and not play.rules.hindrance(play[who]):
            weapon = with_own_supply(play.rules, play[who], listed)
            reloading.advance(play, who, weapon, weapon.ammo, rounds, "rounds")


def spend_head(task: Task) -> None:
    """A miss keeps the head."""
    situation = task.situation()
    if ammunition.ARMED in situation.weapon.properties and attack_steps.is_first_hit(task):
        task.play.emit(ShotFired(situation.attacker.id, situation.weapon.name, 0))


def pay_for_attack(play: Play, situation: Situation, legendary: bool) -> None:
    """The head is spent only on a hit, so two attacks that wait together would share it."""
    armed = [
        attack
        for attack in play.fight.attacks.values()
        if (attack.attacker, attack.weapon.name) == (situation.attacker.id, situation.weapon.name)
        and ammunition.ARMED in attack.weapon.properties
        and not attack.closed
    ]
    if len(armed) > 1:
        play.forbid("not-allowed", f"{situation.weapon.name} has one head, for one attack at a time.")
    turn.pay_with_action(play, situation, legendary)


def burst(task: Task) -> None:
    """Others may be caught as the head bursts, but never its wielder."""
    play, situation = task.play, task.situation()
    kind, attack = ammunition.kind_of(situation), situation.attack
    harms = kind.damage or kind.dice or kind.condition
    if not (
        ammunition.ARMED in attack.weapon.properties
        and kind.area
        and harms
        and attack_steps.is_first_hit(task)
    ):
        return
    others = (c for c in play.fight.present() if c.id not in (attack.attacker, attack.target))
    near = {c.name: c for c in others if not c.defeated}
    if not task.answer and not any(c.seen for c in near.values()):
        # A pause for the DM would tell the players that somebody is hiding.
        if near:
            play.flag(attack.attacker, "may have caught someone hidden in the burst. If so, call for a save.")
        return
    options = (*(Option(name, name) for name in near), Option(NONE, "Nobody"))
    answer = task.ask(DM, "burst", "Who else is caught in the burst?", options, several=True)
    if caught := tuple(near[name].id for name in answer.choices if name in near):
        saves.call_for(play, _burst_save(play, situation, kind, caught))


def _burst_save(play: Play, situation: Situation, kind: ammunition.Kind, caught: tuple[str, ...]) -> SaveCall:
    settings = play.fight.settings
    save = kind.save or ammunition.save_against(kind.condition, settings)
    harm = ammunition.alchemical_dice(kind, settings)
    call = SaveCall(
        "",
        caught,
        save.ability,
        damage.own_dc(situation, settings["save_dc"] if save.dc is None else save.dc),
        situation.weapon.name,
        situation.attacker.id,
        damage=Plan(dice.parse(harm)) if harm else None,
        half=save.half,
        full=save.full,
    )
    on_fail = saves.on_failure(play, call, save.condition, save.rounds, repeat=save.repeat, parent="")
    return replace(call, on_fail=on_fail)
