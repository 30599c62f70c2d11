"""Scaling an upload in a child process.

Some of Pillow's decoders hold the interpreter, and a large photo fills hundreds of megabytes.
"""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from domain.refusal import Refusal
from server.formats.pictures import files
from server.formats.pictures.files import Crop, Frame
from server.processes import Child

SECONDS = 30
_STOPPED = "The picture's reader stopped, perhaps for lack of memory. Try a smaller one."
# Pictures have their own threads, so that many at once cannot use up those that play needs.
_WAITERS = ThreadPoolExecutor(2, "picture")


async def scaled(content: bytes, frame: Frame, crop: Crop) -> bytes:
    files.refuse_known_others(content)
    return await asyncio.wrap_future(_WAITERS.submit(_run, content, frame, crop))


def _run(content: bytes, frame: Frame, crop: Crop) -> bytes:
    child = Child(f"{__package__}.scaling:scaled", _STOPPED)
    (timer := threading.Timer(SECONDS, child.kill)).start()
    try:
        picture: bytes = child.call(content, frame, crop)
    except Refusal:
        if not child.is_killed:
            raise
        raise Refusal("too-large", f"This picture took over {SECONDS} seconds. Use a smaller one.") from None
    finally:
        timer.cancel()
        child.close()
    return picture
