"""docs/limits.md and docs/command-line.md, against the code."""

import re
from pkgutil import resolve_name

from server import cli
from server.api import options
from tests.support.server import ROOT

GAME, HOSTING = "domain.limits:", "server.api.limits:"
# Each row of the page, and the constants whose values it gives, in order.
PICTURES = "server.formats.pictures."
FORECASTS = "server.application.forecasts.forecaster:MOST_"
ROWS = {
    "Combatants": [GAME + "COMBATANTS"],
    "Characters in": [GAME + "PARTY"],
    "Open prompts": [GAME + "PROMPTS"],
    "Hit points": [GAME + "NUMBER"],
    "Bonuses": [GAME + "BONUS"],
    "A creature's level": [GAME + "LEVEL", GAME + "CLASS_LEVELS"],
    "A creature's spells": [GAME + "SPELLS", GAME + "SPELL_LEVEL"],
    "Options of": [GAME + "OPTIONS"],
    "A list of nodes": [GAME + "NODES"],
    "Nodes in one": [GAME + "ALL_NODES", GAME + "NODE_DEPTH"],
    "Nodes of the triggers": [GAME + "TRIGGERS", GAME + "TRIGGER_DEPTH"],
    "Any other list": [GAME + "ITEMS"],
    "A name": [GAME + "NAME"],
    "A one-line field": [GAME + "LINE"],
    "Notes": [GAME + "NOTES"],
    "A typed command": ["server.formats.typed.words:MAX_LINE"],
    "A dice expression": [GAME + name for name in ("DICE", "SIDES", "TERMS", "EXPRESSION")],
    "Faces": [GAME + "FACES"],
    "An encounter file": [
        "server.formats.files.text:MAX_BYTES",
        "server.formats.files.encounters:SCRIPT_LINES",
    ],
    "Values in a file": [
        "server.formats.files.documents:MAX_VALUES",
        "server.formats.files.documents:MAX_DEPTH",
    ],
    "A file of creatures": [
        "server.formats.importers.reading:MAX_BYTES",
        "server.formats.importers.reading:MAX_CREATURES",
    ],
    "A Fight Club compendium": ["server.formats.importers.sizes:MAX_COMPENDIUM_BYTES"],
    "Values in another": ["server.formats.importers.records.values:MAX_VALUES"],
    "Lines of a text": [
        "server.formats.importers.reading:MAX_LINES",
        "server.formats.importers.sheets.rows:MAX_COLUMNS",
    ],
    "A character sheet": [
        "server.formats.importers.sizes:MAX_PDF_BYTES",
        *(f"server.formats.importers.characters.pdf:MAX_{name}" for name in ("PAGES", "SECONDS")),
    ],
    "Character sheets in": ["server.formats.importers.reading:MAX_SHEETS"],
    "One imported": [
        "server.formats.importers.reading:MAX_CHARACTERS",
        "server.formats.importers.reading:MAX_ENTRIES",
    ],
    "A creature that": [
        f"server.formats.importers.records.copies:{name}" for name in ("MAX_CHAIN", "MAX_CHANGES")
    ],
    "All the copies": ["server.formats.importers.records.copies:MAX_COPIED"],
    "A library": [
        "server.formats.importers.library_file:MAX_" + name
        for name in ("ENTRIES", "ENTRY_BYTES", "FILE_BYTES")
    ],
    "A library's spells": [
        f"server.formats.importers.definition_lists:MAX_{name}" for name in ("DEFINITIONS", "BYTES")
    ],
    "Spells and features in": ["server.application.spellbooks:MAX_CHANGES"],
    "A player's sheet": [f"server.library.characters:MAX_{name}" for name in ("FILE_BYTES", "BYTES")],
    "Sheets being read": ["server.api.routes.characters:FILES_AT_ONCE"],
    "Proposals from": [f"server.application.proposals:MAX_{n}" for n in ("WAITING", "WITHDRAWN")],
    "A search": ["server.library.search:MAX_QUERY", "server.api.routes.library:MAX_ROWS"],
    "An audit log": ["server.application.imports:MAX_BYTES"],
    "A backup to restore": [
        f"server.backups.table_backup:MAX_{name}" for name in ("BYTES", "EVENTS", "LINE")
    ],
    "The table in such": [f"server.backups.table_restore:MAX_{name}" for name in ("FIGHTS", "TABLE_EVENTS")],
    "One line of": [
        "server.formats.exports.saved_lines:MAX_LINE",
        "server.formats.exports.saved_lines:MAX_VALUES",
    ],
    "Any other body": ["server.api.wire:MAX_MESSAGE", "server.api.wire:MAX_DEPTH"],
    "A frame that": ["server.hosting.running:MAX_BYTES"],
    "All that a socket": ["server.hosting.connections:MAX_BEFORE_HELLO"],
    "A request's path": [HOSTING + "HEAD_BYTES"],
    "An uploaded": [
        PICTURES + name for name in ("files:MAX_BYTES", "files:MAX_PIXELS", "child_process:SECONDS")
    ],
    "All the pictures": [PICTURES + "embedding:MAX_SECONDS"],
    "Uploads with": ["server.api.routes.pictures:UPLOADS_AT_ONCE"],
    "A portrait": [PICTURES + "files:PORTRAIT"],
    "A backdrop": [PICTURES + "files:BACKDROP"],
    "All that were": [f"server.application.pictures:{whose}_BYTES" for whose in ("DMS", "PLAYERS")],
    "Fights in a forecast": [FORECASTS + "FIGHTS", "server.cli.forecasting:MOST_FIGHTS"],
    "Combatants in a forecast": [FORECASTS + "COMBATANTS"],
    "Forecasts at once": [FORECASTS + "AT_A_TABLE", FORECASTS + "AT_ONCE"],
    "A server's processes": [FORECASTS + "WORKERS", "server.application.forecasts.pool:IDLE_SECONDS"],
    "Commands from": ["server.api.options:RATE_LIMIT", 2 * options.RATE_LIMIT],
    "Costly requests": [HOSTING + "COSTLY_REQUESTS"],
    "Other requests": [HOSTING + "REQUESTS"],
    "Frames on": [HOSTING + "OTHER_FRAMES"],
    "Wrong tokens": [HOSTING + "WRONG_TOKENS"],
    "Wrong host keys": [HOSTING + "WRONG_HOST_KEYS"],
    "Connections": ["server.api.options:MAX_CONNECTIONS"],
    "Sockets of one table": [HOSTING + "TABLE_SHARE", HOSTING + "DM_RESERVE"],
    "Sockets of one table, for a spectator": [HOSTING + "SPECTATOR_SHARE"],
    "Sockets of one address": [HOSTING + "UNGREETED_SHARE"],
    "Waiting to be sent": ["server.application.screens:QUEUED_BYTES"],
    "A hello": ["server.api.sockets:HELLO_SECONDS"],
    "A request's headers": [HOSTING + "HEAD_SECONDS"],
    "More of a body": [HOSTING + "STALL_SECONDS", HOSTING + "SLOWEST_BYTES_A_SECOND"],
    "A client to take": [HOSTING + "STALL_SECONDS"],
    "The next request": [HOSTING + "IDLE_SECONDS"],
    "The SRD's source": ["server.library.downloads:QUIET_SECONDS", "server.library.downloads:FILE_SECONDS"],
    "Commands under way": [HOSTING + "STOP_SECONDS"],
}
UNITS = {"": 1, "%": 0.01, " KB": 2**10, " MB": 2**20}


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def values_of(constants):
    for constant in constants:
        value = resolve_name(constant) if isinstance(constant, str) else constant
        yield from value if isinstance(value, tuple) else [value]


