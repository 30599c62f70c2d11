"""Plays the first demo on a server of its own, and photographs the screens into `docs/images/`.

Every die comes from one seed, so the pictures change only when the screens or the demo do.
"""

import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml
from playwright.sync_api import Browser, Page, Route, expect, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"
SEED = 7
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")
# A real link holds a random token and port.
SAMPLE_LINK = "http://roundkeeper.example/join"


def staged_fight() -> dict[str, Any]:
    """A round under way, with wounds and conditions, just after Mira's arrow has landed."""
    dice = random.Random(SEED)
    fight: dict[str, Any] = yaml.safe_load(
        (ROOT / "server/library/demos/toll-bridge.yaml").read_text(encoding="utf-8")
    )
    order = ["Captain_Rook", "Mira", "Toll-taker_1", "Brannoch", "Ilsabet", "Toll-taker_2", "Brother_Odo"]
    order += ["Toll-taker_3", "Old_Mudgullet"]
    results = sorted(dice.sample(range(3, 23), len(order)), reverse=True)

    def hit() -> str:
        return f"--roll {dice.randint(15, 19)} --damage {dice.randint(4, 8)}"

    fight["script"] = [
        *(f"initiative {name} {result}" for name, result in zip(order, results, strict=True)),
        "start",
        f"attack Brannoch {hit()}",
        f"attack Mira {hit()}",
        "condition Brannoch frightened --rounds 2",
        "condition Toll-taker_2 prone",
        "next",
        f"attack Toll-taker_1 --weapon Longbow --distance 60 {hit()}",
    ]
    return fight


def fight_in_the_making() -> dict[str, Any]:
    """The same party, with the first of its foes taken from the library."""
    party = [each | {"level": 4} for each in staged_fight()["combatants"] if each.get("side") == "players"]
    return {"name": "The kiln yard", "ruleset": "5e", "combatants": party, "script": ["add 4 bramble_hound"]}


@contextmanager
def server() -> Iterator[dict[str, str]]:
    """Gives the links that it printed, by page."""
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-X", "utf8", "-m", "server", "serve", "--no-browser", "--data", data]
        command += ["--host", "127.0.0.1", "--port", "0"]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8") as process:
            try:
                links: dict[str, str] = {}
                for line in process.stdout or ():
                    if found := re.search(r"http://\S+/(dm|table|join)#\S+", line):
                        links[found[1]] = found[0]
                    if len(links) == 3:
                        break
                else:
                    raise SystemExit("The server did not start.")
                yield links
            finally:
                process.terminate()


def _with_sample_link(route: Route) -> None:
    route.continue_(post_data={"text": SAMPLE_LINK})


def _device(browser: Browser, width: int, height: int) -> Page:
    page = browser.new_page(
        viewport={"width": width, "height": height}, color_scheme="dark", reduced_motion="reduce"
    )
    page.route("**/qr", _with_sample_link)
    return page


def _show(dm: Page, link: str, fight: dict[str, Any]) -> None:
    origin, token = link.split("/dm#")
    added = dm.request.post(
        f"{origin}/api/v1/tables/home/encounters", headers={"Authorization": f"Bearer {token}"}, data=fight
    )
    if not added.ok:
        raise SystemExit(f"The fight was refused: {added.text()}")


def _save(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.evaluate("document.fonts.ready")
    page.screenshot(path=IMAGES / f"{name}.png")


def photograph(browser: Browser, links: dict[str, str]) -> None:
    dm, player, table = _device(browser, 1366, 768), _device(browser, 360, 740), _device(browser, 1280, 720)
    _show(dm, links["dm"], staged_fight())
    player.goto(links["join"])
    player.get_by_role("button", name="Mira").click()
    expect(player.get_by_role("heading", name="Your turn")).to_be_visible()
    table.goto(links["table"])
    expect(table.get_by_alt_text("QR code to join")).to_be_visible()
    dm.goto(links["dm"])
    dm.get_by_role("button", name="Captain Rook", exact=True).click()

    IMAGES.mkdir(exist_ok=True)
    for name, page in {"dm": dm, "player": player, "table": table}.items():
        _save(page, name)

    _show(dm, links["dm"], fight_in_the_making())
    expect(dm.get_by_role("group", name="Difficulty")).to_be_visible()
    dm.keyboard.press("b")
    dm.get_by_role("option", name="Kiln Drake").click()
    expect(dm.get_by_role("article", name="Kiln Drake")).to_be_visible()
    expect(dm.get_by_role("group", name="With these")).to_contain_text("1,100 XP")
    _save(dm, "library")


def main() -> None:
    if not (ROOT / "server/static/index.html").exists():
        raise SystemExit("The screens are not built: run scripts/install first.")
    with server() as links, sync_playwright() as playwright:
        chromium = next(filter(None, map(shutil.which, CHROMIUMS)), None)
        photograph(playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"]), links)


if __name__ == "__main__":
    main()
