"""Portraits and backdrops, from the picker to every screen."""

import base64
import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import faults_in_either_theme
from tests.browser.game import button, row, until
from tests.support.library import OWL, Library
from tests.support.pictures import (
    BLUE,
    GREEN,
    RED,
    bands,
    fetch,
    is_colour,
    opened,
    plain,
    portrait_of,
    portraits,
    saved,
    upload,
)
from tests.support.server import ambush

_HAND_OVER = """([kind, content]) => {
    const data = new DataTransfer();
    const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
    data.items.add(new File([bytes], "face.png", { type: "image/png" }));
    const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
    document.activeElement.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options));
}"""


def choose(page, content, name="face.png", kind="image/png", field="A picture file"):
    page.get_by_label(field).set_input_files({"name": name, "mimeType": kind, "buffer": content})


def faces(within):
    return within.locator(".portrait img")


def expect_drawn(image):
    expect(image).to_be_visible()
    assert image.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0


def luminance(colour):
    red, green, blue = (c / 3294 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour[:3])
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_a_player_frames_a_photo_and_every_screen_shows_it(game):
    game.show(ambush())
    dm, screen, phone = game.console(), game.screen(), game.join("Alice")
    phone.context.new_cdp_session(phone).send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    button(phone, "Add a picture").click()
    expect(phone.get_by_label("A photo")).to_have_attribute("capture", "environment")
    choose(phone, saved(bands(RED, GREEN, BLUE), "JPEG"), "photo.jpg", "image/jpeg", "A photo")
    expect_drawn(phone.get_by_alt_text("What will be kept"))
    assert faults_in_either_theme(phone) == []
    box = phone.locator(".cropper").bounding_box()
    phone.mouse.move(box["x"] + box["width"] - 1, box["y"] + 50)
    phone.mouse.down()
    phone.mouse.move(1, box["y"] + 50, steps=3)
    phone.mouse.up()
    expect(phone.get_by_label("Left to right")).to_have_value("100")
    button(phone, "Use this picture").click()
    expect(phone.get_by_role("dialog")).to_have_count(0)
    for page in (phone, row(dm, "Alice"), screen, game.phone(game.link("join"))):
        expect_drawn(faces(page).first)
    assert is_colour(fetch(game.table, portraits(game.table)["Alice"]).content, BLUE)
    button(phone, "Change the picture").click()
    button(phone, "Remove").click()
    expect(faces(screen)).to_have_count(0)


@pytest.mark.parametrize("way", ["paste", "drop"])
def test_the_dm_pastes_or_drops_one_picture_for_numbered_copies(game, way):
    game.show(ambush("add 2 Rat --hp 3 --ac 10 --initiative 1"))
    dm = game.console()
    button(row(dm, "Rat 1"), "Rat 1").click()
    button(dm.get_by_role("region", name="Selected"), "Add a picture").click()
    expect(dm.get_by_label("For all 2 called Rat")).to_be_checked()
    dm.evaluate(_HAND_OVER, [way, base64.b64encode(plain()).decode()])
    expect(button(dm, "Use this picture")).to_be_focused()
    dm.keyboard.press("Enter")
    expect_drawn(faces(row(dm, "Rat 2")))
    expect(dm.get_by_role("dialog")).to_have_count(0)


def test_a_file_that_is_no_picture_is_explained_and_a_lost_connection_loses_no_framing(game):
    game.show(ambush())
    game.expect_network_errors()
    phone = game.join("Alice")
    button(phone, "Add a picture").click()
    choose(phone, b"\0\0\0\x18ftypheic", "photo.heic", "image/heic")
    expect(phone.get_by_role("alert")).to_contain_text("HEIC")
    choose(phone, b"<html>Not found</html>")
    expect(phone.get_by_role("alert")).to_contain_text("no picture")
    choose(phone, plain())
    phone.get_by_label("Zoom").fill("200")
    phone.route("**/portrait?*", lambda route: route.abort(), times=1)
    button(phone, "Use this picture").click()
    expect(phone.get_by_role("alert")).to_contain_text("cannot be reached")
    button(phone, "Use this picture").click()
    expect_drawn(faces(button(phone, "Change the picture")))
    assert opened(fetch(game.table, portraits(game.table)["Alice"]).content).size == (20, 20)


