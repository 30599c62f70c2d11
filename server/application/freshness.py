"""Whether a command still means what its sender meant, given the position that the sender saw (`expect`).

Only what the sender's audience may know is compared, so `stale` betrays no secret turn or action.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from domain import decide, names
from domain.engine.decision import Context, Decision
from domain.mechanics.attack_steps import EXTRA_DAMAGE
from domain.mechanics.economy import WORDS
from domain.mechanics.prompts import meant_by
from domain.model import commands as c
from domain.model import events as e
from domain.model.history import route
from domain.model.state import Fight, Prompt
from domain.refusal import Refusal
from projections.audience import Audience
from projections.secrecy import sight_of
from projections.updates.timeline import Timeline, sees

_TURN_ACTIONS = (c.Using, c.AddDamage, c.Reload, c.Wield, c.ReadyAction)
"""The commands by which a combatant spends a part of a turn."""
_LOOK_AGAIN = "Look again, and repeat it if you still want it."


def decide_if_fresh(
    timeline: Timeline,
    audience: Audience,
    context: Context,
    command: c.Command,
    expect: int,
    is_repeat: Callable[[], bool],
) -> Decision:
    """As `decide`, or `stale`. `is_repeat`: whether the sender has had this same command stored since."""
    fight, position = timeline.history.fight, timeline.position(audience)
    decision = decide.begin(fight, context)
    is_answer = isinstance(command, c.AnswerPrompt | c.CancelPrompt) and command.prompt is None
    if expect == position or not (is_answer or _is_bound_to_turn(decision, command)):
        return decide.decide(fight, command, context)
    if expect > position:
        raise _overtaken()
    missed = _Missed(timeline, audience, expect)
    if isinstance(command, c.AnswerPrompt | c.CancelPrompt):
        missed.require_same_prompt(decision, command)
    else:
        missed.require_same_turn(decision, command)
    if not isinstance(command, _TURN_ACTIONS):
        return decide.decide(fight, command, context)
    try:
        decided = decide.decide(fight, command, context)
    except Refusal:
        # "The pistol is empty" would invite a reload and a second shot, if the first is this very command.
        missed.require_unspent(decision, command, missed.would_have_led_to(command, context), is_repeat)
        raise
    missed.require_unspent(decision, command, decided.events, is_repeat)
    return decided


def require_latest(timeline: Timeline, audience: Audience, expect: int | None) -> None:
    """Two people who press Undo at the same moment mean it once."""
    if expect is not None and expect != timeline.position(audience):
        raise _overtaken()


def _overtaken() -> Refusal:
    return Refusal("stale", f"Something else happened first. {_LOOK_AGAIN}")


def _is_bound_to_turn(decision: Decision, command: c.Command) -> bool:
    if isinstance(command, c.MakeMove):
        return not _is_standing_choice(decision, command)
    if isinstance(command, c.ModifyAttack):
        return command.prompt is None
    needs_actor = isinstance(command, c.SpendCounter | c.Concentrate) or (
        isinstance(command, c.AddCondition | c.CallSaves) and command.concentration
    )
    # With no `--as` and several combatants to choose from, the actor is whoever's turn it is.
    follows_turn = needs_actor and command.actor is None and len(decision.sender.characters) != 1
    return follows_turn or isinstance(command, (*_TURN_ACTIONS, c.NextTurn, c.DelayTurn))


def _is_standing_choice(decision: Decision, command: c.MakeMove) -> bool:
    moves = {move.name: move for move in decision.rules.moves}
    with suppress(Refusal):
        return bool(moves[names.pick(command.move, moves, "move")].chosen(decision.actor(command)))
    return False


def _actions_spent(events: Iterable[e.Event], who: str) -> list[str]:
    """The kind of each action that a combatant spends in these events."""
    return [event.what for event in events if isinstance(event, e.ActionSpent) and event.who == who]


def _is_like(command: c.Command, event: e.Event, who: str) -> bool:
    """Whether an event may be this command's work, for a command that spends no action."""
    match event:
        case e.AttackDeclared():
            return event.attacker == who and isinstance(command, c.DeclareAttack | c.AddDamage)
        case e.WeaponUsed():
            return event.who == who and isinstance(command, c.Using)
        case e.DamageRolled(extra=True):
            return event.who == who and isinstance(command, c.AddDamage)
        case e.PromptOpened(prompt=Prompt(job=job)) if job.procedure == EXTRA_DAMAGE.name:
            return job.who == who and isinstance(command, c.AddDamage)
        case e.WeaponsWielded():
            return event.who == who and isinstance(command, c.Wield)
        case e.WeaponReloaded():
            return event.who == who and isinstance(command, c.Reload)
        case e.EffectAdded() | e.EffectEnded():
            return event.who == who and isinstance(command, c.MakeMove)
    return False


