"""Where a command may write its file."""

import os
from pathlib import Path

from domain.refusal import Refusal
from server.store.location import StoreLocation


def chosen(output: Path, name: str, location: StoreLocation, *, force: bool) -> Path:
    """`output`, or `name` in it if it is a folder. A file that exists is refused, unless by `force`."""
    file = output / name if os.path.isdir(output) else output
    location.refuse_own(file)
    if is_special(file):
        return file
    if os.path.lexists(file) and not force:
        raise Refusal("invalid", f"{file} already exists. Choose another name, or replace it with --force.")
    return Path(os.path.realpath(file)) if os.path.islink(file) else file


def is_special(file: Path) -> bool:
    """A device or a pipe, which holds nothing to replace."""
    return os.path.exists(file) and not os.path.isfile(file)
