"""Which character sheet a file is."""

from typing import Any

from server.formats.importers.characters import beyond, forms, foundry, pdf
from server.formats.importers.characters.assembly import assembled
from server.formats.importers.reading import CreatureFile
from server.formats.importers.records import values

MAX_SHEETS = 20


def of_pdf(content: bytes) -> CreatureFile:
    return CreatureFile("pdf", (assembled(forms.sheet_of(pdf.boxes(content))),))


def of_document(document: Any) -> CreatureFile | None:
    """One character, or a list of a few. `None` if it is no sheet."""
    listed = values.items(document)
    if not 0 < len(listed) <= MAX_SHEETS:
        return None
    if all(map(foundry.is_character, listed)):
        return CreatureFile("foundry", tuple(assembled(foundry.sheet_of(actor)) for actor in listed))
    characters = list(filter(None, map(beyond.character_in, listed)))
    if len(characters) == len(listed):
        return CreatureFile("dnd-beyond", tuple(assembled(beyond.sheet_of(one)) for one in characters))
    return None
