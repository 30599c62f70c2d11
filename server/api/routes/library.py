"""The routes of a table's library. All of them are the DM's alone."""

import re
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from typing import Any, get_args

import msgspec
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from domain import fields, names
from domain.base import Document
from domain.engine import vocabulary
from domain.engine.ruleset import Ruleset
from domain.refusal import Refusal
from projections.stat_block_shapes import DraftFigures
from projections.views.draft_figures import draft_figures
from projections.views.stat_blocks import in_edition
from server import rules
from server.api.routing import DM, TABLE, File, route
from server.api.wire import TEXT, content_of
from server.application import pictures
from server.application.game import Chance
from server.application.host import Host
from server.application.open_table import OpenTable
from server.formats.files.definitions import copied_in, names_own
from server.formats.importers import library_file, sizes
from server.library import editing, exporting, importing, protocol, sheets, srd
from server.library.catalog import FACETS, Query
from server.library.editions import EDITIONS
from server.pacing import sliced

MAX_ROWS = 200
_LIBRARY, _ENTRY = f"{TABLE}/library", f"{TABLE}/library/entries/{{entry}}"
_ANY_FILE, _PROGRESS = File(("application/octet-stream",)), File(("application/x-ndjson",), protocol.SrdLine)


def _read_places(written: str) -> set[int]:
    spans = []
    for part in written.split(","):
        found = re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
        if found is None or int(found[2] or found[1]) < int(found[1]):
            raise fields.expected("places from 0 and ranges of them, such as 0,3-7", part)
        spans.append((int(found[1]), int(found[2] or found[1]) + 1))
    places: set[int] = set()
    reached = 0
    for start, stop in sorted(spans):
        places.update(range(max(start, reached), stop))
        reached = max(reached, stop)
    return places


_RULESET = {"ruleset": fields.Kind("text", rules.chosen)}
_UPLOAD = _RULESET | {
    "name": TEXT,
    "source": fields.NAME,
    "clash": fields.choice("choice for a clash", *get_args(protocol.Clash)),
    "skip": fields.Kind("text", _read_places),
}
_PREVIEW = _UPLOAD | {"sheets_from": fields.number()}
_SEARCH = (
    {"q": TEXT, "deleted": fields.SWITCH, "offset": fields.number(), "limit": fields.number(0, MAX_ROWS)}
    | _RULESET
    | dict.fromkeys(("challenge_min", "challenge_max"), fields.Kind("text", vocabulary.CHALLENGE.read))
    | dict.fromkeys(FACETS, fields.Kind("list", lambda values: set(map(names.fold, values))))
)


async def _file(request: Request) -> bytes:
    return await content_of(request, library_file.MAX_FILE_BYTES, sizes.most_bytes)


@route(f"GET {_LIBRARY}", "Search the library", DM, query=_SEARCH)
async def search(open_table: OpenTable, **query: Any) -> protocol.LibraryPage:
    chosen = {facet: query.pop(facet, ()) for facet in FACETS}
    return (await open_table.library.catalog()).page(Query(chosen=chosen, **query))


@route(f"GET {_ENTRY}", "An entry of the library", DM)
async def get_entry(open_table: OpenTable, entry: str) -> protocol.LibraryEntry:
    catalog = await open_table.library.catalog()
    return sheets.entry_view(catalog.entry(entry), open_table.table.edition)


@route(f"PUT {_ENTRY}", "Save or copy an entry", DM)
async def put_entry(open_table: OpenTable, entry: str, body: protocol.SaveEntry) -> protocol.LibraryEntry:
    match body:
        case protocol.SaveEntry(creature=dict() as document, copy=None, encounter=None, combatant=None):
            before = (await open_table.library.catalog()).by_id.get(entry)
            named = body.ruleset or document.get("ruleset") or (before.ruleset if before else None)
            system = rules.chosen(named) if named else rules.DEFAULT
            saved = await editing.save(open_table.library, entry, document, system, body.revision)
        case protocol.SaveEntry(creature=None, copy=str() as original, encounter=None, combatant=None):
            saved = await editing.copy(open_table.library, entry, original)
        case protocol.SaveEntry(creature=None, copy=None, encounter=str() as key, combatant=str() as name):
            game = (await open_table.fight(key)).game
            saved = await editing.keep_combatant(
                open_table.library, entry, game.combatant(name), game.timeline.rules
            )
        case _:
            raise Refusal("invalid", 'Send one of: "creature"; "copy"; or "encounter" with "combatant".')
    return sheets.entry_view(saved, open_table.table.edition)


