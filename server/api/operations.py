"""What each route takes and gives, and who may use it. Tests hold this to the real routes."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from projections.shapes import LineView, TurnSoFar, View
from projections.stat_block_shapes import DifficultyView
from server import protocol as p
from server.api import schema_shapes
from server.api.schema_shapes import Nothing
from server.formats.exports.formats import MEDIA_TYPES
from server.library import protocol as library


class File(NamedTuple):
    """A body that is not one JSON value. With `lines`, each of its lines is JSON of that type."""

    media_types: tuple[str, ...]
    lines: Any = None


class Operation(NamedTuple):
    about: str
    who: tuple[str, ...]
    reply: Any = Nothing
    body: Any = None
    query: Mapping[str, Any] = {}
    accepted: Any = None
    """The reply with status 202, if there is one."""
    takes_key: bool = False
    """Whether an `Idempotency-Key` makes it safe to send again."""


ANYONE, HOST, DM = (), ("host",), ("dm",)
ACTORS = ("dm", "player")
VIEWERS, CLAIMERS = (*ACTORS, "screen", "spectator"), (*ACTORS, "join")
_AT, _SHOW = {"at": p.Position}, {"show": bool}
_TABLE, _FIGHT = "/api/v1/tables/{table}", "/api/v1/encounters/{encounter}"
_LIBRARY, _RULESET = f"{_TABLE}/library", {"ruleset": str}
_ENTRY, _ANY_FILE = f"{_LIBRARY}/entries/{{entry}}", File(("application/octet-stream",))
_UPLOAD = _RULESET | {"name": str, "source": str, "clash": library.Clash, "skip": str}
_SEARCH = (
    dict.fromkeys(("q", "ruleset", "challenge_min", "challenge_max"), str)
    | dict.fromkeys(("challenge", "type", "source", "kind"), list[str])
    | {"deleted": bool, "offset": int, "limit": int}
)

OPERATIONS: dict[str, Operation] = {
    "GET /healthz": Operation("Whether the server is ready", ANYONE, schema_shapes.Ready),
    "GET /metrics": Operation("Metrics for Prometheus", HOST, File(("text/plain",))),
    "GET /api/v1/openapi.json": Operation("This description", ANYONE, dict[str, Any]),
    "GET /api/v1/commands": Operation("The typed commands", ANYONE, p.Help),
    "GET /api/v1/rulesets": Operation("Each rule system's fields and armoury", ANYONE, p.Rulesets),
    "POST /api/v1/tables": Operation("Create a table", HOST, p.TableLinks, p.NewTable, takes_key=True),
    f"PUT {_TABLE}/cookie": Operation("Keep this token in a cookie", (*VIEWERS, "join")),
    "POST /api/v1/browser/recall": Operation(
        "The tokens in this browser's cookies", ANYONE, p.RecalledTokens, p.RecallTokens
    ),
    f"POST {_TABLE}/links": Operation("Recover a table's links", HOST, p.TableLinks),
    f"POST {_TABLE}/revocations": Operation("Replace a link", DM, p.TableLinks, p.RevokeLink),
    f"POST {_TABLE}/encounters": Operation(
        "Add a fight from an encounter file, in JSON or YAML",
        DM,
        p.Created,
        dict[str, Any],
        _SHOW,
        takes_key=True,
    ),
    f"POST {_TABLE}/demos/{{demo}}": Operation(
        "Add a demo fight", DM, p.Created, query=_SHOW, takes_key=True
    ),
    f"POST {_TABLE}/imports": Operation(
        "Add a fight from an audit log", DM, p.Created, File((MEDIA_TYPES["jsonl"],)), _SHOW, takes_key=True
    ),
    f"PUT {_TABLE}/showing": Operation("Show a fight", DM, body=p.ShowEncounter),
    f"PUT {_TABLE}/replay": Operation("Show an earlier moment on the table screens", DM, body=p.ShowReplay),
    f"GET {_TABLE}/seats": Operation("List the player characters", CLAIMERS, p.Characters),
    f"POST {_TABLE}/seats": Operation(
        "Claim a character", CLAIMERS, p.SeatClaimed, p.ClaimSeat, accepted=schema_shapes.Waiting
    ),
    f"DELETE {_TABLE}/seats/{{seat}}": Operation(
        "Release a seat, or one of its characters", DM, query={"character": str}
    ),
    f"POST {_TABLE}/acknowledgements": Operation("Acknowledge new seats", DM, body=p.AcknowledgeSeats),
    f"PUT {_TABLE}/seats/{{seat}}/request": Operation("Answer a takeover", DM, body=p.AnswerRequest),
    f"POST {_TABLE}/withdrawals": Operation("Withdraw a takeover", CLAIMERS, body=p.WithdrawRequest),
    f"GET {_TABLE}/party": Operation("The party", DM, p.PartyView),
    f"POST {_TABLE}/party/commands": Operation("Change the party", DM, p.PartyView, p.PartyCommand),
    f"PUT {_TABLE}/party/versions": Operation(
        "Put characters back as they were", DM, p.PartyView, p.RestoreVersions
    ),
    f"GET {_TABLE}/party/{{key}}": Operation("A character's history", DM, p.CharacterHistory),
    f"DELETE {_TABLE}/party/{{key}}": Operation("Retire a character from the party", DM),
    f"PUT {_TABLE}/dice": Operation("Choose this seat's way to roll", ACTORS, body=p.ChooseDice),
    f"POST {_TABLE}/qr": Operation("Draw a QR code", ("dm", "screen"), File(("image/svg+xml",)), p.QrText),
    f"GET {_FIGHT}": Operation("The view", VIEWERS, View, query=_AT),
    f"GET {_FIGHT}/summary": Operation("The summary", VIEWERS, schema_shapes.Summary, query=_AT),
    f"GET {_FIGHT}/log": Operation(
        "A page of the log", VIEWERS, p.LogPage, query=_AT | {"before": p.Position}
    ),
    f"GET {_FIGHT}/log/{{position}}": Operation("How an entry can be corrected or undone", DM, LineView),
    f"GET {_FIGHT}/turn": Operation("What undoing the turn would take", DM, TurnSoFar),
    f"GET {_FIGHT}/timeline": Operation("Where each turn began", VIEWERS, p.Marks),
    f"GET {_FIGHT}/combatants/{{combatant}}": Operation("A combatant's stat block", DM, p.StatBlock),
    f"POST {_FIGHT}/commands": Operation("Run a command", ACTORS, p.Ack, p.CommandRequest),
    f"POST {_FIGHT}/completions": Operation(
        "Complete a half-typed command", VIEWERS, p.Completion, p.Complete
    ),
    f"GET {_FIGHT}/export": Operation(
        "The log, as a file",
        VIEWERS,
        File(tuple(MEDIA_TYPES.values())),
        query={"format": Literal[tuple(MEDIA_TYPES)], "as": Literal["dm", "players"]},
    ),
    f"POST {_FIGHT}/branches": Operation(
        "Branch from an earlier moment", DM, p.Created, p.NewBranch, _SHOW, takes_key=True
    ),
    f"PUT {_FIGHT}/archived": Operation("Archive a fight, or bring it back", DM, body=p.Archive),
    f"GET {_FIGHT}/combatants/{{combatant}}/sheet": Operation(
        "A combatant, ready to draw", DM, library.Sheet
    ),
    f"GET {_FIGHT}/difficulty": Operation(
        "How hard the fight is", DM, DifficultyView, query={"entry": str, "count": int}
    ),
    f"GET {_LIBRARY}": Operation("Search the library", DM, library.LibraryPage, query=_SEARCH),
    f"GET {_ENTRY}": Operation("An entry of the library", DM, library.LibraryEntry),
    f"PUT {_ENTRY}": Operation("Save or copy an entry", DM, library.LibraryEntry, library.SaveEntry),
    f"DELETE {_ENTRY}": Operation("Put an entry in the bin", DM, library.LibraryEntry),
    f"POST {_ENTRY}/restore": Operation("Take an entry out of the bin", DM, library.LibraryEntry),
    f"POST {_LIBRARY}/rolls": Operation("Roll outside a fight", DM, library.TriedRoll, library.TryRoll),
    f"POST {_LIBRARY}/previews": Operation(
        "What an import would do", DM, library.ImportReport, _ANY_FILE, _UPLOAD | {"sheets_from": int}
    ),
    f"POST {_LIBRARY}/imports": Operation("Import creatures", DM, library.ImportReport, _ANY_FILE, _UPLOAD),
    f"GET {_LIBRARY}/export": Operation("The library, as a file", DM, dict[str, Any], query=_RULESET),
    f"GET {_LIBRARY}/srd": Operation("The editions of the SRD", DM, library.SrdState),
    f"POST {_LIBRARY}/srd": Operation(
        "Download the SRD", DM, File(("application/x-ndjson",), library.SrdLine), library.FetchSrd
    ),
}
SOCKET = f"{_TABLE}/live"
