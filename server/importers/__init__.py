"""Reading creatures from the files that DMs bring. The format is told from the content."""

from domain.ruleset import Ruleset
from server import rules as rule_systems
from server.files import documents
from server.files.text import decoded
from server.importers import own
from server.importers.reading import MAX_BYTES, Caveat, Imported, Reading

__all__ = ["MAX_BYTES", "Caveat", "Imported", "Reading", "read_creatures"]


def read_creatures(content: bytes | str, *, rules: Ruleset = rule_systems.DEFAULT) -> Reading:
    """`rules` is for files in our own format that name none. Every other format is of the default system."""
    text = decoded(content.encode(errors="replace") if isinstance(content, str) else content, MAX_BYTES)
    return own.read(documents.read(text), text, rules)
