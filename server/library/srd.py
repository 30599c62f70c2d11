"""The SRD in one click: download, check and import, telling how far it has come."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from domain.refusal import Refusal
from server.library import downloads, importing
from server.library.editions import EDITIONS, Edition, Pinned
from server.library.open_library import OpenLibrary
from server.library.protocol import Incoming, SrdDone, SrdEdition, SrdFailed, SrdFile, SrdLine, SrdProgress
from server.store.streams import Store

# Downloads have their own threads, so that a slow network cannot use up those that play needs.
_DOWNLOADERS = ThreadPoolExecutor(4, "download")
_TICK_SECONDS = 0.2
_DOWNLOAD_SHARE = 0.7
_WAY_OUT = "You can open the file instead, if you have it or can fetch it elsewhere."


async def editions(store: Store, open_library: OpenLibrary) -> tuple[SrdEdition, ...]:
    sources = [entry.original.source for entry in (await open_library.catalog()).kept() if entry.original]
    return tuple([await _edition(store, edition, sources.count(edition.source)) for edition in EDITIONS])


async def _edition(store: Store, edition: Edition, in_library: int) -> SrdEdition:
    downloaded = all([await downloads.kept(store, file) for file in edition.files])
    texts, *files = (SrdFile(file.name, file.url(), file.size) for file in (edition.texts, *edition.files))
    has_texts = bool(await downloads.kept(store, edition.texts))
    about = edition.id, edition.source, edition.about, edition.creatures
    return SrdEdition(*about, in_library, downloaded, tuple(files), edition.attribution, texts, has_texts)


async def keep_if_pinned(store: Store, content: bytes) -> None:
    """A pinned file that the DM opened is as good as a download, for the next table."""
    for file in (file for edition in EDITIONS for file in (*edition.files, edition.texts)):
        if file.holds(content):
            await downloads.keep(store, file, content)


async def fetch(
    store: Store, open_library: OpenLibrary, wanted: Sequence[Edition], *, texts_only: bool = False
) -> AsyncIterator[SrdLine]:
    """Each file is kept and imported as it comes, so a second try goes on where the first one failed.

    The spells' texts come last, and the creatures count as done without them.
    """
    files = [(edition, file) for edition in wanted for file in edition.files if not texts_only]
    files += [(edition, edition.texts) for edition in wanted]
    total, before = sum(file.size for _, file in files), 0
    creatures: list[Incoming] = []
    unread, said = 0, "The spells' texts are here."

    def progress(text: str, share: float) -> SrdProgress:
        return SrdProgress(text, round((before + share * file.size) / total, 3))

    try:
        for edition, file in files:
            content = await downloads.kept(store, file)
            if content is None:
                download = _Download(file)
                async for got in download.ticks():
                    yield progress(f"Downloading {file.name}", _DOWNLOAD_SHARE * got / file.size)
                await downloads.keep(store, file, content := download.task.result())
            if file is not edition.texts:
                yield progress(f"Importing {edition.source}", _DOWNLOAD_SHARE)
                # A creature that the library credits to this edition needs no second copy.
                report = await importing.store(open_library, importing.Upload(content, clash="keep"))
                creatures += report.creatures
                unread += len(report.unread)
            before += file.size
    except (downloads.DownloadError, Refusal) as error:
        if texts_only or file is not edition.texts:
            yield SrdFailed(error.code, str(error) if isinstance(error, Refusal) else f"{error} {_WAY_OUT}")
            return
        said = f"The spells' texts are still missing. {error}"
    try:
        text = said if texts_only else f"{importing.summary(creatures, unread)} {said}"
        yield SrdDone(text, await editions(store, open_library))
    except Refusal as refusal:
        yield SrdFailed(refusal.code, refusal.message)


class _Download:
    def __init__(self, file: Pinned) -> None:
        self._got = 0
        self._wanted = True
        self.task = asyncio.wrap_future(_DOWNLOADERS.submit(downloads.download, file, self._count))

    def _count(self, got: int) -> None:
        if not self._wanted:
            raise ConnectionAbortedError
        self._got = got

    async def ticks(self) -> AsyncIterator[int]:
        """Yields the bytes received so far. If the DM disconnects, the thread ends at its next read."""
        # The thread looks at the clock only between reads of the body. Finding the host can hang too.
        deadline = time.monotonic() + downloads.FILE_SECONDS + downloads.QUIET_SECONDS
        try:
            while not self.task.done():
                if time.monotonic() > deadline:
                    raise downloads.DownloadError("offline", "The download took too long.")
                yield self._got
                await asyncio.wait([self.task], timeout=_TICK_SECONDS)
        finally:
            self._wanted = False
            self.task.cancel()
