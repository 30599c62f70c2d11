"""How large a file of creatures may be, which its first bytes tell."""

from server.formats.importers import library_file
from server.formats.importers.characters import pdf

MAX_COMPENDIUM_BYTES = 64 * 2**20
"""A whole Fight Club compendium also holds every spell, item and class."""
MAX_PDF_BYTES = 32 * 2**20
"""The artwork of the publisher's sheet of 2024 fills about half of this."""


def most_bytes(opening: bytes) -> int:
    if pdf.is_pdf(opening):
        return MAX_PDF_BYTES
    is_compendium = b"<compendium" in opening[: library_file.HEAD_BYTES]
    return MAX_COMPENDIUM_BYTES if is_compendium else library_file.most_bytes(opening)
