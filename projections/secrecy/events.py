"""What the players may know of each event. An event that is not listed here is the DM's alone."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.base import ByType, registrar
from domain.engine.decision import UNSEEN
from domain.engine.procedures import NONE
from domain.engine.ruleset import Ruleset
from domain.mechanics.cues import NEVER_ASKED
from domain.model import events as e
from domain.model.creatures import Creature, Weapon
from domain.model.state import DM, Fight
from domain.slicing import yielding
from projections.audience import EVERYONE, character_visibility
from projections.secrecy.players import PlayersSight
from projections.secrecy.sight import Sight

SeenEvents = list[tuple[Sight, e.Event]]
"""Events as an audience may know them, each with its sight of the fight just before."""

_REPEATED_BY_A_CORRECTION = (
    e.AttackDeclared
    | e.ArmorClassChosen
    | e.DefenseChosen
    | e.AttackRolled
    | e.AttackJudged
    | e.DamageRolled
    | e.SavesCalled
    | e.SaveRolled
    | e.DiceRolled
)
_filters: ByType[e.Event | None] = {}
_on = registrar(_filters)


def filtered(sight: PlayersSight, event: e.Event) -> e.Event | None:
    """The event as the players may know it, given the fight just before it."""
    allow = _filters.get(type(event))
    return allow(sight, event) if allow else None


def event_visibility(
    rules: Ruleset, events: Sequence[e.Event], trail: Sequence[Fight]
) -> tuple[tuple[str, ...], SeenEvents]:
    """Who, besides the DM, may see each event of an action, and what the whole table sees of it.

    The visibility is stored with the events.
    """
    visibility: list[str] = []
    seen: SeenEvents = []
    is_secret_correction = _corrects_a_secret_roll(events[0], trail[0])
    for event, fight in zip(yielding(events), trail, strict=False):
        sight = PlayersSight(fight, rules)
        stays_secret = is_secret_correction and isinstance(event, _REPEATED_BY_A_CORRECTION)
        known = None if stays_secret else filtered(sight, event)
        if known is None:
            visibility.append(DM)
        elif type(event) is e.DiceRolled and event.secret:
            visibility.append(character_visibility(fight.combatants[event.who].player))
        else:
            visibility.append(EVERYONE)
            seen.append((sight, known))
    if any(type(known) is not e.RuleOverruled for _, known in seen):
        return tuple(visibility), seen
    # An overruling is hidden too if the table sees nothing else of its action, which it would give away.
    return tuple(DM if one == EVERYONE else one for one in visibility), []


def _corrects_a_secret_roll(first: e.Event, before: Fight) -> bool:
    """Whether the action corrects a roll that the players did not see. Its new roll stays secret too."""
    if type(first) is e.PromptAnswered:
        backdating = before.prompts[first.prompt].job.backdating
        return backdating is not None and backdating.secret
    return type(first) is e.ActionCorrected and bool(first.roller) and not first.seen


@_on(e.FightStarted, e.FightEnded, e.PartyRested, e.TimePassed, e.RoundStarted)
def _public(_: PlayersSight, event: e.Event) -> e.Event:
    return event


@_on(e.ActionCorrected)
def _corrected(sight: PlayersSight, event: e.ActionCorrected) -> e.Event | None:
    if event.seen and event.roller:
        target, roller = (sight.if_seen(who) or UNSEEN for who in (event.target, event.roller))
        return e.ActionCorrected(0, True, target, attacks=event.attacks, roller=roller)
    if not event.seen or (event.target and not sight.sees(event.target)):
        return None
    secret = event.healing and not sight.knows_hit_points(event.target)
    now = event.new_target and (sight.if_seen(event.new_target) or UNSEEN)
    return e.ActionCorrected(
        0, True, event.target, now, None if secret else event.amount, event.healing, event.attacks
    )


@_on(e.RuleOverruled)
def _overruled(_: PlayersSight, event: e.RuleOverruled) -> e.Event:
    return e.RuleOverruled("", "")


@_on(e.TurnDelayed, e.TurnReclaimed)
def _if_seen(sight: PlayersSight, event: e.TurnDelayed | e.TurnReclaimed) -> e.Event | None:
    return event if sight.sees(event.who) else None


@_on(e.ShotFired, e.WeaponsWielded, e.OffersSet)
def _if_in_party(sight: PlayersSight, event: e.ShotFired | e.WeaponsWielded | e.OffersSet) -> e.Event | None:
    return event if sight.in_party(event.who) else None


@_on(e.CombatantAdded)
def _added(_: PlayersSight, event: e.CombatantAdded) -> e.Event | None:
    if (event.creature.side != "players" and not event.run_by) or event.reinforcement:
        return None
    return e.CombatantAdded(event.who, event.name, Creature(event.name, "players"), event.hit_points)


@_on(e.CombatantRevealed)
def _revealed(sight: PlayersSight, event: e.CombatantRevealed) -> e.Event | None:
    return event if event.known_as and not sight.sees(event.who) else None


@_on(e.CombatantRemoved, e.CombatantHidden)
def _left(sight: PlayersSight, event: e.CombatantRemoved | e.CombatantHidden) -> e.Event | None:
    """Players cannot tell a creature that hides from one that is gone."""
    if sight.in_party(event.who):
        return event
    return e.CombatantRemoved(event.who) if sight.sees(event.who) else None


@_on(e.CombatantRenamed)
def _renamed(sight: PlayersSight, event: e.CombatantRenamed) -> e.Event | None:
    news = sight.sees(event.who) and event.known_as != sight.name(event.who)
    return e.CombatantRenamed(event.who, event.known_as, event.known_as) if news else None


@_on(e.NumberSet)
def _number_set(sight: PlayersSight, event: e.NumberSet) -> e.Event | None:
    health = not event.name or (event.kind == "pools" and event.name in sight.rules.absorbs)
    return event if sight.in_party(event.who) or (health and sight.knows_hit_points(event.who)) else None


@_on(e.InitiativeSet)
def _initiative_set(sight: PlayersSight, event: e.InitiativeSet) -> e.Event | None:
    if not sight.sees(event.who):
        return None
    roll = sight.roll(event.who, event.roll) if sight.in_party(event.who) else None
    return e.InitiativeSet(event.who, event.initiative, roll=roll)


@_on(e.TurnStarted)
def _turn_started(sight: PlayersSight, event: e.TurnStarted) -> e.Event:
    seen = tuple(filter(sight.sees, event.who))
    return e.TurnStarted(seen, event.resumed and bool(seen))


@_on(e.WeaponReloaded)
def _reloaded(sight: PlayersSight, event: e.WeaponReloaded) -> e.Event | None:
    if sight.in_party(event.who):
        return event
    return e.WeaponReloaded(event.who, event.weapon, None) if sight.sees(event.who) else None


@_on(e.WeaponUsed)
def _weapon_used(sight: PlayersSight, event: e.WeaponUsed) -> e.Event | None:
    if not sight.sees(event.who):
        return None
    targets = tuple(filter(sight.sees, event.targets))
    if sight.in_party(event.who):
        return replace(event, targets=targets)
    # That it is a spell can be seen. Its level would tell of the caster's slots.
    entry = event.entry or Weapon("")
    is_spell, is_reaction = entry.is_spell, entry.on not in ("", *NEVER_ASKED)
    known = Weapon(event.weapon, level=0 if is_spell else None, on="reaction" * is_reaction)
    return e.WeaponUsed(event.who, event.weapon, targets, entry=known if is_spell or is_reaction else None)


@_on(e.AttackDeclared)
def _declared(sight: PlayersSight, event: e.AttackDeclared) -> e.Event | None:
    attacker, target = sight.if_seen(event.attacker), sight.if_seen(event.target)
    if not attacker and not target:
        return None
    weapon, said = sight.weapon(attacker, event.weapon), sight.circumstances(attacker, event.circumstances)
    dice = event.other_dice if sight.in_party(attacker) else ""
    return e.AttackDeclared(event.attack, attacker, target, weapon, said, other_dice=dice)


@_on(e.AttackModified)
def _modified(sight: PlayersSight, event: e.AttackModified) -> e.Event | None:
    attack = sight.attack(event.attack)
    return event if attack and sight.in_party(attack.attacker) else None


@_on(e.DefenseChosen)
def _defense_chosen(sight: PlayersSight, event: e.DefenseChosen) -> e.Event | None:
    defenses = sight.defenses(event.who, event.defenses)
    shows = defenses or sight.in_party(event.who)
    return e.DefenseChosen(event.attack, event.who, defenses) if shows else None


@_on(e.CastingCountered)
def _countered(sight: PlayersSight, event: e.CastingCountered) -> e.Event | None:
    return e.CastingCountered("", event.who, event.spell) if sight.sees(event.who) else None


@_on(e.ArmorClassChosen)
def _armor_chosen(sight: PlayersSight, event: e.ArmorClassChosen) -> e.Event | None:
    """The choice is as secret as the armour classes, because it shows which of them is better."""
    return event if sight.knows_armor(event.who) else None


@_on(e.ChoiceMade)
def _choice_made(sight: PlayersSight, event: e.ChoiceMade) -> e.Event | None:
    """An enemy's choice to do nothing would tell that it had the choice."""
    shows = sight.in_party(event.who) or (event.value != NONE and (sight.sees(event.who) or event.who == DM))
    return event if shows and sight.knows_of(event.attack) else None


