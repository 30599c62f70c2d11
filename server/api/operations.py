"""Every HTTP route: its handler, who may use it, and what it takes and gives.

Both the router and the OpenAPI description are built from this table.
"""

from functools import cache
from typing import Any, Literal

from starlette.requests import Request
from starlette.responses import Response

from domain.base import Document
from projections.shapes import LineView, TurnSoFar, View
from projections.stat_block_shapes import DifficultyView
from server import protocol as p
from server.api import schema_shapes
from server.api.routes import cookies, encounters, exports, library, monitoring, party, seats, tables
from server.api.schema import ANYONE, HOST, File, Operation, openapi
from server.api.wire import VIEWERS, reply
from server.formats.exports.formats import MEDIA_TYPES
from server.library import protocol as lib

DM, ACTORS, CLAIMERS = ("dm",), ("dm", "player"), ("join", "player", "dm")
_AT, _SHOW = {"at": p.Position}, {"show": bool}
_TABLE, _FIGHT = "/api/v1/tables/{table}", "/api/v1/encounters/{encounter}"
_LIBRARY, _RULESET = f"{_TABLE}/library", {"ruleset": str}
_ENTRY, _ANY_FILE = f"{_LIBRARY}/entries/{{entry}}", File(("application/octet-stream",))
_UPLOAD = _RULESET | {"name": str, "source": str, "clash": lib.Clash, "skip": str}
_SEARCH = (
    dict.fromkeys(("q", "ruleset", "challenge_min", "challenge_max"), str)
    | dict.fromkeys(("challenge", "type", "source", "kind"), list[str])
    | {"deleted": bool, "offset": int, "limit": int}
)


async def _get_schema(_: Request) -> Response:
    return reply(_openapi())


@cache
def _openapi() -> Document:
    return openapi(OPERATIONS)


