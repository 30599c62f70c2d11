"""What axe finds wrong with a page as it stands."""

from pathlib import Path

from playwright.sync_api import Page, expect

_AXE = Path(__file__).parents[2] / "web" / "node_modules" / "axe-core" / "axe.min.js"
# A theme changes nothing but colours.
_RULES_OF_COLOR = ["color-contrast", "link-in-text-block"]
_RUN = """async (runOnly) => {
    const options = { ...(runOnly && { runOnly }), resultTypes: ["violations"], preload: false };
    const { violations } = await axe.run(options);
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""


def serious_faults(page: Page, rules: list[str] | None = None) -> list[str]:
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text(encoding="utf-8") + ";undefined")
    return page.evaluate(_RUN, rules)


def faults_in_either_theme(page: Page) -> list[str]:
    """Leaves the page in the other theme."""
    faults, html = serious_faults(page), page.locator("html")
    other = "light" if html.get_attribute("data-theme") == "dark" else "dark"
    page.emulate_media(color_scheme=other)
    expect(html).to_have_attribute("data-theme", other)
    return faults + serious_faults(page, _RULES_OF_COLOR)