@_on(e.DramaAnnounced, e.AttackClosed)
def _if_attack_is_known(sight: PlayersSight, event: e.DramaAnnounced | e.AttackClosed) -> e.Event | None:
    return event if sight.knows_of(event.attack) else None


@_on(e.SceneEffectAdded)
def _scene_effect_added(sight: PlayersSight, event: e.SceneEffectAdded) -> e.Event | None:
    return None if event.effect.secret else e.SceneEffectAdded(sight.effect("", event.effect))


@_on(e.SceneEffectEnded)
def _scene_effect_ended(sight: PlayersSight, event: e.SceneEffectEnded) -> e.Event | None:
    return event if any(effect.id == event.effect for effect in sight.outline.scene) else None


@_on(e.AttackRolled)
def _attack_rolled(sight: PlayersSight, event: e.AttackRolled) -> e.Event | None:
    roll = sight.attack_roll(event.attack, event.roll)
    return e.AttackRolled(event.attack, roll) if roll else None


@_on(e.AttackJudged)
def _judged(sight: PlayersSight, event: e.AttackJudged) -> e.Event | None:
    if not sight.knows_of(event.attack):
        return None
    attacker, target = sight.if_seen(event.attacker), sight.if_seen(event.target)
    total = event.total if sight.attack_roll(event.attack) else None
    armor = sight.open_armor(event.target, event.armor_class)
    reason = event.reason if target else ""
    return e.AttackJudged(event.attack, attacker, target, event.outcome, total, armor, reason)


