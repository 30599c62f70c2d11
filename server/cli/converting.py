"""`roundkeeper convert`: a file's creatures on standard output, and what fell short on standard error."""

from pathlib import Path

import click
import orjson
import yaml

from domain.refusal import Refusal
from server.formats.importers import library_file
from server.formats.importers.formats import read_creatures
from server.formats.importers.reading import Caveat

_Dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


def convert(file: Path, *, as_json: bool) -> int:
    """Gives the exit code."""
    try:
        with click.open_file(file, "rb") as opened:
            opening = opened.read(library_file.HEAD_BYTES)
            reading = read_creatures(opening + opened.read(library_file.most_bytes(opening)))
    except OSError as error:
        raise Refusal("invalid", f"It cannot be read: {error.strerror}.") from error
    for caveat in reading.warnings:
        _warn(str(file), caveat)
    for creature in reading.creatures:
        for caveat in creature.warnings:
            _warn(creature.name, caveat)
        if creature.error:
            _warn(f"{creature.name} is left out", Caveat(creature.error))
    documents = list(filter(None, (creature.document for creature in reading.creatures)))
    if not documents:
        raise Refusal("invalid", "No creature could be read.")
    # Bytes, so that a redirected file is UTF-8 whatever the console's encoding is.
    if as_json:
        click.echo(orjson.dumps(documents, option=orjson.OPT_INDENT_2))
    else:
        written = yaml.dump(documents, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)
        click.echo(written.encode(), nl=False)
    return int(len(documents) < len(reading.creatures))


def _warn(about: str, caveat: Caveat) -> None:
    click.echo("".join(c if c.isprintable() else " " for c in f"{about}: {caveat}"), err=True)
