"""The party with no fight open: seeing it, changing it, and going back to an earlier version."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from domain import downtime
from domain.engine import statblocks
from domain.engine.carrying import summoned_by
from domain.engine.decision import Context, Decision, Sender
from domain.engine.ruleset import Ruleset
from domain.mechanics.creature_nodes import LibraryNeededError
from domain.model.commands import Command
from domain.model.creatures import Creature, usual_hit_points
from domain.model.events import Event
from domain.model.party import CharacterRetired, CharacterStored, Member, key_of
from domain.model.state import DM, EDITION, Fight
from domain.model.table import Table
from domain.names import Names, listed
from domain.refusal import Refusal
from domain.slicing import yielding
from domain.write_back import party_for
from projections.audience import THE_DM
from projections.log import log_lines_of
from projections.views.board import BoardRenderer
from projections.views.characters import differences
from projections.views.forms import rules_view
from projections.views.new_sheets import calling
from server import pacing, protocol
from server import rules as rule_systems
from server.application.game import Chance
from server.application.open_table import OpenTable
from server.application.receipts import require_same_command
from server.formats.typed.reader import read_command
from server.store import chain
from server.store.chain import Receipt
from server.store.clock import dm_only_action


def _context(table: Table, rules: Ruleset) -> Context:
    chance = Chance()
    return Context(rules, Sender(), Names({}), chance.die, chance.new_id, party=party_for(table, rules.name))


def _in_use(table: Table) -> list[str]:
    return list(dict.fromkeys(member.ruleset for member in table.party.values() if not member.retired))


async def view(open_table: OpenTable, lines: tuple[str, ...] = ()) -> protocol.PartyView:
    return await pacing.sliced(view_of, await open_table.party.current_table(), lines)


def view_of(table: Table, lines: tuple[str, ...]) -> protocol.PartyView:
    characters = []
    systems = [rule_systems.stored(name) for name in _in_use(table)]
    for rules in systems:
        context = _context(table, rules)
        fight = downtime.assemble(context)
        board = BoardRenderer(rules).board(fight, THE_DM)
        for name, member in yielding(context.party.members.items()):
            if not member.retired:
                character, who = member.character, downtime.id_of(member.joined_as)
                most, usual = character.max_hit_points or 0, usual_hit_points(character.creature) or 0
                characters.append(
                    protocol.CharacterView(
                        key_of(rules.name, member.joined_as),
                        rules.name,
                        len(member.history),
                        board.combatant(who),
                        statblocks.written(character.creature),
                        usual if most < usual else None,
                        context.party.busy.get(name, ""),
                        tuple(map(board.combatant, summoned_by(fight, fight.combatants[who]))),
                        calling(character.creature),
                    )
                )
    retired = (
        protocol.RetiredView(key, member.character.name, len(member.history))
        for key, member in table.party.items()
        if member.retired
    )
    words = {rules.name: rules_view(rules) for rules in systems}
    return protocol.PartyView(tuple(characters), tuple(retired), words, lines)


def _rules_for(table: Table, asked: str | None) -> Ruleset:
    if asked:
        return rule_systems.chosen(asked)
    if len(systems := _in_use(table)) > 1:
        raise Refusal("invalid", f'The party has characters for {listed(systems)}. Name one as "ruleset".')
    return rule_systems.stored(systems[0]) if systems else rule_systems.DEFAULT


def performed(
    open_table: OpenTable,
    table: Table,
    command: Command,
    ruleset: str | None,
    library: dict[str, Creature] | None = None,
) -> tuple[list[Event], Decision]:
    """The table's events for a command on its party, and the decision that they come from."""
    back = open_table.party.with_deferred(table)
    context = _context(back.table, _rules_for(back.table, ruleset))
    decision = downtime.perform(downtime.assemble(context), command, replace(context, library=library))
    return [*back.events, *downtime.stored(decision, command)], decision


async def execute(open_table: OpenTable, request: protocol.PartyCommand) -> tuple[str, ...]:
    """Gives what the command did, as a fight's log would say it. A resent command gives no lines."""
    given = request.given()
    command = read_command(given) if isinstance(given, str) else given
    receipt = Receipt(request.id, chain.digest_of((command, request.ruleset)), 0)
    lines: tuple[str, ...] = ()

    def decide(table: Table, library: dict[str, Creature] | None = None) -> list[Event]:
        nonlocal lines
        if earlier := open_table.receipts.get(request.id):
            require_same_command(earlier, receipt.digest)
            lines = ()
            return []
        events, decision = performed(open_table, table, command, request.ruleset, library)
        logged = log_lines_of(dm_only_action(0, decision.events), decision.trail, decision.rules, THE_DM)
        lines = tuple(line.text for line in logged.lines)
        return events

    await open_table.party.write_back()
    if request.id not in open_table.receipts:
        command = await open_table.library.with_definitions(
            command, _rules_for(open_table.table, request.ruleset)
        )
    try:
        await open_table.change(DM, decide, receipt=receipt)
    except LibraryNeededError:
        table = open_table.table
        fight, rules = Fight(settings={EDITION: table.edition}), _rules_for(table, request.ruleset)
        library = await open_table.library.to_summon(fight, rules, for_dm=True)
        await open_table.change(DM, partial(decide, library=library), receipt=receipt)
    return lines


def _member(table: Table, key: str) -> Member:
    if key not in table.party:
        raise Refusal("not-found", "This party has no such character.")
    return table.party[key]


async def history(open_table: OpenTable, key: str) -> protocol.CharacterHistory:
    return await pacing.sliced(_history, await open_table.party.current_table(), key)


def _history(table: Table, key: str) -> protocol.CharacterHistory:
    member, versions, before = _member(table, key), [], None
    rules = rule_systems.stored(member.ruleset)
    for number, stored in enumerate(yielding(member.history), 1):
        cause = table.encounters[stored.encounter].name if stored.encounter else stored.note
        if changed := tuple(differences(rules, before, stored.character, table.edition)):
            versions.append(protocol.VersionView(number, cause, changed))
        before = stored.character
    return protocol.CharacterHistory(tuple(versions))


async def restore(open_table: OpenTable, versions: Mapping[str, int]) -> None:
    """Going back is one more version, so it can be undone. It also brings back a retired member."""

    def decide(table: Table) -> list[Event]:
        back = open_table.party.with_deferred(table)
        for key, version in versions.items():
            member = _member(back.table, key)
            if version > len(member.history):
                raise Refusal("invalid", f"{member.character.name} has no version {version}.")
            if not version:
                if not member.retired:
                    back.emit(CharacterRetired(key))
            elif (then := member.history[version - 1].character) != member.character or member.retired:
                back.emit(CharacterStored(member.ruleset, member.joined_as, then, note="Put back"))
        return back.events

    await open_table.party.write_back()
    await open_table.change(DM, decide)
