"""Scaling an upload in a child process.

Some of Pillow's decoders hold the interpreter, and a large photo fills hundreds of megabytes. A child
holds up no table, gives its memory back, and can be stopped.
"""

import asyncio
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from domain.refusal import Refusal
from server.formats.pictures import files
from server.formats.pictures.files import Crop, Frame

SECONDS = 30
# Pictures have their own threads, so that many at once cannot use up those that play needs.
_WAITERS = ThreadPoolExecutor(2, "picture")


async def scaled(content: bytes, frame: Frame, crop: Crop) -> bytes:
    files.refuse_known_others(content)
    return await asyncio.wrap_future(_WAITERS.submit(_run, content, frame, crop))


def _run(content: bytes, frame: Frame, crop: Crop) -> bytes:
    try:
        answer = subprocess.run(
            # With -P and this path, the child imports the same code as the server, wherever that was started.
            [sys.executable, "-P", "-m", f"{__package__}.scaling", json.dumps([frame, crop])],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            input=content,
            stdout=subprocess.PIPE,
            timeout=SECONDS,
            check=True,
        ).stdout
    except subprocess.TimeoutExpired:
        raise Refusal("too-large", f"This picture took over {SECONDS} seconds. Use a smaller one.") from None
    except (OSError, subprocess.CalledProcessError) as error:
        raise Refusal(
            "unavailable", "The picture's reader stopped, perhaps for lack of memory. Try a smaller one."
        ) from error
    if answer.startswith(b"{"):
        raise Refusal(**json.loads(answer))
    return answer
