"""The table of attacks on a PDF sheet, which lists attack spells too."""

import re

from domain.dice import expressions
from domain.names import fold
from server import rules
from server.formats.importers.characters import arms, entries
from server.formats.importers.characters.entries import Numbers
from server.formats.importers.characters.pdf import Form, number_in
from server.formats.importers.characters.sheet import Arm, Listed, Sheet
from server.formats.importers.labels import ANY_SCORE, ability_of
from server.formats.importers.prose.damage import PHYSICAL, Amount

_TERM = r"(?:[0-9]*d[0-9]+|[0-9]+)"
_AMOUNT = re.compile(rf"({_TERM}(?: ?[+-] ?{_TERM})*)[ /,(]*([a-z]*)")
_ABILITY = re.compile(rf"\b(?:{ANY_SCORE})\b")
_VERSATILE = re.compile(
    r"^(1?d[0-9]+)((?: ?[+-] ?[0-9]+)?) ?(?:/|\(|or) ?(1?d[0-9]+)((?: ?[+-] ?[0-9]+)?)\)?"
)
_RANGE = re.compile(r"\b([0-9]{2,3})/([0-9]{2,3})\b")
_LOWEST_DC = 8


def add_attacks(sheet: Sheet, form: Form) -> None:
    catalog, spells = rules.DEFAULT.catalog, {fold(spell.name): spell for spell in sheet.spells}
    for place in range(1, 10):
        name = form.text(f"wpnname{place}", "wpnname" * (place == 1))
        bonus, written = form.text(f"wpn{place}atkbonus"), form.text(f"wpn{place}damage")
        if catalog and fold(name) in catalog.named("spells"):
            sheet.spells.append(Listed(name))
        elif spell := spells.get(fold(name)):
            amounts = [one for one in _amounts(sheet, written)[0] if one.type]
            save = _save(bonus) or next((node.get("ability", "") for node in spell.own.get("nodes", ())), "")
            if amounts and (save or "dc" not in bonus.lower()):
                spell.own |= entries.fields_of(Numbers(not save, save, amounts=amounts))
        elif name:
            sheet.arms.append(_weapon(sheet, name, bonus, written, form.text(f"wpnnotes{place}")))
    if more := form.text("attacksspellcasting"):
        sheet.add("texts", {"section": "action", "name": "Attacks and spellcasting", "text": more})
        sheet.warn("The text below the attacks is kept as text.", more)


def _save(bonus: str) -> str:
    """`DC 13 Dex` and `WIS 14` are saves, but `+5 (Dex)` is a bonus to hit."""
    ability = _ABILITY.search(re.sub("[0-9]", " ", bonus.lower()))
    is_dc = "+" not in bonus and (number_in(bonus) or 0) >= _LOWEST_DC
    return ability_of(ability[0]) if ability and is_dc else ""


def _type_of(word: str) -> str:
    fitting = PHYSICAL.values() if len(word) == 1 else rules.DEFAULT.damage_types
    return next((one for one in fitting if word and one.startswith(word)), "")


def _amounts(sheet: Sheet, written: str) -> tuple[list[Amount], str, bool]:
    """What a hit deals, the first amount in two hands, and whether anything else is written."""
    text, larger = expressions.plain_signs(written).lower(), ""
    text = _ABILITY.sub(lambda found: str(sheet.modifier(ability_of(found[0]))), text)
    text = re.sub(r"\+ ?-", "-", re.sub(r"\b(?:mod|dmg|damage)\b\.?", "", text)).strip()
    if both := _VERSATILE.match(text):
        added = both[2] or both[4]
        larger, text = "".join((both[3] + added).split()), both[1] + added + text[both.end() :]
    if leading := re.match(r"([a-z]+)\W+(?=[0-9d])(.*)", text):
        text = f"{leading[2]} {leading[1]}"
    amounts, at = [], 0
    while found := _AMOUNT.match(text, at):
        amounts.append(Amount("".join(found[1].split()), _type_of(found[2])))
        at = found.end() if amounts[-1].type else found.end(1)
        if not (link := re.compile(r"[ ).,]*(?:\+|plus|and|&) ?").match(text, at)):
            break
        at = link.end()
    is_more = bool(re.search("[0-9a-z]", text[at:]))
    # What follows a later amount may say when it counts.
    return amounts[:1] if is_more else amounts, larger, is_more


def _weapon(sheet: Sheet, name: str, bonus: str, written: str, notes: str) -> Arm:
    amounts, larger, is_more = _amounts(sheet, written)
    fields = entries.damage_of(amounts) | {"notes": notes} | ({"two_handed_damage": larger} if larger else {})
    if is_more:
        sheet.warn(f"Not all of the damage of {name} was understood.", written)
    if re.search("[0-9]d[0-9]|DC ?[0-9]", notes) and "versatile" not in notes.lower():
        sheet.warn(f"The note on {name} is kept as text.", notes)
    if save := _save(bonus):
        fields["save"] = {"ability": save, "dc": number_in(bonus)}
    elif "dc" in bonus.lower():
        sheet.warn(f"{name} has a DC, but no ability to save with, so it is made as an attack.", bonus)
    elif amounts:
        fields["to_hit"] = number_in(bonus) or 0
        if number_in(bonus) is None:
            sheet.warn(f"{name} has no attack bonus, so it is +0.")
    if (span := _RANGE.search(notes)) and not arms.armory_entry(name):
        fields |= {"range": span[0], "properties": "thrown" if "thrown" in notes.lower() else "ranged"}
    return Arm(name[:80], name, fields)
