"""The creatures that every library starts with: a file for each rule system, by id.

They are not stored, so a new release brings its own. An edit or a deletion is stored under the id,
which is therefore never changed or reused.
"""

from functools import cache
from importlib.resources import files

from domain.engine import statblocks
from domain.model.library import Entry
from server import rules
from server.formats.files import documents
from server.library.catalog import Catalog

SOURCE = "Roundkeeper"


@cache
def shipped() -> Catalog:
    entries = {}
    for system in rules.ALL:
        file = files(__name__) / f"{system.name}.yaml"
        for key, document in documents.read(file.read_text("utf-8")).items() if file.is_file() else ():
            creature = statblocks.read_arrival(document | {"source": SOURCE}, system).creature
            entries[key] = Entry(key, system.name, creature, creature)
    return Catalog(entries)
