"""`roundkeeper links`."""

import itertools
import json
import time
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click

from server.application.network import Reach
from server.cli.options import data_folder
from server.cli.serve import given_host_key, host_address, port_number
from server.hosting import host_key
from server.hosting.welcome import card

_WAIT_SECONDS = 30
_START_SECONDS = 15


@click.command()
@click.option("--table", default="home", show_default=True, metavar="ID", help="The table's id.")
@click.option("--revoke", is_flag=True, help="End the table's links, and print new ones.")
@host_address
@port_number
@data_folder
def links(table: str, revoke: bool, host: str, port: int, data: Path) -> None:
    """Print a table's links. It asks the server that runs on this computer, with the host key."""
    origin, path = Reach(host, port).local, f"/api/v1/tables/{quote(table, safe='')}"
    # The wait comes first, because a server that is starting may not have made its host key yet.
    _wait_for(origin)
    try:
        key = given_host_key() or host_key.stored_in(data)
    except OSError as error:
        raise click.ClickException(
            f"Cannot read the host key in {data}: {error.strerror}. Set --data, or ROUNDKEEPER_HOST_KEY."
        ) from None
    issued = _post(origin, f"{path}/links", key, {})
    if revoke:
        issued = _post(origin, f"{path}/revocations", issued["tokens"]["dm"], {"role": "dm"})
    click.echo(card(issued["links"]), nl=False)


def _wait_for(origin: str) -> None:
    """systemd and Docker say that a server has started some seconds before it listens."""
    deadline = time.monotonic() + _START_SECONDS
    for attempt in itertools.count():
        try:
            with closing(HTTPConnection(origin.removeprefix("http://"), timeout=_WAIT_SECONDS)) as connection:
                connection.request("GET", "/healthz")
                connection.getresponse().close()
            return
        except (OSError, HTTPException, ValueError) as error:
            if not isinstance(error, ConnectionError) or time.monotonic() > deadline:
                raise _no_answer(origin) from None
        if not attempt:
            click.echo(f"Waiting up to {_START_SECONDS} seconds for Roundkeeper at {origin}.", err=True)
        time.sleep(0.1)


def _no_answer(origin: str) -> click.ClickException:
    return click.ClickException(
        f"No Roundkeeper answers at {origin}. Start it, or give its --host and --port."
    )


def _post(origin: str, path: str, token: str, body: object) -> Any:
    # Unlike urllib, `http.client` follows no redirect and no proxy setting, which would hand the key on.
    try:
        connection = HTTPConnection(origin.removeprefix("http://"), timeout=_WAIT_SECONDS)
        connection.request("POST", path, json.dumps(body), {"Authorization": f"Bearer {token}".encode()})
        with connection.getresponse() as reply:
            answer = json.load(reply)
        connection.close()
        if reply.status != 200:
            raise click.ClickException(answer["message"])
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        raise _no_answer(origin) from None
    return answer
