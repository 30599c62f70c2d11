"""The error that every refused command, file or request raises."""

from typing import Literal

Code = Literal[
    "invalid",
    "unknown-name",
    "ambiguous-name",
    "unauthorized",
    "forbidden",
    "not-found",
    "not-your-turn",
    "out-of-range",
    "empty",
    "no-supply",
    "not-allowed",
    "stale",
    "too-large",
    "too-fast",
    "unavailable",
]

Path = tuple[str | int, ...]


class Refusal(Exception):  # noqa: N818 - a refusal is no fault
    """Something was asked that will not be done. Nothing has changed.

    `path` is the place in a document, and `remedy` a typed command that would put the cause right.
    """

    def __init__(self, code: Code, message: str, *, path: Path = (), remedy: str = "") -> None:
        super().__init__(message)
        self.code: Code = code
        self.message = message
        self.path = path
        self.remedy = remedy

    def __reduce__(self) -> tuple[object, ...]:
        """A child process sends its refusals to the server."""
        return Refusal, (self.code, self.message), vars(self)


def quoted(value: object) -> str:
    """A user's value as it is repeated back in a message: short, and printable."""
    text = "".join(c if c.isprintable() else "?" for c in str(value)[:61])
    return f'"{text[:60]}…"' if len(text) > 60 else f'"{text}"'
