"""The routes of portraits and backdrops. An upload's body is the file itself."""

from starlette.requests import Request
from starlette.responses import Response

from domain import fields
from domain.engine.statblocks import PICTURE_ID
from domain.refusal import Refusal
from server import protocol
from server.api.routing import ACTORS, DM, FIGHT, TABLE, VIEWERS, File, Routes
from server.api.wire import caller_of, content_of, number_in, parameter, switch_in
from server.application import pictures
from server.application.open_table import OpenTable
from server.formats.pictures import child_process, files
from server.formats.pictures.files import BACKDROP, PORTRAIT, Crop, Frame
from server.library import editing

routes = Routes()
UPLOADS_AT_ONCE = 3
_uploading: list[str] = []
_COMBATANT = f"{FIGHT}/combatants/{{combatant}}/portrait"
_MEMBER = f"{TABLE}/party/{{key}}/portrait"
_ENTRY = f"{TABLE}/library/entries/{{entry}}/portrait"
_BACKDROP = f"{FIGHT}/backdrop"
_FILE = File(("application/octet-stream",))
_CROP, _ALIKE = dict.fromkeys(Crop._fields, int), {"alike": bool}
_HEADERS = {
    # An id is a hash of the content. The console and the table screen may share one browser's cache.
    "Cache-Control": "private, max-age=31536000, immutable",
    "Vary": "Authorization",
    "Content-Security-Policy": "default-src 'none'; sandbox",
}


@routes.add(
    f"GET {TABLE}/pictures/{{picture}}",
    "A portrait or a backdrop",
    (*VIEWERS, "join"),
    query={"encounter": str, "at": protocol.Position},
    reply=File((files.MEDIA_TYPE,)),
)
async def get_picture(request: Request, open_table: OpenTable) -> Response:
    picture, encounter = (
        PICTURE_ID.read(request.path_params["picture"]),
        request.query_params.get("encounter"),
    )
    moment = (encounter, number_in(request, "at")) if encounter else None
    content = await pictures.fetch(open_table, caller_of(request), picture, moment)
    return Response(content, headers=_HEADERS, media_type=files.MEDIA_TYPE)


async def _uploaded(request: Request, open_table: OpenTable, frame: Frame) -> str:
    """The id of the request's picture, once it is stored. A `DELETE` has none."""
    if request.method == "DELETE":
        return ""
    caller, usual = caller_of(request), Crop() if frame is PORTRAIT else Crop(y=50)
    crop = Crop(
        parameter(request, "x", fields.number(0, 100), usual.x),
        parameter(request, "y", fields.number(0, 100), usual.y),
        parameter(request, "zoom", fields.number(100, 800), usual.zoom),
    )
    # Each upload is held in memory until its turn comes.
    if _uploading.count(caller.token) >= UPLOADS_AT_ONCE:
        raise Refusal("too-fast", f"One link can send {UPLOADS_AT_ONCE} pictures at a time. Wait for those.")
    _uploading.append(caller.token)
    try:
        picture = await child_process.scaled(await content_of(request, files.MAX_BYTES), frame, crop)
    finally:
        _uploading.remove(caller.token)
    # The link may have been revoked while the picture waited.
    await pictures.keep(open_table, [picture], open_table.caller(caller.token).seat)
    return files.id_of(picture)


@routes.add(f"DELETE {_COMBATANT}", "Remove a combatant's portrait", ACTORS, query=_ALIKE)
@routes.add(f"PUT {_COMBATANT}", "Set a combatant's portrait", ACTORS, body=_FILE, query=_CROP | _ALIKE)
async def set_combatants(request: Request, open_table: OpenTable) -> protocol.Picture:
    caller, path = caller_of(request), request.path_params
    alike = switch_in(request, "alike", False) and caller.role == "dm"
    _, before = await pictures.combatant_for(open_table, caller, path["encounter"], path["combatant"])
    picture = await _uploaded(request, open_table, PORTRAIT)
    # An upload can take minutes, in which the combatant may leave or change hands.
    fight, target = await pictures.combatant_for(open_table, caller, path["encounter"], before.id)
    await pictures.set_portrait(open_table, caller, fight, target, picture, alike=alike)
    return protocol.Picture(picture)


@routes.add(f"DELETE {_MEMBER}", "Remove a character's portrait", DM)
@routes.add(f"PUT {_MEMBER}", "Set a character's portrait", DM, body=_FILE, query=_CROP)
async def set_members(request: Request, open_table: OpenTable) -> protocol.Picture:
    key = request.path_params["key"]
    pictures.require_member(open_table.table, key)
    picture = await _uploaded(request, open_table, PORTRAIT)
    await pictures.set_members_portrait(open_table, caller_of(request).seat, key, picture)
    return protocol.Picture(picture)


@routes.add(f"DELETE {_ENTRY}", "Remove an entry's portrait", DM)
@routes.add(f"PUT {_ENTRY}", "Set an entry's portrait", DM, body=_FILE, query=_CROP)
async def set_entrys(request: Request, open_table: OpenTable) -> protocol.Picture:
    entry = (await open_table.library.catalog()).entry(request.path_params["entry"])
    picture = await _uploaded(request, open_table, PORTRAIT)
    await editing.set_portrait(open_table.library, entry.id, picture)
    return protocol.Picture(picture)


@routes.add(f"DELETE {_BACKDROP}", "Remove a fight's backdrop", DM)
@routes.add(f"PUT {_BACKDROP}", "Set a fight's backdrop", DM, body=_FILE, query=_CROP)
async def set_backdrop(request: Request, open_table: OpenTable) -> protocol.Picture:
    fight = await open_table.fight(request.path_params["encounter"])
    picture = await _uploaded(request, open_table, BACKDROP)
    await pictures.set_backdrop(open_table, fight.id, picture)
    return protocol.Picture(picture)
