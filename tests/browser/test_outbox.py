"""What a player meant once happens once, and the screen says truly what became of it."""

from collections.abc import Iterator

import pytest
from playwright.sync_api import Locator, Page, expect

from tests.browser.axe import faults_in_either_theme
from tests.browser.fights import MIRA, ambush, foe
from tests.browser.game import Game, button, hit_points, target, until
from tests.browser.patience import Patience
from tests.browser.test_feel import centre
from tests.hosting.servers import figures
from tests.support.relay import WiFi
from tests.support.server import Server

ROUND = ("next",) * 6


@pytest.fixture
def wifi(game: Game, game_server: Server, patience: Patience) -> Iterator[WiFi]:
    """The game's pages are opened through it."""

    class Unreliable(WiFi):
        def drop(self, *, only_answers: bool = False) -> None:
            patience.off(keeps_sockets=True)
            super().drop(only_answers=only_answers)

    with Unreliable(game_server) as relay:
        game.origin = relay.origin
        game.expect_network_errors()
        yield relay
        relay.deliver()


def actions(page: Page) -> Locator:
    return page.get_by_role("region", name="Your actions").get_by_role("listitem")


def expect_actions(page: Page, *fates: str) -> None:
    expect(actions(page)).to_contain_text(list(fates))
    expect(actions(page)).to_have_count(len(fates))


def go_offline(game: Game, page: Page) -> None:
    game.expect_network_errors()
    page.context.set_offline(True)
    expect(page.get_by_text("Offline.")).to_be_visible()


def shoot(phone: Page, name: str = "Chief") -> None:
    button(phone, "Longbow").click()
    target(phone, name).click()
    expect(phone.get_by_role("dialog")).to_have_count(0)


def take_five(phone: Page) -> None:
    button(phone, "Hit points").click()
    button(phone, "5").click()
    button(phone, "Damage").click()
    expect(phone.get_by_role("dialog")).to_have_count(0)


def arrows(game: Game) -> int:
    return game.table.summary()["combatants"][0]["supplies"]["arrow"]


def stale_commands(game: Game) -> float:
    return figures(game.table.server)["commands_total stale"]


def another_tab(game: Game, page: Page) -> Page:
    """The code is scanned again on the same phone."""
    tab = page.context.new_page()
    tab.goto(game.link("join"))
    return tab


def test_an_attack_that_is_tapped_again_while_packets_are_dropped_lands_once(game: Game, wifi: WiFi) -> None:
    game.show(ambush("start"))
    phone = game.join("Mira")
    wifi.drop()
    shoot(phone)
    expect_actions(phone, "Longbow on ChiefOn its way")
    shoot(phone)
    wifi.deliver()
    expect_actions(phone, "Applied.", "Not applied. Mira had just used the action.")
    assert arrows(game) == 9
    assert faults_in_either_theme(phone) == []


def test_two_attacks_of_one_action_and_the_end_of_the_turn_are_queued_together(game: Game) -> None:
    veteran = MIRA | {"attacks_per_action": 2}
    game.show(ambush("start") | {"combatants": [veteran, foe("Chief", 15)]})
    phone = game.join("Mira")
    go_offline(game, phone)
    shoot(phone)
    shoot(phone)
    button(phone, "End turn").click()
    phone.context.set_offline(False)
    expect_actions(phone, "Applied.", "Applied.", "End turnApplied.")
    assert (arrows(game), game.table.summary()["turn"]) == (8, "Chief")


def test_what_was_queued_for_one_turn_does_not_spend_the_next(game: Game) -> None:
    game.show(ambush("start"))
    phone = game.join("Mira")
    go_offline(game, phone)
    shoot(phone)
    take_five(phone)
    button(phone, "End turn").click()
    game.table.run(*ROUND)
    phone.context.set_offline(False)
    passed = "Not applied. The turn has already moved on."
    expect_actions(phone, f"Longbow on Chief{passed}", "5 damage to MiraApplied.", f"End turn{passed}")
    assert (arrows(game), game.hit_points("Mira"), game.table.summary()["turn"]) == (10, 19, "Mira")