@route(f"DELETE {_ENTRY}", "Put an entry in the bin", DM)
async def delete_entry(open_table: OpenTable, entry: str) -> protocol.LibraryEntry:
    changed = await editing.set_deleted(open_table.library, entry, deleted=True)
    return sheets.entry_view(changed, open_table.table.edition)


@route(f"POST {_ENTRY}/restore", "Take an entry out of the bin", DM)
async def restore_entry(open_table: OpenTable, entry: str) -> protocol.LibraryEntry:
    changed = await editing.set_deleted(open_table.library, entry, deleted=False)
    return sheets.entry_view(changed, open_table.table.edition)


@route(f"POST {_LIBRARY}/rolls", "Roll outside a fight", DM)
async def post_roll(open_table: OpenTable, body: protocol.TryRoll) -> protocol.TriedRoll:
    return sheets.tried(body, Chance().die, open_table.table.edition)


@route(f"POST {TABLE}/figures", "What a stat block's attacks will roll", DM)
async def post_figures(open_table: OpenTable, body: protocol.DraftCreature) -> DraftFigures:
    system = rules.chosen(body.ruleset)
    settings = in_edition(open_table.table.edition, system)
    if body.encounter and (game := (await open_table.fight(body.encounter)).game).timeline.rules is system:
        settings = game.fight.settings
    document = body.creature
    with suppress(Refusal):
        if await sliced(names_own, document, system):
            document = await sliced(copied_in, document, await open_table.library.own_entries(), system)
    return await sliced(draft_figures, document, system, settings)


@route(f"POST {_LIBRARY}/previews", "What an import would do", DM, body=_ANY_FILE, query=_PREVIEW)
async def post_preview(
    request: Request, open_table: OpenTable, sheets_from: int = 0, **query: Any
) -> protocol.ImportReport:
    upload = importing.Upload(await _file(request), **query)
    return await importing.preview(open_table.library, upload, sheets_from, open_table.table.edition)


@route(f"POST {_LIBRARY}/imports", "Import creatures", DM, body=_ANY_FILE, query=_UPLOAD)
async def post_import(
    request: Request, host: Host, open_table: OpenTable, **query: Any
) -> protocol.ImportReport:
    upload = importing.Upload(await _file(request), **query)
    await srd.keep_if_pinned(host.store, upload.content)
    return await importing.store(open_table.library, upload, partial(pictures.keep, open_table))


@route(f"GET {_LIBRARY}/export", "The library, as a file", DM, query=_RULESET, reply=Document)
async def get_export(open_table: OpenTable, ruleset: Ruleset | None = None) -> Response:
    catalog = await open_table.library.catalog()
    content = exporting.exported(catalog, ruleset, partial(pictures.read, open_table))
    headers = {"Content-Disposition": 'attachment; filename="library.json"'}
    return StreamingResponse(content, headers=headers, media_type="application/json")


@route(f"GET {_LIBRARY}/srd", "The editions of the SRD", DM)
async def get_srd(host: Host, open_table: OpenTable) -> protocol.SrdState:
    return protocol.SrdState(await srd.editions(host.store, open_table.library))


@route(f"POST {_LIBRARY}/srd", "Download the SRD", DM, reply=_PROGRESS)
async def post_srd(host: Host, open_table: OpenTable, body: protocol.FetchSrd) -> Response:
    """The progress is the reply itself, so it needs no second request to find the same server."""
    known = fields.choice("edition", *(edition.id for edition in EDITIONS))
    named = set(map(known.read, body.editions))
    wanted = [edition for edition in EDITIONS if edition.id in named or not named]

    async def lines() -> AsyncIterator[bytes]:
        async for line in srd.fetch(host.store, open_table.library, wanted, texts_only=body.texts_only):
            yield msgspec.json.encode(line) + b"\n"

    return StreamingResponse(lines(), media_type="application/x-ndjson", headers={"X-Accel-Buffering": "no"})