def test_the_page_gives_each_limit_as_the_code_has_it():
    rows = re.findall(r"^\| (?!Of |For )(.+?) \| (.+?) \|", page("limits.md"), re.MULTILINE)
    for (what, most), (start, constants) in zip(rows, ROWS.items(), strict=True):
        figures = [int(n.replace(",", "")) * UNITS[u] for n, u in re.findall(r"(\d[\d,]*)(%| [KM]B|)", most)]
        assert (what[: len(start)], figures) == (start, list(values_of(constants)))


def test_no_limit_of_the_code_is_missing_from_the_page():
    found = set()
    for file in (*ROOT.glob("domain/**/*.py"), *ROOT.glob("server/**/*.py")):
        module = ".".join(file.relative_to(ROOT).with_suffix("").parts)
        name = "[A-Z][A-Z_]+" if file.stem == "limits" else "MAX_[A-Z_]+"
        found |= {f"{module}:{n}" for n in re.findall(rf"^({name}) =", file.read_text("utf-8"), re.MULTILINE)}
    assert found - {constant for constants in ROWS.values() for constant in constants} == set()


def test_every_command_and_its_flags_are_on_the_command_line_page():
    text = page("command-line.md")
    for name, command in cli.main.commands.items():
        assert f"`roundkeeper {name}" in text
        section = re.search(rf"^## [^\n]*\b{name}\b.*?(?=^## |\Z)", text, re.MULTILINE | re.DOTALL)[0]
        flags = [flag for option in command.params for flag in option.opts if flag.startswith("--")]
        assert [flag for flag in flags if flag not in section] == [], name
