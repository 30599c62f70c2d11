"""From Markdown, with Homebrewery's additions and the HTML of layout, to plain lines.

Any other markup is left in the text, as text.
"""

import html
import re
from dataclasses import dataclass

from server.formats.importers import labels
from server.formats.importers.pages import run_on
from server.formats.importers.reading import require_few_lines
from server.formats.importers.typography import plain, without_emphasis

MARKDOWN = re.compile(
    r"(?m)^[> ]{0,8}(?:#{1,6} |\{\{|\||(?:[-*] )?(?:\*\*|__)\S)|<(?:table|h[1-6]|strong)\b"
    r"|\]\((?:https?:/)?/|^(?:_\*\*|\*__)\S"
)

_HIDDEN = re.compile(r"(?is)<!--(?:.*?-->|.*)|<style\b(?:.*?</style>|.*)")
_ATTRIBUTES = r"(?: [^<>]{0,300}+)?/?>"
_HTML_HEADING = re.compile(rf"(?i)<h([1-6]){_ATTRIBUTES}")
_HTML_BOLD = re.compile(rf"(?i)</?(?:strong|b){_ATTRIBUTES}")
_HTML_BREAK = re.compile(
    rf"(?i)</?(?:br|hr|p|div|tr|li|ul|ol|table|thead|tbody|h[1-6]|section|blockquote){_ATTRIBUTES}"
)
_HTML_CELL = re.compile(rf"(?i)\s?</?t[dh]{_ATTRIBUTES}\s*+")
_HTML_INLINE = re.compile(rf"(?i)</?(?:em|i|u|span|a|sup|small){_ATTRIBUTES}")
_LINK = re.compile(
    r"!\[\[?[^\[\]]{0,300}+\]\]?(?:\([^()]{0,500}+\))?(?: ?\{[^{}]{0,300}+\})?"
    r"|\[\[(?:[^\[\]|]{0,200}+\|)?([^\[\]]{1,200}+)\]\]|"
    r"\[([^\[\]]{1,200}+)\](?:\((?:[^()\n]{1,500}+|\([^()\n]{0,100}+\)){0,9}+\)|\[[\w -]{0,40}+\](?!\())"
)
_MARKS = re.compile(
    r"(?m)^ {0,3}\[[^\[\]\n]{1,40}+\]: <?(?:https?:)?/.*|^(?:#[a-z][\w/-]{0,40}+ ?){1,20}+$"
    r"| ?\{#[\w-]{1,60}+\}"
    r"|\[\^\w{1,20}+\]|~~[^~\n]{1,80}+~~ ?|==(?=[\w+(])|(?<=[\w)])=="
    r"|(?:;\{[^{}\n]{0,300}+\})?\[/[a-z]{3,12}+\]"
    r"|\[(?:rollable|condition|skill|sense|spell|action|monster|item)\]"
)
"""Link targets, tags, anchors, footnotes, struck words, highlights, and D&D Beyond's markup."""
_TITLED_FRAME = re.compile(r'(?m)^(?:!!! \w{1,20}+ "([^"\n]{1,80}+)"|:::\w{1,20}+\[([^\]\n]{1,80}+)\]) *+$')
_TABLE = re.compile(r"(?m)^\|(.{1,200})\| *+\n\|[-:| ]++\n\|(.{1,400})\| *+$(?!\n\|)")
_ROLLER = re.compile(r"`dice: ?([^`|]{1,60}+)([^`]{0,200}+)`(?: \(`?([+-]\d\d?)`?\)|( \((?=`?\d)))?")
_OPENS = re.compile(r"\{\{[\w,:#%.=\"-]{0,200}+")
_LAYOUT = re.compile(
    r"(?:[-_*=:| ]++|\\(?:page|column)\w{0,5}|```.{0,40}|\^[\w-]{1,40}|\[![\w-]{1,30}\][+-]?)"
)
_PREFIX = re.compile(r"([> ]*+)(#{1,6} ?|[-*+•] )?(?:\[![\w|-]{1,40}\][+-]? ?)?")
_BULLET = re.compile(r" ?(?:[•◆◇▪■●○◦►▸➤✦❖][• ]*+|[-*·] (?=[A-Z][a-z]))")
_BOLD = re.compile(r"[*_]{2,3}+([^*_]{1,120}+)[*_]{1,3}+")
_ESCAPED = re.compile(r"\\([^\w\s])")