OPERATIONS: dict[str, Operation] = {
    "GET /healthz": Operation(
        monitoring.get_health, "Whether the server is ready", ANYONE, schema_shapes.Ready
    ),
    "GET /metrics": Operation(monitoring.get_metrics, "Metrics for Prometheus", HOST, File(("text/plain",))),
    "GET /api/v1/openapi.json": Operation(_get_schema, "This description", ANYONE, dict[str, Any]),
    "GET /api/v1/commands": Operation(encounters.get_help, "The typed commands", ANYONE, p.Help),
    "GET /api/v1/rulesets": Operation(
        encounters.get_rulesets, "Each rule system's fields and armoury", ANYONE, p.Rulesets
    ),
    "POST /api/v1/tables": Operation(
        tables.create_table, "Create a table", HOST, p.TableLinks, p.NewTable, takes_key=True
    ),
    f"PUT {_TABLE}/cookie": Operation(cookies.keep_token, "Keep this token in a cookie", (*VIEWERS, "join")),
    "POST /api/v1/browser/recall": Operation(
        cookies.recall_tokens,
        "The tokens in this browser's cookies",
        ANYONE,
        p.RecalledTokens,
        p.RecallTokens,
    ),
    f"POST {_TABLE}/links": Operation(tables.recover_links, "Recover a table's links", HOST, p.TableLinks),
    f"POST {_TABLE}/revocations": Operation(
        tables.revoke_link, "Replace a link", DM, p.TableLinks, p.RevokeLink
    ),
    f"POST {_TABLE}/encounters": Operation(
        tables.add_encounter,
        "Add a fight from an encounter file, in JSON or YAML",
        DM,
        p.Created,
        dict[str, Any],
        _SHOW,
        takes_key=True,
    ),
    f"POST {_TABLE}/demos/{{demo}}": Operation(
        tables.add_demo, "Add a demo fight", DM, p.Created, query=_SHOW, takes_key=True
    ),
    f"POST {_TABLE}/imports": Operation(
        exports.post_import,
        "Add a fight from an audit log",
        DM,
        p.Created,
        File((MEDIA_TYPES["jsonl"],)),
        _SHOW,
        takes_key=True,
    ),
    f"PUT {_TABLE}/showing": Operation(tables.show_encounter, "Show a fight", DM, body=p.ShowEncounter),
    f"PUT {_TABLE}/replay": Operation(
        tables.show_replay, "Show an earlier moment on the table screens", DM, body=p.ShowReplay
    ),
    f"GET {_TABLE}/seats": Operation(seats.list_seats, "List the player characters", CLAIMERS, p.Characters),
    f"POST {_TABLE}/seats": Operation(
        seats.claim_seat, "Claim a character", CLAIMERS, p.SeatClaimed, p.ClaimSeat, accepted=p.Waiting
    ),
    f"DELETE {_TABLE}/seats/{{seat}}": Operation(
        seats.release_seat, "Release a seat, or one of its characters", DM, query={"character": str}
    ),
    f"POST {_TABLE}/acknowledgements": Operation(
        seats.acknowledge_seats, "Acknowledge new seats", DM, body=p.AcknowledgeSeats
    ),
    f"PUT {_TABLE}/seats/{{seat}}/request": Operation(
        seats.answer_request, "Answer a takeover", DM, body=p.AnswerRequest
    ),
    f"POST {_TABLE}/withdrawals": Operation(
        seats.withdraw_request, "Withdraw a takeover", CLAIMERS, body=p.WithdrawRequest
    ),
    f"GET {_TABLE}/party": Operation(party.get_party, "The party", DM, p.PartyView),
    f"POST {_TABLE}/party/commands": Operation(
        party.post_command, "Change the party", DM, p.PartyView, p.PartyCommand
    ),
    f"PUT {_TABLE}/party/versions": Operation(
        party.restore_versions, "Put characters back as they were", DM, p.PartyView, p.RestoreVersions
    ),
    f"GET {_TABLE}/party/{{key}}": Operation(
        party.get_history, "A character's history", DM, p.CharacterHistory
    ),
    f"DELETE {_TABLE}/party/{{key}}": Operation(
        party.retire_character, "Retire a character from the party", DM
    ),
    f"PUT {_TABLE}/dice": Operation(
        seats.choose_dice, "Choose this seat's way to roll", ACTORS, body=p.ChooseDice
    ),
    f"POST {_TABLE}/qr": Operation(
        tables.draw_qr_code, "Draw a QR code", ("dm", "screen"), File(("image/svg+xml",)), p.QrText
    ),
    f"GET {_FIGHT}": Operation(encounters.get_view, "The view", VIEWERS, View, query=_AT),
    f"GET {_FIGHT}/summary": Operation(
        encounters.get_summary, "The summary", VIEWERS, schema_shapes.Summary, query=_AT
    ),
    f"GET {_FIGHT}/log": Operation(
        encounters.get_log, "A page of the log", VIEWERS, p.LogPage, query=_AT | {"before": p.Position}
    ),
    f"GET {_FIGHT}/log/{{position}}": Operation(
        encounters.get_line, "How an entry can be corrected or undone", DM, LineView
    ),
    f"GET {_FIGHT}/turn": Operation(encounters.get_turn, "What undoing the turn would take", DM, TurnSoFar),
    f"GET {_FIGHT}/timeline": Operation(encounters.get_marks, "Where each turn began", VIEWERS, p.Marks),
    f"GET {_FIGHT}/combatants/{{combatant}}": Operation(
        encounters.get_stat_block, "A combatant's stat block", DM, p.StatBlock
    ),
    f"POST {_FIGHT}/commands": Operation(
        encounters.post_command, "Run a command", ACTORS, p.Ack, p.CommandRequest
    ),
    f"POST {_FIGHT}/completions": Operation(
        encounters.post_completion, "Complete a half-typed command", VIEWERS, p.Completion, p.Complete
    ),
    f"GET {_FIGHT}/export": Operation(
        exports.get_export,
        "The log, as a file",
        VIEWERS,
        File(tuple(MEDIA_TYPES.values())),
        query={"format": Literal[tuple(MEDIA_TYPES)], "as": Literal["dm", "players"]},
    ),
    f"POST {_FIGHT}/branches": Operation(
        exports.post_branch,
        "Branch from an earlier moment",
        DM,
        p.Created,
        p.NewBranch,
        _SHOW,
        takes_key=True,
    ),
    f"PUT {_FIGHT}/archived": Operation(
        tables.archive_encounter, "Archive a fight, or bring it back", DM, body=p.Archive
    ),
    f"GET {_FIGHT}/combatants/{{combatant}}/sheet": Operation(
        encounters.get_sheet, "A combatant, ready to draw", DM, lib.Sheet
    ),
    f"GET {_FIGHT}/difficulty": Operation(
        encounters.get_difficulty,
        "How hard the fight is",
        DM,
        DifficultyView,
        query={"entry": str, "count": int},
    ),
    f"GET {_LIBRARY}": Operation(library.search, "Search the library", DM, lib.LibraryPage, query=_SEARCH),
    f"GET {_ENTRY}": Operation(library.get_entry, "An entry of the library", DM, lib.LibraryEntry),
    f"PUT {_ENTRY}": Operation(
        library.put_entry, "Save or copy an entry", DM, lib.LibraryEntry, lib.SaveEntry
    ),
    f"DELETE {_ENTRY}": Operation(library.delete_entry, "Put an entry in the bin", DM, lib.LibraryEntry),
    f"POST {_ENTRY}/restore": Operation(
        library.restore_entry, "Take an entry out of the bin", DM, lib.LibraryEntry
    ),
    f"POST {_LIBRARY}/rolls": Operation(
        library.post_roll, "Roll outside a fight", DM, lib.TriedRoll, lib.TryRoll
    ),
    f"POST {_LIBRARY}/previews": Operation(
        library.post_preview,
        "What an import would do",
        DM,
        lib.ImportReport,
        _ANY_FILE,
        _UPLOAD | {"sheets_from": int},
    ),
    f"POST {_LIBRARY}/imports": Operation(
        library.post_import, "Import creatures", DM, lib.ImportReport, _ANY_FILE, _UPLOAD
    ),
    f"GET {_LIBRARY}/export": Operation(
        library.get_export, "The library, as a file", DM, dict[str, Any], query=_RULESET
    ),
    f"GET {_LIBRARY}/srd": Operation(library.get_srd, "The editions of the SRD", DM, lib.SrdState),
    f"POST {_LIBRARY}/srd": Operation(
        library.post_srd, "Download the SRD", DM, File(("application/x-ndjson",), lib.SrdLine), lib.FetchSrd
    ),
}
