"""A player proposes a character or its spells, and the DM answers. A character also seats its sender."""

from collections.abc import Awaitable, Callable, Iterator

from msgspec.structs import replace

from domain import names
from domain.model import access
from domain.model.events import Event
from domain.model.proposals import Answer, Proposal, ProposalAnswered, ProposalMade
from domain.model.table import Table
from domain.refusal import Refusal
from server import rules as rule_systems
from server.application import holders, newcomers, seats, spellbooks, tokens
from server.application.open_table import OpenTable
from server.application.screens import Caller
from server.library.protocol import ProposalReview, ProposalState

MAX_WAITING = 20
MAX_WITHDRAWN = 100
"""Both are for one token. Without the second, a link could fill the store and never need the DM."""


def _token(open_table: OpenTable, caller: Caller, key: str) -> str:
    """The token of the seat that a new phone will get. Its digest names the proposal."""
    return tokens.derive(open_table.id, caller.token, f"proposal:{key}")


def state(open_table: OpenTable, caller: Caller, key: str) -> ProposalState:
    token, table = _token(open_table, caller, key), open_table.table
    found = table.proposals.get(access.request_id(digest := tokens.digest(token)))
    if found is None:
        return ProposalState("none")
    if found.answer is None:
        return ProposalState("waiting", found.made.id, access.request_code(digest))
    is_seated = any(seat.digest == digest for seat in table.seats.values())
    return ProposalState(found.answer, token=token if is_seated else "")


async def propose(
    open_table: OpenTable,
    caller: Caller,
    key: str,
    fill_in: Callable[[ProposalMade], Awaitable[ProposalMade]],
) -> ProposalState:
    """`fill_in` adds what is asked for. One that is sent again with its key counts once."""
    made = ProposalMade(tokens.digest(_token(open_table, caller, key)), tokens.digest(caller.token), "")

    def decide(table: Table) -> list[Event]:
        if made.id in table.proposals:
            return []
        answers = [one.answer for one in table.proposals.values() if one.made.sender == made.sender]
        if answers.count(None) >= MAX_WAITING:
            raise Refusal("too-large", f"{MAX_WAITING} proposals from this link wait for the DM already.")
        if answers.count("withdrawn") >= MAX_WITHDRAWN:
            raise Refusal("too-large", "Too much was taken back with this link. The DM can replace it.")
        return [made]

    if decide(open_table.table):
        made = await fill_in(made)
        await open_table.change(caller.seat or caller.role, decide)
    return state(open_table, caller, key)


def _visible(table: Table, caller: Caller, key: str) -> Proposal:
    found = table.proposals.get(key)
    if found is None or (caller.role != "dm" and found.made.sender != tokens.digest(caller.token)):
        raise Refusal("not-found", "There is no such proposal.")
    return found


def _has_ended(table: Table, key: str, answer: Answer | None) -> bool:
    """Whether it has had this answer. One that has ended in another way is refused."""
    found = table.proposals[key]
    if found.is_waiting(table):
        return False
    if (had := found.answer or "withdrawn") != answer:
        raise Refusal("stale", f"That proposal has been {had}.")
    return True


async def review(open_table: OpenTable, caller: Caller, key: str) -> ProposalReview:
    made = _visible(open_table.table, caller, key).made
    old = await holders.character(open_table, made.character, made.ruleset) if made.character else None
    if made.creature is None:
        assert old is not None
        return ProposalReview(added=await spellbooks.texts(open_table, made, old))
    _has_ended(open_table.table, key, None)
    draft = await newcomers.shown(open_table, caller, made.creature, rule_systems.stored(made.ruleset), old)
    return ProposalReview(replace(draft, warnings=made.warnings))


async def drop(open_table: OpenTable, caller: Caller, key: str) -> None:
    """The DM declines it, or its sender withdraws it."""
    _visible(open_table.table, caller, key)
    ending = ProposalAnswered(key, "declined" if caller.role == "dm" else "withdrawn")
    # An acceptance that is under way has changed the character already, so it ends first.
    async with holders.turn_at(open_table):
        await open_table.change(
            caller.seat or caller.role,
            lambda table: [] if _has_ended(table, key, ending.answer) else [ending],
        )


def _accepting(table: Table, made: ProposalMade, joined_as: str) -> Iterator[Event]:
    """The phone that sent a character gets it, from whichever had it. The DM needs no notice of that."""
    yield ProposalAnswered(made.id, "accepted", joined_as)
    own = next((seat for seat in table.seats.values() if seat.digest == made.sender), None)
    holder = table.seat_of(joined_as)
    if made.creature is None or (holder and holder is own):
        return
    if holder:
        yield access.SeatReleased(holder.id, names.exactly(joined_as, holder.characters) or "")
    seat_id = own.id if own else seats.new_seat_id()
    yield access.SeatClaimed(
        seat_id, joined_as, own.digest if own else made.digest, "player" if own else "join"
    )
    yield access.SeatsAcknowledged({seat_id: (joined_as,)})


async def accept(open_table: OpenTable, dm: Caller, key: str) -> None:
    """Each step is idempotent, so an answer that fails half way can be given again."""
    made = _visible(open_table.table, dm, key).made

    def is_done(table: Table) -> bool:
        return _has_ended(table, key, "accepted")

    def accepting(table: Table, joined_as: str) -> list[Event]:
        return [] if is_done(table) else list(_accepting(table, made, joined_as))

    async with holders.turn_at(open_table):
        if made.creature and not made.character:
            rules = rule_systems.stored(made.ruleset)
            await newcomers.add_to_party(open_table, dm, made.creature, rules, is_done, accepting)
        elif not is_done(open_table.table):
            old = await holders.character(open_table, made.character, made.ruleset)
            if made.creature:
                await newcomers.renew(open_table, dm, old, made.creature)
            else:
                await spellbooks.accept(open_table, dm, made, old)
            await open_table.change(dm.seat, lambda table: accepting(table, old.joined_as))
    # A player who only brings a new level stays out of a fight that the DM has left them out of.
    if not made.character or made.sender in open_table.table.roles:
        joined_as = open_table.table.proposals[key].joined_as
        await newcomers.add_to_fights(open_table, dm, joined_as, made.ruleset, key)