def test_an_attack_that_the_dm_made_meanwhile_is_not_made_again(game: Game) -> None:
    game.show(ambush("start"))
    phone = game.join("Mira")
    go_offline(game, phone)
    shoot(phone)
    game.run("attack Chief --weapon Longbow")
    phone.context.set_offline(False)
    expect_actions(phone, "Not applied. Someone else has acted for Mira")
    assert arrows(game) == 9
    button(phone, "Dismiss").click()
    expect_actions(phone)


def test_the_queue_outlives_its_tab_and_stays_with_its_fight(game: Game) -> None:
    game.show(ambush("start"))
    first = game.table.encounter
    phone = game.join("Mira")
    go_offline(game, phone)
    take_five(phone)
    phone.close()
    game.show(ambush())
    phone.context.set_offline(False)
    expect_actions(another_tab(game, phone), "5 damage to Mira (in another fight)Applied.")
    game.table.encounter = first
    assert game.hit_points("Mira") == 19


def test_two_tabs_lose_nothing_and_repeat_nothing(game: Game) -> None:
    game.show(ambush("start"))
    phone = game.join("Mira")
    other = another_tab(game, phone)
    expect(button(other, "Longbow")).to_be_visible()
    go_offline(game, phone)
    expect(other.get_by_text("Offline.")).to_be_visible()
    take_five(phone)
    button(other, "Spend grit").click()
    take_five(other)
    expect_actions(phone, "5 damage", "Spend grit", "5 damage")
    button(phone, "Withdraw Spend grit").click()
    phone.context.set_offline(False)
    for tab in (phone, other):
        expect_actions(tab, "Applied.", "Withdrawn.", "Applied.")
    mira = game.table.summary()["combatants"][0]
    assert (mira["hit_points"], mira["pools"]["grit"]) == (14, 3)


def test_what_one_seat_queued_is_never_sent_by_another_and_is_not_lost_in_silence(game: Game) -> None:
    game.show(ambush("start"))
    dm, phone = game.console(), game.join("Mira")
    go_offline(game, phone)
    take_five(phone)
    button(dm, "Seats").click()
    button(dm, "Release Mira").click()
    expect(button(dm, "Release Mira")).to_have_count(0)
    phone.context.set_offline(False)
    expect_actions(phone, "It was not sent.")
    phone.get_by_role("link", name="Pick a character").click()
    button(phone, "Mira").click()
    button(phone, "Spend grit").click()
    expect(phone.get_by_role("img", name="2 of 3")).to_be_visible()
    expect(actions(phone).first).to_contain_text("5 damage to MiraGiven with another link. It was not sent.")
    assert game.hit_points("Mira") == 24


def test_what_has_waited_for_hours_is_sent_only_if_it_is_still_wanted(game: Game) -> None:
    game.show(ambush("start"))
    phone = game.join("Mira")
    go_offline(game, phone)
    take_five(phone)
    phone.evaluate("((now) => void (Date.now = () => now() + 2 * 3600_000))(Date.now)")
    phone.context.set_offline(False)
    expect_actions(phone, "Not sent, and over an hour old.")
    assert game.hit_points("Mira") == 24
    button(phone, "Send now").click()
    expect_actions(phone, "Applied.")
    assert game.hit_points("Mira") == 19


def test_each_tap_on_a_counter_counts_on_the_phone_and_on_the_console(game: Game) -> None:
    game.show(ambush("start"))
    dm, phone = game.console(), game.join("Mira")
    for page, name, left in ((phone, "Spend grit", 0), (dm, "Give back grit", 3)):
        go_offline(game, page)
        button(page, name).click(click_count=3)
        page.context.set_offline(False)
        expect_actions(page, "Applied.", "Applied.", "Applied.")
        expect(dm.get_by_role("img", name=f"{left} of 3").first).to_be_visible()


