"""Lines about attacks, saves and damage."""

from msgspec.structs import replace

from domain.base import memoized
from domain.mechanics.cues import NEVER_ASKED
from domain.mechanics.offers import describe_defense
from domain.model import events as e
from domain.model.activities import activity_of
from domain.model.creatures import Weapon
from domain.names import listed
from projections import wording
from projections.log.context import LineContext, writes
from projections.log.creatures import pool_label
from projections.secrecy import SeenEvents, Sight
from projections.shapes import LogLine
from projections.wording import sentence


@writes(e.AttackDeclared)
def _declared(context: LineContext, event: e.AttackDeclared) -> LogLine:
    actor, target = context.sight.name(event.attacker), context.sight.name(event.target)
    name, activity, said = event.weapon.name, activity_of(event.weapon), event.circumstances
    flags = ("offhand", "opportunity", "approach", "charge")
    facts = (
        wording.listed_damage(event.other_dice or activity.damage, activity.damage_type),
        wording.reach_of(context.sight.rules, event.weapon),
        "" if said.distance is None else f"at {said.distance} ft",
        said.cover and f"{said.cover} cover",
        said.ammo,
        said.carrying and f"carrying {said.carrying}",
        *(flag for flag in flags if getattr(said, flag)),
        "two-handed" * said.two_handed,
        *said.said,
    )
    how = (name and f" with {name}") + (f" ({', '.join(filter(None, facts))})" if any(facts) else "")
    return LogLine("attack", sentence(f"{actor} attacks {target}{how}."), event.attack, actor, target, name)


@writes(e.AttackModified)
def _modified(_: LineContext, event: e.AttackModified) -> LogLine:
    said = event.circumstances
    added = wording.edges(said.advantage, said.disadvantage)
    added += [f"a bonus of {bonus}" for bonus in said.bonuses]
    if said.cover:
        added.append(f"{said.cover} cover")
    return LogLine("note", f"The attack now has {listed(added) or 'nothing added'}.", event.attack)


@writes(e.WeaponUsed)
def _weapon_used(context: LineContext, event: e.WeaponUsed) -> LogLine:
    names = tuple(map(context.sight.name, event.targets))
    named = listed(names)
    targets = f" on {named}" if named and (event.targets != (event.who,) or not event.entry) else ""
    entry = event.entry or Weapon(event.weapon)
    higher = f"level {entry.slot}" if entry.slot and entry.slot != entry.level and entry.level else ""
    how = ", ".join(filter(None, (entry.option, higher, "as a ritual" * entry.ritual, *event.said)))
    text = f"{'casts' if entry.is_spell else 'uses'} {event.weapon}{how and f' ({how})'}{targets}."
    actor = context.sight.name(event.who)
    kind = "use" if entry.on in ("", *NEVER_ASKED) else "reaction"
    return context.about(
        event.who, text, kind, actor=actor, target=named, targets=names, weapon=event.weapon, title=how
    )


@writes(e.DefenseChosen)
def _defense_chosen(context: LineContext, event: e.DefenseChosen) -> LogLine:
    defenses = listed(map(describe_defense, event.defenses))
    text = f"defends with {defenses}." if event.defenses else "uses no defence."
    return context.about(event.who, text, "defense", subject=event.attack)


@writes(e.CastingCountered)
def _countered(context: LineContext, event: e.CastingCountered) -> LogLine:
    actor = context.sight.name(event.who)
    return LogLine(
        "reaction", sentence(f"{actor}'s {event.spell} is countered."), actor=actor, weapon=event.spell
    )


@writes(e.OffersSet)
def _offers_set(context: LineContext, event: e.OffersSet) -> LogLine:
    return context.about(
        event.who, f"is {'again' if event.on else 'no longer'} asked about {listed(event.names)}."
    )


@writes(e.ArmorClassChosen)
def _armor_chosen(context: LineContext, event: e.ArmorClassChosen) -> LogLine:
    text = f"sets {event.armor_class} against it{' (standing choice)' * event.standing}."
    return context.about(event.who, text, "defense", subject=event.attack)


@writes(e.ChoiceMade)
def _choice_made(context: LineContext, event: e.ChoiceMade) -> LogLine | None:
    return context.about(event.who, event.text, subject=event.attack) if event.text else None


@writes(e.DramaAnnounced)
def _drama(_: LineContext, event: e.DramaAnnounced) -> LogLine:
    text = f"{event.title}: {event.text}" if event.text else event.title
    return LogLine("drama", text, event.attack, title=event.title)


@writes(e.AttackRolled)
def _attack_rolled(context: LineContext, event: e.AttackRolled) -> LogLine | None:
    """A roll that is judged in the same action needs no line, because the verdict's line shows it."""
    for _, later in reversed(context.seen):
        if type(later) is e.AttackJudged and later.attack == event.attack:
            return None
    attack, roll = context.sight.attack(event.attack), event.roll
    if attack is None or roll is None:
        return None
    text = f"rolls {wording.sum_of(roll)}{wording.how(roll, d20=True)}"
    return context.about(attack.attacker, text, "roll", roll, subject=event.attack)


