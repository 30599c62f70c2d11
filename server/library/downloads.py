"""Fetching a pinned file, and keeping it in the store so that no table needs the network again."""

import os
import ssl
import time
from collections.abc import Callable
from http.client import HTTPException
from typing import Literal
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import urlopen

import truststore

from domain.model.library import FileDownloaded
from server.library.editions import HOME, Pinned
from server.store import single_events
from server.store.streams import Store

MIRROR = "ROUNDKEEPER_SRD_MIRROR"
QUIET_SECONDS = 15
FILE_SECONDS = 180
_CHUNK = 64 * 1024


class DownloadError(Exception):
    def __init__(self, code: Literal["offline", "damaged"], message: str) -> None:
        super().__init__(message)
        self.code = code


def _stream_of(file: Pinned) -> str:
    return f"download:{file.digest}"


async def kept(store: Store, file: Pinned) -> bytes | None:
    found = await single_events.read(store, _stream_of(file), FileDownloaded)
    return found.text.encode() if found else None


async def keep(store: Store, file: Pinned, content: bytes) -> None:
    await single_events.write(store, _stream_of(file), FileDownloaded(file.url(), content.decode()))


def download(file: Pinned, got: Callable[[int], None]) -> bytes:
    """This blocks, for a bounded time. Only the server's environment can change the address."""
    url = file.url(os.environ.get(MIRROR, "").strip() or HOME)
    if not url.lower().startswith(("http://", "https://")):
        raise DownloadError("offline", f"{MIRROR} must begin with https:// or http://.")
    content, host, deadline = bytearray(), "the mirror", time.monotonic() + FILE_SECONDS
    try:
        host = urlsplit(url).hostname or host
        # The system's own root certificates, because python.org's Python for macOS comes with none.
        trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        with urlopen(url, timeout=QUIET_SECONDS, context=trust) as reply:
            while len(content) <= file.size and (chunk := reply.read1(_CHUNK)):
                if time.monotonic() > deadline:
                    raise TimeoutError
                content += chunk
                got(min(len(content), file.size))
    except HTTPError as error:
        raise DownloadError("offline", f"{host} answered {error.code} for {file.name}.") from None
    except (OSError, HTTPException, ValueError) as error:
        raise DownloadError("offline", f"Roundkeeper cannot reach {host} ({_cause(error)}).") from None
    if not file.holds(bytes(content)):
        raise DownloadError(
            "damaged",
            f"What {host} sent is not the pinned {file.name}: its digest differs, so it was not used. "
            "The download may have been cut short, or this network may want you to sign in.",
        )
    return bytes(content)


def _cause(error: Exception) -> str:
    reason = error.reason if isinstance(error, URLError) else error
    if isinstance(reason, TimeoutError):
        return "it took too long"
    if isinstance(reason, HTTPException | ValueError) and not isinstance(reason, OSError):
        # Its text may repeat the mirror's address, password and all.
        return "its address or its answer is malformed"
    return str(getattr(reason, "strerror", None) or reason)
