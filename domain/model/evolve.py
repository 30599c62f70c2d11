"""The state after an event. No rule is run here, and no die is rolled."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any, TypeVar

from msgspec.structs import replace

from domain.base import ByType, registrar
from domain.model import events as e
from domain.model.creatures import Weapon
from domain.model.state import EDITION, HITS, LAIR, Attack, Combatant, Fight, Saves
from domain.slicing import yielding

T = TypeVar("T")
_EVOLVERS: ByType[Fight] = {}
_on = registrar(_EVOLVERS)
_BEARING_ON_SIGHT = frozenset({"place", "known_as", "hidden", "creature"})


def evolve(fight: Fight, event: e.Event) -> Fight:
    return _EVOLVERS[type(event)](fight, event)


def trail_of(fight: Fight, events: Iterable[e.Event]) -> list[Fight]:
    """The fight before each event, and after the last."""
    return list(accumulate(yielding(events), evolve, initial=fight))


def _combatant(fight: Fight, who: str, **changes: Any) -> Fight:
    changed = replace(fight.combatants[who], **changes)
    return _with_combatant(fight, changed if _BEARING_ON_SIGHT.isdisjoint(changes) else _sighted(changed))


def _with_combatant(fight: Fight, combatant: Combatant) -> Fight:
    combatants = fight.combatants.copy()
    combatants[combatant.id] = combatant
    return replace(fight, combatants=combatants)


def _sighted(one: Combatant) -> Combatant:
    """The combatant with `seen` up to date. Players see their own characters, even hidden ones."""
    in_view = one.place == "present" and one.known_as != ""
    return replace(one, seen=in_view and (not one.hidden or one.is_played))


def _with_attack(fight: Fight, attack: Attack) -> Fight:
    attacks = fight.attacks.copy()
    attacks[attack.id] = attack
    return replace(fight, attacks=attacks)


def _choosing(fight: Fight, who: str, entries: tuple[Weapon, ...]) -> Fight:
    is_new = entries and who not in fight.choosers and any(entry.on for entry in entries)
    return replace(fight, choosers=(*fight.choosers, who)) if is_new else fight


def _saves(fight: Fight, call: str, **changes: Any) -> Fight:
    return replace(fight, saves={**fight.saves, call: replace(fight.saves[call], **changes)})


def _without(items: dict[str, T], key: str) -> dict[str, T]:
    return {other: item for other, item in items.items() if other != key}


def _except(ids: tuple[str, ...], *leaving: str) -> tuple[str, ...]:
    return ids and tuple([who for who in ids if who not in leaving])


@_on(
    e.PartyRested,
    e.TimePassed,
    e.PartyUpdated,
    e.DiceRolled,
    e.DramaAnnounced,
    e.RuleOverruled,
    e.RemarkMade,
    e.TriggerFired,
    e.HealthRecounted,
)
def _only_for_the_log(fight: Fight, _: e.Event) -> Fight:
    return fight


@_on(e.FightCreated)
def _created(_: Fight, event: e.FightCreated) -> Fight:
    return Fight(event.name, event.ruleset, event.settings)


@_on(e.SettingChanged)
def _setting_changed(fight: Fight, event: e.SettingChanged) -> Fight:
    fight = replace(fight, settings={**fight.settings, event.name: event.value})
    if event.name != EDITION:
        return fight
    everyone = {who: replace(one, edition=fight.edition) for who, one in fight.combatants.items()}
    return replace(fight, combatants=everyone)


@_on(e.FightStarted)
def _started(fight: Fight, _: e.FightStarted) -> Fight:
    return replace(fight, phase="running")


@_on(e.FightEnded)
def _ended(fight: Fight, _: e.FightEnded) -> Fight:
    return replace(fight, phase="ended", acting=(), delaying=(), returning=(), paused=False)


@_on(e.PartyCarriedIn)
def _carried_in(fight: Fight, _: e.PartyCarriedIn) -> Fight:
    return replace(fight, party_carried_in=True)


@_on(e.ActionCorrected)
def _corrected(fight: Fight, event: e.ActionCorrected) -> Fight:
    return replace(
        fight, attacks={key: attack for key, attack in fight.attacks.items() if key not in event.attacks}
    )


@_on(e.MeleeRecounted)
def _melee_recounted(fight: Fight, event: e.MeleeRecounted) -> Fight:
    melee = _without(fight.combatants[event.who].melee, event.target)
    return _combatant(
        fight, event.who, melee=melee if event.round is None else melee | {event.target: event.round}
    )


@_on(e.CombatantAdded)
def _added(fight: Fight, event: e.CombatantAdded) -> Fight:
    creature = event.creature
    combatant = Combatant(
        event.who,
        event.name,
        creature,
        hit_points=event.hit_points,
        max_hit_points=event.hit_points,
        place="waiting" if event.reinforcement else "present",
        hidden=event.hidden,
        known_as=event.name if creature.side == "players" or event.run_by else "",
        joined_as=event.joined_as or event.name,
        pools=event.pools,
        supplies=creature.supplies,
        loaded={weapon.name: weapon.capacity for weapon in creature.attacks if weapon.capacity},
        wielding=creature.wielding,
        edition=fight.edition,
        run_by=event.run_by,
    )
    if event.run_by:
        fight = replace(fight, summoned=(*fight.summoned, event.who))
    return _choosing(_with_combatant(fight, _sighted(combatant)), event.who, creature.repertoire)


@_on(e.CombatantArrived)
def _arrived(fight: Fight, event: e.CombatantArrived) -> Fight:
    return _combatant(fight, event.who, place="present")


@_on(e.CombatantRemoved)
def _removed(fight: Fight, event: e.CombatantRemoved) -> Fight:
    return _combatant(fight, event.who, place="gone")


@_on(e.CombatantHidden)
def _hidden(fight: Fight, event: e.CombatantHidden) -> Fight:
    return _combatant(fight, event.who, hidden=True)


@_on(e.CombatantRevealed)
def _revealed(fight: Fight, event: e.CombatantRevealed) -> Fight:
    return _combatant(fight, event.who, hidden=False, known_as=event.known_as)


@_on(e.CombatantRenamed)
def _renamed(fight: Fight, event: e.CombatantRenamed) -> Fight:
    return _combatant(fight, event.who, name=event.name, known_as=event.known_as)


@_on(e.CreatureEdited)
def _edited(fight: Fight, event: e.CreatureEdited) -> Fight:
    fight = _choosing(fight, event.who, event.creature.repertoire)
    return _combatant(fight, event.who, creature=event.creature)


@_on(e.NumberSet)
def _number_set(fight: Fight, event: e.NumberSet) -> Fight:
    held = getattr(fight.combatants[event.who], event.kind)
    value = {**held, event.name: event.value} if event.name else event.value
    return _combatant(fight, event.who, **{event.kind: value})


@_on(e.InitiativeSet)
def _initiative_set(fight: Fight, event: e.InitiativeSet) -> Fight:
    order = _except(fight.order, event.who)
    at = order.index(event.before) if event.before else len(order)
    fight = replace(fight, order=(*order[:at], event.who, *order[at:]))
    return fight if event.who == LAIR else _combatant(fight, event.who, initiative=event.initiative)


@_on(e.RoundStarted)
def _round_started(fight: Fight, event: e.RoundStarted) -> Fight:
    return replace(fight, round=event.round, acted=frozenset(), delaying=(), returning=())


@_on(e.TurnStarted)
def _turn_started(fight: Fight, event: e.TurnStarted) -> Fight:
    for who in () if event.resumed else _except(event.who, LAIR):
        one = replace(fight.combatants[who], spent=frozenset(), attacks_left=0, attacked_with=frozenset())
        fight = _with_combatant(fight, one)
    return replace(
        fight,
        acting=event.who,
        turns=fight.turns + 1,
        spent_this_turn=(),
        lately=fight.lately and {who: what for who, what in fight.lately.items() if _TURN_OVER not in what},
        acted=fight.acted.union(event.who),
        delaying=_except(fight.delaying, *event.who),
        returning=_except(fight.returning, *event.who),
    )


_TURN_OVER = ""
"""What a combatant has lately done is forgotten only as the next turn starts: its turn's end asks for it."""


