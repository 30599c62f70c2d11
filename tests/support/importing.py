"""Small ways into the importers."""

from pathlib import Path

from server.formats.importers.formats import read_creatures

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests/server/importers/samples"
HEAD = "Newt\nTiny beast, unaligned\nArmor Class 12\nHit Points 7 (2d6)\nSpeed 20 ft.\n"


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def only(content):
    (creature,) = read_creatures(content).creatures
    assert creature.document, creature.error
    return creature


def documents(content):
    return {creature.name: creature.document for creature in read_creatures(content).creatures}


def attacks(document):
    """By name, and without their prose or their part in a Multiattack."""
    return {
        attack["name"]: {
            key: value for key, value in attack.items() if key not in ("name", "notes", "in_multiattack")
        }
        for attack in document.get("attacks", ())
    }


def texts(document):
    return {text.get("name", ""): text.get("text", "") for text in document.get("texts", ())}


def said(creature):
    return "\n".join(f"{warning.message} {warning.text}" for warning in creature.warnings)


def holds(document, **values):
    assert {name: document.get(name) for name in values} == values
