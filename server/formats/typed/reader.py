"""From a typed line to a command."""

import re
from collections import deque
from collections.abc import Iterable
from typing import Any, get_args

import msgspec

from domain import fields, names
from domain.base import Document, memoized
from domain.dice import expressions
from domain.model.commands import AnyCommand, Command
from domain.refusal import Refusal, quoted
from server.formats.misfits import unfit
from server.formats.typed.grammar import ENEMY, FLAGS, VERBS, Slot, Verb
from server.formats.typed.words import Word, split

_SHAPES = {shape.__struct_config__.tag: shape for shape in get_args(AnyCommand)}
_WHOLE = re.compile(r"[+-]?[0-9]{1,30}")
_DICE_WORDS = ("kh", "kl", "dl", "dh")
_FEET = re.compile(r"(ft\.?|feet|')$", re.IGNORECASE)
_SHORT_LINE = 80
_SPACES = "write _ for a space in a name, and commas between faces"


def read_command(line: str) -> Command:
    """Short lines are memoized: a group types the same ones again and again, and commands are immutable."""
    return _read_memoized(line) if len(line) <= _SHORT_LINE else _read(line)


def _read(line: str) -> Command:
    words = deque(split(line))
    values: Document = {}
    if words and words[0].text.lower() == ENEMY.name:
        if len(words) < 3:
            raise _misuse(ENEMY, "Something is missing")
        words.popleft()
        values["actor"] = words.popleft().text
        if _WHOLE.fullmatch(words[0].text):
            raise _split_name(values["actor"], words[0].text)
    if not words:
        raise Refusal("invalid", "The command is empty.")
    # Bare numbers are the faces, or the amount, that a question waits for.
    verb = VERBS["answer"] if _are_numbers(words) else _verb(words.popleft().text)
    plain = _read_flags(verb, words, values)
    for slot, word in _assigned(verb, plain, values):
        _put(values, slot, _value(slot, word, slot.usage))
    missing = [slot.usage for slot in verb.arguments if not slot.optional and slot.field not in values]
    if missing:
        raise _misuse(verb, f"{missing[0]} is missing")
    _restore_spaces(verb, values)
    try:
        command: Command = msgspec.convert(values, _SHAPES[verb.name])
    except msgspec.ValidationError as error:
        raise _out_of_bounds(verb, error) from None
    return command


_read_memoized = memoized(_read)


def _restore_spaces(verb: Verb, values: Document) -> None:
    """A name that is being given, and not looked up, is stored as it will be shown."""
    if verb.name == "add" and "creature" in values:
        values["name"] = values["name"].replace("_", " ")
    elif verb.name == "set" and names.fold(values["field"]) in ("name", "alias", "group"):
        values["value"] = values["value"].replace("_", " ")


def _out_of_bounds(verb: Verb, error: Exception) -> Refusal:
    """The limit that a value broke, under the name by which it was typed."""
    labels = {FLAGS[flag].field: f"--{flag}" for flag in verb.flags}
    labels |= {slot.field: f"{slot.usage.partition('[')[0]} in {verb.name}" for slot in verb.arguments}
    refusal = unfit(error, labels=labels)
    return refusal if refusal.code == "too-large" else _misuse(verb, refusal.message.removesuffix("."))


def _verb(typed: str) -> Verb:
    if typed.lower() not in VERBS:
        near = names.hint(typed, (*VERBS, ENEMY.name))
        raise Refusal("invalid", f"There is no command {quoted(typed)}.{near}")
    return VERBS[typed.lower()]


def _misuse(verb: Verb, what: str) -> Refusal:
    return Refusal("invalid", f"{what}. Write: {verb.usage.partition(' [--')[0]}")


def _split_name(name: str, number: str) -> Refusal:
    whole = quoted(f"{name}_{number}")
    return Refusal("invalid", f"If {quoted(number)} is part of the name, write {whole}, as one word.")


