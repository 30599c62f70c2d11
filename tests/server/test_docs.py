"""The examples in the pages on the API and the command line are run here."""

import json
import re
from typing import get_args

from domain.model.commands import AnyCommand, Command, Rolling, Using
from domain.refusal import Code
from server.api.app import API_ROUTES
from server.cli.serve import serve
from tests.support.pages import blocks, page
from tests.support.server import HOST_KEY, Table, roundkeeper


def filled(text, known):
    return re.sub(r"\b[A-Z_]{2,}\b", lambda word: known.get(word[0], word[0]), text)


def check(shown, actual, known):
    """A word in capitals takes the value that it first meets."""
    if isinstance(shown, dict):
        assert shown.keys() == actual.keys()
        for key in shown:
            check(shown[key], actual[key], known)
    elif isinstance(shown, list):
        for pair in zip(shown, actual, strict=True):
            check(*pair, known)
    elif isinstance(shown, str) and shown.isalpha() and shown.isupper():
        assert known.setdefault(shown, actual) == actual
    elif shown != "…":
        assert (filled(shown, known) if isinstance(shown, str) else shown) == actual


def test_the_examples_of_the_api_get_the_answers_shown(server):
    known = {"HOST_KEY": HOST_KEY, "ORIGIN": server.url}
    for request, answer in zip(blocks("api", "http"), blocks("api", "json"), strict=True):
        head, _, body = filled(request, known).partition("\n\n")
        start, header = head.splitlines()
        reply = server.http.request(*start.split(), headers=[header.split(": ")], content=body)
        check(json.loads(answer), reply.json(), known)
    table = Table(
        server, {"id": known["TABLE"], "tokens": dict.fromkeys(("dm", "screen", "join")), "links": {}}
    )
    with table.socket(hello=False) as socket:
        for line in blocks("api", "socket")[0].splitlines():
            if line.startswith(">"):
                socket.connection.send(filled(line[2:], known))
            else:
                check(json.loads(line[2:]), socket.receive(), known)


def test_every_route_and_refusal_code_is_on_the_api_page():
    routes = {f"{m} {r.path}" for r in API_ROUTES for m in r.methods - {"HEAD"}}
    routes = {name.replace(" /openapi", " /api/v1/openapi") for name in routes}
    assert [name for name in (*routes, *get_args(Code)) if f"`{name}`" not in page("api")] == []


def test_every_structured_command_is_on_the_api_page_with_its_fields():
    rows = page("api").partition("| `type` | Fields |\n|---|---|\n")[2].partition("\n\n")[0]
    listed = {}
    for row in rows.splitlines():
        tags, fields = (re.findall(r"[\w-]+", cell) for cell in row.split("|")[1:3])
        listed |= {tag: set(fields) for tag in tags}
    actual = {}
    for shape in get_args(AnyCommand):
        base, rolls = (Rolling, {"rolls"}) if issubclass(shape, Rolling) else (Command, set())
        base, rolls = (Using, {"uses"}) if issubclass(shape, Using) else (base, rolls)
        actual[shape.__struct_config__.tag] = (
            set(shape.__struct_fields__) - set(base.__struct_fields__) | rolls
        )
    assert listed == actual
    shorthands = page("api").partition('"Rolls" stands for')[2].partition("\n\n")[0]
    assert set(Using.__struct_fields__) - set(Command.__struct_fields__) <= set(
        re.findall(r"\w+", shorthands)
    )


def test_the_example_of_play_prints_what_is_shown(tmp_path):
    (tmp_path / "duel.yaml").write_text(blocks("command-line", "yaml")[0], "utf-8")
    command, _, shown = blocks("command-line", "console")[0].partition("\n")
    assert command == "$ roundkeeper play duel.yaml"
    done = roundkeeper("play", tmp_path / "duel.yaml")
    assert (done.returncode, done.stdout) == (1, shown)


def test_every_flag_of_serve_is_on_the_command_line_page():
    listed = re.findall(r"^\| `(--[\w-]+)` \| `(ROUNDKEEPER_\w+)`", page("command-line"), re.MULTILINE)
    assert listed == [(option.opts[0], option.envvar) for option in serve.params]
