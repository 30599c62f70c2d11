"""The export formats, and the stream of bytes that each comes to."""

import re
import unicodedata
from collections.abc import AsyncIterator, Iterable
from typing import NamedTuple

from projections.audience import Audience
from projections.updates.timeline import Timeline
from server.formats.exports import audit_log, players_log, recap, spreadsheet, story
from server.formats.exports.audience_log import AudienceLog
from server.pacing import in_slices
from server.store.chain import Tip
from server.store.streams import Store

MEDIA_TYPES = {
    "jsonl": "application/x-ndjson",
    "csv": "text/csv",
    "md": "text/markdown",
    "html": "text/html",
}
_WRITERS = {"jsonl": players_log.write, "csv": spreadsheet.write, "md": story.write}


class ExportSource(NamedTuple):
    """A stored fight. The timeline and the tip must be taken at the same moment."""

    store: Store
    stream: str
    tip: Tip
    timeline: Timeline
    closing_hash: str


def export(source: ExportSource, audience: Audience, kind: str) -> tuple[str, AsyncIterator[bytes]]:
    """The file's name and content. It ends at the fight's present position, however late it is read."""
    log = AudienceLog(source.timeline, audience)
    if kind == "jsonl" and audience.is_dm:
        content = audit_log.stored_log(source.store, source.stream, source.tip)
    elif kind == "html":
        # The closing hash is that of the DM's log, and vouches for no other.
        content = _streamed(recap.write(log, source.closing_hash if audience.is_dm else ""))
    else:
        content = _streamed(_WRITERS[kind](log))
    return f"{file_stem(log.name, 'fight')}-{'dm' if audience.is_dm else 'players'}.{kind}", content


async def _streamed(pieces: Iterable[str]) -> AsyncIterator[bytes]:
    async for some in in_slices(pieces):
        if text := "".join(some):
            yield text.encode()


def file_stem(name: str, otherwise: str) -> str:
    """A file name of letters and digits only, which every file system and every header takes."""
    plain = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", plain))[:60].rstrip("-") or otherwise