def _lately(fight: Fight, who: str, what: str) -> Fight:
    one = fight.combatants.get(who)
    if one is None or not one.creature.repertoire or what in (known := fight.lately.get(who, frozenset())):
        return fight
    return replace(fight, lately=fight.lately | {who: known | {what}})


@_on(e.TurnEnded)
def _turn_ended(fight: Fight, event: e.TurnEnded) -> Fight:
    for who in fight.lately.keys() & event.who:
        fight = _lately(fight, who, _TURN_OVER)
    return replace(fight, acting=_except(fight.acting, *event.who))


@_on(e.TurnSkipped)
def _turn_skipped(fight: Fight, event: e.TurnSkipped) -> Fight:
    return replace(
        fight,
        acted=fight.acted | {event.who},
        delaying=_except(fight.delaying, event.who),
        returning=_except(fight.returning, event.who),
    )


@_on(e.TurnDelayed)
def _turn_delayed(fight: Fight, event: e.TurnDelayed) -> Fight:
    return replace(fight, acting=_except(fight.acting, event.who), delaying=(*fight.delaying, event.who))


@_on(e.TurnReclaimed)
def _turn_reclaimed(fight: Fight, event: e.TurnReclaimed) -> Fight:
    delaying = _except(fight.delaying, event.who)
    return replace(fight, delaying=delaying, returning=(*fight.returning, event.who))


