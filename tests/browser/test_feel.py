"""How the screens answer a hand: at once, once, and without getting in its way."""

from playwright.sync_api import Locator, Page, expect

from tests.browser.fights import ambush, foe
from tests.browser.game import Game, button, hit_points, row, target, until
from tests.browser.patience import Patience


def centre(control: Locator) -> tuple[float, float]:
    box = control.bounding_box()
    assert box is not None
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def before_a_pack(game: Game) -> tuple[Page, dict[str, float]]:
    """Mira's phone, and a place on it that holds Fireball now and a target once that is pressed."""
    game.show(ambush("start", more=(foe("Rat", 1, count=6),)))
    phone = game.join("Mira")
    x, y = centre(button(phone, "Fireball"))
    return phone, {"x": x, "y": y}


def is_on_a_target(phone: Page, place: dict[str, float]) -> bool:
    return phone.evaluate(
        "({x, y}) => !!document.elementFromPoint(x, y).closest('[aria-label=Targets]')", place
    )


def test_a_push_leaves_an_open_form_its_text_and_its_focus(game: Game) -> None:
    game.show(ambush("start", dice="manual"))
    dm, phone = game.console(), game.join("Mira")
    hit_points(dm, "Goblin").click()
    dm.keyboard.type("1")
    button(phone, "Longbow").click()
    phone.get_by_label("Feet away").press_sequentially("4")
    for line in ("next", "attack Mira", "reorder Goblin", "damage Goblin 1"):
        game.run(line)
    expect(hit_points(dm, "Goblin")).to_have_text("39/40")
    expect(target(phone, "Goblin")).to_contain_text("Hurt")
    dm.keyboard.type("2\n")
    phone.keyboard.type("5")
    expect(hit_points(dm, "Goblin")).to_have_text("27/40")
    expect(phone.get_by_label("Feet away")).to_have_value("45")


def test_a_second_question_leaves_the_dice_that_were_tapped_for_the_first(game: Game) -> None:
    game.show(ambush("start", "attack Chief --weapon Pistol --roll 15", dice="manual"))
    phone = game.join("Mira")
    question = phone.get_by_role("region", name="Question")
    expect(question.get_by_text("Hit", exact=True)).to_be_visible()
    button(question, "6").click()
    game.run("save Mira dexterity 12")
    expect(button(question, "1 more")).to_be_visible()
    button(question, "3").click()
    expect(question.get_by_role("heading")).to_have_text("Dexterity save")
    assert game.hit_points("Chief") == 30


def test_a_double_tap_acts_once_even_where_the_first_put_another_button(
    game: Game, patience: Patience
) -> None:
    phone, place = before_a_pack(game)
    touch = phone.context.new_cdp_session(phone)
    # The times are given, so that a slow machine cannot pull the two taps apart.
    start = phone.evaluate("Date.now() / 1000")
    with patience.clock_stopped(phone):
        for at in (start, start + 0.15):
            for kind, points in (("touchStart", [place]), ("touchEnd", [])):
                touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at})
            patience.wait()
    expect(phone.get_by_role("dialog", name="Fireball")).to_be_visible()
    assert is_on_a_target(phone, place)
    expect(button(phone, "Pick the targets")).to_be_disabled()


def test_a_tap_shows_that_it_was_taken_before_the_server_answers(game: Game, patience: Patience) -> None:
    game.show(ambush("start"))
    phone = game.join("Mira")
    spend = button(phone, "Spend grit")
    with patience.commands_held(phone):
        spend.click()
        expect(spend).to_have_attribute("aria-busy", "true")
    expect(phone.get_by_role("img", name="2 of 3")).to_be_visible()
    expect(spend).not_to_have_attribute("aria-busy", "true")


