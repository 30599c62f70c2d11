"""Summoned creatures. Each bears an effect, and leaves the fight when that ends."""

from functools import partial

from msgspec.structs import replace

from domain import limits
from domain.dice import expressions, rolls
from domain.dice.expressions import Plan
from domain.engine import triggers
from domain.engine.collector import Source
from domain.engine.decision import Decision
from domain.mechanics import creature_nodes, effect_nodes, effects, roster
from domain.model.creatures import Arrival, Node
from domain.model.events import CombatantRemoved
from domain.model.state import CONCENTRATING, SUMMONED, Effect, NodesJob


def summon(decision: Decision, job: NodesJob, node: Node, _: tuple[str, ...]) -> None:
    """The creatures share a turn. A player's are named after their summoner, apart from any foe's."""
    user = decision[job.who]
    if node.stat_block is None:
        creature_nodes.flag_missing(decision, user.id, node)
        effect_nodes.lay(decision, job, Node("effect", duration=node.duration), (user.id,))
        return
    name = node.stat_block.name
    if user.is_played:
        name = f"{user.name}'s {name}"[-limits.NAME + len(" 999") :]
    side = "enemies" if user.creature.side == "enemies" else "allies"
    group = decision.context.new_id("g")
    creature = replace(node.stat_block, name=name, side=side, alias="", group=group, initiative=None)
    count = rolls.automatic(Plan(expressions.parse(node.dice or "1")), decision.context.die).total
    arrival = Arrival(creature, max(1, count), hidden=user.hidden and not user.is_played)
    bound = replace(node, kind="effect", condition=SUMMONED)
    entry = job.attack.weapon
    if entry.is_spell and not (node.duration or entry.duration):
        # A spell that summons for good, as for a familiar, gives only one at a time.
        own = (SUMMONED, user.id, entry.name)
        effects.end_all(decision, lambda old: (old.name, old.source, old.note) == own, "summoned anew")
    bond = partial(effect_nodes.effect_of, decision, job, bound)
    roster.bring_in(decision, arrival, of_a_kind=True, run_by=user.player, bond=bond)


def _dismiss(_: Source, decision: Decision, who: str, ended: Effect) -> None:
    if ended.name == SUMMONED and ended.origin and decision[who].place != "gone":
        effects.end_named(decision, who, CONCENTRATING, "left the fight")
        decision.emit(CombatantRemoved(who))
        triggers.CHANGED.fire(decision, who)
        effects.end_idle_concentration(decision, ended.parent, effects.IDLE)


RULES = (triggers.ENDED.do(_dismiss),)
