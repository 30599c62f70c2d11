"""The library's screens lose no creature unasked."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.fights import ambush
from tests.browser.game import Game, button
from tests.browser.library import LURKER, block, paste, search
from tests.support.library import OWL, Library


def lurker(armor: int) -> str:
    return LURKER.replace("Armor Class 13", f"Armor Class {armor}")


def test_a_pasted_namesake_is_kept_beside_the_first_unless_the_dm_replaces_it(game: Game) -> None:
    game.show(ambush())
    library = Library(game.table)
    library.upload(LURKER)
    dm = game.console()

    def kept() -> list[tuple[str, int]]:
        expect(search(dm)).to_be_visible()
        return [(row["source"], row["armor_class"]) for row in library.search("bog lurker")["rows"]]

    paste(dm, lurker(14))
    expect(button(dm, "Keep both")).to_have_attribute("aria-pressed", "true")
    expect(block(dm, "Bog Lurker")).to_contain_text("Kept beside the library's")
    button(dm, "Import only").click()
    assert kept() == [("Pasted", 13), ("Pasted (other)", 14)]

    paste(dm, lurker(15))
    button(dm, "Replace").click()
    expect(block(dm, "Bog Lurker")).to_contain_text("Replaces the library's")
    button(dm, "Import only").click()
    assert kept() == [("Pasted", 15), ("Pasted (other)", 14)]


def test_the_saved_library_holds_the_creatures_of_every_rule_system(game: Game) -> None:
    game.show(ambush())
    Library(game.table).upload([OWL, {"name": "Zoë", "side": "players", "ruleset": "openhero"}])
    dm = game.console()
    button(dm, "Library").click()
    with dm.expect_download() as download:
        button(dm, "Save the library as a file").click()
    creatures = json.loads(Path(download.value.path()).read_bytes())["creatures"]
    assert [(one["name"], one["ruleset"]) for one in creatures] == [("Bog Owl", "5e"), ("Zoë", "openhero")]
