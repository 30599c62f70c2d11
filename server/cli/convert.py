"""`roundkeeper convert`."""

import sys
from pathlib import Path

import click

from domain.refusal import Refusal


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True))
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list, not YAML.")
def convert(file: Path, as_json: bool) -> None:
    """Print the creatures of any supported file in Roundkeeper's own format.

    Warnings go to standard error. Exits with 1 if a creature was left out, and with 2 if none was read.
    """
    from server.cli import converting

    try:
        sys.exit(converting.convert(file, as_json=as_json))
    except Refusal as refusal:
        click.echo(f"{file}: {refusal.message}", err=True)
        sys.exit(2)