@writes(e.AttackJudged)
def _judged(context: LineContext, event: e.AttackJudged) -> LogLine:
    sight, outcome, armor = context.sight, event.outcome, event.armor_class
    roll = sight.attack_roll(event.attack)
    against = wording.figure_text(wording.armor_figure(armor)) if armor else sight.name(event.target)
    rolled = wording.sum_of(roll) if roll else "a secret roll"
    how = wording.how(roll, event.reason, d20=True) if roll else ""
    text = f": {rolled} vs {against}: {outcome.replace('-', ' ').upper()}{how}"
    return context.about(event.attacker, text, "verdict", roll, subject=event.attack, outcome=outcome)


@writes(e.AttackClosed)
def _closed(_: LineContext, event: e.AttackClosed) -> LogLine | None:
    return LogLine("note", "The attack is called off.", event.attack) if event.abandoned else None


@writes(e.DamageRolled)
def _damage_rolled(context: LineContext, event: e.DamageRolled) -> LogLine:
    if not (roll := event.roll).parts:
        return LogLine("note", "No damage is rolled.", event.subject)
    text = f"{'adds' if event.extra else 'rolls'} damage: {wording.sum_of(roll)}{wording.how(roll)}"
    return context.about(event.who, text, "damage-roll", roll, subject=event.subject)


def _portion(portion: e.Portion, noun: str = "") -> str:
    amount = f"{portion.taken} {portion.type}".strip() + noun
    reasons = ", ".join((*portion.reasons, *portion.secret_reasons))
    return f"{amount} (of {portion.rolled}: {reasons})" if reasons else amount


@memoized
def _takes(portions: tuple[e.Portion, ...], amount: int) -> str:
    if len(portions) == 1:
        return f"takes {_portion(portions[0], ' damage')}"
    return f"takes {amount} damage: {listed(map(_portion, portions))}"


@memoized
def _kinds(portions: tuple[e.Portion, ...]) -> str:
    """The types of the damage, and whatever changed its amount."""
    types = listed(dict.fromkeys(portion.type for portion in portions if portion.type))
    reasons = dict.fromkeys(reason for portion in portions for reason in portion.reasons)
    return ", ".join(filter(None, (types, *reasons)))


def _losses(sight: Sight, event: e.DamageTaken) -> str:
    """Each pool that the damage came off, with its value before and after."""
    losses = []
    for pool, lost in event.lost.items():
        held = sight.held(event.who, pool)
        losses.append(f"{pool_label(sight, event.who, pool)} from {held} to {held - lost}")
    return f"; {', '.join(losses)}" if losses else ""


@writes(e.DamageTaken)
def _damage_taken(context: LineContext, event: e.DamageTaken) -> LogLine:
    name = context.sight.name(event.who)
    text = sentence(f"{name} {_takes(event.portions, event.amount)}{_losses(context.sight, event)}.")
    return LogLine(
        "damage", text, event.subject, target=name, total=event.amount, result=_kinds(event.portions)
    )


@writes(e.SavesCalled)
def _saves_called(context: LineContext, event: e.SavesCalled) -> LogLine | None:
    call, name = event.call, context.sight.name
    if call.is_death_save:
        return None
    names = tuple(map(name, call.targets))
    targets = listed(names)
    about = wording.about_call(call)
    text = f"{call.title} for {targets}{f' ({about})' if about else ''}."
    actor = name(call.source) if call.source and call.name and not call.ends else ""
    title = call.title + ("" if call.dc is None else f", DC {call.dc}")
    return LogLine("saves", text, call.id, actor, targets, call.name or call.title, title, targets=names)


def turned_saves(seen: SeenEvents) -> dict[int, e.SaveRolled | None]:
    """A failure that a rule at once turns into a success has one verdict. These events replace the two."""
    failed: dict[tuple[str, str], tuple[int, e.SaveRolled]] = {}
    merged: dict[int, e.SaveRolled | None] = {}
    for at, (_, event) in enumerate(seen):
        if type(event) is e.SaveRolled and not event.passed:
            failed[event.call, event.who] = at, event
        elif type(event) is e.SaveRolled and event.reason and (first := failed.get((event.call, event.who))):
            merged |= {first[0]: None, at: replace(event, roll=first[1].roll)}
    return merged


@writes(e.SaveRolled)
def _save_rolled(context: LineContext, event: e.SaveRolled) -> LogLine | None:
    call, roll = context.sight.call(event.call), event.roll
    if call and call.is_death_save:
        if roll is None or e.SavesCalled not in context.kinds:
            return None
        return context.about(event.who, f"is short on a death save, with {wording.sum_of(roll)}.")
    verdict = "FAILED" if not event.passed else "PASSED" if call and call.check else "SAVED"
    if call and call.check and (call.dc == 0 or (call.open_dc and call.dc is None)):
        text = f": {wording.sum_of(roll)}{wording.how(roll, d20=True)}" if roll else ": a secret roll."
        return context.about(
            event.who, text, "save", roll, subject=event.call, target=context.sight.name(event.who)
        )
    if roll is None:
        text = f": {verdict} [{event.reason or 'a secret roll'}]"
    else:
        against = f" vs DC {call.dc}" if call and call.dc is not None else ""
        verdict += event.reason and f" by {event.reason}"
        text = f": {wording.sum_of(roll)}{against}: {verdict}{wording.how(roll, d20=True)}"
    name, outcome = context.sight.name(event.who), "passed" if event.passed else "failed"
    more = {"target": name, "outcome": outcome, "result": event.reason * event.passed}
    return context.about(event.who, text, "save", roll, subject=event.call, **more)
