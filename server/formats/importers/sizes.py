"""How large a file of creatures may be, which its first bytes tell."""

from server.formats.importers import library_file

MAX_COMPENDIUM_BYTES = 64 * 2**20
"""A whole Fight Club compendium also holds every spell, item and class."""


def is_compendium(opening: bytes) -> bool:
    return b"<compendium" in opening[: library_file.HEAD_BYTES]


def most_bytes(opening: bytes) -> int:
    return MAX_COMPENDIUM_BYTES if is_compendium(opening) else library_file.most_bytes(opening)
