"""A server meets a store whose file is damaged. It never takes less for the whole in silence."""

import asyncio
import re
import shlex
import shutil

import pytest
from click.testing import CliRunner

from server.cli import main
from tests.faults.group import Group
from tests.faults.servers import FaultServer
from tests.support.server import refusal

FILE, PAGE = "roundkeeper.sqlite", 4096


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """Play that was stopped in good order, and so backed up. In `killed`, more play and a crash followed."""

    async def play(group):
        await group.connect()
        await group.play(12)
        group.hang_up()

    folder = tmp_path_factory.mktemp("evening")
    with FaultServer(folder) as server:
        group = Group(server)
        asyncio.run(play(group))
        backed_up = group.table.view()
        assert server.interrupt() == 0
        shutil.copytree(server.data, folder / "stopped")
        server.start()
        asyncio.run(play(group))
    shutil.copytree(server.data, folder / "killed")
    return folder, group.table, backed_up


def server_on(evening, state, tmp_path, name, harm):
    server = FaultServer(tmp_path)
    shutil.copytree(evening[0] / state, server.data)
    (server.data / name).write_bytes(harm((server.data / name).read_bytes()))
    return server


def zeroed(content, at, size=PAGE):
    return content[:at] + bytes(size) + content[at + size :]


def page_with(content, words):
    return content.index(words) // PAGE * PAGE


def follow_the_advice(server, evening):
    """The command is run exactly as it was printed."""
    _, table, backed_up = evening
    server.kill()
    assert "Traceback" not in server.output
    command = re.search(r"run: roundkeeper (restore .*)$", server.output, re.MULTILINE)[1]
    result = CliRunner().invoke(main, shlex.split(command))
    assert result.exit_code == 0, result.output
    with server:
        assert table.at(server).view() == backed_up
        table.at(server).run("next")
        assert "ERROR" not in server.output


HARMS = {
    "header": lambda content: zeroed(content, 0, 100),
    "schema": lambda content: content.replace(b"CREATE TABLE", b"CREATE T\xffBLE"),
    "cut in half": lambda content: content[: len(content) // 2],
    "cut to nothing": lambda content: b"",
    "a letter of the home table": lambda content: content.replace(b"Our table", b"Our fable"),
}


@pytest.mark.parametrize("harm", HARMS)
def test_a_start_on_a_damaged_file_leaves_it_and_names_the_way_back(evening, tmp_path, harm):
    server = server_on(evening, "stopped", tmp_path / "Anna's games", FILE, HARMS[harm])
    before = (server.data / FILE).read_bytes()
    try:
        assert not server.starts()
    finally:
        server.kill()
    assert (server.process.returncode, "damaged" in server.output) == (1, True)
    assert (server.data / FILE).read_bytes() == before
    follow_the_advice(server, evening)


def test_a_damaged_page_makes_its_fight_unavailable_and_the_terminal_names_the_way_back(evening, tmp_path):
    def harm(content):
        return zeroed(content, page_with(content, b'"id":"phone-6"'))

    with server_on(evening, "stopped", tmp_path, FILE, harm) as server:
        reply = evening[1].at(server).send("next")
        assert refusal(reply) == (503, "unavailable")
        assert str(server.data) not in reply.text
    follow_the_advice(server, evening)


LOG_HARMS = {
    "header": lambda content: zeroed(content, 0, 32),
    "middle": lambda content: zeroed(content, len(content) // 2, PAGE + 100),
    "cut in half": lambda content: content[: len(content) // 2],
}


@pytest.mark.parametrize("harm", LOG_HARMS)
def test_what_a_damaged_log_loses_is_reported_and_play_goes_on_from_a_whole_command(evening, tmp_path, harm):
    _, table, backed_up = evening
    with server_on(evening, "killed", tmp_path, f"{FILE}-wal", LOG_HARMS[harm]) as server:
        assert re.search(r"has lost its last \d+ events", server.output)
        assert table.at(server).view(at=backed_up["position"]) == backed_up
        table.at(server).run("next")
    follow_the_advice(server, evening)


def test_a_log_with_a_torn_end_loses_nothing_and_raises_no_alarm(evening, tmp_path):
    with server_on(evening, "killed", tmp_path, f"{FILE}-wal", lambda log: log + log[32:3000]) as server:
        assert evening[1].at(server).summary()["position"] == 1 + 2 * 3 * 12
        assert "ERROR" not in server.output
