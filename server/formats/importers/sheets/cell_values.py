"""What one cell says of its creature."""

import re

from server.formats.importers import stat_lines
from server.formats.importers.draft import Draft, Paragraph
from server.formats.importers.pages import body, markup, run_on
from server.formats.importers.prose import attacks, damage, saves
from server.formats.importers.records import action_fields
from server.formats.importers.sheets import columns
from server.formats.importers.sheets.columns import Column

_YES = {"yes", "y", "true", "x", "1", "pc", "player", "players", "party"}
_NO = {"no", "n", "false", "0", "npc", "enemy", "enemies", "monster"}
_BEST_INITIATIVE = 10
"""An unsigned initiative above this is more likely a roll from an earlier fight than a bonus."""
_PROSE = re.compile(r"(?i)attack(?: roll)?:|hit:|sav(?:e|ing)|\w\. \w")
_TYPED_PART = re.compile(r"(?i)(?<=[\d)]) ?(?:\+|plus|and) ?(\d{0,3}d\d{1,3}(?: ?[+-] ?\d{1,3})?) [a-z]{4}")
_DATE = re.compile(
    r"(?i)^\d{5}$|\d+([-/.])\d+\1\d|(?<![a-z])(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?![a-z])"
)
_SHORT_TYPE = re.compile(r"(?i)(?<=[\d)] )(?:[bps]|bludg\w{0,4}|pierce?|slash)\b\.?")


def read(column: Column, cell: str, draft: Draft) -> None:
    word = cell.lower()
    if column.section and column.section != "description" and re.search(r"\w[.:] ?\S|\d", cell):
        if column.section == "legendary" and cell.isdigit():
            draft.lines["legendary_actions"] = cell
        elif column.section == "action" and cell.isdigit():
            read(Column(column.title, "multiattack"), cell, draft)
        elif column.section == "action" and not _PROSE.search(cell):
            listed_attacks = re.split(r"[;\n] ?|(?<=\)), ?", cell)
            draft.paragraphs += (
                attack(str(n), {"name": name}, draft) for n, name in enumerate(listed_attacks, 1) if name
            )
        else:
            body.read(_lines(cell), draft, column.section)
    elif column.key == "side" and word in _YES | _NO:
        draft.lines["side"] = "players" if word in _YES else ""
    elif column.key == "multiattack" and (count := stat_lines.whole(cell)):
        draft.paragraphs += [Paragraph("action", "Multiattack", f"It makes {count} attacks.")] * (count > 1)
    elif column.key == "multiattack" and word not in _YES | _NO:
        draft.paragraphs.append(Paragraph("action", "Multiattack", cell))
    elif (
        column.key == "initiative"
        and (stat_lines.whole(cell) or 0) > _BEST_INITIATIVE
        and not re.search("(?i)bonus|mod", column.title)
    ):
        draft.keep(column.title, cell, "looks like a roll and not a bonus")
    elif column.key in ("saves", "speed") and column.part:
        number = stat_lines.signed(cell)
        unit = " ft." if column.key == "speed" else ""
        item = f"{column.part} {cell}" if number is None else f"{column.part} {number}{unit}"
        draft.lines[column.key] = ", ".join(filter(None, (draft.lines.get(column.key), item)))
    elif column.section or column.key in ("other", "side", "multiattack"):
        body.describe(draft, column.title, cell)
    elif column.key != "name":
        walking = f"{cell} ft." if column.key == "speed" and cell.isdigit() else cell
        draft.lines[column.key] = ", ".join(filter(None, (walking, draft.lines.get(column.key))))


def _lines(cell: str) -> list[markup.PageLine]:
    """A cell may hold all the actions on one line."""
    if markup.MARKDOWN.search(cell) or "<p>" in cell:
        return markup.markdown_lines(cell)
    return markup.plain_lines(cell if "\n" in cell else "\n".join(run_on.paragraphs(cell)))


