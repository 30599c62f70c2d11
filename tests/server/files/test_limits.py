import pytest

from domain.refusal import Refusal
from server.formats.files.encounters import read_encounter
from server.formats.files.text import MAX_BYTES


def _aliases(levels, entry):
    return "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} {entry(f'*a{n}')}\n" for n in range(levels))


TOO_LARGE = {
    "size": lambda: "#" * (MAX_BYTES + 1),
    "aliases that multiply": lambda: _aliases(20, lambda alias: f"[{', '.join([alias] * 9)}]"),
    "aliases that nest": lambda: _aliases(9, lambda alias: "[" * 20 + alias + "]" * 20),
    "nested YAML": lambda: "name: " + "[" * 1_000_000,
    "nested JSON": lambda: "[" * 1_000_000,
    "JSON nested a little too far": lambda: "[" * 40 + "]" * 40,
    "values": lambda: "[" + "0," * 600_000 + "0]",
    "a long name": lambda: "name: " + "x" * 1_000_000,
    "script lines": lambda: "script: |\n" + "  next\n" * 50_001,
}


@pytest.mark.parametrize("text", TOO_LARGE.values(), ids=TOO_LARGE)
def test_a_file_past_a_limit_is_refused_in_a_few_words(text):
    with pytest.raises(Refusal) as caught:
        read_encounter(text().encode())
    assert caught.value.code == "too-large"
    assert len(caught.value.message) < 200