def test_a_die_tapped_offline_for_a_question_that_is_gone_is_explained_and_changes_nothing(
    game: Game,
) -> None:
    game.show(ambush("start", "attack Chief --weapon Longbow", dice="manual"))
    phone = game.join("Mira")
    game.expect_network_errors()
    phone.context.set_offline(True)
    expect(phone.get_by_text("Offline.")).to_be_visible()
    button(phone, "20").click()
    game.run("answer Mira 2")
    phone.context.set_offline(False)
    expect(phone.get_by_role("alert")).to_contain_text("no longer open")
    assert [attack["outcome"] for attack in game.table.summary()["attacks"]] == ["miss"]


def test_a_refusal_stands_beside_its_cause_with_the_way_out(game: Game) -> None:
    game.show(ambush("start", "attack Chief --weapon Pistol --roll 1"))
    dm = game.console()
    dm.locator(".weapon", has_text="Reload Pistol").click(button="right")
    target(dm, "Wolf").click()
    alert = dm.get_by_role("alert")
    expect(alert).to_contain_text("Pistol is empty.")
    (x, y), (cause_x, cause_y) = centre(alert), centre(target(dm, "Wolf"))
    assert abs(x - cause_x) < 60
    assert abs(y - cause_y) < 120
    button(alert, "Reload Pistol").click()
    expect(row(dm, "Mira")).to_contain_text("Pistol1/1")


def test_a_long_press_takes_up_a_weapon_and_lifting_the_finger_picks_nothing(game: Game) -> None:
    phone, place = before_a_pack(game)
    touch = phone.context.new_cdp_session(phone)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [place]})
    expect(phone.get_by_role("dialog", name="Fireball")).to_be_visible()
    assert is_on_a_target(phone, place)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    target(phone, "Ogre").click()
    button(phone, "Use on 1 target").click()
    expect(phone.get_by_role("dialog")).to_have_count(0)
    until(phone, lambda: game.hit_points("Ogre") == 12)
    assert [game.hit_points(name) for name in ("Chief", "Goblin", "Wolf")] == [40, 40, 40]


def test_a_turn_is_played_by_keyboard_alone_and_announced_as_it_goes(game: Game) -> None:
    game.show(ambush("start", dice="manual"))
    dm = game.console()
    spoken = dm.locator(".unseen[aria-live=polite]")
    dm.keyboard.press("n")
    expect(spoken).to_contain_text("Round 1: Chief's turn.")
    for key in ("1", "ArrowDown", "Enter"):
        dm.keyboard.press(key)
    expect(spoken).to_contain_text("Chief is asked: Scimitar attack.")
    dm.keyboard.type("12\n")
    expect(spoken).to_contain_text("Mira is asked")
    dm.keyboard.press("2")
    expect(spoken).to_contain_text("Chief is asked: Scimitar damage.")
    dm.keyboard.type("4\n")
    expect(hit_points(dm, "Mira")).to_have_text("18/24")
    dm.keyboard.press("Shift+ArrowDown")
    dm.keyboard.type("d3\n")
    expect(hit_points(dm, "Mira")).to_have_text("15/24")
    expect(hit_points(dm, "Chief")).to_have_text("37/40")


def test_odds_stand_beside_every_target_for_one_request_and_never_tell_a_secret(game: Game) -> None:
    game.show(ambush("start"))
    dm, phone = game.console(), game.join("Mira")
    asked: list[str] = []
    dm.on("request", lambda request: asked.append(request.url))
    button(dm, "Longbow").click()
    for name in ("Chief", "Ogre"):
        expect(target(dm, name)).to_contain_text("65% hit · 5% crit · 3.1 dmg")
    assert sum(url.endswith("/commands") for url in asked) == 1
    button(dm, "Advantage").click()
    expect(target(dm, "Chief")).to_contain_text("88% hit · 10% crit")

    button(phone, "Longbow").click()
    button(phone, "Advantage").click()
    expect(target(phone, "Chief")).to_contain_text("advantage")
    expect(phone.get_by_role("dialog")).not_to_contain_text("%")
    game.run("setting enemy_armor_class shown")
    expect(target(phone, "Chief")).to_contain_text("88% hit")
