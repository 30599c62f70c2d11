"""The routes of portraits and backdrops. An upload's body is the file itself."""

from starlette.requests import Request
from starlette.responses import Response

from domain import fields
from domain.engine.statblocks import PICTURE_ID
from server import protocol
from server.api.routing import ACTORS, DM, FIGHT, TABLE, VIEWERS, File, route
from server.api.wire import POSITION, TEXT, content_of
from server.application import pictures
from server.application.open_table import OpenTable
from server.application.rate_limits import at_most
from server.application.screens import Caller
from server.formats.pictures import child_process, files
from server.formats.pictures.files import BACKDROP, PORTRAIT, Crop, Frame
from server.library import editing

UPLOADS_AT_ONCE = 3
_COMBATANT = f"{FIGHT}/combatants/{{combatant}}/portrait"
_MEMBER = f"{TABLE}/party/{{key}}/portrait"
_ENTRY = f"{TABLE}/library/entries/{{entry}}/portrait"
_BACKDROP = f"{FIGHT}/backdrop"
_FILE = File(("application/octet-stream",))
_CROP = {"x": fields.number(0, 100), "y": fields.number(0, 100), "zoom": fields.number(100, 800)}
_ALIKE = {"alike": fields.SWITCH}
_HEADERS = {
    # An id is a hash of the content. The console and the table screen may share one browser's cache.
    "Cache-Control": "private, max-age=31536000, immutable",
    "Vary": "Authorization",
    "Content-Security-Policy": "default-src 'none'; sandbox",
}


@route(
    f"GET {TABLE}/pictures/{{picture}}",
    "A portrait or a backdrop",
    (*VIEWERS, "join"),
    query={"encounter": TEXT, "at": POSITION},
    reply=File((files.MEDIA_TYPE,)),
)
async def get_picture(
    open_table: OpenTable, caller: Caller, picture: str, encounter: str = "", at: int | None = None
) -> Response:
    moment = (encounter, at) if encounter else None
    content = await pictures.fetch(open_table, caller, PICTURE_ID.read(picture), moment)
    return Response(content, headers=_HEADERS, media_type=files.MEDIA_TYPE)


async def _uploaded(request: Request, open_table: OpenTable, caller: Caller, frame: Frame, crop: Crop) -> str:
    """The id of the request's picture, once it is stored. A `DELETE` has none."""
    if request.method == "DELETE":
        return ""
    # Each upload is held in memory until its turn comes.
    busy = f"One link can send {UPLOADS_AT_ONCE} pictures at a time. Wait for those."
    with at_most(UPLOADS_AT_ONCE, ("picture", caller.token), busy):
        picture = await child_process.scaled(await content_of(request, files.MAX_BYTES), frame, crop)
    # The link may have been revoked while the picture waited.
    await pictures.keep(open_table, [picture], open_table.caller(caller.token).seat)
    return files.id_of(picture)


@route(f"DELETE {_COMBATANT}", "Remove a combatant's portrait", ACTORS, query=_ALIKE)
@route(f"PUT {_COMBATANT}", "Set a combatant's portrait", ACTORS, body=_FILE, query=_CROP | _ALIKE)
async def set_combatants(
    request: Request,
    open_table: OpenTable,
    caller: Caller,
    encounter: str,
    combatant: str,
    alike: bool = False,
    **crop: int,
) -> protocol.Picture:
    _, before = await pictures.combatant_for(open_table, caller, encounter, combatant)
    picture = await _uploaded(request, open_table, caller, PORTRAIT, Crop(**crop))
    # An upload can take minutes, in which the combatant may leave or change hands.
    fight, target = await pictures.combatant_for(open_table, caller, encounter, before.id)
    await pictures.set_portrait(
        open_table, caller, fight, target, picture, alike=alike and caller.role == "dm"
    )
    return protocol.Picture(picture)


@route(f"DELETE {_MEMBER}", "Remove a character's portrait", DM)
@route(f"PUT {_MEMBER}", "Set a character's portrait", DM, body=_FILE, query=_CROP)
async def set_members(
    request: Request, open_table: OpenTable, caller: Caller, key: str, **crop: int
) -> protocol.Picture:
    pictures.require_member(open_table.table, key)
    picture = await _uploaded(request, open_table, caller, PORTRAIT, Crop(**crop))
    await pictures.set_members_portrait(open_table, caller.seat, key, picture)
    return protocol.Picture(picture)


@route(f"DELETE {_ENTRY}", "Remove an entry's portrait", DM)
@route(f"PUT {_ENTRY}", "Set an entry's portrait", DM, body=_FILE, query=_CROP)
async def set_entrys(
    request: Request, open_table: OpenTable, caller: Caller, entry: str, **crop: int
) -> protocol.Picture:
    found = (await open_table.library.catalog()).entry(entry)
    picture = await _uploaded(request, open_table, caller, PORTRAIT, Crop(**crop))
    await editing.set_portrait(open_table.library, found.id, picture)
    return protocol.Picture(picture)


@route(f"DELETE {_BACKDROP}", "Remove a fight's backdrop", DM)
@route(f"PUT {_BACKDROP}", "Set a fight's backdrop", DM, body=_FILE, query=_CROP)
async def set_backdrop(
    request: Request, open_table: OpenTable, caller: Caller, encounter: str, **crop: int
) -> protocol.Picture:
    await open_table.fight(encounter)
    picture = await _uploaded(request, open_table, caller, BACKDROP, Crop(**{"y": 50} | crop))
    await pictures.set_backdrop(open_table, encounter, picture)
    return protocol.Picture(picture)
