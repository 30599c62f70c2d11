"""`roundkeeper character`: a character made from a class and a level, on standard output."""

import click
import yaml

from domain.engine import starters, statblocks
from server import rules


@click.command()
@click.argument("class_name", metavar="CLASS")
@click.argument("level", type=int, default=1)
@click.option("--name", default="", help="The character's name.")
@click.option("--edition", default="", help="2014, the default, or 2024.")
@click.option("--species", default="", help="One of the edition's SRD. By default, a human.")
def character(class_name: str, level: int, name: str, edition: str, species: str) -> None:
    """Print a playable character of a class and a level, in Roundkeeper's own format."""
    document = statblocks.written(
        starters.character(rules.DEFAULT, class_name, level, edition, name, species)
    )
    click.echo(yaml.safe_dump([document], sort_keys=False, allow_unicode=True, width=110).encode(), nl=False)
