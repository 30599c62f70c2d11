"""A player sends a character, and the DM answers. Accepting it also seats the player."""

import asyncio
from collections.abc import Iterator

from msgspec.structs import replace

from domain import names
from domain.model import access
from domain.model.events import Event
from domain.model.submissions import CharacterSubmitted, Submission, SubmissionAnswered
from domain.model.table import Table
from domain.refusal import Refusal
from server import rules as rule_systems
from server.application import holders, newcomers, seats, tokens
from server.application.open_table import OpenTable
from server.application.screens import Caller
from server.library import characters
from server.library.protocol import CharacterDraft, SubmissionState, SubmitCharacter

MAX_WAITING = 20
MAX_WITHDRAWN = 100
"""With one token. Without this, a link could fill the store and never need the DM."""


def _token(open_table: OpenTable, caller: Caller, key: str) -> str:
    """The token of the seat that a new phone will get. Its digest names the submission."""
    return tokens.derive(open_table.id, caller.token, f"submission:{key}")


def state(open_table: OpenTable, caller: Caller, key: str) -> SubmissionState:
    token, table = _token(open_table, caller, key), open_table.table
    found = table.submissions.get(digest := tokens.digest(token))
    if found is None:
        return SubmissionState("none")
    if found.answer is None:
        return SubmissionState("waiting", access.request_code(digest))
    is_seated = any(seat.digest == digest for seat in table.seats.values())
    return SubmissionState(found.answer.verdict, token=token if is_seated else "")


def _require_room(table: Table, sender: str) -> None:
    every = table.submissions.values()
    if sum(one.is_waiting(table) for one in every) >= MAX_WAITING:
        raise Refusal("too-large", f"{MAX_WAITING} characters wait for the DM already.")
    verdicts = [one.answer.verdict for one in every if one.answer and one.sent.sender == sender]
    if verdicts.count("withdrawn") >= MAX_WITHDRAWN:
        raise Refusal(
            "too-large", "Too many characters were taken back with this link. The DM can replace it."
        )


async def submit(open_table: OpenTable, caller: Caller, asked: SubmitCharacter) -> None:
    """One that is sent again with its key counts once."""
    digest, sender = tokens.digest(_token(open_table, caller, asked.key)), tokens.digest(caller.token)
    if digest in open_table.table.submissions:
        return
    _require_room(open_table.table, sender)
    rules = newcomers.rules_of(open_table, asked.ruleset)
    creature = await asyncio.to_thread(characters.read, asked.creature, rules)
    old = await newcomers.to_replace(open_table, asked.replaces, rules.name)
    creature, replaces = (replace(creature, name=old.name), old.joined_as) if old else (creature, "")
    # The player learns now, and not from the DM, if the character cannot be built.
    await newcomers.shown(open_table, caller, creature, rules, None)

    def decide(table: Table) -> list[Event]:
        if digest in table.submissions:
            return []
        _require_room(table, sender)
        warnings = characters.clipped(asked.warnings)
        return [CharacterSubmitted(digest, sender, rules.name, creature, replaces, warnings)]

    await open_table.change(caller.seat or caller.role, decide)


async def withdraw(open_table: OpenTable, caller: Caller, key: str) -> None:
    """One that has been answered stays so."""
    digest = tokens.digest(_token(open_table, caller, key))

    def decide(table: Table) -> list[Event]:
        found = table.submissions.get(digest)
        return [SubmissionAnswered(digest, "withdrawn")] if found and not found.answer else []

    await open_table.change(caller.seat or caller.role, decide)


def _named(table: Table, submission_id: str) -> Submission:
    for digest, found in table.submissions.items():
        if access.request_id(digest) == submission_id:
            return found
    raise Refusal("not-found", "No such character was sent.")


def _has_ended(table: Table, submission_id: str, verdict: str) -> bool:
    """Whether it has had this verdict. One that has ended in another way is refused."""
    found = _named(table, submission_id)
    if found.is_waiting(table):
        return False
    if (had := found.answer.verdict if found.answer else "withdrawn") != verdict:
        raise Refusal("stale", f"{found.sent.creature.name} has been {had}.")
    return True


async def review(open_table: OpenTable, dm: Caller, submission_id: str) -> CharacterDraft:
    _has_ended(open_table.table, submission_id, "")
    sent = _named(open_table.table, submission_id).sent
    old = await holders.character(open_table, sent.replaces, sent.ruleset) if sent.replaces else None
    draft = await newcomers.shown(open_table, dm, sent.creature, rule_systems.stored(sent.ruleset), old)
    return replace(draft, warnings=sent.warnings)


def _seating(table: Table, sent: CharacterSubmitted, joined_as: str) -> Iterator[Event]:
    """The sender's phone gets the character, from whichever had it. The DM needs no notice of that."""
    yield SubmissionAnswered(sent.digest, "accepted", joined_as)
    own = next((seat for seat in table.seats.values() if seat.digest == sent.sender), None)
    if holder := table.seat_of(joined_as):
        if holder is own:
            return
        yield access.SeatReleased(holder.id, names.exactly(joined_as, holder.characters) or "")
    seat_id = own.id if own else seats.new_seat_id()
    yield access.SeatClaimed(
        seat_id, joined_as, own.digest if own else sent.digest, "player" if own else "join"
    )
    yield access.SeatsAcknowledged({seat_id: (joined_as,)})


async def answer(open_table: OpenTable, dm: Caller, submission_id: str, agreed: bool) -> None:
    """Each step is idempotent, so an answer that fails half way can be given again."""
    sent = _named(open_table.table, submission_id).sent

    def is_done(table: Table) -> bool:
        return _has_ended(table, submission_id, "accepted" if agreed else "declined")

    def seating(table: Table, joined_as: str) -> list[Event]:
        return [] if is_done(table) else list(_seating(table, sent, joined_as))

    if not agreed:
        declined = SubmissionAnswered(sent.digest, "declined")
        await open_table.change(dm.seat, lambda table: [] if is_done(table) else [declined])
        return
    if not sent.replaces:
        rules = rule_systems.stored(sent.ruleset)
        await newcomers.add_to_party(open_table, dm, sent.creature, rules, is_done, seating)
    elif not is_done(open_table.table):
        old = await holders.character(open_table, sent.replaces, sent.ruleset)
        await newcomers.renew(open_table, dm, old, sent.creature)
        await open_table.change(dm.seat, lambda table: seating(table, old.joined_as))
    # A player who only brings a new level stays out of a fight that the DM has left them out of.
    is_new_here = not sent.replaces or sent.sender in open_table.table.roles
    if is_new_here and (given := _named(open_table.table, submission_id).answer):
        await newcomers.add_to_fights(open_table, dm, given.joined_as, sent.ruleset, submission_id)
