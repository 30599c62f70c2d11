"""Finds the names and numbers on a page that are cut off, or broken across lines."""

import re
from collections.abc import Iterable

from playwright.sync_api import Page

FONTS = ("DejaVu Sans", "Liberation Sans")
"""The widest of the usual fonts, and one as narrow as Arial."""

_FIND = r"""async ([fonts, nameWords]) => {
    await document.fonts.ready;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const words = new Set(nameWords), range = document.createRange(), faults = new Set();
    const pen = document.createElement("canvas").getContext("2d");
    const widthIn = (family) => ((pen.font = `20px ${family}`), pen.measureText("Wig 17").width);

    // What hides the text that leaves it. Text that a box can scroll to is not lost.
    function boundsOf(element, known) {
        if (!element) return { left: 0, right: innerWidth, top: 0, bottom: innerHeight };
        if (known.has(element)) return known.get(element);
        const style = getComputedStyle(element), box = element.getBoundingClientRect();
        const bounds = { ...boundsOf(style.position === "fixed" ? null : element.parentElement, known) };
        const holds = element.matches("li, button") && box.width > 0;
        const axes = [[style.overflowX, "left", "right", holds], [style.overflowY, "top", "bottom", false]];
        for (const [overflow, start, end, isHeld] of axes) {
            if (overflow === "auto" || overflow === "scroll") {
                [bounds[start], bounds[end]] = [-Infinity, Infinity];
            } else if (overflow !== "visible" || isHeld) {
                bounds[start] = Math.max(bounds[start], box[start]);
                bounds[end] = Math.min(bounds[end], box[end]);
            }
        }
        if (style.textOverflow === "ellipsis" && element.scrollWidth > element.clientWidth) {
            bounds.right -= parseFloat(style.fontSize);
        }
        known.set(element, bounds);
        return bounds;
    }

    function faultOf(bounds) {
        const rects = [...range.getClientRects()].filter(({ width }) => width > 0);
        if (rects.some(({ top, height }) => top > rects[0].top + height / 2)) return "wrapped";
        // A line's box is taller than its letters.
        const isOut = ({ left, right, top, bottom, height }) =>
            left < bounds.left - 1 || right > bounds.right + 1 ||
            top + height / 4 < bounds.top || bottom - height / 4 > bounds.bottom;
        return rects.some(isOut) && "cut";
    }

    for (const font of fonts) {
        if (widthIn(`"${font}", monospace`) === widthIn("monospace")) faults.add(`${font} is not installed`);
        document.documentElement.style.setProperty("--text", `"${font}"`);
        document.fonts.dispatchEvent(new Event("loadingdone"));
        const known = new Map(), texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        while (texts.nextNode()) {
            const text = texts.currentNode, parent = text.parentElement;
            if (parent.closest(".unseen, option") || !parent.checkVisibility()) continue;
            // Where a name stands by itself, its number belongs to its last word.
            const parts = parent.closest(".numbered") ? /\p{L}+( \d+$)?|\d+/gu : /\p{L}+|[−×]?\d+/gu;
            for (const { 0: part, index } of text.data.matchAll(parts)) {
                if (!words.has(part) && !/\d/.test(part)) continue;
                range.setStart(text, index);
                range.setEnd(text, index + part.length);
                const fault = faultOf(boundsOf(parent, known));
                const where = parent.closest("[class]").className;
                if (fault) faults.add(`${fault} in ${font}: "${text.data}" in .${where}`);
            }
        }
    }
    return [...faults];
}"""


def misfits(page: Page, names: Iterable[str], sizes: Iterable[tuple[int, int]]) -> list[str]:
    """A name may go on to another line between its words. Leaves the page at the last size."""
    words = re.findall(r"[^\W\d]+", " ".join(names))
    found = []
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        found += [f"{width}x{height}: {fault}" for fault in page.evaluate(_FIND, [FONTS, words])]
    return found
