"""5etools' `_copy`: a creature that is another one of the file, with changes."""

import re
from typing import Any

import orjson

from domain.base import Document
from domain.refusal import Refusal, quoted
from server.formats.importers.reading import require_small
from server.formats.importers.records.values import items, record, records, words

MAX_CHAIN = 10
MAX_CHANGES = 50
MAX_COPIED = 64 * 1024 * 1024
"""The most bytes that are processed for all of a file's copies and their changes."""

_TEXTS = ("action", "bonus", "reaction", "trait", "legendary", "mythic", "variant", "spellcasting")


class Bestiary:
    def __init__(self, monsters: list[Document]) -> None:
        self._by_name = {_key(monster): monster for monster in monsters}
        self._whole: dict[int, tuple[Document, list[str]]] = {}
        self._copied_bytes = 0

    def _charge(self, monster: Document) -> None:
        if self._copied_bytes > MAX_COPIED:
            raise Refusal("too-large", "The file makes too many copies to make this one too.")
        self._copied_bytes += (size := len(orjson.dumps(monster)))
        require_small(size)

    def whole(self, monster: Document, chain: int = 0) -> tuple[Document, list[str]]:
        """The creature with what it copies, and those of its changes that could not be made."""
        if "_copy" not in monster:
            return monster, []
        if id(monster) not in self._whole:
            self._whole[id(monster)] = self._copied(monster, chain)
        return self._whole[id(monster)]

    def _copied(self, monster: Document, chain: int) -> tuple[Document, list[str]]:
        copy = record(monster["_copy"])
        original = self._by_name.get(_key(copy))
        if original is None:
            name, source = quoted(words(copy.get("name"))), quoted(words(copy.get("source")))
            raise Refusal("invalid", f"It is a copy of {name} from {source}, which is not in this file.")
        if chain >= MAX_CHAIN:
            raise Refusal(
                "invalid", f"It is a copy of itself, or of a copy more than {MAX_CHAIN} times over."
            )
        base, unmade = self.whole(original, chain + 1)
        self._charge(base)
        merged = {key: value for key, value in (base | monster).items() if key != "_copy"}
        templates = items(copy.get("_templates") or copy.get("_trait"))
        unmade = unmade + [f"template {words(template)}" for template in templates]
        changes = [(field, c) for field, some in record(copy.get("_mod")).items() for c in items(some)]
        if len(changes) > MAX_CHANGES:
            raise Refusal("too-large", f"A copy can make at most {MAX_CHANGES} changes.")
        for field, change in changes:
            fields = [name for name in _TEXTS if name in merged] if field == "*" else [field]
            self._charge(merged)
            if not all(_change(merged, name, change) for name in fields):
                unmade.append(f"{field.strip('_*') or 'all'}: {orjson.dumps(change).decode()}")
        return merged, unmade


def _key(monster: Document) -> tuple[str, str]:
    return words(monster.get("name")).lower(), words(monster.get("source")).lower()


def _change(monster: Document, field: str, written: Any) -> bool:
    change = record(written)
    old, new = items(monster.get(field)), items(change.get("items"))
    names = [words(item) for item in old]
    match words(change.get("mode")) or written:
        case "remove":
            monster[field] = None
        case "appendArr":
            monster[field] = old + new
        case "appendIfNotExistsArr":
            known = set(names)
            monster[field] = old + [item for item in new if words(item) not in known]
        case "prependArr":
            monster[field] = new + old
        case "insertArr" if type(index := change.get("index")) is int:
            monster[field] = old + new if index == -1 else old[:index] + new + old[index:]
        case "removeArr":
            gone = set(map(words, items(change.get("names")) + new))
            monster[field] = [item for item, name in zip(old, names, strict=True) if name not in gone]
        case "replaceArr" | "replaceOrAppendArr" if (name := words(change.get("replace"))) in names:
            monster[field] = old[: names.index(name)] + new + old[names.index(name) + 1 :]
        case "replaceOrAppendArr":
            monster[field] = old + new
        case "renameArr":
            renames = {words(one.get("rename")): one.get("with") for one in records(change.get("renames"))}
            monster[field] = [
                item | {"name": renames[name]} if name in renames and isinstance(item, dict) else item
                for item, name in zip(old, names, strict=True)
            ]
        case "setProp" if "." not in (name := words(change.get("prop")).lower() or field):
            monster[name] = change.get("value")
        case "replaceTxt":
            return _replace_text(monster, field, change)
        case _:
            return False
    return True


def _replace_text(monster: Document, field: str, change: Document) -> bool:
    """Only plain words are looked for: a pattern from a file could take for ever."""
    sought, new = words(change.get("replace")), words(change.get("with"))
    if not re.fullmatch(r"(?:\\b)?[\w ,'-]{1,80}(?:\\b)?", sought) or "$" in new:
        return False
    pattern = re.compile(sought, re.IGNORECASE if "i" in words(change.get("flags")) else 0)
    require_small(len(pattern.findall(orjson.dumps(monster.get(field)).decode())) * len(new))

    def replaced(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: item if key in ("name", "type") else replaced(item) for key, item in value.items()}
        if isinstance(value, list):
            return [replaced(item) for item in value]
        return pattern.sub(lambda _: new, value) if isinstance(value, str) else value

    monster[field] = replaced(monster.get(field))
    return True
