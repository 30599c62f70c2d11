"""The routes of a table's library. All of them are the DM's alone."""

import re
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from typing import get_args

import msgspec
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from domain import fields, names
from domain.base import Document
from domain.engine import vocabulary
from domain.engine.ruleset import Ruleset
from domain.model.state import Combatant
from domain.refusal import Refusal
from projections.audience import THE_DM
from projections.stat_block_shapes import DraftFigures
from projections.views.draft_figures import draft_figures
from projections.views.stat_blocks import in_edition
from server import rules
from server.api.routing import DM, TABLE, File, Routes
from server.api.wire import body_of, content_of, host_of, parameter, switch_in
from server.application import pictures
from server.application.game import Chance, Game
from server.application.open_table import OpenTable
from server.formats.files.definitions import copied_in, names_own
from server.formats.importers import library_file, sizes
from server.library import editing, exporting, importing, protocol, sheets, srd
from server.library.catalog import FACETS, Query
from server.library.editions import EDITIONS
from server.pacing import sliced
from server.store.pictures import read as read_picture

routes = Routes()
MAX_ROWS = 200
_CLASH = fields.choice("choice for a clash", *get_args(protocol.Clash))
_LIBRARY, _ENTRY = f"{TABLE}/library", f"{TABLE}/library/entries/{{entry}}"
_ANY_FILE, _PROGRESS = File(("application/octet-stream",)), File(("application/x-ndjson",), protocol.SrdLine)
_RULESET = {"ruleset": str}
_UPLOAD = _RULESET | {"name": str, "source": str, "clash": protocol.Clash, "skip": str}
_PREVIEW = _UPLOAD | {"sheets_from": int}
_SEARCH = (
    dict.fromkeys(("q", "ruleset", "challenge_min", "challenge_max"), str)
    | dict.fromkeys(("challenge", "type", "source", "kind"), list[str])
    | {"deleted": bool, "offset": int, "limit": int}
)


def _rules(request: Request) -> Ruleset | None:
    return rules.chosen(written) if (written := request.query_params.get("ruleset")) else None


@routes.add(f"GET {_LIBRARY}", "Search the library", DM, query=_SEARCH)
async def search(request: Request, open_table: OpenTable) -> protocol.LibraryPage:
    query = Query(
        request.query_params.get("q", ""),
        _rules(request),
        {facet: set(map(names.fold, filter(None, request.query_params.getlist(facet)))) for facet in FACETS},
        parameter(request, "challenge_min", vocabulary.CHALLENGE, ""),
        parameter(request, "challenge_max", vocabulary.CHALLENGE, ""),
        switch_in(request, "deleted", False),
        parameter(request, "offset", fields.number(), 0),
        parameter(request, "limit", fields.number(0, MAX_ROWS), Query.limit),
    )
    return (await open_table.library.catalog()).page(query)


@routes.add(f"GET {_ENTRY}", "An entry of the library", DM)
async def get_entry(request: Request, open_table: OpenTable) -> protocol.LibraryEntry:
    catalog = await open_table.library.catalog()
    return sheets.entry_view(catalog.entry(request.path_params["entry"]), open_table.table.edition)


@routes.add(f"PUT {_ENTRY}", "Save or copy an entry", DM, body=protocol.SaveEntry)
async def put_entry(request: Request, open_table: OpenTable) -> protocol.LibraryEntry:
    entry_id = request.path_params["entry"]
    asked = await body_of(request, protocol.SaveEntry)
    match asked:
        case protocol.SaveEntry(creature=dict() as document, copy=None, encounter=None, combatant=None):
            before = (await open_table.library.catalog()).by_id.get(entry_id)
            named = asked.ruleset or document.get("ruleset") or (before.ruleset if before else None)
            system = rules.chosen(named) if named else rules.DEFAULT
            entry = await editing.save(open_table.library, entry_id, document, system, asked.revision)
        case protocol.SaveEntry(creature=None, copy=str() as original, encounter=None, combatant=None):
            entry = await editing.copy(open_table.library, entry_id, original)
        case protocol.SaveEntry(creature=None, copy=None, encounter=str() as key, combatant=str() as name):
            game = (await open_table.fight(key)).game
            combatant = combatant_of(game, name)
            entry = await editing.keep_combatant(open_table.library, entry_id, combatant, game.timeline.rules)
        case _:
            raise Refusal("invalid", 'Send one of: "creature"; "copy"; or "encounter" with "combatant".')
    return sheets.entry_view(entry, open_table.table.edition)


def combatant_of(game: Game, name: str) -> Combatant:
    return game.fight.combatants[names.find(name, game.sight(THE_DM).names(), "combatant", "not-found")]