def test_the_party_page_and_the_library_take_pictures_in_place(game):
    game.show(ambush())
    Library(game.table).save(OWL, "owl")
    dm = game.console()
    dialog = dm.get_by_role("dialog")
    button(dm, "Party").click()
    button(dialog, "Bob").click()
    button(dialog, "Add a picture").click()
    choose(dm, plain(RED))
    button(dm, "Use this picture").click()
    expect_drawn(faces(dialog))
    button(dialog, "The party").click()
    expect_drawn(faces(button(dialog, "Bob")))
    button(dialog, "Close").click()

    button(dm, "Library").click()
    dm.get_by_label("Search the library").fill("bog owl")
    button(dm.get_by_label("Stat block of Bog Owl"), "Add a picture").click()
    choose(dm, plain(BLUE))
    assert faults_in_either_theme(dm) == []
    button(dm, "Use this picture").click()
    expect_drawn(faces(dm.get_by_role("option", name="Bog Owl")))
    button(dialog, "Edit").click()
    dialog.get_by_label("Armour class", exact=True).fill("15")
    dm.keyboard.press("Tab")
    until(dm, lambda: Library(game.table).creature("owl")["armor_class"] == 15)
    assert is_colour(fetch(game.table, Library(game.table).creature("owl")["portrait"]).content, BLUE)


def test_the_table_screen_asks_for_no_secret_picture_and_shows_no_secret_type(game):
    game.show(ambush("set chief type undead", "set chief alias Stranger"))
    for name, colour in (("Chief", RED), ("Lurker", BLUE)):
        upload(game.table, portrait_of(name), plain(colour))
    dm, screen = game.console(), game.screen()
    expect_drawn(faces(row(dm, "Chief")))
    expect(screen.locator(".portrait.enemies").first).to_have_attribute("data-emblem", "humanoid")
    assert "/pictures/" not in screen.evaluate("performance.getEntries().map(({ name }) => name).join()")
    game.run("reveal lurker")
    expect_drawn(faces(screen).first)


def test_a_phones_replay_shows_a_creature_that_has_left_since(game):
    game.show(ambush())
    upload(game.table, portrait_of("Chief"))
    game.run("remove chief")
    phone = game.join("Alice")
    button(phone, "Log").click()
    button(phone, "Replay").click()
    phone.get_by_role("slider").press("ArrowLeft")
    expect_drawn(faces(phone.get_by_role("dialog")).first)


@pytest.mark.parametrize(("theme", "colour"), [("dark", (255, 255, 255)), ("light", (0, 0, 0))])
def test_the_softest_text_can_be_read_over_the_harshest_backdrop(game, theme, colour):
    game.theme = theme
    game.show(ambush())
    dm, screen = game.console(), game.screen()
    expect(screen.locator(".portrait").first).to_be_visible()
    bare = opened(screen.screenshot()).getpixel((2, 2))
    button(dm, "Settings").click()
    choose(dm, plain(colour, (320, 180)))
    expect_drawn(dm.get_by_alt_text("The backdrop"))
    expect_drawn(screen.locator("img.backdrop"))
    ground = opened(screen.screenshot()).getpixel((2, 2))
    soft = screen.evaluate("getComputedStyle(document.body).getPropertyValue('--soft')")
    dark, light = sorted(map(luminance, (ground, [int(pair, 16) for pair in re.findall(r"\w\w", soft)])))
    assert ground != bare
    assert (light + 0.05) / (dark + 0.05) >= 3
    button(dm, "Remove").click()
    expect(screen.locator("img.backdrop")).to_have_count(0)
