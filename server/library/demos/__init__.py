"""The demo fights: every encounter file in this folder."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from domain.refusal import Refusal, quoted
from server import rules
from server.formats.files import documents
from server.formats.files.encounters import Encounter, read_encounter


@dataclass(frozen=True)
class Heading:
    name: str
    ruleset: str
    notes: str


@cache
def demos() -> dict[str, Heading]:
    """By id, the default rule system's first. No creature is built, since that would read the catalog."""
    found = {}
    for file in files(__name__).iterdir():
        if file.name.endswith(".yaml"):
            top = documents.read(file.read_text("utf-8"))
            found[file.name.removesuffix(".yaml")] = Heading(top["name"], top["ruleset"], top["notes"])
    return dict(sorted(found.items(), key=lambda item: (item[1].ruleset != rules.DEFAULT.name, item[0])))


@cache
def demo(name: str) -> Encounter:
    if name not in demos():
        raise Refusal("not-found", f"There is no demo {quoted(name)}.")
    return read_encounter(files(__name__).joinpath(f"{name}.yaml").read_bytes())