class _Missed:
    """What has happened since the sender looked. An action that was undone again does not count."""

    def __init__(self, timeline: Timeline, audience: Audience, expect: int) -> None:
        self._timeline, self._audience = timeline, audience
        seen = timeline.at(audience, expect)[1].head
        self._then = timeline.history.state(seen)
        self._undone, self._added = route(seen, timeline.history.standing.head)

    def _known(self, fight: Fight) -> Fight:
        return sight_of(fight, self._timeline.rules, self._audience).outline

    def _events(self, *, own: bool) -> Iterator[e.Event]:
        """The sender's own events, or everyone else's, as far as the sender may know them."""
        audience = self._audience
        for action, seat in ((moment.action, moment.seat) for moment in self._added):
            if (seat == audience.seat) == own and sees(audience, action):
                for event, visibility in zip(action.events, action.visibility, strict=True):
                    # Of all that is compared, only a condition can be kept from its bearer's own player.
                    if audience.may_see(visibility) or not isinstance(event, e.EffectAdded | e.EffectEnded):
                        yield event

    def require_same_turn(self, decision: Decision, command: c.Command) -> None:
        then, now = self._known(self._then), self._known(decision.fight)
        beginnings = (m for m in (*self._undone, *self._added) if m.turn == m.action.number)
        ended = set(then.acting) - set(now.acting)
        if (
            (then.phase, then.round) != (now.phase, now.round)
            or (then.acting != now.acting and set(then.acting).isdisjoint(now.acting))
            # One who delayed has two turns in a round, and an undone turn may be begun afresh.
            or any(self._known(self._timeline.history.state(moment)).acting for moment in beginnings)
            # Of a shared turn, only the actor's own part need have ended.
            or (ended and _actor_id(decision, command) in ended)
        ):
            raise Refusal("stale", "The turn has already moved on.")

    def would_have_led_to(self, command: c.Command, context: Context) -> list[e.Event]:
        """The command's events in the fight that the sender saw, with any dice; none if it is refused."""
        known = sight_of(self._then, self._timeline.rules, self._audience).names()
        sender = replace(context.sender, characters=tuple(filter(known.get, context.sender.characters)))
        context = replace(context, sender=sender, names=names.Names(known), die=lambda sides: 1)
        with suppress(Refusal):
            return decide.decide(self._then, command, context).events
        return []

    def require_unspent(
        self, decision: Decision, command: c.Command, events: list[e.Event], is_repeat: Callable[[], bool]
    ) -> None:
        """`events` are the command's. A first attack by the sender does not make a second one stale."""
        if not events:
            return
        actor = decision.actor(command)
        if isinstance(command, c.CastSpell | c.MakeMove):
            # What is counted only within this turn, such as its spells, is no action.
            events = [event for event in events if not (type(event) is e.ActionSpent and event.for_this_turn)]
        name, wanted = decision.name(actor), _actions_spent(events, actor.id)
        by_others, by_sender = list(self._events(own=False)), list(self._events(own=True))
        # An action that a correction has given back can be spent again.
        spent = actor.spent.intersection(wanted)
        if spent.intersection(_actions_spent(by_others, actor.id)) or (
            not wanted and any(_is_like(command, event, actor.id) for event in by_others)
        ):
            raise Refusal("stale", f"Someone else has acted for {name} meanwhile. {_LOOK_AGAIN}")
        for what in sorted(spent.intersection(_actions_spent(by_sender, actor.id))):
            oversteps = wanted.count(what) > (actor.attacks_left if what == "action" else 0)
            # The DM is not held to the count, as for a bite and a claw, so only an exact repeat is stale.
            if oversteps and (not decision.by_dm or is_repeat()):
                raise Refusal("stale", f"{name} had just used the {WORDS[what]}. {_LOOK_AGAIN}")
        # What costs no action has no limit to overstep, so a second tap is known only by being the same.
        if not wanted and is_repeat():
            raise Refusal("stale", f"The same had just been done. {_LOOK_AGAIN}")

    def require_same_prompt(self, decision: Decision, command: c.AnswerPrompt | c.CancelPrompt) -> None:
        """An answer that names no prompt goes only to one that its sender saw, or has caused since."""
        named = command.who or command.actor
        prompt, own = meant_by(decision, command), list(self._events(own=True))
        opened = {event.prompt.id for event in own if isinstance(event, e.PromptOpened)}
        closed = {event.prompt for event in own if isinstance(event, e.PromptAnswered | e.PromptCancelled)}
        seen = (
            p.id
            for p in self._then.prompts.values()
            if (p.who == prompt.who if named else decision.runs(p.who))
        )
        gone = set(seen) - decision.fight.prompts.keys() - closed
        if gone or not (prompt.id in self._then.prompts or prompt.id in opened):
            raise Refusal("stale", f"Another question is being asked by now. {_LOOK_AGAIN}")


def _actor_id(decision: Decision, command: c.Command) -> str | None:
    """The DM's `next` ends the turn of all who still share it, so it has no one actor."""
    actor = None if decision.by_dm and command.actor is None else decision.actor_if_any(command)
    return actor.id if actor else None
