"""The DM's steps in the library, and a stat block to paste there."""

from playwright.sync_api import Locator, Page, expect

LURKER = """Bog Lurker
Small monstrosity, unaligned
Armor Class 13 (natural armor)
Hit Points 11 (2d6 + 4)
Speed 20 ft., swim 30 ft.
STR DEX CON INT WIS CHA
12 (+1) 14 (+2) 15 (+2) 4 (\N{MINUS SIGN}3) 10 (+0) 6 (\N{MINUS SIGN}2)
Skills Stealth +4
Damage Resistances cold; bludgeoning from nonmagical attacks
Senses darkvision 60 ft., passive Perception 10
Challenge 1/2 (100 XP)
Mudskin. The lurker looks like a tussock while it lies still.
Actions
Hooked Tongue. Melee Weapon Attack: +4 to hit, reach 10 ft., one
target. Hit: 5 (1d6
+ 2) piercing damage.
Marsh Gas (Recharge 5-6). The lurker belches in a 15-foot cone. Each creature in that area must make a DC 12
Constitution saving throw, taking 7 (2d6) poison damage on a failed save, or half as much damage on a
successful one.
Swallow Light. The nearest flame goes out for 1d4 rounds, and its bearer takes 2 (1d4) cold damage.
"""

_DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    for (const type of ["dragover", "drop"]) {
        document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
    }
}"""


def paste(dm: Page, text: str) -> None:
    """Through the browser's own clipboard, into whatever has the focus."""
    dm.context.grant_permissions(["clipboard-read", "clipboard-write"])
    dm.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    dm.keyboard.press("ControlOrMeta+v")


def drop(dm: Page, files: dict[str, str]) -> None:
    dm.evaluate(_DROP, files)


def search(dm: Page) -> Locator:
    return dm.get_by_label("Search the library")


def listed(dm: Page) -> Locator:
    return dm.get_by_role("listbox").get_by_role("option")


def block(dm: Page, name: str) -> Locator:
    return dm.get_by_role("article", name=f"Stat block of {name}", exact=True)


def find(dm: Page, name: str) -> Locator:
    search(dm).fill(name)
    expect(block(dm, name)).to_be_visible()
    return block(dm, name)
