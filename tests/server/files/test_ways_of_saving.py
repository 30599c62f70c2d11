import codecs
import json
import unicodedata
from dataclasses import replace

import pytest
import yaml

from domain.refusal import Refusal
from server.formats.files.encounters import read_encounter
from server.formats.files.text import decoded
from tests.support.creatures import HAG, WREN

DOCUMENT = {"name": "Caf\u00e9 \u2013 cellar", "combatants": [WREN, HAG], "script": ["start"]}
YAML = yaml.safe_dump(DOCUMENT, allow_unicode=True)
JSON = json.dumps(DOCUMENT, indent=2, ensure_ascii=False)

SAVED = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "no-break spaces": lambda text: text.replace("  ", "\u00a0\u00a0").encode(),
    "Ctrl-Z": lambda text: f"{text}\x1a".encode(),
    "a Markdown fence": lambda text: f"```yaml\n{text}\n```\n".encode(),
    "a comment": lambda text: f"# Friday\n{text}".encode(),
}


def read(content):
    return replace(read_encounter(content), text="")


@pytest.mark.parametrize("text", [YAML, JSON], ids=["yaml", "json"])
@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_a_file_reads_the_same_however_it_was_saved(text, save):
    encounter = read(save(text))
    assert encounter == read(YAML.encode())
    assert encounter.name == DOCUMENT["name"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("name: ×2 −1\n", "utf-8"), ("½ d6", "utf-8"), ("name: Zoë\n", "cp1252"), ("“Ogre’s”", "cp1252")],
)
def test_a_short_text_with_a_stat_blocks_symbols_is_not_taken_for_another_encoding(text, encoding):
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("old", "new"), [('"reach": 5', '"reach": 5.0'), ('"start"', '"start",'), ('"script"', '// go\n"script"')]
)
def test_json_may_have_decimal_points_trailing_commas_and_comment_lines(old, new):
    assert old in JSON
    assert read(JSON.replace(old, new).encode()) == read(JSON.encode())


@pytest.mark.parametrize(
    "content", [b"\x89PNG\r\n\x1a\n\0\0", b"PK\x03\x04\0\0", codecs.BOM_UTF16_LE + b"a\0b"]
)
def test_what_is_not_text_is_refused(content):
    with pytest.raises(Refusal, match="not a text file"):
        read_encounter(content)
