"""`roundkeeper play`."""

import sys
from pathlib import Path

import click

from domain.refusal import Refusal


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the summary, not the log.")
def play(file: Path, as_json: bool) -> None:
    """Run an encounter file's script in memory, as the DM.

    Exits with 1 if a line was refused, and with 2 for a bad file.
    """
    from server.cli import playing

    try:
        sys.exit(0 if playing.play(file, as_json=as_json) else 1)
    except Refusal as refusal:
        click.echo(f"{file}: {refusal.message}", err=True)
        sys.exit(2)