@_on(e.PlayPaused, e.PlayResumed)
def _paused(fight: Fight, event: e.Event) -> Fight:
    return replace(fight, paused=isinstance(event, e.PlayPaused))


@_on(e.ActionSpent)
def _action_spent(fight: Fight, event: e.ActionSpent) -> Fight:
    if event.for_this_turn:
        return replace(fight, spent_this_turn=(*fight.spent_this_turn, (event.who, event.what)))
    combatant = fight.combatants[event.who]
    left = event.attacks_left if event.what == "action" else combatant.attacks_left
    if event.what in combatant.spent and left == combatant.attacks_left:
        return fight
    return _with_combatant(fight, replace(combatant, spent=combatant.spent | {event.what}, attacks_left=left))


@_on(e.ActionRefunded)
def _action_refunded(fight: Fight, event: e.ActionRefunded) -> Fight:
    kept = ((who, what) for who, what in fight.spent_this_turn if who != event.who or what not in event.what)
    fight = replace(fight, spent_this_turn=tuple(kept))
    was = fight.combatants[event.who]
    spent, used = was.spent.difference(event.what), was.attacked_with.difference(event.weapons)
    fight = _combatant(fight, event.who, attacked_with=used, fired=was.fired | event.fired)
    return _combatant(fight, event.who, spent=spent, attacks_left=event.attacks_left)


@_on(e.WeaponsWielded)
def _wielded(fight: Fight, event: e.WeaponsWielded) -> Fight:
    return _combatant(fight, event.who, wielding=event.weapons, last_weapon="")


@_on(e.ShotFired, e.WeaponReloaded)
def _ammunition(fight: Fight, event: e.ShotFired | e.WeaponReloaded) -> Fight:
    combatant = fight.combatants[event.who]
    changes: dict[str, Any] = {}
    if event.loaded is not None:
        changes["loaded"] = combatant.loaded | {event.weapon: event.loaded}
    if isinstance(event, e.WeaponReloaded):
        changes["loaded_with"] = combatant.loaded_with | {event.weapon: event.supply}
    if event.left is not None:
        gone = combatant.fired.get(event.supply, 0) + combatant.supplies[event.supply] - event.left
        changes["supplies"] = combatant.supplies | {event.supply: event.left}
        changes["fired"] = combatant.fired | {event.supply: gone}
    return _combatant(fight, event.who, **changes)


@_on(e.WeaponUsed)
def _weapon_used(fight: Fight, event: e.WeaponUsed) -> Fight:
    fight = _lately(fight, event.who, event.weapon)
    if event.keeps_default:
        return fight
    used = fight.combatants[event.who].attacked_with | {event.weapon}
    return _combatant(fight, event.who, last_weapon=event.weapon, attacked_with=used)


