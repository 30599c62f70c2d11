"""`cast` and `do`: finding a spell or a feature by its name, and using it."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from domain import names
from domain.engine.decision import Decision, handles
from domain.engine.procedures import run
from domain.engine.ruleset import Move
from domain.mechanics import (
    aiming,
    creature_nodes,
    cues,
    economy,
    metamagic,
    moves,
    payments,
    repertoire,
    riders,
    using,
)
from domain.mechanics.payments import Payment
from domain.mechanics.repertoire import Usable
from domain.model.commands import CastSpell, MakeMove, Using
from domain.model.creatures import Weapon
from domain.model.state import AttackJob, Combatant
from domain.refusal import Refusal, quoted


@handles(CastSpell, MakeMove)
def cast_or_do(decision: Decision, command: CastSpell | MakeMove) -> None:
    command = with_whole_name(decision, command)
    found = meant(decision, command)
    if isinstance(found, Usable):
        use(decision, command, decision.actor(command), found, [decision.find(t) for t in command.targets])
    else:
        assert isinstance(command, MakeMove)
        moves.make(decision, found, command)


def with_whole_name(decision: Decision, command: CastSpell | MakeMove) -> CastSpell | MakeMove:
    """In `cast magic missile ogre`, the rest of the name has been read as the start of the first target."""
    user = decision.actor_if_any(command)
    if user is None or not command.targets or command.targets[0] in decision.context.names:
        return command
    field = "spell" if isinstance(command, CastSpell) else "move"
    words = [getattr(command, field), *command.targets[0].split()]
    known = {_plain(one.entry.name) for one in repertoire.usable(decision.rules, decision.fight, user)}
    for count in range(len(words), 1, -1):
        if _plain(name := " ".join(words[:count])) in known:
            targets = tuple(filter(None, (" ".join(words[count:]), *command.targets[1:])))
            return replace(command, targets=targets, **{field: name})
    return command


def meant(decision: Decision, command: CastSpell | MakeMove) -> Usable | Move:
    """What the command names. A whole name comes before the start of one."""
    if isinstance(command, MakeMove):
        own_moves = {move.name: move for move in decision.rules.moves}
        if name := names.exactly(command.move, own_moves):
            return own_moves[name]
        typed, verb, what = command.move, "do", "action or feature"
    else:
        own_moves, typed, verb, what = {}, command.spell, "cast", "spell"
    user = decision.actor(command)
    every = repertoire.usable(decision.rules, decision.fight, user)
    listed = [Usable(w, "spell" if "spell" in w.properties else "feature") for w in user.creature.attacks]
    # A creature's own attack takes the place of a standard action of its name.
    ranked = sorted((*every, *listed), key=lambda one: (one.verb != verb, one.origin == "standard"))
    if whole := next((one for one in ranked if _plain(one.entry.name) == _plain(typed)), None):
        return _in_either_verb(whole, verb)
    known_as = _other_name(decision, user, typed)
    if whole := next((one for one in ranked if one.entry.name == known_as and one.origin != "feature"), None):
        return _in_either_verb(whole, verb)
    choices: dict[str, Usable | Move] = {one.entry.name: one for one in every if one.verb == verb}
    choices |= {one.entry.name: one for one in listed if one.verb == verb == "cast"} | own_moves
    fitting = [name for name in choices if _plain(typed) and _plain(name).startswith(_plain(typed))]
    if len(fitting) > 1:
        raise Refusal("ambiguous-name", f"{quoted(typed)} could be {names.listed(fitting, 'or')}.")
    if not fitting:
        raise _unknown(decision, user, typed, what, choices)
    return choices[fitting[0]]


def _plain(name: str) -> str:
    """Nobody should need to type the marks in a name, or know which spelling it has."""
    return names.fold(name.replace("/", " ")).replace("'", "").replace("ise", "ize")


def _other_name(decision: Decision, user: Combatant, typed: str) -> str:
    """The catalog's name for a spell that is `also` known by the typed one."""
    catalog, edition = decision.rules.catalog, user.creature.edition or decision.fight.edition
    if catalog is None or not any(entry.is_spell for entry in user.creature.repertoire):
        return ""
    return str(catalog.named("spells", edition).get(names.fold(typed), {}).get("name", ""))


def _in_either_verb(found: Usable, verb: str) -> Usable:
    """`do` must not spend a slot on a lasting spell that has ended."""
    entry = found.entry
    if verb == "do" and entry.is_spell and not entry.on:
        why = "is not in effect" if entry.again else "is a spell"
        raise Refusal("not-allowed", f"{entry.name} {why}. Cast it with: cast {names.typeable(entry.name)}")
    return found


