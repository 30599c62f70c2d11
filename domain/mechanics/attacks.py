"""Declaring an attack, and adding to one that is under way."""

from msgspec.structs import replace

from domain import limits
from domain.dice.expressions import Plan, of_type
from domain.engine import vocabulary
from domain.engine.decision import Decision, handles
from domain.engine.procedures import run
from domain.engine.situation import situation_of
from domain.mechanics import ammunition, attack_steps, casting, prompts, using
from domain.mechanics.repertoire import Usable
from domain.model.commands import AddDamage, DeclareAttack, ModifyAttack
from domain.model.creatures import Weapon
from domain.model.events import AttackModified, PromptCancelled
from domain.model.state import (
    Combatant,
    Fight,
    PlannedJob,
    Prompt,
    RollInput,
)
from domain.refusal import Refusal


def weapon_for(attacker: Combatant, command: DeclareAttack) -> Weapon:
    """Among copies of a weapon, a stowed or empty one is passed over, and for `--offhand` one just used."""
    unfit = {
        weapon.name
        for weapon in attacker.creature.attacks
        if ammunition.is_stowed(attacker, weapon) or attacker.loaded.get(weapon.name) == 0
    }
    find = ammunition.offhand_weapon if command.offhand else ammunition.find_weapon
    return find(attacker, command.weapon, unfit)


@handles(DeclareAttack)
def declare_attack(decision: Decision, command: DeclareAttack) -> None:
    decision.require_running()
    attacker = decision.actor(command)
    weapon = Usable(weapon_for(attacker, command), "feature")
    casting.use(decision, command, attacker, weapon, [decision.find(name) for name in command.targets])


@handles(ModifyAttack)
def modify_attack(decision: Decision, command: ModifyAttack) -> None:
    waiting = list(decision.fight.prompts.values())
    if command.prompt is not None:
        waiting = [prompts.find_prompt(decision, None, command.prompt)]
    own = (prompt for prompt in reversed(waiting) if decision.runs(prompt.job.who))
    prompt = next((prompt for prompt in own if is_modifiable(decision.fight, prompt)), None)
    if prompt is None:
        raise Refusal("invalid", "No attack is waiting for its roll.")
    attack = decision.fight.attacks[prompt.job.subject]
    was = attack.circumstances
    now = replace(
        was,
        advantage=min(limits.ITEMS, was.advantage + command.advantage),
        disadvantage=min(limits.ITEMS, was.disadvantage + command.disadvantage),
        bonuses=(*was.bonuses, *using.typed_bonus(decision, command.bonus)),
        cover=command.cover or was.cover,
    )
    if len(now.bonuses) > limits.TERMS:
        raise Refusal("too-large", f"An attack can have at most {limits.TERMS} added bonuses.")
    decision.emit(AttackModified(attack.id, now))
    if prompt.dice:
        # The question showed other dice, so it is asked afresh, with the faces already given.
        decision.emit(PromptCancelled(prompt.id))
        decision.answering = True
        by = decision.sender.name if prompt.faces else ""
        run(decision, replace(prompt.job, roll=RollInput(prompt.faces, dice="manual", by=by)))


def is_modifiable(fight: Fight, prompt: Prompt) -> bool:
    attack = fight.attacks.get(prompt.job.subject)
    return prompt.job.procedure == attack_steps.ATTACK.name and attack is not None and attack.roll is None


@handles(AddDamage)
def add_damage(decision: Decision, command: AddDamage) -> None:
    decision.require_running()
    actor = decision.actor(command)
    attack = decision.fight.last_hit(actor.id)
    if attack is None or decision[attack.target].place == "gone":
        raise Refusal("not-allowed", f"{decision.name(actor)} has no hit to add damage to.")
    kind = vocabulary.read_damage_type(decision.rules, command.damage_type)
    dice = vocabulary.typed_dice(decision.rules).read(command.expression)
    plan = Plan(of_type(dice, kind or situation_of(decision.fight, attack).main_damage_type))
    typed = decision.typed_either(command)
    run(decision, PlannedJob(attack_steps.EXTRA_DAMAGE.name, actor.id, attack.id, plan=plan, roll=typed))
