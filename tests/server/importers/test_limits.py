"""Files that are too large, or odd on purpose."""

import copy
import json
import random

import pytest

from domain.engine import statblocks
from domain.refusal import Refusal
from server import rules
from server.formats.importers.formats import read_creatures
from server.formats.importers.reading import MAX_BYTES, MAX_CREATURES, MAX_LINES
from tests.support.importing import HEAD, SAMPLES, only, sample

ALIASES = "name: Imp\nhit_points: 1\na0: &a0 [x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12)
)
TOO_LARGE = {
    "bytes": lambda: b"x" * (MAX_BYTES + 1),
    "lines": lambda: "x\n" * (MAX_LINES + 1),
    "lines of HTML": lambda: "# x" + "<br>x" * (MAX_LINES + 1),
    "pages": lambda: "x   x\f" * (MAX_LINES + 1),
    "rows": lambda: "Name,HP\n" + "Imp,1\n" * (MAX_CREATURES + 1),
    "columns": lambda: "Name,HP" + ",x" * 600 + "\nImp,1",
    "creatures": lambda: json.dumps([{"name": "Imp"}] * (MAX_CREATURES + 1)),
    "JSON nesting": lambda: "[" * 40 + "]" * 40,
    "endless nesting": lambda: "[" * 100_000,
    "aliases": lambda: ALIASES,
    "aliases in a note": lambda: f"```statblock\n{ALIASES}```",
}


@pytest.mark.parametrize("make", TOO_LARGE.values(), ids=TOO_LARGE)
def test_a_file_past_a_limit_is_refused(make):
    with pytest.raises(Refusal) as caught:
        read_creatures(make())
    assert caught.value.code == "too-large"


def test_a_copy_that_swells_is_left_out_alone():
    swell = {"mode": "replaceTxt", "replace": "a", "with": "a" * 1000}
    (drake,) = json.loads(sample("5etools.json"))["monster"]
    twin = {"name": "Twin", "_copy": {"name": "Fen Drake", "source": "Fens", "_mod": {"action": [swell] * 9}}}
    first, second = read_creatures(json.dumps([drake, twin])).creatures
    assert first.document
    assert "at most 200,000 characters" in second.error


def test_a_text_too_long_for_one_passage_runs_on_in_the_next():
    story = "It is very old. " * 1000
    passages = only(f"{HEAD}Challenge 1\nStory. {story}").document["texts"]
    assert " ".join(passage["text"] for passage in passages) == story.strip()


def mangled(text, chance):
    if text[0] in "[{" and text[1] == "\n":
        document = json.loads(text)
        for _ in range(3):
            holder, key = chance.choice(list(places(document)))
            holder[key] = copy.deepcopy(
                chance.choice([None, True, -1, 1e300, "", "{@h", [], [[]], {}, [{"a": {}}]])
            )
        return json.dumps(document)
    for _ in range(4):
        start, other = chance.randrange(len(text)), chance.randrange(len(text))
        odd = chance.choice(["", "\n", "(", "9" * 9, "**", "İ", "²", "٣", ".", text[other : other + 40]])
        text = text[:start] + odd + text[start + chance.choice([0, 1, 30]) :]
    return text


def places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


def read_or_refused(text):
    try:
        return read_creatures(text).creatures
    except Refusal:
        return ()


@pytest.mark.parametrize("name", sorted(file.name for file in SAMPLES.iterdir()))
def test_a_mangled_file_gives_creatures_fit_for_a_fight_or_a_reason(name):
    chance = random.Random(name)
    found = [creature for _ in range(25) for creature in read_or_refused(mangled(sample(name), chance))]
    assert found
    for creature in found:
        assert creature.error or statblocks.read_arrival(creature.document, rules.DEFAULT)