@_on(e.DamageRolled)
def _damage_rolled(sight: PlayersSight, event: e.DamageRolled) -> e.Event | None:
    is_known = sight.knows_of(event.subject) or sight.call(event.subject)
    roll = sight.roll(event.who, event.roll) if is_known else None
    who = DM if event.who == DM else sight.if_seen(event.who)
    return e.DamageRolled(event.subject, who, roll, event.extra) if roll else None


@_on(e.DamageTaken)
def _damage_taken(sight: PlayersSight, event: e.DamageTaken) -> e.Event | None:
    if not sight.sees(event.who):
        return None
    lost, overflow = (event.lost, event.overflow) if sight.knows_hit_points(event.who) else ({}, 0)
    source = sight.if_seen(event.source)
    portions = tuple([e.Portion(p.type, p.rolled, p.taken, p.reasons) for p in event.portions])
    return e.DamageTaken(event.who, event.amount, portions, lost, overflow, source, event.subject)


@_on(e.HealingReceived)
def _healed(sight: PlayersSight, event: e.HealingReceived) -> e.Event | None:
    if not sight.sees(event.who):
        return None
    source = sight.if_seen(event.source)
    exact = sight.knows_hit_points(event.who)
    if exact or sight.in_party(source):
        roll = sight.roll(event.source, event.roll)
        return e.HealingReceived(event.who, event.amount, event.gained if exact else None, source, roll)
    return e.HealingReceived(event.who, None, None, source)


@_on(e.SavesCalled)
def _saves_called(sight: PlayersSight, event: e.SavesCalled) -> e.Event | None:
    call = sight.known_call(event.call)
    return e.SavesCalled(call) if call else None


@_on(e.SaveRolled)
def _save_rolled(sight: PlayersSight, event: e.SaveRolled) -> e.Event | None:
    call = sight.call(event.call)
    if call is None or event.who not in call.targets:
        return None
    return e.SaveRolled(event.call, event.who, event.passed, sight.roll(event.who, event.roll), event.reason)


@_on(e.EffectAdded)
def _effect_added(sight: PlayersSight, event: e.EffectAdded) -> e.Event | None:
    if event.effect.secret or not sight.sees(event.who):
        return None
    return e.EffectAdded(event.who, sight.effect(event.who, event.effect))


@_on(e.EffectEnded)
def _effect_ended(sight: PlayersSight, event: e.EffectEnded) -> e.Event | None:
    bearer = sight.combatant(event.who)
    return event if bearer and any(effect.id == event.effect for effect in bearer.effects) else None


@_on(e.DiceRolled)
def _dice_rolled(sight: PlayersSight, event: e.DiceRolled) -> e.Event | None:
    openly = not event.secret and (event.who == DM or sight.sees(event.who))
    roll = sight.roll(event.who, event.roll) if openly or sight.in_party(event.who) else None
    return replace(event, roll=roll) if roll else None


@_on(e.TriggerFired)
def _trigger_fired(sight: PlayersSight, event: e.TriggerFired) -> e.Event | None:
    return event if not event.secret and sight.sees(event.who) else None


@_on(e.RemarkMade)
def _remarked(sight: PlayersSight, event: e.RemarkMade) -> e.Event | None:
    return event if not event.flag and sight.sees(event.who) else None
