"""What a service manager, and the manual's next line, meet when a server starts."""

import errno
import re
import socket
import subprocess
import sys

import pytest

from domain.refusal import Refusal
from server.application import network
from server.settings import exit_code
from server.store.location import StoreLocation
from tests.hosting.servers import Hosted
from tests.support.dice import program
from tests.support.ports import free_port
from tests.support.server import ROOT, roundkeeper

UNIT = (ROOT / "deploy/roundkeeper.service").read_text("utf-8")
NOT_RESTARTED = int(re.search(r"^RestartPreventExitStatus=(\d+)", UNIT, re.M)[1])
SERVE = ("--host", "127.0.0.1", "--port", 0, "--no-browser")


def code_of(attempt):
    with pytest.raises(Refusal) as refused:
        attempt()
    return exit_code(refused.value)


@pytest.mark.parametrize("command", [SERVE, ("backup",)], ids=["serve", "backup"])
def test_a_malformed_database_url_is_a_bad_flag_and_nothing_is_made(tmp_path, command):
    done = roundkeeper(*command, "--data", tmp_path / "data", "--database", "postgres:/games")
    assert (done.returncode, "--database must be a URL" in done.stderr) == (NOT_RESTARTED, True)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    "rest",
    [
        "127.0.0.1:99999/games",
        "127.0.0.1:{}/games?sslmode=yes",
        "127.0.0.1:{}/games?target_session_attrs=leader",
        "127.0.0.1:{}/games?connect_timeout=soon",
        "/games?host=127.0.0.1&port={0},{0}",
    ],
)
def test_a_url_with_an_impossible_value_is_not_tried_again(tmp_path, rest):
    assert code_of(StoreLocation(tmp_path, f"postgresql://{rest.format(free_port())}").open) == NOT_RESTARTED


def test_a_database_that_is_down_is_tried_again(tmp_path):
    assert code_of(StoreLocation(tmp_path, f"postgresql://127.0.0.1:{free_port()}/games").open) == 1


def test_a_host_key_file_that_holds_no_key_is_not_tried_again(tmp_path):
    (tmp_path / "host-key").write_text("two\nlines")
    assert roundkeeper(*SERVE, "--data", tmp_path).returncode == NOT_RESTARTED


@pytest.mark.parametrize(("number", "code"), [(errno.EROFS, NOT_RESTARTED), (errno.ENOSPC, 1)])
def test_a_data_folder_is_tried_again_only_if_its_fault_may_pass(tmp_path, number, code):
    assert exit_code(StoreLocation(tmp_path).unusable(OSError(number, "No"))) == code


@pytest.mark.parametrize(
    ("number", "code"),
    [(errno.EACCES, NOT_RESTARTED), (socket.EAI_NONAME, NOT_RESTARTED), (errno.EADDRNOTAVAIL, 1)],
)
def test_an_address_is_tried_again_only_if_its_fault_may_pass(monkeypatch, number, code):
    def refuse(*_, **__):
        raise OSError(number, "No")

    monkeypatch.setattr(socket, "create_server", refuse)
    assert code_of(lambda: network.listen("127.0.0.1", 80)) == code


def test_links_waits_for_a_server_that_has_neither_a_port_nor_a_host_key_yet(tmp_path):
    server = Hosted(tmp_path, "--no-links", host_key="")
    patient = program("from server.cli import links; links._START_SECONDS = 120")
    command = [sys.executable, "-c", patient, "links", "--port", str(server.port), *server.place]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
    ) as links:
        assert "Waiting" in links.stderr.readline()
        with server:
            assert "/dm#home." in links.stdout.read()
    assert links.returncode == 0
