"""Players bring their own characters from the QR code. The pages themselves count the taps and keys."""

import re

from playwright.sync_api import Page, expect

from tests.browser.axe import faults_in_either_theme
from tests.browser.game import Game, button, target
from tests.support.joining import Phone, seated
from tests.support.sheets import beyond_pdf, pdf

CAVE = {
    "name": "Cave",
    "combatants": [{"name": "Ogre", "initiative": -9, "armor_class": 5, "hit_points": 59}],
}
IN_A_PICKER = 4
"""The taps that a page cannot count: in the phone's own list of files, or those of levels and species."""

# The counts are kept in the tab, since a phone goes on from the join page to its own.
_COUNT = """for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => sessionStorage.setItem(type, +sessionStorage.getItem(type) + 1), true);"""


def counting(page: Page) -> Page:
    page.add_init_script(_COUNT)
    page.evaluate(f"() => {{ {_COUNT} }}")
    return page


def inputs(page: Page) -> tuple[int, int]:
    taps, keys = page.evaluate("['pointerdown', 'keydown'].map((type) => +sessionStorage.getItem(type))")
    return taps, keys


def choose(page: Page, content: bytes) -> None:
    with page.expect_file_chooser() as chooser:
        button(page, "Choose the file").click()
    chooser.value.set_files({"name": "sheet.pdf", "mimeType": "application/pdf", "buffer": content})


def is_playing(phone: Page, name: str) -> None:
    expect(phone.get_by_role("heading", name=name, exact=True)).to_be_visible()


def test_five_players_go_from_the_code_to_the_first_roll_in_ten_taps_each_and_the_dm_in_two(
    game: Game,
) -> None:
    game.show(CAVE)
    dm, phones = counting(game.console()), {}
    for name, source in {
        "Ysolde": "",
        "Tam": "",
        "Garrick": "Fighter",
        "Vesper": "Rogue",
        "Quill": "Wizard",
    }.items():
        phone = phones[name] = counting(game.phone(game.link("join")))
        button(phone, "Bring my own character").click()
        if source:
            button(phone, source).click()
            phone.get_by_label("Level").select_option("4")
            phone.get_by_label("Species").select_option("Dwarf")
            expect(phone.get_by_text(f"{name} {source} 4")).to_be_visible()
            expect(phone.get_by_role("article", name=f"Preview of {name}")).to_contain_text("darkvision")
        else:
            choose(phone, beyond_pdf(name))
            expect(phone.get_by_role("region", name="Not fully understood")).to_be_visible()
        for part in (phone.get_by_label("Name"), button(phone, "Send to the DM")):
            expect(part).to_be_in_viewport(ratio=1)
        button(phone, "Send to the DM").click()
        expect(phone.get_by_role("status")).to_contain_text("on the DM's console")
    expect(dm.get_by_text("5 characters wait")).to_be_visible()
    button(dm, "Accept all").click()
    for name, phone in phones.items():
        is_playing(phone, name)
    expect(dm.get_by_label(re.compile("^Select (?!all)"))).to_have_count(6)
    button(dm, "Start").click()
    expect(dm.get_by_role("banner")).to_contain_text("Round 1")
    name = game.table.summary()["turn"]
    button(
        phones[name], {"Garrick": "Longsword", "Vesper": "Rapier", "Quill": "Dagger"}.get(name, "Crossbow")
    ).click()
    target(phones[name], "Ogre").click()
    expect(dm.get_by_role("log")).to_contain_text(f"{name} attacks Ogre")
    assert inputs(dm) == (2, 0)
    for taps, keys in map(inputs, phones.values()):
        assert (3 <= taps <= 10 - IN_A_PICKER, keys) == (True, 0)