@routes.add(f"DELETE {_ENTRY}", "Put an entry in the bin", DM)
async def delete_entry(request: Request, open_table: OpenTable) -> protocol.LibraryEntry:
    entry = await editing.set_deleted(open_table.library, request.path_params["entry"], deleted=True)
    return sheets.entry_view(entry, open_table.table.edition)


@routes.add(f"POST {_ENTRY}/restore", "Take an entry out of the bin", DM)
async def restore_entry(request: Request, open_table: OpenTable) -> protocol.LibraryEntry:
    entry = await editing.set_deleted(open_table.library, request.path_params["entry"], deleted=False)
    return sheets.entry_view(entry, open_table.table.edition)


@routes.add(f"POST {_LIBRARY}/rolls", "Roll outside a fight", DM, body=protocol.TryRoll)
async def post_roll(request: Request, open_table: OpenTable) -> protocol.TriedRoll:
    return sheets.tried(await body_of(request, protocol.TryRoll), Chance().die, open_table.table.edition)


@routes.add(f"POST {TABLE}/figures", "What a stat block's attacks will roll", DM, body=protocol.DraftCreature)
async def post_figures(request: Request, open_table: OpenTable) -> DraftFigures:
    asked = await body_of(request, protocol.DraftCreature)
    system = rules.chosen(asked.ruleset)
    settings = in_edition(open_table.table.edition, system)
    if asked.encounter and (game := (await open_table.fight(asked.encounter)).game).timeline.rules is system:
        settings = game.fight.settings
    document = asked.creature
    with suppress(Refusal):
        if await sliced(names_own, document, system):
            document = await sliced(copied_in, document, await open_table.library.own_entries(), system)
    return await sliced(draft_figures, document, system, settings)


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


async def _upload(request: Request) -> importing.Upload:
    return importing.Upload(
        await content_of(request, library_file.MAX_FILE_BYTES, sizes.most_bytes),
        request.query_params.get("name", ""),
        parameter(request, "source", fields.NAME, ""),
        _rules(request) or rules.DEFAULT,
        parameter(request, "clash", _CLASH, importing.Upload.clash),
        parameter(request, "skip", fields.Kind("text", _read_places), ()),
    )


@routes.add(f"POST {_LIBRARY}/previews", "What an import would do", DM, body=_ANY_FILE, query=_PREVIEW)
async def post_preview(request: Request, open_table: OpenTable) -> protocol.ImportReport:
    first = parameter(request, "sheets_from", fields.number(), 0)
    return await importing.preview(
        open_table.library, await _upload(request), first, open_table.table.edition
    )


@routes.add(f"POST {_LIBRARY}/imports", "Import creatures", DM, body=_ANY_FILE, query=_UPLOAD)
async def post_import(request: Request, open_table: OpenTable) -> protocol.ImportReport:
    upload = await _upload(request)
    await srd.keep_if_pinned(host_of(request).store, upload.content)
    return await importing.store(open_table.library, upload, partial(pictures.keep, open_table))


@routes.add(f"GET {_LIBRARY}/export", "The library, as a file", DM, query=_RULESET, reply=Document)
async def get_export(request: Request, open_table: OpenTable) -> Response:
    catalog = await open_table.library.catalog()
    content = exporting.exported(
        catalog, _rules(request), partial(read_picture, open_table.store, open_table.id)
    )
    headers = {"Content-Disposition": 'attachment; filename="library.json"'}
    return StreamingResponse(content, headers=headers, media_type="application/json")


@routes.add(f"GET {_LIBRARY}/srd", "The editions of the SRD", DM)
async def get_srd(request: Request, open_table: OpenTable) -> protocol.SrdState:
    return protocol.SrdState(await srd.editions(host_of(request).store, open_table.library))


@routes.add(f"POST {_LIBRARY}/srd", "Download the SRD", DM, body=protocol.FetchSrd, reply=_PROGRESS)
async def post_srd(request: Request, open_table: OpenTable) -> Response:
    """The progress is the reply itself, so it needs no second request to find the same server."""
    known = fields.choice("edition", *(edition.id for edition in EDITIONS))
    body = await body_of(request, protocol.FetchSrd)
    asked = set(map(known.read, body.editions))
    wanted = [edition for edition in EDITIONS if edition.id in asked or not asked]

    async def lines() -> AsyncIterator[bytes]:
        async for line in srd.fetch(
            host_of(request).store, open_table.library, wanted, texts_only=body.texts_only
        ):
            yield msgspec.json.encode(line) + b"\n"

    return StreamingResponse(lines(), media_type="application/x-ndjson", headers={"X-Accel-Buffering": "no"})
