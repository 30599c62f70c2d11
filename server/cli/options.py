"""What the commands share: flags that are also environment variables, and the way to report a refusal."""

import os
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any

import click
import platformdirs

from domain.refusal import Refusal
from server.settings import exit_code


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


def store_location(command: Callable[..., None]) -> Callable[..., None]:
    """Adds `--data` and `--database`, which the command gets as one `location`."""

    @data_folder
    @database_url
    @wraps(command)
    def located(data: Path, database: str | None, **flags: Any) -> None:
        from server.backups.folder import location_of

        command(location=location_of(data, database), **flags)

    return located


@contextmanager
def reporting() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        click.ClickException(refusal.message).show()
        raise click.exceptions.Exit(exit_code(refusal)) from None


def run(work: Coroutine[Any, Any, None]) -> None:
    import asyncio

    with reporting():
        asyncio.run(work)
