"""The log: on standard error, with no secret in it and no line that a user could have forged."""

import json
import logging
import os
import re
import sys
import threading
from datetime import UTC, datetime
from types import TracebackType
from urllib.parse import quote, quote_plus, unquote

import click

from domain.refusal import Refusal
from server.api.options import Options
from server.settings import exit_code

_HIDDEN = "[secret]"
_SECRET_PATTERNS = re.compile(
    # A table's token, even one that was cut short or escaped for a URL; then the two ways to give a password.
    r"(?:home|[0-9a-f]{12})(?:\.|%2e)[\w-]{6,}|(?<=bearer )\S+|(?<=://)[^/\s:]*:\S*(?=@)|(?<=password=)[^\s&]+",
    re.IGNORECASE,
)
_PASSWORDS = re.compile(r"://[^/:]*:(.+)@|password\s*=\s*(?:'((?:\\.|[^'])+)'|([^\s&]+))")
# Any stranger's port scan causes these messages of uvicorn's, and the host can do nothing about them.
_NOISE = ("Invalid HTTP request", "Unsupported upgrade", "No supported WebSocket", "Invalid UTF-8")

_log = logging.getLogger("roundkeeper")
_secrets: set[str] = set()
_as_json = False


def hide(secret: str) -> None:
    """Keep a secret out of the log, as it is and as a URL, a header or a traceback would spell it."""
    raw = secret.encode(errors="replace")
    spellings = (quote(raw), quote(raw, safe=""), quote_plus(raw), unquote(secret), raw.decode("latin-1"))
    escaped = (repr(secret)[1:-1], repr(raw)[2:-1], json.dumps(secret)[1:-1])
    _secrets.update(filter(None, (secret, *spellings, *escaped)))


def scrubbed(text: str) -> str:
    for secret in sorted(_secrets, key=len, reverse=True):
        text = text.replace(secret, _HIDDEN)
    return _SECRET_PATTERNS.sub(_HIDDEN, text)


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


class LogFormatter(logging.Formatter):
    """`extra={"fields": {...}}` adds named values to a record."""

    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        message = scrubbed(record.getMessage().strip())
        trace = scrubbed(self.formatException(record.exc_info)) if record.exc_info else ""
        fields = {
            name: scrubbed(value) if isinstance(value, str) else value
            for name, value in getattr(record, "fields", {}).items()
        }
        if self._as_json:
            time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
            head = {
                "time": time,
                "level": record.levelname.lower(),
                "logger": record.name,
                "message": message,
            }
            return json.dumps(head | fields | ({"exception": trace} if trace else {}), default=str)
        words = [self.formatTime(record), record.levelname, message, *(f"{k}={v}" for k, v in fields.items())]
        # Only a record's first line starts at the margin, so that no user's text can pass for a record.
        return "\n  | ".join(map(_printable, [" ".join(words), *trace.splitlines()]))


def _uncaught(_: type[BaseException], error: BaseException | None, __: TracebackType | None) -> None:
    _log.critical("Roundkeeper met a fault of its own.", exc_info=error)


def configure(options: Options) -> None:
    global _as_json
    _as_json = options.log_format == "json"
    passwords = [word for found in _PASSWORDS.findall(options.database or "") for word in found]
    for secret in (options.host_key, os.environ.get("PGPASSWORD", ""), *passwords):
        hide(secret)
    handler = logging.StreamHandler()
    handler.setFormatter(LogFormatter(as_json=_as_json))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    _log.setLevel(options.log_level.upper())
    # Below this level, uvicorn writes out paths and queries.
    logging.getLogger("uvicorn.error").setLevel(logging.WARNING)
    logging.getLogger("uvicorn.error").addFilter(lambda record: not str(record.msg).startswith(_NOISE))
    sys.excepthook = _uncaught
    threading.excepthook = lambda raised: _uncaught(raised.exc_type, raised.exc_value, None)


def announce(text: str) -> None:
    """Say that the server has started or stopped, at every level, and in the log's format."""
    if _as_json:
        _log.handle(_log.makeRecord(_log.name, logging.INFO, "", 0, text, (), None))
    else:
        click.echo(text)


def failure(refusal: Refusal) -> Exception:
    """Says why the server cannot start, and gives what to raise."""
    if _as_json:
        _log.critical("%s", refusal.message)
    else:
        click.ClickException(scrubbed(refusal.message)).show()
    return click.exceptions.Exit(exit_code(refusal))
