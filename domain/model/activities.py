"""Activities: a weapon, a spell, a feature and a breath are all a list of nodes, with what using them takes.

An entry under `attacks` lists its nodes, or implies them by fields such as `damage` and `save`. Only this
module reads those fields to tell what an entry does. Everything else asks the entry's `Activity`.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.base import Data, memoized
from domain.model.creatures import Economy, Node, Save, Weapon

SAVES = ("save", "check")
"""The kinds of node for which the target rolls against a DC."""

HARMFUL = ("attack", *SAVES, "damage", "overcome")
"""The kinds of node that are aimed at a foe."""

_OWN_DAMAGE = Node("damage")


class Activity(Data, frozen=True):
    """`kind` is that of its main node, and empty if it has no nodes.

    `damage` is what the main node brings, which the rule system adds its bonuses to. Among the nodes, a
    damage node with no dice stands for it.
    """

    nodes: tuple[Node, ...]
    kind: str
    damage: str
    damage_type: str
    takes: Economy
    is_spell: bool
    needs_target: bool
    is_part_of_attack_action: bool

    @property
    def rolls_to_hit(self) -> bool:
        return self.kind == "attack"

    @property
    def calls_saves(self) -> bool:
        """Whether its targets save in place of an attack roll, and not after a hit."""
        return self.kind in SAVES

    @property
    def is_own_check(self) -> bool:
        """Whether it begins with a check of its user's, as a contest does."""
        return self.kind == "check" and bool(self.nodes[0].on_user or self.nodes[0].contest)

    @property
    def heals(self) -> bool:
        return self.kind in ("heal", "temp-hit-points")

    @property
    def is_weapon_strike(self) -> bool:
        """A spell or a breath adds no ability to its damage, and has no reach unless it lists one."""
        return not self.is_spell and not self.calls_saves

    @property
    def deals_damage_on_hit(self) -> bool:
        return self.rolls_to_hit and _OWN_DAMAGE in self.nodes[0].then

    @property
    def after_hit(self) -> tuple[Node, ...]:
        """What a hit brings beside its damage."""
        return tuple(node for node in self.nodes[0].then if node != _OWN_DAMAGE) if self.rolls_to_hit else ()

    @property
    def can_change_target(self) -> bool:
        """A correction repeats one attack, save, healing or effect, and would lose anything beside it."""
        every = list(every_node(self.nodes))
        has_children = any(node.kind == "effect" and node.then for node in every)
        is_plain = not (has_children or any(node.on_user or node.when or node.otherwise for node in every))
        is_single = len(self.nodes) < 2 and self.kind in ("", "attack", *SAVES, "heal", "effect")
        has_one_save = sum(node.kind in SAVES for node in every) < 2
        return is_plain and is_single and has_one_save and self.can_redo_rolls

    @property
    def can_be_performed_anew(self) -> bool:
        """Whether a spell's or a feature's nodes can be performed on another target, with the same dice."""
        every = list(every_node(self.nodes))
        kinds = {node.kind for node in every}
        if any(node.on_user or node.shared or node.contest for node in every) or not self.can_redo_rolls:
            return False
        if self.rolls_to_hit:
            return len(self.nodes) == 1 and sum(node.kind in SAVES for node in every) < 2
        if kinds in ({"heal"}, {"damage"}):
            return len(self.nodes) == 1 or kinds == {"damage"}
        under_save = [node for one in self.nodes if one.kind in SAVES for node in one.then]
        rolled_once = [node for node in every if node.kind == "damage"] == [
            node for node in under_save if node.kind == "damage"
        ] and ("damage" not in kinds or sum(node.kind in SAVES for node in every) == 1)
        return rolled_once and kinds <= {*SAVES, "damage", "effect", "end", "remark"}

    @property
    def reads_damage(self) -> bool:
        return any("@" in f"{node.dice}{node.dc}{node.bonuses}" for node in every_node(self.nodes))

    @property
    def can_redo_rolls(self) -> bool:
        """A correction cannot work out again what a miss brought, a hit's further damage, or a drain."""
        further = any(node.kind == "damage" for node in self.after_hit)
        on_miss = any(node.kind == "attack" and node.otherwise for node in every_node(self.nodes))
        return not (further or on_miss or self.reads_damage)


@memoized
def activity_of(weapon: Weapon) -> Activity:
    nodes, damage, damage_type, save = weapon.nodes, weapon.damage, weapon.damage_type, weapon.save
    has_to_hit = weapon.to_hit is not None
    is_only_logged = weapon.notes or weapon.fields or weapon.cost or weapon.left or weapon.options
    if nodes:
        main = _main(nodes)
        then = (_OWN_DAMAGE, *main.then)
        if not damage:
            own = next((node for node in main.then if _is_own_damage(main, node)), _OWN_DAMAGE)
            damage, damage_type = own.dice, own.damage_type
            then = tuple(_OWN_DAMAGE if node is own else node for node in main.then)
        nodes = tuple(replace(node, then=then) if node is main else node for node in nodes)
    elif weapon.healing:
        nodes = (Node("heal", weapon.healing),)
    elif save and (weapon.area or not (has_to_hit or (damage and (save.damage or save.condition)))):
        nodes = (_save_node(save, damage_type, (_OWN_DAMAGE,) if damage else ()),)
    elif damage or has_to_hit or (weapon.is_attack_entry and not is_only_logged):
        # An entry with only a name attacks, and the DM is asked for its damage. One with only notes
        # or a cost, such as a lair action, has no nodes: it is paid for and logged.
        on_hit = (_OWN_DAMAGE,) if damage or not save else ()
        nodes = (Node("attack", then=(*on_hit, _save_node(save, damage_type, ())) if save else on_hit),)
    is_aimed = any(not node.on_user and node.kind not in (*SAVES, "remark") for node in nodes)
    is_spell, needs_target = "spell" in weapon.properties, is_aimed and not weapon.target_optional
    kind = _main(nodes).kind if nodes else ""
    is_strike = weapon.takes == "action" and kind == "attack" and weapon.is_attack_entry and not is_spell
    is_one_attack = is_strike or weapon.takes == "attack"
    return Activity(nodes, kind, damage, damage_type, weapon.takes, is_spell, needs_target, is_one_attack)


def _main(nodes: tuple[Node, ...]) -> Node:
    """An attack that comes first, a save or a check or, failing that, the first node aimed at a target."""
    if nodes[0].kind == "attack":
        return nodes[0]
    return min(nodes, key=lambda node: (node.kind == "attack", node.kind not in SAVES, node.on_user))


def _is_own_damage(main: Node, node: Node) -> bool:
    is_certain = not (node.on_user or node.when or "@damage" in node.dice)
    return node.kind == "damage" and is_certain and main.kind in ("attack", *SAVES)


def _save_node(save: Save, damage_type: str, then: tuple[Node, ...]) -> Node:
    if save.damage:
        then += (Node("damage", save.damage, save.damage_type or damage_type),)
    if save.condition:
        then += (Node("effect", condition=save.condition, rounds=save.rounds, repeat=save.repeat),)
    return Node("save", ability=save.ability, dc=save.dc, half=save.half, full=save.full, then=then)


def every_node(nodes: Iterable[Node]) -> Iterator[Node]:
    """Each node, followed by those under it."""
    for node in nodes:
        yield node
        yield from every_node((*node.then, *node.otherwise))
