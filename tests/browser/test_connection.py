"""Links, seats, and what happens when the server goes away."""

import re

from playwright.sync_api import expect

from tests.browser.fights import ambush
from tests.browser.game import Game, button, hit_points


def test_a_command_given_offline_is_sent_once_after_a_restart(game: Game) -> None:
    game.show(ambush("start", "attack Chief --weapon Longbow", dice="manual"))
    dm, phone = game.console(), game.join("Mira")
    with game.server_down():
        expect(dm.get_by_text("Offline.")).to_be_visible()
        expect(phone.get_by_text("Offline.")).to_be_visible()
        hit_points(dm, "Goblin").click()
        dm.keyboard.type("7\n")
        expect(dm.get_by_text("1 action will be sent")).to_be_visible()
        phone.get_by_role("button", name="15", exact=True).click()
    expect(hit_points(dm, "Goblin")).to_have_text("33/40")
    expect(phone.get_by_role("group", name="Faces of a d8")).to_be_visible()
    expect(dm.get_by_text("Offline.")).to_have_count(0)
    assert game.hit_points("Goblin") == 33


def test_a_command_whose_answer_was_lost_counts_once_even_across_a_reload(game: Game) -> None:
    game.show(ambush("start"))
    dm = game.console()
    dm.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (frame) {
            const receive = this.onmessage;
            this.onmessage = (event) => JSON.parse(event.data).type === "ack" || receive(event);
            send.call(this, frame);
        };
    }""")
    hit_points(dm, "Goblin").click()
    dm.keyboard.type("7\n")
    expect(hit_points(dm, "Goblin")).to_have_text("33/40")
    sent: list[str] = []
    dm.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(str(frame))))
    dm.reload()
    hit_points(dm, "Goblin").click()
    dm.keyboard.type("1\n")
    expect(hit_points(dm, "Goblin")).to_have_text("32/40")
    assert any('"amount":7' in frame for frame in sent)


def test_ending_a_turn_that_has_passed_is_explained_and_skips_nobody(game: Game) -> None:
    game.show(ambush("start"))
    dm = game.console()
    game.expect_network_errors()
    dm.context.set_offline(True)
    expect(dm.get_by_text("Offline.")).to_be_visible()
    button(dm, "Next turn").click()
    game.run("next")
    dm.context.set_offline(False)
    expect(dm.get_by_role("alert")).to_contain_text("turn")
    expect(dm.get_by_role("banner")).to_contain_text("Chief's turn")


def test_scanning_the_code_again_returns_a_phone_to_its_seat(game: Game) -> None:
    game.show(ambush())
    phone = game.join("Mira")
    phone.goto(game.link("join"))
    expect(phone).to_have_url(re.compile("/player"))
    expect(phone.get_by_role("heading", name="Mira")).to_be_visible()


def test_a_released_seat_says_what_to_do_and_can_be_taken_again(game: Game) -> None:
    game.show(ambush())
    dm, phone = game.console(), game.join("Mira")
    other = game.phone(game.link("join"))
    expect(button(other, "Mira")).to_contain_text("Taken")
    button(dm, "Seats").click()
    expect(dm.get_by_alt_text("QR code: Players")).to_be_visible()
    button(dm, "Release Mira").click()
    expect(phone.get_by_role("heading", name="This link no longer works")).to_be_visible()
    phone.get_by_role("link", name="Pick a character").click()
    button(phone, "Mira").click()
    expect(phone.get_by_role("heading", name="Mira")).to_be_visible()


def test_a_page_without_a_working_link_says_where_to_get_one(game: Game) -> None:
    page = game.phone(f"{game.origin}/dm")
    expect(page.get_by_role("main")).to_contain_text("Open the DM link")
    page.goto(f"{game.origin}/table#{game.table.id}.wrong")
    expect(page.get_by_role("heading", name="This link no longer works")).to_be_visible()


def test_the_dm_s_token_leaves_the_address_bar_and_outlives_a_reload(game: Game) -> None:
    game.show(ambush())
    dm = game.console()
    expect(dm).to_have_url(f"{game.origin}/dm")
    dm.reload()
    expect(button(dm, "Start")).to_be_visible()
