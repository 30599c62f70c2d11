"""The command line.

The modules that are imported here only declare flags. Each loads its work (`exporting`, `purging` and so on)
when it runs, so that every command starts quickly.
"""

import io
import sys

import click

from server.cli import audit_logs, convert, data, links, play, serve

_COMMANDS = [
    serve.serve,
    play.play,
    convert.convert,
    audit_logs.export,
    audit_logs.import_,
    audit_logs.verify,
    data.backup,
    data.restore,
    data.purge,
    links.links,
]


class _ServesByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        bare = not args or (args[0].startswith("-") and args[0] not in ("--help", "-h", "--version"))
        return super().parse_args(ctx, ["serve", *args] if bare else args)


@click.group(
    cls=_ServesByDefault, commands=_COMMANDS, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="roundkeeper")
def main() -> None:
    """A combat tracker for tabletop groups. With no command, it serves."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that lacks a character must not stop the game.
            stream.reconfigure(errors="replace")
