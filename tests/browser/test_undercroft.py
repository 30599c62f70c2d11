"""The demo of spells and features, by a console, three phones and the table screen. Nobody types.

The story follows the seeded dice, so it holds only for the default seed.
"""

import os
import re

import pytest
from playwright.sync_api import Locator, Page, expect

from tests.browser.game import Game, button, hit_points, roster_row, row, target

SECRETS = re.compile(
    r"seared|regeneration|greater.invisibility|misty.step|slot_5|DC 1[34]\b|sexton|Mage is asked", re.I
)
"""The foes' traits, unused spells, slots, DCs, notes and offers."""


def use(within: Page | Locator, name: str, *targets: str, then: str = "") -> None:
    page = within if isinstance(within, Page) else within.page
    button(within, name).last.click()
    for one in targets:
        target(page, one).click()
    if then:
        button(page, then).last.click()


def overhear(page: Page, frames: list[str]) -> None:
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(str(frame))))
    page.reload()


@pytest.mark.skipif(os.environ.get("DICE_SEED", "0") != "0", reason="The story follows the default dice.")
def test_a_level_7_party_fights_a_mage_a_troll_and_a_vampire_spawn_by_taps_alone(game: Game) -> None:
    dm = game.console()
    button(dm, "The undercroft").click()
    expect(row(dm, "Troll")).to_be_visible()
    tv, ysolde, pip, maud = game.screen(), game.join("Ysolde"), game.join("Pip"), game.join("Maud")
    frames: list[str] = []
    for page in (tv, pip):
        overhear(page, frames)
    acting, log = dm.get_by_role("region", name="Acting"), dm.get_by_role("log")
    asked_of_dm, stage = dm.get_by_role("region", name="Questions"), tv.get_by_role("region", name="Stage")
    asked_of_ysolde = ysolde.get_by_role("region", name="Question")

    def end_turn(page: Page, whose_is_next: str) -> None:
        button(page, "Next turn" if page is dm else "End turn").click()
        expect(acting.get_by_role("heading", name=whose_is_next, exact=True)).to_be_visible()

    # The mage's fireball could be countered. The rogue evades it, and it burns her own troll.
    button(dm, "Start").click()
    use(acting, "Fireball", "Ysolde", "Pip", "Maud", then="Someone else")
    target(dm, "Troll").click()
    button(dm, "Cast on 4").click()
    expect(button(asked_of_ysolde, "Counterspell").first).to_be_visible()
    button(asked_of_ysolde, "Let it pass").click()
    expect(log).to_contain_text("Pip takes 0 fire damage (of 23: Evasion)")
    expect(button(ysolde, "Hit points")).to_have_text("21/44")
    end_turn(dm, "Pip")

    use(pip, "Rapier", "Troll")
    button(pip.get_by_role("list", name="Add to the hit"), "Sneak Attack").click()
    expect(hit_points(dm, "Troll")).to_have_text("55/84")
    end_turn(pip, "Troll")

    # The burned troll does not regenerate. Shield turns its claw, and the mage lets that pass in secret.
    expect(hit_points(dm, "Troll")).to_have_text("55/84")
    use(acting, "Claw", "Ysolde")
    button(asked_of_ysolde, "Shield").first.click()
    expect(asked_of_dm).to_contain_text("Counterspell")
    button(asked_of_dm, "Let it pass").click()
    expect(stage.get_by_text("Miss", exact=True)).to_be_visible()
    use(acting, "Claw", "Corwin")
    expect(hit_points(dm, "Corwin")).to_have_text("50/60")
    end_turn(dm, "Vampire Spawn")

    # The spawn seizes the cleric, and its bite lowers her maximum.
    use(acting, "Seize", "Maud")
    expect(roster_row(tv, "Maud")).to_contain_text("Grappled")
    use(acting, "Bite", "Maud")
    expect(button(maud, "Hit points")).to_have_text("19/48")
    end_turn(dm, "Ysolde")

    # A counterspell is itself countered.
    use(ysolde, "Fireball", "Mage", "Vampire Spawn", then="Cast on 2")
    button(asked_of_dm, "Counterspell").first.click()
    button(asked_of_ysolde, "Counterspell").first.click()
    expect(log).to_contain_text("Mage's Counterspell is countered")
    expect(hit_points(dm, "Mage")).to_have_text("25/40")
    end_turn(ysolde, "Corwin")

    # The DM plays the paladin. The spawn resists the sword, and the smite has a third die against the undead.
    use(acting, "Longsword", "Vampire Spawn")
    expect(log).to_contain_text("= 14 vs AC 15: MISS")
    use(acting, "Longsword", "Vampire Spawn")
    button(dm.get_by_role("list", name="Add to the hit"), "Divine Smite").first.click()
    expect(log).to_contain_text("Corwin adds damage: 15 (3d8")
    expect(hit_points(dm, "Vampire Spawn")).to_have_text("32/82")
    end_turn(dm, "Maud")

    # The cleric blesses too few friends. An undo gives back the slot.
    use(maud, "Bless", "Pip", then="Cast on 1")
    expect(roster_row(tv, "Pip")).to_contain_text("Bless")
    button(dm, "Undo").click()
    expect(roster_row(tv, "Pip")).not_to_contain_text("Bless")
    use(maud, "Bless", "Maud", "Pip", "Corwin", then="Cast on 3")
    expect(pip.get_by_role("region", name="Health")).to_contain_text("Bless")
    expect(maud.get_by_role("img", name="3 of 4").first).to_be_visible()
    end_turn(maud, "Mage")

    # She falls, the blessing ends with her concentration, and a potion brings her round.
    use(acting, "Cone of Cold", "Maud", "Corwin", then="Cast on 2")
    expect(log).to_contain_text("Corwin: 11 + 4 (Bless 1d4) + 5 (CON +2, Aura of Protection +3) = 20")
    expect(button(maud, "Hit points")).to_have_text("0/48")
    expect(pip.get_by_role("region", name="Health")).not_to_contain_text("Bless")
    end_turn(dm, "Pip")
    pip.get_by_text("Other actions").click()
    use(pip.get_by_role("list", name="Other actions of Pip"), "Potion of Healing", "Maud")
    expect(button(maud, "Hit points")).to_have_text("7/48")

    # The troll has not been burned again, and mends. The smitten spawn does not.
    end_turn(pip, "Troll")
    expect(hit_points(dm, "Troll")).to_have_text("65/84")
    end_turn(dm, "Vampire Spawn")
    expect(hit_points(dm, "Vampire Spawn")).to_have_text("32/82")

    expect(tv.get_by_role("heading", name="Vampire Spawn's turn")).to_be_visible()
    assert "Cone of Cold" in "".join(frames)
    assert SECRETS.findall("".join(frames)) == []
    for phone in (ysolde, pip, maud):
        button(phone.get_by_role("navigation"), "Log").click()
        expect(phone.get_by_role("log")).to_contain_text("Troll is healed.")
        assert SECRETS.findall(phone.locator("body").inner_text()) == []
