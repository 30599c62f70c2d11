"""The command line."""

import io
import sys
from collections import UserDict
from pkgutil import resolve_name
from typing import Any

import click

from domain.refusal import Refusal
from server.settings import exit_code

_COMMANDS = {
    "serve": "serve:serve",
    "play": "playing:play",
    "forecast": "forecasting:forecast",
    "convert": "converting:convert",
    "character": "making:character",
    "export": "exporting:export",
    "import": "importing:import_",
    "verify": "verifying:verify_command",
    "backup": "backing_up:backup",
    "restore": "backing_up:restore",
    "purge": "purging:purge",
    "links": "links:links",
}


class _LazyCommands(UserDict[str, Any]):
    """A command's module is imported only when it is asked for, so that each command starts quickly."""

    def __getitem__(self, name: str) -> Any:
        return resolve_name(f"{__name__}.{self.data[name]}")


class _Main(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        bare = not args or (args[0].startswith("-") and args[0] not in ("--help", "-h", "--version"))
        return super().parse_args(ctx, ["serve", *args] if bare else args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            click.ClickException(refusal.message).show()
            ctx.exit(exit_code(refusal))


@click.group(
    cls=_Main, commands=_LazyCommands(_COMMANDS), context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="roundkeeper")
def main() -> None:
    """A combat tracker for tabletop groups. With no command, it serves."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that lacks a character must not stop the game.
            stream.reconfigure(errors="replace")
