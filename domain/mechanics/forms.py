"""Taking another creature's form. An effect keeps the creature's own, and gives it back when it ends."""

from typing import Any

from msgspec.structs import replace

from domain.engine import facts, triggers
from domain.engine.carrying import with_borrowed_form
from domain.engine.collector import BASE, Source
from domain.engine.decision import Decision
from domain.engine.derived import unbuilt
from domain.mechanics import creature_nodes, damage, effect_nodes, effects
from domain.model.creatures import FORM, MENTAL_ABILITIES, Creature, Node, usual_hit_points
from domain.model.events import CreatureEdited, EffectAdded, NumberSet, RemarkMade, WeaponsWielded
from domain.model.state import Combatant, Effect, NodesJob, OwnForm

_ALWAYS_KEPT = ("name", "side", "alias", "group", "initiative", "alignment", "level", "edition", "portrait")
_KEPT = {
    "type": ("type", "tags"),
    "features": ("classes", "subclass", "species", "own_features", "masteries"),
    "spells": (
        *("spells", "spell_slots", "pact_slots", "pact_level"),
        *("spell_ability", "spell_dc", "spell_attack", "caster_level"),
    ),
}


def in_form(own: Creature, form: Creature, keeps: tuple[str, ...]) -> Creature:
    """The form's stat block, with the parts of its own that a creature `keeps`. Counters are never lost."""
    written = unbuilt(own)
    names = (*_ALWAYS_KEPT, *(name for part in keeps for name in _KEPT.get(part, ())))
    kept: dict[str, Any] = {name: getattr(written, name) for name in names}
    kept |= {"level": own.level, "counters": own.counters | form.counters}
    if "type" in keeps:
        kept["type"] = own.type
    if "features" in keeps:
        kept["own_features"] = (*form.own_features, *written.own_features)
        kept["features"] = tuple(dict.fromkeys((*form.features, *written.features)))
    if "mind" in keeps:
        kept["abilities"] = form.abilities | {name: own.abilities.get(name, 10) for name in MENTAL_ABILITIES}
        saves = {name: bonus for name, bonus in own.saves.items() if name in MENTAL_ABILITIES}
        kept |= {"saves": form.saves | saves, "proficiency_bonus": own.proficiency_bonus}
        kept["skills"] = form.skills | {k: max(n, form.skills.get(k, n)) for k, n in own.skills.items()}
    return replace(form, **kept)


def transform(decision: Decision, job: NodesJob, node: Node, targets: tuple[str, ...]) -> None:
    for who in targets:
        effect = effect_nodes.effect_of(decision, job, replace(node, kind="effect"), who)
        if decision[who].hit_points == 0 or not effects.is_held(decision.fight, effect):
            continue
        if node.stat_block is None:
            creature_nodes.flag_missing(decision, who, node)
            effects.lay(decision, who, replace(effect, note=node.creature))
            continue
        if earlier := decision[who].form:
            # The new form may hang on the same concentration, which must not end with the old.
            effects.put(decision, who, replace(earlier, parent=""), earlier)
            effects.end_where(decision, who, lambda old: old.own_form is not None, "took another form")
        _flag_if_too_strong(decision, decision[who], node, node.stat_block)
        _take(decision, decision[who], node, node.stat_block, effect)


def _flag_if_too_strong(decision: Decision, target: Combatant, node: Node, form: Creature) -> None:
    """A refusal would tell a player the target's challenge, so the DM is left to judge."""
    most, challenge = facts.challenge_of(target.creature), facts.challenge_of(form)
    has_own_limit = any("challenge" in test for test in node.forms)
    if most is not None and challenge is not None and challenge > most and not has_own_limit:
        decision.flag(target.id, f"has a lower challenge or level than the {form.name} that it becomes.")


def _take(decision: Decision, was: Combatant, node: Node, form: Creature, effect: Effect) -> None:
    who, hit_points, keeps_health = was.id, usual_hit_points(form) or 1, "hit-points" in node.keeps
    own = OwnForm(
        was.creature, was.hit_points, was.max_hit_points, was.wielding, keeps_health, node.temporary
    )
    effects.put(decision, who, replace(effect, note=form.name, own_form=own))
    decision.emit(RemarkMade(who, f"takes the form of a {form.name}."))
    _become(decision, who, decision.built(in_form(was.creature, form, node.keeps)), None)
    if not keeps_health:
        _set_health(decision, who, hit_points, hit_points)
    if node.temporary:
        damage.grant_temporary(decision, who, hit_points)
    triggers.CHANGED.fire(decision, who)


def _become(decision: Decision, who: str, creature: Creature, wielding: tuple[str, ...] | None) -> None:
    was, had = decision[who], decision.rules.pools(decision[who].creature)
    decision.emit(CreatureEdited(who, FORM, "", creature))
    if wielding != was.wielding:
        decision.emit(WeaponsWielded(who, wielding))
    for name, pool in decision.rules.pools(creature).items():
        if name not in had and name not in was.pools:
            decision.emit(NumberSet(who, "pools", pool.start, None, name, FORM))


def _set_health(decision: Decision, who: str, now: int, most: int) -> None:
    was = decision[who]
    decision.emit(NumberSet(who, "max_hit_points", most, was.max_hit_points, reason=FORM))
    decision.emit(NumberSet(who, "hit_points", now, was.hit_points, reason=FORM))


def _change_into(decision: Decision, who: str, form: OwnForm) -> None:
    _become(decision, who, form.stat_block(decision[who].creature), form.wielding)
    if not form.keeps_health:
        _set_health(decision, who, form.hit_points or 0, form.max_hit_points or 0)


def put_on(decision: Decision, who: str, carried: Effect) -> None:
    """Lay an effect from the party's record, which holds the borrowed form."""
    was, form = decision[who], carried.own_form
    assert form is not None
    own = OwnForm(
        was.creature, was.hit_points, was.max_hit_points, was.wielding, form.keeps_health, form.temporary
    )
    decision.emit(EffectAdded(who, replace(carried, own_form=own)))
    placed = {name: getattr(was.creature, name) for name in ("name", "initiative", "group")}
    _change_into(decision, who, replace(form, creature=decision.built(replace(form.creature, **placed))))


def set_aside(decision: Decision, who: str, worn: Effect) -> Effect:
    """Give a creature its own form for a moment, so that it can be changed. Gives what to `put_on` again."""
    assert worn.own_form is not None
    borrowed = with_borrowed_form(decision[who], worn)
    decision.emit(EffectAdded(who, replace(worn, own_form=None)))
    _change_into(decision, who, worn.own_form)
    return borrowed


def _give_back(_: Source, decision: Decision, who: str, ended: Effect) -> None:
    if (own := ended.own_form) is None:
        return
    _change_into(decision, who, own)
    if own.temporary and (left := decision[who].temp_hit_points):
        decision.emit(NumberSet(who, "temp_hit_points", 0, left, reason=FORM))
    effects.end_idle_concentration(decision, ended.parent, effects.IDLE)


def _end_at_0(_: Source, decision: Decision, who: str) -> None:
    bearer = decision[who]
    if bearer.effects and (form := bearer.form) and (bearer.hit_points == 0 or bearer.defeated):
        effects.end(decision, who, form, "dropped to 0")


RULES = (triggers.ENDED.do(_give_back, order=BASE), triggers.CHANGED.do(_end_at_0, order=BASE - 1))