def test_a_character_waits_through_reloads_and_can_be_sent_again_once_declined(game: Game) -> None:
    game.expect_network_errors()
    dm, phone = game.console(), game.phone(game.link("join"))
    button(phone, "Bring my own character").click()
    expect(button(phone, "Wizard")).to_be_in_viewport()
    choose(phone, pdf({}))
    expect(phone.get_by_role("alert")).to_contain_text("flattened")
    button(phone, "Paladin").click()
    phone.get_by_label("Name").fill("Tor")
    assert faults_in_either_theme(phone) == []
    button(phone, "Send to the DM").click()
    expect(button(dm, "Accept Tor")).to_be_visible()
    for page in (phone, dm):
        page.reload()
    expect(phone.get_by_role("status")).to_contain_text("Tor is on the DM's console")
    button(dm, "Decline Tor").click()
    expect(phone.get_by_role("alert")).to_contain_text("declined")
    phone.get_by_label("Level").select_option("2")
    button(phone, "Send to the DM").click()
    button(dm, "Party").click()
    page = dm.get_by_role("dialog")
    expect(page).to_contain_text("Paladin 2")
    assert faults_in_either_theme(dm) == []
    button(page, "Accept Tor").click()
    expect(phone.get_by_text("You are playing Tor")).to_be_visible()
    expect(page.get_by_role("list", name=re.compile("^Characters for"))).to_contain_text("Tor")


def test_a_player_sends_a_new_level_and_both_see_what_it_changes(game: Game) -> None:
    game.show(CAVE)
    seat = seated(game.table, Phone(game.table), Phone(game.table).read(beyond_pdf(level=3)))
    game.run("damage Ysolde 9")
    dm, phone = game.console(), game.phone(f"{game.origin}/player#{seat}")
    phone.get_by_text("More", exact=True).click()
    button(phone, "New level or sheet").click()
    choose(phone, beyond_pdf(level=4))
    expect(phone.get_by_role("region", name="What will change")).to_contain_text("Hit points: 32 → 38")
    button(phone, "Send to the DM").click()
    expect(dm.get_by_role("region", name="What will change")).to_contain_text("Hit points: 32 → 38")
    button(dm, "Accept Ysolde").click()
    expect(phone.get_by_role("dialog")).to_have_count(0)
    assert game.hit_points("Ysolde") == 29


def test_the_dm_imports_a_pdf_and_its_next_level_and_makes_a_character_from_a_class(game: Game) -> None:
    game.show(CAVE)
    dm = game.console()
    button(dm, "Library").click()
    sheet = {"name": "sheet.pdf", "mimeType": "application/pdf", "buffer": beyond_pdf(level=3)}
    button(dm, "Import").click()
    dm.get_by_label("Creature files").set_input_files(sheet)
    button(dm, "Take to the party").click()
    button(dm, "Add to the party").click()
    button(dm, "From a sheet or a class").click()
    button(dm, "Druid").click()
    button(dm, "Add to the party").click()
    expect(dm.get_by_role("dialog").get_by_role("status")).to_have_text("Rowan has joined the party.")
    button(dm.get_by_role("dialog"), "Ysolde").click()
    dm.get_by_text("Import a new sheet").click()
    choose(dm, beyond_pdf(level=4))
    expect(dm.get_by_role("region", name="What will change")).to_contain_text("wizard 4")
    expect(dm.get_by_text("Rowan has joined the party.")).to_be_hidden()
    button(dm, "Update Ysolde").click()
    expect(dm.get_by_text("Ysolde has the new sheet.")).to_be_visible()
    assert (game.hit_points("Ysolde"), game.hit_points("Rowan")) == (38, 10)


def test_a_table_of_another_system_offers_its_ready_made_characters(game: Game) -> None:
    game.show({"ruleset": "destiny"})
    name = Phone(game.table).request("GET", "/characters/choices").json()["ready_made"][0]["name"]
    dm, phone = game.console(), game.phone(game.link("join"))
    button(phone, "Bring my own character").click()
    expect(button(phone, name)).to_be_visible()
    expect(button(phone, "Wizard")).to_have_count(0)
    button(phone, name).click()
    expect(phone.get_by_label("Name")).to_have_value(name)
    button(phone, "Send to the DM").click()
    button(dm, f"Accept {name}").click()
    is_playing(phone, name)
