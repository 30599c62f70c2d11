"""`roundkeeper convert`: a file's creatures on standard output, and what fell short on standard error."""

import sys
from pathlib import Path

import click
import orjson
import yaml

from server.cli.options import reading_input
from server.formats.importers import library_file, sizes
from server.formats.importers.draft import left_out
from server.formats.importers.formats import read_creatures
from server.formats.importers.reading import Caveat
from server.library import errata
from server.library.editions import edition_of

_Dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True))
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list, not YAML.")
def convert(file: Path, as_json: bool) -> None:
    """Print the creatures of any supported file in Roundkeeper's own format.

    Warnings go to standard error. Exits with 1 if a creature was left out, and with 2 if none was read.
    """
    with reading_input(file), click.open_file(file, "rb") as opened:
        opening = opened.read(library_file.HEAD_BYTES)
        content = opening + opened.read(sizes.most_bytes(opening))
        reading = errata.corrected(read_creatures(content), edition_of(content))
    defined = left_out(("spell or feature", one.name) for one in reading.definitions)
    for caveat in (*reading.warnings, *defined):
        _warn(str(file), caveat)
    for creature in reading.creatures:
        for caveat in creature.warnings:
            _warn(creature.name, caveat)
        if creature.error:
            _warn(f"{creature.name} is left out", Caveat(creature.error))
    documents = list(filter(None, (creature.document for creature in reading.creatures)))
    if not documents:
        click.echo(f"{file}: No creature could be read.", err=True)
        sys.exit(2)
    # Bytes, so that a redirected file is UTF-8 whatever the console's encoding is.
    if as_json:
        click.echo(orjson.dumps(documents, option=orjson.OPT_INDENT_2))
    else:
        written = yaml.dump(documents, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)
        click.echo(written.encode(), nl=False)
    sys.exit(1 if len(documents) < len(reading.creatures) else 0)


def _warn(about: str, caveat: Caveat) -> None:
    click.echo("".join(c if c.isprintable() else " " for c in f"{about}: {caveat}"), err=True)