def _whole_damage(dealt: str, parts: dict[str, str], name: str, draft: Draft) -> str:
    """The columns of bonus and type belong to the first dice, and not to a part with a type of its own."""
    second = _TYPED_PART.search(dealt) if "type" in parts or "bonus" in parts else None
    first, rest = (dealt[: second.start()], f" plus {dealt[second.start(1) :]}") if second else (dealt, "")
    dice, bonus = re.search(damage.DICE, first), stat_lines.signed(parts.get("bonus", "0"))
    if bonus is None or (bonus and not dice):
        draft.warn(f"{name or 'An attack'}: its bonus to damage was not understood.", parts["bonus"])
    elif dice and bonus and not dice[0].replace(" ", "").endswith(f"{bonus:+}"):
        first = f"{first[: dice.end()]}{bonus:+}{first[dice.end() :]}"
    kind = parts.get("type", "").lower().rstrip(".").removesuffix(" damage")
    return f"{first} {kind} damage{rest}" if first and kind and kind not in first.lower() else first + rest


def attack(number: str, parts: dict[str, str], draft: Draft) -> Paragraph:
    name, text = parts.get("name", ""), parts.get("text", "")
    if name and "to_hit" not in parts and re.fullmatch(r"[+-]?\d\d?", name):
        name, parts["to_hit"] = "", name
    elif found := re.search(rf"(?i)[:,.(]? ?(?:(?<!\w)[+-]\d|{damage.DICE}|melee |ranged )", name):
        name, text = name[: found.start()], f"{name[found.start() :].strip(':,.( ')} {text}".strip()
    to_hit, dealt = stat_lines.signed(parts.get("to_hit", "")), parts.get("damage", "")
    if "count" in parts and re.fullmatch(r"(?i)d?\d{1,3}", dealt):
        dealt = f"{parts['count']}d{dealt.lstrip('dD')}"
    elif "count" in parts:
        draft.keep("Number of dice", parts["count"])
    if not attacks.read(text) and (short := re.match(r"(?:([+-]\d\d?)[ ,/(]{0,3})?(\d.{0,200})?$", text)):
        to_hit, dealt = int(short[1]) if short[1] else to_hit, dealt or (short[2] or "")
        dealt = dealt.removesuffix(")") if dealt.count(")") > dealt.count("(") else dealt
    unread = []
    if not re.fullmatch(r"(?i)[+-]? ?\d{1,3}(?:[.,]0++)?(?: to hit)?", parts.get("to_hit", "0")):
        unread.append(f"to hit {parts['to_hit']}")
        draft.warn(f"{name or 'An attack'}: its bonus to hit is not one number.", parts["to_hit"])
    if _DATE.search(parts.get("range", "")):
        draft.keep(
            f"{name or 'An attack'}'s range", parts.pop("range"), "was turned into a date by a spreadsheet"
        )
    where = [f"{part} {parts[part]}" for part in ("reach", "range") if part in parts]
    dealt = _whole_damage(dealt, parts, name, draft)
    if "extra" in parts:
        dealt = f"{dealt.removesuffix(' damage')} damage plus {parts['extra']} {parts.get('extra type', '')}"
    dealt = _SHORT_TYPE.sub(lambda kind: damage.PHYSICAL[kind[0][0].lower()], dealt)
    is_ranged = int(number) > columns.RANGED_FROM
    text = ", ".join(filter(None, ("Ranged" * (is_ranged and not attacks.read(text)), text, *unread, *where)))
    name = name or ("Ranged attack" if is_ranged else f"Attack {number}")
    if save := " ".join(parts[part] for part in ("dc", "save") if part in parts):
        said = f"DC {save.removeprefix('DC').strip()} saving throw"
        if to_hit is None and saves.SAVE.match(said) and not attacks.read(text):
            harm = f"{dealt.removesuffix(' damage')} damage"
            draft.warn(f"{name}: the table does not say what a success does, so it halves the damage.")
            text, dealt = (
                f"{said}{f', taking {harm} on a failure, or half on a success' * bool(dealt)}. {text}",
                "",
            )
        else:
            draft.keep(f"{name}'s save", said, "has no effect to go with it")
    limit = action_fields.limit(parts)
    return Paragraph("action", f"{name} ({limit})" if limit else name, text, to_hit, dealt)