def test_the_list_does_not_come_between_a_thumb_and_its_counter(game: Game, patience: Patience) -> None:
    game.show(ambush("start"))
    phone = game.join("Mira")
    go_offline(game, phone)
    minus = button(phone, "Spend grit")
    minus.evaluate("(control) => control.scrollIntoView({ block: 'end' })")
    place = centre(minus)
    with patience.clock_stopped(phone):
        for _ in range(3):
            phone.mouse.click(*place)
            patience.wait()
    expect(phone.get_by_role("list", name="Counters of Mira")).to_contain_text("Grit → 0")
    expect_actions(phone, "On its way", "On its way", "On its way")


def test_a_face_whose_answer_was_lost_is_reported_as_applied(game: Game, wifi: WiFi) -> None:
    game.show(ambush("start", "attack Chief --weapon Longbow", dice="manual"))
    phone = game.join("Mira")
    wifi.drop(only_answers=True)
    button(phone, "15").click()
    expect_actions(phone, "Longbow attack: 15On its way")
    expect(button(phone, "Roll for me")).to_be_hidden()
    until(phone, lambda: game.table.summary()["attacks"])
    phone.close()
    wifi.deliver()
    phone = another_tab(game, phone)
    expect_actions(phone, "Longbow attack: 15Applied.")
    expect(phone.get_by_role("group", name="Faces of a d8")).to_be_visible()


def test_a_wrong_face_is_withdrawn_and_the_questions_behind_it_are_answered_meanwhile(game: Game) -> None:
    game.show(ambush("start", "attack Chief --weapon Longbow", "save Mira dexterity 12", dice="manual"))
    phone = game.join("Mira")
    go_offline(game, phone)
    button(phone, "20").click()
    expect(phone.get_by_role("heading", name="Dexterity save")).to_be_visible()
    button(phone, "13").click()
    button(phone, "Withdraw Longbow attack: 20").click()
    button(phone, "2").click()
    phone.context.set_offline(False)
    expect_actions(phone, "Dexterity save: 13Applied.", "Longbow attack: 2Applied.")
    assert [attack["total"] for attack in game.table.summary()["attacks"]] == [7]


def test_what_is_withdrawn_while_it_is_in_the_network_never_lands(
    game: Game, wifi: WiFi, patience: Patience
) -> None:
    game.show(ambush("start"))
    phone = game.join("Mira")
    wifi.drop()
    take_five(phone)
    button(phone, "Withdraw").click()
    expect_actions(phone, "Withdrawing… It may have arrived already.")
    wifi.reconnect()
    patience.off(keeps_sockets=False)
    expect_actions(phone, "Withdrawn.")
    before = stale_commands(game)
    wifi.deliver(only_requests=True)
    until(phone, lambda: stale_commands(game) != before)
    assert game.hit_points("Mira") == 24


def test_a_withdrawal_that_comes_too_late_says_so_on_the_console_too(game: Game, wifi: WiFi) -> None:
    game.show(ambush("start"))
    dm = game.console()
    wifi.drop()
    hit_points(dm, "Goblin").click()
    dm.keyboard.type("7\n\n")
    button(dm, "Withdraw 7 damage to Goblin").click()
    wifi.deliver()
    expect_actions(dm, "Too late to withdraw: it was applied.")
    expect(hit_points(dm, "Goblin")).to_have_text("33/40")


def test_a_command_whose_outcome_is_unknown_is_not_called_refused_and_is_tried_again_safely(
    game: Game,
) -> None:
    game.show(ambush("start"))
    phone = game.join("Mira")
    phone.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (frame) {
            const receive = this.onmessage;
            WebSocket.prototype.send = send;
            this.onmessage = (event) => {
                const { type, id } = JSON.parse(event.data);
                if (type !== "ack") return receive(event);
                this.onmessage = receive;
                const refusal = { type: "refused", id, code: "unavailable", message: "The store failed." };
                receive({ data: JSON.stringify(refusal) });
            };
            send.call(this, frame);
        };
    }""")
    take_five(phone)
    expect_actions(phone, "Not confirmed. The store failed.")
    button(phone, "Try again").click()
    expect_actions(phone, "Applied.")
    assert game.hit_points("Mira") == 19
