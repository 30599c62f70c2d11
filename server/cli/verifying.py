"""`roundkeeper verify`: whether a log is intact, and what that proves."""

import re
import sys
from pathlib import Path
from typing import BinaryIO

import click

from domain.refusal import Refusal
from projections.wording import plural
from server.cli.options import expand_home
from server.formats.exports.audit_log import WHOLE
from server.formats.exports.saved_lines import log_file
from server.formats.exports.verification import Verification

SHORTEST_HASH = 12
_UNANCHORED = (
    "This proves that no line was edited, lost or moved, unless the whole chain was hashed afresh,\n"
    "or was cut short and given a new closing line. Anyone with the file can do either, and it shows\n"
    "only against a hash that was kept elsewhere."
)


@click.command("verify")
@click.argument("file", type=click.Path(path_type=Path), callback=expand_home)
@click.option(
    "--hash", "typed", help="The closing hash that the screens showed, or 12 or more of its first digits."
)
def verify_command(file: Path, typed: str | None) -> None:
    """Check an audit log, and name its first bad line.

    Exits with 0 only if it is intact. Someone who rewrites the whole chain is caught only by --hash.
    """
    expected = "" if typed is None else _read_hash(typed)
    try:
        with log_file(file) as opened:
            click.echo(verify(opened, expected))
    except Refusal as refusal:
        click.echo(f"Not verified. {refusal.message}", err=True)
        sys.exit(2 if refusal.code == "not-found" else 1)


def _read_hash(typed: str) -> str:
    """A hash that was copied from a screen may be in groups of digits, or be only its start."""
    digits = re.sub(r"[\s:-]|[.…]+$", "", typed.strip()).lower()
    if not re.fullmatch(rf"[0-9a-f]{{{SHORTEST_HASH},64}}", digits):
        raise click.BadParameter(
            f"A hash is {SHORTEST_HASH} to 64 of the digits 0-9 and a-f.", param_hint="--hash"
        )
    return digits


def verify(file: BinaryIO, expected: str = "") -> str:
    """The report on an intact log. Any other is refused."""
    log, matched, following = Verification(file), None, 0
    for line in log.lines():
        following += 1
        if expected and matched is None and log.tip.hash.startswith(expected):
            matched, following = line, 0
    whose = "the DM's log" if log.kind == WHOLE else "the players' copy, which cannot be imported"
    report = [f"Intact: {plural(log.tip.length, 'event')}; {whose}."]
    closing = log.closing_hash if log.kind == WHOLE else ""
    if closing:
        report.append(f"Closing hash: {closing}")
    if closing != log.tip.hash:
        report.append(f"Hash of the last event: {log.tip.hash}")
    if not expected:
        return "\n".join((*report, _UNANCHORED, *[_advice(log)] * bool(closing or log.kind != WHOLE)))
    if matched is None:
        raise Refusal("invalid", _mismatch(log, expected))
    report.append(
        f"The hash that you gave is that of line {matched.number}. "
        "This proves that nothing up to there has changed since it was noted."
    )
    if following:
        report.append(
            f"Warning: it does not vouch for the {plural(following, 'event')} after line {matched.number}."
        )
    if closing and closing != matched.fields["hash"]:
        report.append("Warning: it is not the closing hash of the fight as this log leaves it.")
    return "\n".join(report)


def _advice(log: Verification) -> str:
    if log.kind == WHOLE:
        return "Compare the closing hash with the one that the screens showed, or give that with --hash."
    return "This copy has a chain of its own: the hash that the screens show belongs to the DM's log."


def _mismatch(log: Verification, expected: str) -> str:
    start = f"The chain holds together, but no line of it has the hash {expected}."
    if log.kind != WHOLE:
        return f"{start} {_advice(log)}"
    return f"{start} The log was rewritten, or cut short and closed again, or it is of another fight."
