"""What the commands share: flags that are also environment variables, and reports of unusable files."""

import asyncio
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any

import click
import platformdirs

from domain.refusal import Refusal
from server.backups.folder import location_of

ANY_PATH = click.Path(path_type=Path, readable=False)


def setting(flag: str, **more: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    name = "ROUNDKEEPER_" + flag.removeprefix("--").upper().replace("-", "_")
    return click.option(flag, envvar=name, show_envvar=True, **more)


def expand_home(_: click.Context, __: click.Parameter, path: Path | None) -> Path | None:
    """A service file, or a Windows shell, leaves `~` as it is."""
    return path and Path(os.path.expanduser(path))


data_folder = setting(
    "--data",
    type=click.Path(path_type=Path),
    default=platformdirs.user_data_path("roundkeeper", appauthor=False),
    callback=expand_home,
    metavar="DIR",
    help="Where everything is stored.",
)

database_url = setting(
    "--database",
    metavar="URL",
    help="Store everything in this PostgreSQL database, which any number of servers can share.",
)


def store_location(command: Callable[..., object]) -> Callable[..., None]:
    """Adds `--data` and `--database`, which the command gets as one `location`. It may be a coroutine."""

    @data_folder
    @database_url
    @wraps(command)
    def located(data: Path, database: str | None, **flags: Any) -> None:
        try:
            outcome = command(location=location_of(data, database), **flags)
            if asyncio.iscoroutine(outcome):
                asyncio.run(outcome)
        except BrokenPipeError:
            # Click ends quietly when the reader of standard output has gone.
            raise
        except OSError as error:
            message = f"{error.filename or 'A file'} cannot be used: {error.strerror}."
            raise click.ClickException(message) from None

    return located


@contextmanager
def reading_input(file: Path) -> Iterator[None]:
    """A file that cannot be read, or is refused, is named, and the exit code is 2."""
    try:
        yield
    except (OSError, Refusal) as error:
        why = error.message if isinstance(error, Refusal) else f"It cannot be read: {error.strerror}."
        click.echo(f"{file}: {why}", err=True)
        sys.exit(2)
