"""A value that does not fit its field is refused in plain words, in every command, frame and request."""

import re
from typing import get_args

import orjson
import pytest

from domain.model.commands import AnyCommand
from domain.refusal import Refusal
from server import protocol
from server.api.wire import decoded

WRONG = (
    None,
    True,
    -(10**9),
    10**9,
    2**63,
    1.5,
    "",
    "what",
    "x" * 20_000,
    [],
    [None],
    [10**9],
    [""],
    {"a": 1},
)
RAW = re.compile(r"`|\$|Expected|Object |Invalid|\bint\b|\bstr\b|not in the form")


def refusal_of(value, shape):
    try:
        decoded(orjson.dumps(value), shape)
    except Refusal as refusal:
        return refusal.message
    return ""


@pytest.mark.parametrize(
    "shape",
    [*get_args(AnyCommand), *get_args(protocol.ClientFrame), *protocol.Request.__subclasses__()],
    ids=lambda shape: shape.__name__,
)
def test_no_field_of_any_message_is_refused_in_the_words_of_the_decoder(shape):
    values = [*WRONG, *({field: wrong} for field in shape.__struct_encode_fields__ for wrong in WRONG)]
    said = {refusal_of(value, shape) for value in values} - {""}
    assert said
    assert [message for message in said if RAW.search(message) or len(message) > 200] == []


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ({"type": "initiative", "target": "Rat", "value": 99999}, "The initiative can be at most 999."),
        ({"type": "heal", "targets": ["Rat"], "amount": "5"}, "The amount must be a whole number, not text."),
        ({"type": "heal", "targets": [], "amount": 5}, "The list of targets is empty."),
        ({"type": "attack", "roll": [1, None]}, "Entry 2 of the roll must be a whole number, not nothing."),
        ({"type": "attack", "dice": "loaded"}, 'The dice cannot be "loaded".'),
        ({"type": "initiative", "value": 5}, 'The command needs the field "target".'),
        ({"type": "attack", "wepon": "Axe"}, 'The command has no field "wepon". Did you mean'),
    ],
)
def test_a_refusal_names_the_field_and_what_it_takes(command, said):
    frame = {"type": "command", "id": "a" * 16, "encounter": "e", "command": command}
    assert refusal_of(frame, protocol.ClientFrame).startswith(said)
