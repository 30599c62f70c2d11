"""The demo fights: every encounter file in this folder."""

from functools import cache
from importlib.resources import files

from domain.refusal import Refusal, quoted
from server import rules
from server.formats.files.encounters import Encounter, read_encounter


@cache
def demos() -> dict[str, Encounter]:
    """By id, the default rule system's first."""
    found = {
        file.name.removesuffix(".yaml"): read_encounter(file.read_bytes())
        for file in files(__name__).iterdir()
        if file.name.endswith(".yaml")
    }
    return dict(sorted(found.items(), key=lambda item: (item[1].rules is not rules.DEFAULT, item[0])))


def demo(name: str) -> Encounter:
    if name not in demos():
        raise Refusal("not-found", f"There is no demo {quoted(name)}.")
    return demos()[name]
