"""A DM's spreadsheet, saved as CSV or TSV or pasted: one creature a row, its columns known by their names."""

import csv
import io
import itertools
import re
from collections.abc import Iterator

from domain.names import listed
from domain.refusal import Refusal, quoted
from server.importers import columns, labels, stat_lines
from server.importers.columns import Column
from server.importers.draft import Draft, Entry, caveat
from server.importers.pages import body, markup
from server.importers.prose import attacks, damage, headings, saves
from server.importers.reading import Caveat, require_few
from server.importers.typography import is_nothing, one_line, plain

MAX_COLUMNS = 500

_TITLE_ROWS = 30
_DELIMITERS = ",;\t|"
_YES = {"yes", "y", "true", "x", "1", "pc", "player", "players", "party"}
_NO = {"no", "n", "false", "0", "npc", "enemy", "enemies", "monster"}


def drafts(text: str, warnings: list[Caveat]) -> list[Draft] | None:
    """Nothing, if no row near the top is a header."""
    top = text[:200_000]
    _, delimiter, skipped = max(_header(top, delimiter) for delimiter in _DELIMITERS)
    if skipped > 0:
        return None
    rows = _rows(text, delimiter)
    try:
        _, header = next(itertools.islice(rows, -skipped, None))
        known = columns.read(header)
        found: list[Draft] = []
        for line, cells in rows:
            if any(cell.strip("-: ") for cell in cells) and cells != header:
                found += _row(line, cells, known, warnings)
                require_few(len(found))
    except csv.Error as error:
        raise Refusal(
            "invalid", f"The table cannot be read ({error}). Is a quotation mark left open?"
        ) from None
    if unknown := [column.title for column in known if column.key == "other" and column.title]:
        warnings.append(caveat("These columns are not known, and are kept as text.", listed(unknown)))
    if not found:
        raise Refusal("invalid", "The table has a header, but no creatures under it.")
    return found


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    for cells in reader:
        if any(map(str.strip, cells)):
            yield reader.line_num, [plain(cell) for cell in cells]


def _header(top: str, delimiter: str) -> tuple[int, str, int]:
    """How many columns the best row names, and its place, negated so that the first of equals wins."""
    best = (0, delimiter, 1)
    try:
        for index, (_, cells) in enumerate(itertools.islice(_rows(top, delimiter), _TITLE_ROWS)):
            keys = {column.key for column in columns.read(cells[:MAX_COLUMNS])} - {"other"}
            if len(keys) > best[0] and keys & {"name", "hit_points"} and len(keys - labels.SCORES.keys()) > 1:
                if len(cells) > MAX_COLUMNS:
                    raise Refusal("too-large", f"A table can have at most {MAX_COLUMNS} columns.")
                best = (len(keys), delimiter, -index) if "name" in keys or len(keys) > 2 else best
    except csv.Error:
        pass
    return best


def _row(line: int, cells: list[str], known: list[Column], warnings: list[Caveat]) -> Iterator[Draft]:
    if all(column.key != "name" for column in known):
        raise Refusal("invalid", 'The table has no column of names. Head one "Name".')
    filled = [(column, cell) for column, cell in zip(known, cells, strict=False) if not is_nothing(cell)]
    name = next((cell for column, cell in zip(known, cells, strict=False) if column.key == "name"), "")
    if sum(map(bool, cells)) == 1 or labels.bare(name) in ("total", "totals", "sum", "average"):
        warnings.append(
            caveat(f"Line {line} is no creature, and is left out.", " ".join(filter(None, cells)))
        )
        return
    draft = Draft(name or f"Line {line}", error="" if name else "It has no name.")
    if any(cells[len(known) :]):
        draft.error = f"Line {line} has more cells than the header, from {quoted(cells[len(known)])} on. "
        draft.error += "Put quotation marks around a cell that holds the separator."
    parts: dict[str, dict[str, str]] = {}
    for column, cell in filled:
        if column.key == "attack":
            parts.setdefault(column.number, {})[column.part] = one_line(cell)
        else:
            _cell(column, cell, draft)
    draft.entries += (_attack(number, attack) for number, attack in parts.items())
    yield draft


def _cell(column: Column, cell: str, draft: Draft) -> None:
    word = cell.lower()
    if column.section and column.section != "description" and re.search(r"\w[.:] ?\S|\d", cell):
        if column.section == "legendary" and cell.isdigit():
            draft.lines["legendary_actions"] = cell
        else:
            body.read(_lines(cell), draft, column.section)
    elif column.key == "side" and word in _YES | _NO:
        draft.lines["side"] = "players" if word in _YES else ""
    elif column.key == "multiattack" and (count := stat_lines.whole(cell)):
        draft.entries += [Entry("action", "Multiattack", f"It makes {count} attacks.")] * (count > 1)
    elif column.key == "multiattack" and word not in _YES | _NO:
        draft.entries.append(Entry("action", "Multiattack", cell))
    elif column.key in ("saves", "speed") and column.part:
        number = stat_lines.signed(cell)
        unit = " ft." if column.key == "speed" else ""
        item = f"{column.part} {cell}" if number is None else f"{column.part} {number}{unit}"
        draft.lines[column.key] = ", ".join(filter(None, (draft.lines.get(column.key), item)))
    elif column.section or column.key in ("other", "side", "multiattack"):
        body.describe(draft, column.title, cell)
    elif column.key != "name":
        draft.lines[column.key] = f"{cell}, {draft.lines['speed']}" if column.key in draft.lines else cell


def _lines(cell: str) -> list[markup.Line]:
    """A cell may hold all the actions on one line."""
    if markup.MARKDOWN.search(cell) or "<p>" in cell:
        return markup.markdown_lines(cell)
    if "\n" in cell:
        return markup.plain_lines(cell)
    said = saves.sentences(cell)
    lines: list[str] = []
    for sentence, after in zip(said, [*said[1:], ""], strict=True):
        if not lines or (after and headings.split(f"{sentence} {after}")):
            lines.append(sentence)
        else:
            lines[-1] += f" {sentence}"
    return [markup.Line(line) for line in lines]


def _attack(number: str, parts: dict[str, str]) -> Entry:
    name, text = parts.get("name", ""), parts.get("text", "")
    if name and "to_hit" not in parts and re.fullmatch(r"[+-]?\d\d?", name):
        name, parts["to_hit"] = "", name
    elif found := re.search(rf"(?i)[:,.(]? ?(?:(?<!\w)[+-]\d|{damage.DICE}|melee |ranged )", name):
        name, text = name[: found.start()], f"{name[found.start() :].strip(':,.( ')} {text}".strip()
    to_hit, hurt = stat_lines.signed(parts.get("to_hit", "")), parts.get("damage", "")
    if not attacks.read(text) and (short := re.match(r"(?:([+-]\d\d?)[ ,/(]{0,3})?(\d.{0,200})?$", text)):
        to_hit, hurt = int(short[1]) if short[1] else to_hit, hurt or (short[2] or "")
        hurt = hurt.removesuffix(")") if hurt.count(")") > hurt.count("(") else hurt
    unread = [f"to hit {parts['to_hit']}"] if "to_hit" in parts and to_hit is None else []
    where = [f"{part} {parts[part]}" for part in ("reach", "range") if part in parts]
    hurt = f"{hurt} {parts.get('type', '')}".strip()
    return Entry(
        "action", name or f"Attack {number}", ", ".join(filter(None, (text, *unread, *where))), to_hit, hurt
    )
