"""The step from one state of a fight to another, as the changes to each audience's board.

Most commands only trade blows or pass the turn. For those, no board is drawn: the vitals of the few who
were touched are compared, and the turn. Both ways give the same bytes, with rows in the order of their ids,
since the way that was taken may depend on a secret.
"""

from collections.abc import Container, Sequence
from itertools import compress
from operator import attrgetter, is_not, itemgetter
from typing import Any

from msgspec.structs import asdict, replace

from domain.base import Data, Document
from domain.model.state import DEAD, HITS, Combatant, Fight
from domain.slicing import yielding
from projections.audience import Audience, character_visibility
from projections.secrecy import Sight, sight_of
from projections.shapes import Row
from projections.updates.plain_attacks import PlainAttack
from projections.views import initiative
from projections.views.board import Board, BoardRenderer, is_steady

_its_turn_so_far = attrgetter("last_weapon", "attacks_left", "spent", "attacked_with")


class _Touched(Data, frozen=True):
    """One whom a short step changed. With `own`, more than its `vitals` may show it, to whoever runs it."""

    was: Combatant
    now: Combatant
    vitals: Document
    own: bool


class Step(Data, frozen=True):
    """`touched` is `None` if the step is not a short one.

    `stamps` are of the characters whose own board may change otherwise than the table's.
    """

    renderer: BoardRenderer
    before: Fight
    after: Fight
    touched: list[_Touched] | None = None
    stamps: tuple[str, ...] = ()
    turned: bool = False

    def changes(self, audience: Audience) -> dict[str, Any]:
        """The fields of `Changes` that turn the one board into the other."""
        if self.touched is None:
            board = self.renderer.board
            return differences(board(self.before, audience), board(self.after, audience))
        changed: dict[str, Any] = {}
        if not self.turned and not self.touched:
            return changed
        sight, patches = sight_of(self.after, self.renderer.rules, audience), []
        if self.turned and (turn := initiative.turn(sight)) != initiative.turn(self._earlier(audience)):
            changed["turn"] = turn
        for one in self.touched:
            who = one.now.id
            patch, known = {"id": who}, sight.known_vitals(who)
            for name, value in one.vitals.items():
                if name in known:
                    patch[name] = value
            if one.own and audience.runs(one.now):
                patch |= _own_changes(one.was, one.now, self._earlier(audience), sight)
            if len(patch) > 1 and (one.now.seen or sight.is_dm):
                patches.append(patch)
        if patches:
            changed["combatants"] = tuple(patches)
        return changed

    def _earlier(self, audience: Audience) -> Sight:
        return sight_of(self.before, self.renderer.rules, audience)


def _own_changes(was: Combatant, now: Combatant, old: Sight, new: Sight) -> Document:
    changed: Document = {}
    if (weapon := now.default_weapon().name) != was.default_weapon().name:
        changed["weapon"] = weapon
    if now.attacks_left != was.attacks_left:
        changed["attacks_left"] = now.attacks_left
    if (can := new.can_add_damage(now.id)) != old.can_add_damage(now.id):
        changed["can_add_damage"] = can
    return changed


def step_between(renderer: BoardRenderer, before: Fight, after: Fight) -> Step:
    earlier, later = before.combatants, after.combatants
    rest = replace(before, combatants=later, attacks=after.attacks, acting=after.acting, acted=after.acted)
    if after.prompts or rest != after or tuple(earlier) != tuple(later):
        return Step(renderer, before, after)
    # With no prompt open, every attack has had its verdict. So only one that came or went can matter.
    came_or_went = before.attacks.keys() ^ after.attacks.keys()
    attackers = {(after.attacks.get(key) or before.attacks[key]).attacker for key in came_or_went}
    changed = compress(later, map(is_not, earlier.values(), later.values()))
    return _among(renderer, before, after, sorted(attackers.union(changed)), attackers)


def step_of_attack(renderer: BoardRenderer, before: Fight, after: Fight, attack: PlainAttack) -> Step:
    """The same, without the search for who was touched."""
    if after.prompts:
        return Step(renderer, before, after)
    who, whom = attack.declared.attacker, attack.declared.target
    few = (who, whom) if who < whom else (whom, who) if whom < who else (who,)
    return _among(renderer, before, after, few, (who,) if attack.judged.outcome in HITS else ())


def _among(
    renderer: BoardRenderer, before: Fight, after: Fight, few: Sequence[str], hitters: Container[str]
) -> Step:
    """Only these `few` may have changed, and only the `hitters` have another last hit. Ids are in order."""
    touched: list[_Touched] = []
    stamps: tuple[str, ...] = ()
    for who in few:
        was, now = before.combatants[who], after.combatants[who]
        if was is now:
            vitals, own = {}, False
        elif is_steady(was, now) and not now.has(DEAD):
            vitals = initiative.vitals_changed(renderer.rules, was, now)
            own = _its_turn_so_far(was) != _its_turn_so_far(now)
        else:
            return Step(renderer, before, after)
        if own or (who in hitters and not (_can_follow_up(before, who) and _can_follow_up(after, who))):
            touched.append(_Touched(was, now, vitals, own=True))
            stamps += (character_visibility(now.joined_as),)
        elif vitals:
            touched.append(_Touched(was, now, vitals, own=False))
    turned = before.acting != after.acting or before.acted != after.acted
    return Step(renderer, before, after, touched, stamps, turned)


def _can_follow_up(fight: Fight, who: str) -> bool:
    """Whether it has a last hit, on one whom all can see."""
    hit = fight.last_hit(who)
    return hit is not None and fight.combatants[hit.target].seen


def differences(old: Board, new: Board) -> dict[str, Any]:
    changed = {name: now for name, was, now in zip(Board._fields, old, new, strict=True) if was != now}
    if changed.pop("combatants", None) is not None:
        before = {row.id: row for row in old.combatants}
        redrawn = (row for row in new.combatants if before.get(row.id) is not row)
        patches = (_patch(before.get(row.id), row) for row in yielding(redrawn))
        changed["combatants"] = tuple(sorted((p for p in patches if len(p) > 1), key=itemgetter("id")))
        order = tuple(row.id for row in new.combatants)
        if order != tuple(before):
            changed["order"] = order
    return changed


def _patch(old: Row | None, new: Row) -> Document:
    return {
        name: now
        for name, now in asdict(new).items()
        if name == "id" or old is None or getattr(old, name) != now
    }