@_on(e.AttackDeclared)
def _declared(fight: Fight, event: e.AttackDeclared) -> Fight:
    attack = Attack(
        event.attack, event.attacker, event.target, event.weapon, event.circumstances, event.melee
    )
    if (old := event.continues) is not None:
        attack = replace(attack, rolled=old.rolled, taken=old.taken, wounds=old.wounds, overflow=old.overflow)
    attacker, said, name = fight.combatants[event.attacker], event.circumstances, event.weapon.name
    if attacker.creature.repertoire and attacker.opposes(fight.combatants[event.target]):
        fight = _lately(fight, attacker.id, "attacked")
    used = attacker.attacked_with
    if name not in used and not said.offhand and not said.opportunity:
        used |= {name}
    if not event.keeps_default and (name != attacker.last_weapon or used is not attacker.attacked_with):
        fight = _with_combatant(fight, replace(attacker, last_weapon=name, attacked_with=used))
    return _with_attack(fight, attack)


@_on(e.AttackModified)
def _modified(fight: Fight, event: e.AttackModified) -> Fight:
    return _with_attack(fight, replace(fight.attacks[event.attack], circumstances=event.circumstances))


@_on(e.DefenseChosen)
def _defense_chosen(fight: Fight, event: e.DefenseChosen) -> Fight:
    attack = fight.attacks[event.attack]
    return _with_attack(fight, replace(attack, defenses=attack.defenses + event.defenses))


@_on(e.EffectsLent)
def _lent(fight: Fight, event: e.EffectsLent) -> Fight:
    attack = fight.attacks[event.attack]
    return _with_attack(fight, replace(attack, lent=attack.lent + event.lent))


@_on(e.CastingCountered)
def _countered(fight: Fight, event: e.CastingCountered) -> Fight:
    return replace(fight, countered={**fight.countered, event.casting: event.refund})


@_on(e.OffersSet)
def _offers_set(fight: Fight, event: e.OffersSet) -> Fight:
    muted = fight.combatants[event.who].muted
    return _combatant(
        fight, event.who, muted=muted.difference(event.names) if event.on else muted.union(event.names)
    )


@_on(e.AttackRolled)
def _attack_rolled(fight: Fight, event: e.AttackRolled) -> Fight:
    attack = fight.attacks[event.attack]
    melee = fight.combatants[attack.attacker].melee
    if attack.melee and melee.get(attack.target) != fight.round:
        fight = _combatant(fight, attack.attacker, melee=melee | {attack.target: fight.round})
    return _with_attack(fight, replace(attack, roll=event.roll))


@_on(e.ArmorClassChosen)
def _armor_chosen(fight: Fight, event: e.ArmorClassChosen) -> Fight:
    return _with_attack(fight, replace(fight.attacks[event.attack], armor=event.armor_class))


@_on(e.ArmorClassRevealed)
def _armor_class_revealed(fight: Fight, event: e.ArmorClassRevealed) -> Fight:
    return _combatant(fight, event.who, armor_class_revealed=True)


@_on(e.ChoiceMade)
def _choice_made(fight: Fight, event: e.ChoiceMade) -> Fight:
    attack = fight.attacks[event.attack]
    return _with_attack(fight, replace(attack, choices=attack.choices | {event.kind: event.value}))


@_on(e.AttackJudged)
def _judged(fight: Fight, event: e.AttackJudged) -> Fight:
    return _with_attack(fight, replace(fight.attacks[event.attack], outcome=event.outcome, turn=fight.turns))


@_on(e.AttackClosed)
def _closed(fight: Fight, event: e.AttackClosed) -> Fight:
    """Drop closed attacks, except this hit, the attacker's last hit (for `extra`), and any with a job."""
    attacks = fight.attacks.copy()
    this = attacks[event.attack]
    attacks[this.id] = replace(this, closed=True)
    awaited = {job.subject for job in fight.stopped_jobs()}
    attacker, later_hit = this.attacker, False
    for attack in reversed(fight.attacks.values()):
        if attack.attacker == attacker:
            hit = attack.outcome in HITS
            needless = not hit if attack is this else attack.closed and (later_hit or not hit)
            if needless and attack.id not in awaited:
                del attacks[attack.id]
            later_hit = later_hit or hit
    return replace(fight, attacks=attacks)


@_on(e.DamageRolled)
def _damage_rolled(fight: Fight, event: e.DamageRolled) -> Fight:
    return _saves(fight, event.subject, damage=event.roll) if event.subject in fight.saves else fight


