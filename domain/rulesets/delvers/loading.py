"""Weapons that are slow to load, and the alchemical spear's head."""

from msgspec.structs import replace

from domain import dice
from domain.creatures import Weapon
from domain.dice import Plan
from domain.events import EffectAdded, ShotFired
from domain.mechanics import ammunition as shots
from domain.mechanics import attack_steps, effects, saves
from domain.play import Play
from domain.procedures import NONE, Task
from domain.refusal import Refusal
from domain.rulesets.delvers import ammunition, damage
from domain.rulesets.fifth import turn
from domain.situation import Situation
from domain.state import DM, Combatant, Effect, Option, SaveCall

LOADING = "loading"


def _progress(combatant: Combatant, weapon: Weapon) -> Effect | None:
    return next(
        (e for e in combatant.effects if e.name == LOADING and e.note.startswith(f"{weapon.name}: ")), None
    )


def _after(weapon: Weapon, rounds: int, effect_id: str) -> Effect:
    return Effect(
        effect_id, LOADING, rounds, note=f"{weapon.name}: {rounds} of {weapon.fields['load_rounds']} rounds"
    )


def starts_loading(play: Play, actor: Combatant, weapon: Weapon, supply: str) -> bool:
    """Between fights there is time enough, and loading is done at once."""
    if "alchemical" in weapon.properties and not ammunition.head(actor, supply):
        raise Refusal("invalid", f"{weapon.name} takes a grenade or a thunderstone. Name one with --ammo.")
    ammunition.require_of_use(weapon, supply)
    if "load_rounds" in weapon.fields and supply != weapon.ammo:
        raise Refusal("invalid", f"{weapon.name} is loaded only with its own ammunition.")
    under_way = _progress(actor, weapon)
    if "load_rounds" not in weapon.fields or play.fight.phase != "running":
        if under_way:
            effects.end(play, actor.id, under_way, "done")
        return False
    if under_way:
        play.forbid("not-allowed", f"Already loading {under_way.note}.")
        effects.end(play, actor.id, under_way, "done")
        return False
    play.emit(EffectAdded(actor.id, _after(weapon, 0, play.context.new_id("e"))))
    return True


def go_on_loading(play: Play, who: str) -> None:
    for weapon in play[who].creature.attacks:
        under_way = _progress(play[who], weapon)
        if under_way is None or play.rules.hindrance(play[who]):
            continue
        rounds = (under_way.level or 0) + 1
        if rounds < weapon.fields.get("load_rounds", 0):
            play.emit(EffectAdded(who, _after(weapon, rounds, under_way.id)))
        else:
            effects.end(play, who, under_way, "done")
            shots.load(play, who, weapon, weapon.ammo)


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