def _unknown(decision: Decision, user: Combatant, typed: str, what: str, choices: Iterable[str]) -> Refusal:
    if name := names.exactly(typed, (entry.name for entry in user.creature.repertoire)):
        return Refusal("not-allowed", f"{name} needs no command: it holds by itself.")
    for entry in repertoire.standard_definitions(decision.rules):
        if _plain(entry.name) == _plain(typed) and what != "spell":
            return _not_at_hand(decision, user, entry)
    near = names.hint(typed, choices)
    return Refusal("unknown-name", f"{decision.name(user)} has no {what} {quoted(typed)}.{near}")


def _not_at_hand(decision: Decision, user: Combatant, entry: Weapon) -> Refusal:
    name = decision.name(user)
    for supply in entry.cost:
        remedy = f"equip {names.typeable(name)} {names.typeable(supply)}" * decision.by_dm
        return Refusal("no-supply", f"{name} carries no {supply}.", remedy=remedy)
    others = names.listed((names.typeable(one.entry.name) for one in repertoire.granted(user)), "or")
    instead = others and f" Its effects let it do {others}."
    return Refusal(
        "not-allowed", f"{name} is not {names.listed(repertoire.needed_conditions(entry))}.{instead}"
    )


def use(
    decision: Decision, command: Using, user: Combatant, found: Usable, named: Sequence[Combatant]
) -> None:
    entry = found.entry
    if entry.on == riders.HIT:
        riders.use(decision, command, user, prepared(decision, command, user, entry), named)
    elif entry.on == metamagic.CASTING:
        raise Refusal(
            "not-allowed", f"{entry.name} goes with a casting: cast SPELL --with {cues.value_of(entry)}"
        )
    else:
        run(decision, declare(decision, command, user, found, named))


def declare(
    decision: Decision, command: Using, user: Combatant, found: Usable, named: Sequence[Combatant]
) -> AttackJob:
    """Check a use, announce it and pay for it. Gives the job that performs it."""
    entry = prepared(decision, command, user, found.entry)
    entry = creature_nodes.with_creatures(decision, user, entry, command.creature)
    using.require_ready(decision, command, user, entry)
    situations = using.intended(decision, command, user, entry, named or _holder(decision, user, entry))
    if (entry.casting_time or entry.ritual) and decision.fight.phase == "running":
        time = f"which takes {entry.casting_time}" if entry.casting_time else "a ritual"
        economy.overstep(decision, user.id, f"uses {entry.name}, {time}, within one turn")
    # What a lasting entry lays when it is used again ends with the first use.
    is_again = bool(found.effect) and any(
        effect.id == found.effect and effect.source in (user.id, "") for effect in user.effects
    )
    return using.declare(decision, command, situations, found.effect if is_again else "")


def _holder(decision: Decision, user: Combatant, entry: Weapon) -> list[Combatant]:
    """What needs a condition, as an escape does, is by default aimed at whoever laid that."""
    needed = entry.requires and aiming.needs_target(entry) and repertoire.needed_conditions(entry)
    sources = [effect.source for effect in user.effects if effect.name in needed] if needed else ()
    return [decision[who] for who in sources if who != user.id and who in decision.context.names][-1:]


def prepared(decision: Decision, command: Using, user: Combatant, entry: Weapon) -> Weapon:
    """The entry with the command's slot, option and amount. Its `cost` is all that it will spend."""
    varies = entry.level is not None or entry.options or command.option or command.ritual or command.pay
    if not varies and command.slot is None and command.amount is None:
        return entry
    if command.option and not entry.options:
        raise Refusal("invalid", f"{entry.name} has no options.")
    options = [variant.name for variant in entry.options]
    option = command.option and names.pick(command.option, options, "option", "invalid")
    if command.amount is not None:
        _require_scaling_cost(entry, command.amount)
    way = _payment(decision, command, user, entry)
    used = payments.as_paid(entry, user, way, amount=command.amount, option=option)
    return replace(used, ritual=command.ritual)


def _require_scaling_cost(entry: Weapon, amount: int) -> None:
    if entry.scaling is None or entry.scaling.by != "cost":
        raise Refusal("invalid", f"{entry.name} does not scale by its cost, so it takes no --amount.")
    if amount < (least := sum(entry.cost.values())):
        raise Refusal("invalid", f"{entry.name} takes an --amount of at least {least}.")


def _payment(decision: Decision, command: Using, user: Combatant, entry: Weapon) -> Payment | None:
    if command.ritual and not entry.ritual:
        decision.forbid("invalid", f"{entry.name} is not a ritual.")
    if (command.slot is not None or command.pay) and (command.ritual or not entry.level):
        raise Refusal("invalid", f"{'A ritual' if command.ritual else entry.name} takes no slot.")
    if command.ritual or not entry.level:
        return None
    way = payments.payment(user, entry, command.slot, command.pay)
    if isinstance(way, Payment):
        return way
    if way.code == "invalid":
        raise way
    decision.forbid(way.code, way.message)
    return Payment(command.slot or entry.level)
