"""The file `host-key`, as Roundkeeper makes it and as a host saves it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from domain.refusal import Refusal
from server.hosting import host_key


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_key_is_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "host-key").write_bytes("\r\n Schlüssel des Hauses \r\n\r\n".encode(encoding))
    assert host_key.of(tmp_path) == "Schlüssel des Hauses"


@pytest.mark.parametrize("content", [b"# the key\nsesame\n", b"\x89PNG\0\0\0"])
def test_a_file_that_no_request_could_match_is_refused_and_kept(tmp_path, content):
    (tmp_path / "host-key").write_bytes(content)
    with pytest.raises(Refusal, match="host-key") as refused:
        host_key.of(tmp_path)
    assert "sesame" not in refused.value.message
    assert (tmp_path / "host-key").read_bytes() == content


def test_a_blank_file_gets_a_key(tmp_path):
    (tmp_path / "host-key").write_text("\n")
    assert len(host_key.of(tmp_path)) > 40


def test_servers_that_start_together_on_one_folder_get_one_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(host_key.of, [tmp_path] * 8))
    assert keys == {(tmp_path / "host-key").read_text().strip()}
    assert [file.name for file in tmp_path.iterdir()] == ["host-key"]
