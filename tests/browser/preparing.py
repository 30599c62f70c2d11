"""The DM's steps in preparing a fight, through the console's forms."""

from playwright.sync_api import Locator, Page, expect

from tests.browser.game import button

Values = dict[str, str | bool]


def enter(within: Locator, values: Values) -> None:
    """Where fields share a label, the first in view is meant."""
    for label, value in values.items():
        control = within.get_by_label(label, exact=True).first
        if isinstance(value, bool):
            control.set_checked(value)
        elif control.evaluate("(control) => control.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(value)


def unfold(within: Locator, summary: str = "More") -> None:
    within.locator("summary", has_text=summary).first.click()


def new_fight(dm: Page, name: str, way: str, rules: str | None = None) -> None:
    """From the first page or from the list of fights, whichever is open."""
    dm.get_by_label("Name of the fight").fill(name)
    if rules:
        dm.get_by_label("Rules", exact=True).select_option(rules)
    button(dm, way).click()
    expect(button(dm, f"Fights: {name}")).to_be_visible()


def start_creature(dm: Page, values: Values) -> Locator:
    dm.get_by_role("button", name="Add", exact=True).click()
    form = dm.get_by_role("dialog", name="Add to the fight")
    enter(form, values)
    return form


def add_record(form: Locator, kind: str, name: str, values: Values) -> Locator:
    button(form, f"Add {kind}").click()
    enter(form.get_by_role("group", name=f"New {kind}", exact=True), {"Name": name})
    card = form.get_by_role("group", name=name, exact=True)
    enter(card, values)
    return card


def finish_creature(form: Locator) -> None:
    button(form, "Add to the fight").click()
    expect(form).to_have_count(0)


def edit(dm: Page, name: str) -> Locator:
    dm.get_by_label(f"Select {name}", exact=True).check()
    dm.get_by_role("button", name="Edit", exact=True).click()
    form = dm.get_by_role("dialog")
    expect(form.get_by_label("Side", exact=True)).to_be_visible()
    return form


def end_fight(dm: Page) -> None:
    button(dm.get_by_role("banner"), "More").click()
    button(dm, "End the fight").click()
    expect(button(dm, "Next fight")).to_be_visible()