def _read_flags(verb: Verb, words: deque[Word], values: Document) -> list[Word]:
    """Take the flags and their values out, and give the words that are left."""
    plain: list[Word] = []
    after_flag = False
    while words:
        word = words.popleft()
        if not word.flag:
            if word.text.startswith("-") and word.text[1:].lower() in verb.flags:
                raise Refusal("invalid", f"A flag takes two hyphens: -{word.text}")
            # Joined to the target, the 4 of "attack Rat --damage 3 4" would send the attack to Rat 4.
            if after_flag and plain and len(plain) >= len(verb.arguments):
                raise _one_too_many(verb, word)
            plain.append(word)
            after_flag = False
            continue
        after_flag = True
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
    if slot.field == "distance" and words and _FEET.fullmatch(words[0].text):
        words.popleft()
    while slot.shape == "dice" and words and not words[0].flag:
        taken.append(words.popleft())
    return _value(slot, _joined(taken), name)


def _one_too_many(verb: Verb, word: Word) -> Refusal:
    return _misuse(verb, f"{quoted(word.text)} is one word too many ({_SPACES})")


def _assigned(verb: Verb, words: list[Word], flags: Document) -> list[tuple[Slot, Word]]:
    """Which word fills which argument. Spare words join the last, so a name may keep its spaces."""
    slots = list(verb.arguments)
    if (
        (verb.name == "add" and (len(words) < 2 or not _WHOLE.fullmatch(words[0].text)))
        or (verb.name == "answer" and "total" not in flags and _is_bare_answer(words))
        or (verb.name == "check" and words and all(_WHOLE.fullmatch(word.text) for word in words[1:]))
    ):
        slots = slots[1:]
    elif verb.name == "extra":
        typed = len(words) > 1 and words[-1].text.isalpha() and words[-1].text.lower() not in _DICE_WORDS
        words = [_joined(words[:-1]), words[-1]] if typed else [_joined(words)] if words else []
    _require_whole_name(slots, words)
    if len(words) > len(slots):
        if not slots or slots[-1].shape == "number" or slots[-1].field == "damage_type":
            raise _one_too_many(verb, words[len(slots)])
        words = [*words[: len(slots) - 1], _joined(words[len(slots) - 1 :])]
    return list(zip(slots, words, strict=False))


def _is_bare_answer(words: list[Word]) -> bool:
    return len(words) == 1 or _are_numbers(words)


def _are_numbers(words: Iterable[Word]) -> bool:
    return all(
        not word.flag and all(map(_WHOLE.fullmatch, filter(None, word.items))) and word.text for word in words
    )


def _require_whole_name(slots: list[Slot], words: list[Word]) -> None:
    """Read word by word, `damage Rat 2 5` and `condition Rat 2 prone` would fall on the wrong rat."""
    if len(words) < 3 or len(slots) < 2 or slots[0].offers != "combatant":
        return
    if _WHOLE.fullmatch(words[1].text) and (slots[1].shape != "number" or _WHOLE.fullmatch(words[2].text)):
        raise _split_name(words[0].items[-1], words[1].text)


def _joined(words: list[Word]) -> Word:
    items = list(words[0].items)
    for word in words[1:]:
        items[-1:] = [f"{items[-1]} {word.items[0]}", *word.items[1:]]
    return Word(items, words[-1].start, spaced=any(word.spaced for word in words))


def _value(slot: Slot, word: Word, name: str) -> Any:
    if slot.shape == "number":
        return _number(_FEET.sub("", word.text) if slot.field == "distance" else word.text, name)
    items = list(filter(None, word.items)) if slot.shape in ("list", "numbers") else [word.text]
    if slot.shape == "numbers":
        return [_number(item, name) for item in items or [""]]
    if slot.choices:
        items = [names.pick(item, slot.choices, "choice", "invalid") for item in items]
    return items if slot.shape == "list" else items[0]


def _number(text: str, name: str) -> int:
    if not _WHOLE.fullmatch(expressions.plain_signs(text)):
        raise fields.expected(f"a whole number for {name}", text)
    return int(expressions.plain_signs(text))


def _put(values: Document, slot: Slot, value: Any) -> None:
    outer, _, inner = slot.field.partition(".")
    values[outer] = values.get(outer, {}) | {inner: value} if inner else value
