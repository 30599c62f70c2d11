"""The file that holds a data folder's host key."""

import secrets
from contextlib import suppress
from pathlib import Path

from domain.refusal import Refusal
from server.formats.files.text import decoded
from server.settings import SettingError
from server.store import disk


def stored_in(folder: Path) -> str:
    """The host may have written the file, in any editor. A blank file gives an empty key."""
    file = folder / disk.KEY_NAME
    try:
        key = decoded(file.read_bytes()).strip()
    except Refusal as refusal:
        raise SettingError(f"{file} holds no key. {refusal.message}") from None
    if not key.isprintable():
        raise SettingError(f"{file} must hold the host key alone, on one line.")
    return key


def of(folder: Path) -> str:
    """The folder's key. Its file is made at first use, and only its owner can read it."""
    file = folder / disk.KEY_NAME
    is_blank = file.exists() and not stored_in(folder)
    if is_blank or not file.exists():
        # Servers on PostgreSQL may share a folder. Of two that start together, both take the first's key.
        with disk.part_in(folder) as part, suppress(FileExistsError):
            part.write_text(secrets.token_urlsafe(32) + "\n", "ascii")
            disk.publish(part, file, replace=is_blank)
    return stored_in(folder)
