"""Encounter files."""

from dataclasses import dataclass
from typing import Any

from domain import fields, limits
from domain.base import Document
from domain.engine.ruleset import Ruleset
from domain.engine.settings import setting_fields
from domain.fields import NAME, NOTES, Field, Kind
from domain.model.creatures import Arrival
from domain.names import fold
from domain.refusal import Refusal
from server import rules as rule_systems
from server.formats.files import documents
from server.formats.files.creatures import read_fit
from server.formats.files.definitions import OwnEntries
from server.formats.files.text import decoded

SCRIPT_LINES = 50_000


@dataclass(frozen=True)
class Encounter:
    rules: Ruleset
    text: str
    name: str = "A fight"
    notes: str = ""
    party: bool = False
    settings: Document | None = None
    combatants: tuple[Arrival, ...] = ()
    script: tuple[str, ...] = ()


def read_encounter(content: bytes, own: OwnEntries | None = None) -> Encounter:
    """At a table, a combatant can name one of its `own` spells and features."""
    text = decoded(content)
    document = documents.read(text)
    try:
        return _encounter(document, text, own)
    except Refusal as refusal:
        raise documents.located(refusal, text) from None


def _encounter(document: Any, text: str, own: OwnEntries | None) -> Encounter:
    if not isinstance(document, dict):
        raise fields.expected("an encounter, with fields such as name and combatants", document)
    rules = rule_systems.DEFAULT
    for key, value in document.items():
        if fold(key) == "ruleset" and value is not None:
            with fields.inside(key):
                rules = rule_systems.chosen(value)
    values = fields.read_fields(
        document,
        (
            Field("name", NAME, "Name"),
            Field("ruleset", NAME, "Rule system"),
            Field("notes", NOTES, "Notes"),
            Field("party", fields.SWITCH, "With the table's party"),
            Field("settings", fields.record(setting_fields(rules)), "Settings"),
            Field("combatants", _combatants(rules, own), "Combatants"),
            Field("script", Kind("list", _read_script), "Script"),
        ),
    )
    values.pop("ruleset", None)
    return Encounter(rules, text, **values)


def _combatants(rules: Ruleset, own: OwnEntries | None) -> Kind:
    total = 0

    def read(value: Any) -> Arrival:
        nonlocal total
        arrival = read_fit(value, rules, own)
        total += arrival.count
        if total > limits.COMBATANTS:
            raise Refusal("too-large", f"A fight can have at most {limits.COMBATANTS} combatants.")
        return arrival

    return fields.list_of(Kind("record", read), limits.COMBATANTS)


def _read_script(value: Any) -> tuple[str, ...]:
    lines = value.splitlines() if isinstance(value, str) else value
    line = Kind("text", lambda entry: "" if entry is None else NOTES.read(entry))
    return tuple(fields.list_of(line, SCRIPT_LINES).read(lines))
