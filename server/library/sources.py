"""The sources that tell namesakes apart: "Pasted", "Pasted (other)", "Pasted (other 2)"."""

import itertools
import re
from collections.abc import Iterator

from domain import limits

OWN = "Homebrew"
"""The source of an entry that names none."""

_OTHER = re.compile(r" \(other( [0-9]+)?\)$")
_KEPT = limits.NAME - len(" (other 99999)") - 1


def others(source: str) -> Iterator[str]:
    for number in itertools.count(1):
        yield f"{source or OWN} (other{f' {number}' * (number > 1)})"[-limits.NAME :].strip()


def before_other(source: str) -> str:
    return _OTHER.sub("", source)


def key(source: str) -> str:
    """The form in which sources are compared: only the end, since `others` cuts the start off a long one."""
    return (source or OWN)[-_KEPT:].casefold()
