"""Finding the header of a table, and making a draft of each row."""

import csv
import io
import itertools
import re
from collections.abc import Iterator
from contextlib import suppress

from domain.names import listed
from domain.refusal import Refusal, quoted
from server.formats.files.documents import unfenced
from server.formats.importers import labels
from server.formats.importers.draft import Draft, caveat
from server.formats.importers.pages import markup
from server.formats.importers.reading import Caveat, require_few
from server.formats.importers.sheets import cell_values, columns
from server.formats.importers.sheets.columns import Column
from server.formats.importers.typography import is_nothing, one_line, plain

MAX_COLUMNS = 500

SheetRow = tuple[str, list[str]]

_TOP = 200_000
_TITLE_ROWS = 30
_DELIMITERS = ",;\t|"
_CREATURE_TYPES = {
    *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend"),
    *("giant", "humanoid", "monstrosity", "ooze", "plant", "swarm", "undead"),
}
_ONLY_A_NAME = re.compile(r"[^\W\d][^\d.:;,\n]{0,60}")
_VITAL = re.compile(r"(?i)(?:armou?r class|ac|hit points|hp):? ?(?:\d|$)")


def drafts(text: str, warnings: list[Caveat]) -> list[Draft] | None:
    """`None` if neither a row near the top nor the first column is a header."""
    text = unfenced(text)
    tops = {delimiter: _top(text[:_TOP], delimiter) for delimiter in _DELIMITERS}
    headers = [
        (_header_score(cells), -index, delimiter)
        for delimiter, top in tops.items()
        for index, cells in enumerate(_above_stat_blocks(top))
    ]
    worth, place, delimiter = max(headers, default=(0, 0, ""))
    if worth:
        rows: Iterator[SheetRow] = itertools.islice(_rows(text, delimiter), -place, None)
    elif sideways := next((each for each, top in tops.items() if _is_sideways(top)), None):
        rows = _transposed(_rows(text, sideways))
    else:
        return None
    _, header = next(rows)
    _require_narrow(len(header))
    known = columns.read(header)
    if all(column.key != "name" for column in known):
        raise Refusal("invalid", 'The table has no column of names. Head one "Name".')
    found: list[Draft] = []
    for count, (place_of_row, cells) in enumerate(rows, 1):
        require_few(count)
        if cells and labels.LINES.get(labels.bare(cells[0])) and cells != header and _header_score(cells):
            # A second table, below the first.
            header, known = cells, columns.read(cells)
        elif any(cell.strip("-: ") for cell in cells) and cells != header:
            found += _row(place_of_row, cells, known, warnings)
    if unknown := [column.title for column in known if column.key == "other" and column.title]:
        warnings.append(caveat("These columns are not known, and are kept as text.", listed(unknown)))
    if not found:
        raise Refusal("invalid", "The table has a header, but no creatures under it.")
    return found


def _require_narrow(width: int) -> None:
    if width > MAX_COLUMNS:
        raise Refusal("too-large", f"A table can have at most {MAX_COLUMNS} columns.")


def _rows(text: str, delimiter: str) -> Iterator[SheetRow]:
    # A sentinel follows the text. If it ends up inside a cell, a quotation was never closed.
    reader = csv.reader(io.StringIO(f"{text}\n\x03"), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    line = 1
    try:
        for cells in reader:
            if cells and cells[-1].endswith("\n\x03"):
                raise csv.Error
            if "".join(cells).strip(" \t\x03"):
                yield f"Line {line}", [_plain_cell(plain(cell)) for cell in cells[: MAX_COLUMNS + 1]]
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal(
            "invalid", f"Line {line}: a cell does not end. Is a quotation mark left open?"
        ) from None


def _plain_cell(cell: str) -> str:
    """A number in a scientific format, or the bold words and links of a Markdown table, as plain ones."""
    if re.fullmatch(r"-?\d(?:\.\d{1,15})?[eE][+-]0?\d", cell):
        return f"{float(cell):f}".rstrip("0").rstrip(".")
    bold = re.fullmatch(r"\*\*([^*\n]{1,80})\*\*", cell)
    cell = bold[1] if bold else cell
    return markup.unlinked(cell) if "[" in cell else cell


def _top(text: str, delimiter: str) -> list[list[str]]:
    found = []
    with suppress(Refusal):
        for _, cells in itertools.islice(_rows(text, delimiter), _TITLE_ROWS if delimiter in text else 0):
            found.append(cells)
    return found


def _above_stat_blocks(top: list[list[str]]) -> list[list[str]]:
    """An action may list "alignment, hit points, speed" between its commas, and is still no header."""
    first = next((index for index, cells in enumerate(top) if _VITAL.match(cells[0])), len(top))
    return top[: first + 1]


def _header_score(titles: list[str]) -> int:
    """How many known columns the titles name, or 0 for no header. Titles with numbers are stat lines."""
    known = columns.read([title for title in titles if not re.search(r"\d\d|[+(:] ?\d|^\w+ \d$", title)])
    keys = {column.key for column in known} - {"other"}
    needed = 2 if "name" in keys else 3 if "hit_points" in keys else MAX_COLUMNS
    return len(keys) if len(keys - labels.SCORES.keys()) >= needed else 0


def _is_sideways(top: list[list[str]]) -> bool:
    named = top and len(top[0]) > 1 and columns.read(top[0][:1])[0].key == "name"
    return bool(named and _header_score([cells[0] for cells in top]))


def _transposed(rows: Iterator[SheetRow]) -> Iterator[SheetRow]:
    """Turn a table with one creature in each column into one with a creature in each row."""
    lines = [cells for _, cells in itertools.islice(rows, MAX_COLUMNS + 1)]
    _require_narrow(max(map(len, lines)))
    for number, cells in enumerate(itertools.zip_longest(*lines, fillvalue=""), 1):
        yield f"Column {number}", list(cells)


def _row(place: str, cells: list[str], known: list[Column], warnings: list[Caveat]) -> Iterator[Draft]:
    filled = [(column, cell) for column, cell in zip(known, cells, strict=False) if not is_nothing(cell)]
    name = next((cell for column, cell in zip(known, cells, strict=False) if column.key == "name"), "")
    if sum(map(bool, cells)) == 1 or labels.bare(name) in ("total", "totals", "sum", "average"):
        warnings.append(caveat(f"{place} is no creature, and is left out.", " ".join(filter(None, cells))))
        return
    draft = Draft(name or place, error="" if name else "It has no name.")
    if any(cells[len(known) :]):
        draft.error = f"{place} has more cells than the header, from {quoted(cells[len(known)])} on. "
        draft.error += "Put quotation marks around a cell that holds the separator."
    parts: dict[str, dict[str, str]] = {}
    of_attacks = {column.part for column, _ in filled if column.key == "attack"}
    lacks_names = bool(of_attacks) and "name" not in of_attacks
    for column, cell in filled:
        if column.section == "action" and _ONLY_A_NAME.fullmatch(cell.removesuffix(".")) and lacks_names:
            parts.setdefault("1", {})["name"] = cell
        elif labels.bare(column.title) == "type" and cell.lower().split()[0] in _CREATURE_TYPES:
            cell_values.read(Column(column.title, "type"), cell, draft)
        elif column.key == "attack":
            parts.setdefault(column.number, {})[column.part] = one_line(cell)
        else:
            cell_values.read(column, cell, draft)
    draft.paragraphs += (
        cell_values.attack(number, parts[number], draft) for number in sorted(parts, key=int)
    )
    yield draft
