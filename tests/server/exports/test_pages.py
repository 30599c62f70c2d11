"""The pages on exports say what the product does."""

import json
import re
import shlex

import msgspec
import pytest

from projections.audience import THE_TABLE
from server.cli import exporting, importing, verifying
from server.formats.exports import formats, spreadsheet
from server.store.topics import TOPICS
from tests.support.exports import export, exported
from tests.support.pages import blocks, page
from tests.support.server import Server, ambush


def test_the_verifier_on_the_page_agrees_with_verify(run, fight, log, tmp_path):
    module = {}
    exec(blocks("audit-log", "python")[0], module)
    lines = log.splitlines(keepends=True)
    intact = [log, "\ufeff" + log.replace("\n", "\r\n"), exported(fight, "jsonl", THE_TABLE)]
    spoilt = [log + log, log.replace('"face":15', '"face":16'), log.replace("audit-log", "players-log")]
    spoilt += (
        "".join(kept) for at in range(len(lines)) for kept in (lines[:at], lines[:at] + lines[at + 1 :])
    )
    for text in intact + spoilt:
        (tmp_path / "log").write_bytes(text.encode())
        named = re.search(r"first bad line is line (\d+)", run("verify", tmp_path / "log").stderr)
        assert module["first_bad_line"](text.encode()) == (named and int(named[1]))
        assert (named is None) == (text in intact)


def test_the_lines_on_the_page_have_the_fields_of_real_ones(table):
    table.send("damage alice 3", id=',"hash":"').raise_for_status()
    shown, actual = (
        map(json.loads, blocks("audit-log", "json")),
        map(json.loads, export(table).splitlines()[-2:]),
    )
    (event, real), (closing, real_closing) = zip(shown, actual, strict=True)
    assert (list(event), list(closing)) == (list(real), list(real_closing))
    assert event["command"].keys() == real["command"].keys()
    assert event["data"] == real["data"] | {"who": event["data"]["who"]}


def test_every_event_type_is_on_the_page_and_those_of_a_fight_with_their_fields():
    text = page("audit-log").partition("## Event types")[2]
    rows = dict(re.findall(r"^\| `([\w-]+)` \|(.*?)\|", text, re.MULTILINE))
    for name, topic in TOPICS.items():
        assert f"`{name}`" in text
        if topic.event.__module__ == "domain.model.events":
            assert topic.version == 1 or f"`{name}` is at version {topic.version}" in text
            fields = msgspec.structs.fields(topic.event)
            assert rows[name].strip() == ", ".join(
                f"**`{f.name}`**" if f.required else f"`{f.name}`" for f in fields
            )


def test_every_format_and_column_is_on_the_exports_page():
    assert set(exporting._FORMATS) == set(formats.MEDIA_TYPES)
    assert [w for w in (*formats.MEDIA_TYPES, *spreadsheet.COLUMNS) if f"`{w}`" not in page("exports")] == []


@pytest.mark.parametrize(
    "command",
    [exporting.export, importing.import_, verifying.verify_command],
    ids=lambda command: command.name,
)
def test_every_flag_is_on_the_command_line_page(command):
    section = page("command-line").partition(f"\n## {command.name}\n")[2].partition("\n## ")[0]
    flags = [parameter.opts[0] for parameter in command.params if parameter.opts[0].startswith("--")]
    assert re.findall(r"^\| `(--[\w-]+)`", section, re.MULTILINE) == flags


def test_the_examples_of_export_run(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Server(tmp_path) as server:
        server.table(ambush())
        monkeypatch.setenv("ROUNDKEEPER_DATA", str(server.data))
        for line in blocks("command-line", "sh")[0].splitlines():
            assert run(*shlex.split(line)[1:]).exit_code == 0, line
    assert "As the players saw it." in (tmp_path / "recap.html").read_text("utf-8")
