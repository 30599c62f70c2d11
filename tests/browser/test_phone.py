from playwright.sync_api import expect

from tests.browser.fights import ambush
from tests.browser.game import Game, button, target, until


def test_distance_and_cover_are_offered_again_for_the_pair_with_a_long_range_warning(game: Game) -> None:
    game.show(ambush("start"))
    phone = game.join("Mira")
    button(phone, "Longbow").click()
    phone.get_by_label("Feet away").fill("200")
    expect(phone.get_by_text("Long range: beyond 150 ft.")).to_be_visible()
    button(phone, "Half").click()
    target(phone, "Wolf").click()
    button(phone, "Longbow").click()
    expect(target(phone, "Wolf")).to_contain_text("200 ft., half cover Long range")
    expect(target(phone, "Ogre")).not_to_contain_text("200 ft.")
    button(phone, "Show modifiers against Wolf").click()
    expect(phone.get_by_role("dialog")).to_contain_text("disadvantage")


def test_an_area_takes_several_targets(game: Game) -> None:
    game.show(ambush("start"))
    phone = game.join("Mira")
    button(phone, "Fireball").click()
    target(phone, "Wolf").click()
    target(phone, "Ogre").click()
    button(phone, "Use on 2 targets").click()
    expect(phone.get_by_role("region", name="Just now")).to_contain_text("failed")
    assert [game.hit_points(name) for name in ("Wolf", "Ogre", "Goblin")] == [12, 12, 40]


def test_a_total_can_be_a_critical_and_takes_extra_damage(game: Game) -> None:
    game.show(ambush("start"))
    phone = game.join("Mira")
    button(phone, "More").click()
    button(phone, "Real dice").click()
    expect(button(phone, "Real dice")).to_have_attribute("aria-pressed", "true")
    button(phone.get_by_role("navigation"), "Play").click()
    button(phone, "Longbow").click()
    target(phone, "Wolf").click()
    for name in ("Give a total", "Critical", "2", "5", "Enter"):
        phone.get_by_role("button", name=name, exact=True).click()
    expect(phone.get_by_role("img", name="d8: not rolled")).to_have_count(2)
    for name in ("Give a total", "9", "Enter"):
        phone.get_by_role("button", name=name, exact=True).click()
    expect(phone.get_by_role("region", name="Question")).to_have_count(0)
    button(phone, "Extra damage").click()
    phone.get_by_role("dialog").get_by_label("Dice").fill("3")
    button(phone, "Add damage").click()
    expect(phone.get_by_role("dialog")).to_have_count(0)
    until(phone, lambda: game.hit_points("Wolf") == 28)


def test_a_player_spends_a_counter_delays_and_comes_back(game: Game) -> None:
    game.show(ambush("start"))
    phone = game.join("Mira")
    button(phone, "Spend grit").click()
    expect(phone.get_by_role("img", name="2 of 3")).to_be_visible()
    button(phone, "More").click()
    button(phone, "Delay").click()
    expect(phone.get_by_role("heading", name="Chief's turn")).to_be_visible()
    button(phone, "Stop delaying").click()
    expect(phone.get_by_text("You are next")).to_be_visible()


def test_an_attack_out_of_turn_is_refused_beside_its_target(game: Game) -> None:
    game.show(ambush("start", "next"))
    phone = game.join("Mira")
    button(phone, "Longbow").click()
    target(phone, "Wolf").click()
    expect(phone.get_by_role("alert")).to_contain_text("turn")
    expect(button(phone, "Do it anyway")).to_have_count(0)


def test_a_phone_s_first_load_is_under_100_kb(game: Game) -> None:
    game.show(ambush("start"))
    phone = game.phone(game.link("join"))
    fetched = """async () => {
        await document.fonts.ready;
        const entries = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
        return Object.fromEntries(entries.map((entry) => [entry.name, entry.encodedBodySize]));
    }"""
    expect(button(phone, "Mira")).to_be_visible()
    sizes = phone.evaluate(fetched)
    # Ten seconds after its first load, a phone fetches the parts that it did not need.
    phone.add_init_script("addEventListener('DOMContentLoaded', () => (patience.isClockStopped = true))")
    button(phone, "Mira").click()
    expect(phone.get_by_role("heading", name="Your turn")).to_be_visible()
    sizes = phone.evaluate(fetched) | sizes
    assert 20_000 < sum(sizes.values()) < 100_000


def test_one_phone_plays_two_characters_and_follows_whose_turn_it_is(game: Game) -> None:
    game.show(ambush("initiative Borin 19", "start"))
    phone = game.join("Mira")
    for name in ("More", "Play another character too", "Borin", "Play"):
        phone.get_by_role("button", name=name, exact=True).click()
    button(phone, "End turn").click()
    expect(phone.get_by_role("heading", name="Borin", exact=True)).to_be_visible()
    expect(phone.get_by_role("heading", name="Your turn")).to_be_visible()


def test_advantage_and_a_bonus_are_offered_only_where_the_rules_take_them(game: Game) -> None:
    game.show(ambush("start"))
    phone = game.join("Mira")
    for weapon, offered in (("Longbow", 1), ("Fireball", 0)):
        button(phone, weapon).click()
        button(phone, "More options").click()
        expect(button(phone, "Real dice")).to_be_visible()
        expect(button(phone, "Advantage")).to_have_count(offered)
        expect(phone.get_by_label("Bonus", exact=True)).to_have_count(offered)
        button(phone, "Close").click()