@dataclass(slots=True)
class PageLine:
    """`bold` is its opening words, if they stand out. `depth` counts the quotes and frames around it."""

    text: str
    heading: int = 0
    bold: str = ""
    depth: int = 0
    after_gap: bool = False


def lines(text: str) -> list[PageLine]:
    return markdown_lines(text) if MARKDOWN.search(text) else plain_lines(text)


def plain_lines(text: str) -> list[PageLine]:
    lines: list[PageLine] = []
    gap = False
    for written in _split(plain(text)):
        bullet = _BULLET.match(written)
        if (line := written[bullet.end() if bullet else 0 :].strip()) and line.strip("-_= "):
            lines += (PageLine(part, after_gap=gap or bool(bullet)) for part in run_on.block(line) if part)
        gap = not line
    return lines


def _split(text: str) -> list[str]:
    require_few_lines(text)
    return text.split("\n")


def _without_html(text: str) -> str:
    text = _HTML_HEADING.sub(lambda found: f"\n{'#' * int(found[1])} ", _HIDDEN.sub("", text))
    text = _HTML_BREAK.sub("\n", _HTML_CELL.sub(" ", text))
    text = _HTML_INLINE.sub("", _HTML_BOLD.sub("**", text))
    return re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), unlinked(text))


def unlinked(text: str) -> str:
    """Links and dice rollers as the words that they show."""
    text = _LINK.sub(lambda found: found[1] or found[2] or "", _MARKS.sub("", text))
    return _ROLLER.sub(_rolled, text)


def _as_lines(table: re.Match[str]) -> str:
    """A table of one row, under labels such as AC and HP, as the lines that a stat block has."""
    titles, cells = (row.split("|") for row in table.groups())
    keys = [labels.LINES.get(labels.bare(title), "name") for title in titles]
    if "name" in keys or len(titles) != len(cells):
        return table[0]
    return "\n".join(
        f"**{title.strip(' *')}** {cell.strip()}" for title, cell in zip(titles, cells, strict=True)
    )


def _rolled(roller: re.Match[str]) -> str:
    """What Obsidian's dice roller shows: its own text, or else the figure after it, or else its dice."""
    shown = re.search(r"text\(([^()]*+)\)", roller[2])
    figure = shown[1] if shown else roller[3] or ("" if roller[4] else roller[1])
    return figure + (roller[4] or "")


def markdown_lines(text: str) -> list[PageLine]:
    lines: list[PageLine] = []
    frames, quoted, gap = 0, False, False
    text = _TABLE.sub(_as_lines, _TITLED_FRAME.sub(r"# \1\2", text))
    for written in _split(plain(_without_html(text))):
        frames += written.count("{{")
        depth, frames = frames, max(0, frames - written.count("}}"))
        prefix = _PREFIX.match(written)
        assert prefix is not None
        # A quote runs on without its mark until an empty line.
        quoted = ">" in prefix[1] or (quoted and bool(written.strip()))
        rest = _OPENS.sub("", written[prefix.end() :]).replace("}}", "").strip()
        if not rest or _LAYOUT.fullmatch(rest):
            gap = True
            continue
        bold = _BOLD.match(rest)
        rest = without_emphasis(rest).replace("::", " ").replace("|", " ").replace("`", "")
        words = " ".join(_ESCAPED.sub(r"\1", rest).split()).rstrip("#\\ ")
        heading = (prefix[2] or "").count("#")
        if words:
            opening = " ".join(bold[1].split()) if bold else ""
            lines.append(PageLine(words, heading, opening, depth + quoted, gap or bool(prefix[2])))
        gap = False
    return lines