@_on(e.DamageTaken)
def _damage_taken(fight: Fight, event: e.DamageTaken) -> Fight:
    one = fight.combatants[event.who]
    for pool, lost in event.lost.items():
        if pool == "hit_points":
            assert one.hit_points is not None
            one = replace(one, hit_points=one.hit_points - lost)
        elif pool == "temp_hit_points":
            one = replace(one, temp_hit_points=one.temp_hit_points - lost)
        else:
            one = replace(one, pools=one.pools | {pool: one.pools[pool] - lost})
    fight = _with_combatant(fight, one)
    if one.creature.repertoire and event.amount:
        fight = _lately(fight, one.id, "damaged")
    attack = fight.attacks.get(event.subject)
    if attack is None:
        saves = fight.saves.get(event.subject)
        return (
            _saves(fight, event.subject, taken=saves.taken | {event.who: event.by_type()}) if saves else fight
        )
    rolled = attack.rolled.copy()
    for portion in event.portions:
        rolled[portion.type] = attack.rolled.get(portion.type, 0) + portion.rolled
    wounds = attack.wounds + (event.wounds or event.lost.get("hit_points", 0))
    taken, overflow = attack.taken + event.amount, attack.overflow + event.overflow
    return _with_attack(fight, replace(attack, rolled=rolled, taken=taken, wounds=wounds, overflow=overflow))


@_on(e.HealingReceived)
def _healed(fight: Fight, event: e.HealingReceived) -> Fight:
    had = fight.combatants[event.who].hit_points
    return fight if had is None else _combatant(fight, event.who, hit_points=had + (event.gained or 0))


@_on(e.SavesCalled)
def _saves_called(fight: Fight, event: e.SavesCalled) -> Fight:
    if event.call.source not in event.call.targets:
        fight = _lately(fight, event.call.source, "called for a save")
    return replace(fight, saves={**fight.saves, event.call.id: Saves(event.call)})


@_on(e.SaveRolled)
def _save_rolled(fight: Fight, event: e.SaveRolled) -> Fight:
    saves = fight.saves[event.call]
    rolls = saves.rolls if event.roll is None else {**saves.rolls, event.who: event.roll}
    return _saves(fight, event.call, passed={**saves.passed, event.who: event.passed}, rolls=rolls)


@_on(e.SaveSettled)
def _save_settled(fight: Fight, event: e.SaveSettled) -> Fight:
    saves = fight.saves[event.call]
    settled = saves.settled | {event.who}
    if len(settled) == len(saves.call.targets):
        return replace(fight, saves=_without(fight.saves, event.call))
    return _saves(fight, event.call, settled=settled)


@_on(e.EffectAdded)
def _effect_added(fight: Fight, event: e.EffectAdded) -> Fight:
    """An effect with the id of one that is there takes its place."""
    others = (old for old in fight.combatants[event.who].effects if old.id != event.effect.id)
    fight = _choosing(fight, event.who, event.effect.actions)
    return _combatant(fight, event.who, effects=(*others, event.effect))


@_on(e.EffectEnded)
def _effect_ended(fight: Fight, event: e.EffectEnded) -> Fight:
    effects = tuple(old for old in fight.combatants[event.who].effects if old.id != event.effect)
    return _combatant(fight, event.who, effects=effects)


@_on(e.SceneEffectAdded)
def _scene_effect_added(fight: Fight, event: e.SceneEffectAdded) -> Fight:
    return replace(fight, scene=(*fight.scene, event.effect))


@_on(e.SceneEffectEnded)
def _scene_effect_ended(fight: Fight, event: e.SceneEffectEnded) -> Fight:
    return replace(fight, scene=tuple(old for old in fight.scene if old.id != event.effect))


@_on(e.PromptOpened)
def _prompt_opened(fight: Fight, event: e.PromptOpened) -> Fight:
    return replace(fight, prompts={**fight.prompts, event.prompt.id: event.prompt})


@_on(e.PromptAnswered, e.PromptCancelled)
def _prompt_closed(fight: Fight, event: e.PromptAnswered | e.PromptCancelled) -> Fight:
    return replace(fight, prompts=_without(fight.prompts, event.prompt))


@_on(e.WaitBegan)
def _wait_began(fight: Fight, event: e.WaitBegan) -> Fight:
    return replace(fight, waits={**fight.waits, event.wait.id: event.wait})


@_on(e.WaitEnded)
def _wait_ended(fight: Fight, event: e.WaitEnded) -> Fight:
    return replace(fight, waits=_without(fight.waits, event.wait))
