"""The console's panes give their room to what the DM needs at that moment."""

from playwright.sync_api import expect

from tests.browser.axe import faults_in_either_theme
from tests.browser.fights import ambush, casters, foe
from tests.browser.game import Game, button, row


def test_the_acting_creature_s_traits_are_in_view(game: Game) -> None:
    texts = [{"section": "trait", "name": "Mudskin", "text": "It looks like a tussock."}]
    game.show(ambush("start", more=(foe("Lurker", 30, speed="swim 30 ft.", texts=texts),)))
    acting = game.console().get_by_role("region", name="Acting")
    for words in ("swim 30 ft.", "It looks like a tussock."):
        expect(acting.get_by_text(words)).to_be_in_viewport()
    game.run("next")
    expect(acting).not_to_contain_text("tussock")


def test_with_nobody_selected_the_last_target_is_shown_and_the_log_has_the_rest(game: Game) -> None:
    game.show(ambush("start", "attack Wolf --weapon Longbow --roll 15 --damage 6"))
    dm = game.console()
    pane = dm.get_by_role("region", name="Selected")
    expect(button(pane, "Open the sheet of Wolf")).to_contain_text("34/40")
    assert dm.get_by_role("log").evaluate("(log) => log.clientHeight / innerHeight") > 0.55
    assert faults_in_either_theme(dm) == []
    game.run("attack Goblin,Ogre --weapon Fireball --dice auto")
    expect(button(pane, "Open the sheet of")).to_contain_text(["Goblin", "Ogre"])
    game.run("undo")
    button(pane, "Open the sheet of Wolf").click()
    expect(row(dm, "Wolf").get_by_role("checkbox")).to_be_checked()


def test_legendary_actions_stay_in_view_and_are_greyed_when_they_cannot_be_taken(game: Game) -> None:
    tail = {"name": "Tail", "to_hit": 9, "damage": "1", "legendary": 2}
    roar = {"name": "Roar", "legendary": 1, "nodes": [{"kind": "remark", "text": "It roars."}]}
    fight = casters("Ilsa", "setting dice auto")
    fight["combatants"].append(foe("Dragon", 39, legendary_actions=3, attacks=[tail], features=[roar]))
    game.show(fight)
    dm = game.console()
    greyed = dm.get_by_role("region", name="Acting").locator(".weapon.blocked")
    expect(button(dm, "Tail")).to_be_in_viewport()
    game.run("attack Wolf --as Dragon --weapon Tail")
    expect(greyed).to_contain_text(["Takes 2 legendary actions: 1 left."])
    game.run("do Roar --as Dragon")
    expect(greyed).to_contain_text(["No legendary action left."] * 2)
    game.run("next")
    expect(greyed).to_contain_text(["only on others' turns"] * 2)
    game.run("next")
    expect(dm.get_by_role("banner")).not_to_contain_text("Dragon's turn")
    expect(button(dm, "Tail")).to_contain_text("legendary 2")
