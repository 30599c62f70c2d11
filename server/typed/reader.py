"""From a typed line to a command."""

import re
from collections import deque
from typing import Any

import msgspec

from domain import dice, fields, names
from domain.base import Document
from domain.commands import AnyCommand, Command
from domain.refusal import Refusal, quoted
from server.typed.grammar import ENEMY, FLAGS, VERBS, Slot, Verb
from server.typed.words import Word, split

_WHOLE = re.compile(r"[+-]?[0-9]{1,30}")
_DICE_WORDS = ("kh", "kl", "dl", "dh")


def read_command(line: str) -> Command:
    words = deque(split(line))
    values: Document = {}
    if words and words[0].text.lower() == ENEMY.name:
        if len(words) < 3:
            raise _misuse(ENEMY, "Something is missing")
        words.popleft()
        values["actor"] = words.popleft().text
    if not words:
        raise Refusal("invalid", "The command is empty.")
    verb = _verb(words.popleft().text)
    plain = _read_flags(verb, words, values)
    for slot, word in assigned(verb, plain, values):
        _put(values, slot, _value(slot, word, slot.usage))
    missing = [slot.usage for slot in verb.arguments if not slot.optional and slot.field not in values]
    if missing:
        raise _misuse(verb, f"{missing[0]} is missing")
    try:
        command: Command = msgspec.convert(values | {"type": verb.name}, AnyCommand)
    except msgspec.ValidationError as error:
        raise unfit(error) from None
    return command


def unfit(error: Exception) -> Refusal:
    """Why a structured value does not fit its type."""
    text = str(error)[:300].replace("`$.", "`")
    return Refusal("too-large" if "<=" in text else "invalid", f"{text}.")


def _verb(typed: str) -> Verb:
    if typed.lower() not in VERBS:
        raise Refusal("invalid", f"There is no command {quoted(typed)}.{names.hint(typed, VERBS)}")
    return VERBS[typed.lower()]


def _misuse(verb: Verb, what: str) -> Refusal:
    return Refusal("invalid", f"{what}. Write: {verb.usage.partition(' [--')[0]}")


def _read_flags(verb: Verb, words: deque[Word], values: Document) -> list[Word]:
    """Take the flags and their values out, and give the words that are left."""
    plain: list[Word] = []
    while words:
        word = words.popleft()
        if not word.flag:
            plain.append(word)
            continue
        name = f"--{word.flag}"
        if word.flag not in verb.flags:
            near = names.hint(name, (f"--{flag}" for flag in verb.flags))
            raise Refusal("invalid", f"{verb.name} has no flag {quoted(name)}.{near}")
        slot = FLAGS[word.flag]
        if slot.field in values:
            raise Refusal("invalid", f"{name} is given twice.")
        _put(values, slot, _flag_value(slot, name, words))
    return plain


def _flag_value(slot: Slot, name: str, words: deque[Word]) -> Any:
    if slot.shape == "switch":
        return True
    if slot.shape == "count":
        return _number(words.popleft().text, name) if words and _WHOLE.fullmatch(words[0].text) else 1
    if not words or words[0].flag:
        raise Refusal("invalid", f"{name} needs a value: {name} {slot.usage}")
    taken = [words.popleft()]
    while slot.shape == "dice" and words and not words[0].flag:
        taken.append(words.popleft())
    return _value(slot, _joined(taken), name)


def assigned(verb: Verb, words: list[Word], flags: Document) -> list[tuple[Slot, Word]]:
    """Which word fills which argument. Spare words join the last, so a name may keep its spaces."""
    slots = list(verb.arguments)
    if (verb.name == "add" and (len(words) < 2 or not _WHOLE.fullmatch(words[0].text))) or (
        verb.name == "answer" and len(words) == 1 and "total" not in flags
    ):
        slots = slots[1:]
    elif verb.name == "extra":
        typed = len(words) > 1 and words[-1].text.isalpha() and words[-1].text.lower() not in _DICE_WORDS
        words = [_joined(words[:-1]), words[-1]] if typed else [_joined(words)] if words else []
    if len(words) > len(slots):
        if not slots or slots[-1].shape == "number" or slots[-1].field == "damage_type":
            raise _misuse(
                verb, f"{quoted(words[len(slots)].text)} is one word too many (write _ for a space in a name)"
            )
        words = [*words[: len(slots) - 1], _joined(words[len(slots) - 1 :])]
    return list(zip(slots, words, strict=False))


def _joined(words: list[Word]) -> Word:
    items = list(words[0].items)
    for word in words[1:]:
        items[-1:] = [f"{items[-1]} {word.items[0]}", *word.items[1:]]
    return Word(items, words[-1].start)


def _value(slot: Slot, word: Word, name: str) -> Any:
    if slot.shape == "number":
        return _number(re.sub(r"\s*ft\.?$", "", word.text) if slot.field == "distance" else word.text, name)
    items = [item for item in word.items if item] if slot.shape in ("list", "numbers") else [word.text]
    if slot.shape == "numbers":
        return [_number(item, name) for item in items or [""]]
    if slot.choices:
        items = [names.pick(item, slot.choices, "choice", "invalid") for item in items]
    return items if slot.shape == "list" else items[0]


def _number(text: str, name: str) -> int:
    if not _WHOLE.fullmatch(dice.plain_signs(text)):
        raise fields.expected(f"a whole number for {name}", text)
    return int(dice.plain_signs(text))


def _put(values: Document, slot: Slot, value: Any) -> None:
    outer, _, inner = slot.field.partition(".")
    values[outer] = values.get(outer, {}) | {inner: value} if inner else value
