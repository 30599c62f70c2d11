"""The SRD's pinned files on loopback, and a server that takes them from there.

Any other server of a test is pointed at a closed port, by `tests/conftest.py`.
"""

import json
import os
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch

from server.library.downloads import MIRROR
from server.library.editions import EDITIONS
from tests.support import public_data
from tests.support.server import Server

COPIES = public_data.PUBLIC / "srd"
FILES = {file.name: file for edition in EDITIONS for file in (*edition.files, edition.texts)}


def copy_of(name):
    public_data.require()
    return (COPIES / name).read_bytes()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        name = next((name for name, file in FILES.items() if file.url("") == self.path), None)
        if name in self.server.instead:
            self.server.instead[name](self)
        elif name:
            send(self, copy_of(name))
        else:
            self.send_error(404)

    def log_message(self, *_):
        pass


def send(handler, content):
    handler.send_response(200)
    handler.send_header("Content-Length", str(len(content)))
    handler.end_headers()
    handler.wfile.write(content)


@contextmanager
def mirror():
    """Has an `address`, and the paths that were `asked`. `instead[FILE_NAME](handler)` answers for a file."""
    copy_of("animals.md")
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as served:
        served.address, served.asked, served.instead = f"http://127.0.0.1:{served.server_port}", [], {}
        threading.Thread(target=served.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield served
        finally:
            served.shutdown()


@contextmanager
def closed_address():
    """A port of our own that is bound and never listens: no network."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{closed.getsockname()[1]}"


def mirrored(address):
    """While this holds, downloads go straight to that address, whatever proxy is set."""
    assert address.startswith("http://127.0.0.1:")
    return patch.dict(os.environ, {MIRROR: address, "no_proxy": "127.0.0.1"})


class MirroredServer(Server):
    """`with mirror() as served, MirroredServer(folder, served.address) as server:`."""

    def __init__(self, folder, address, *flags, **more):
        super().__init__(folder, *flags, **more)
        self.address = address

    def start(self):
        with mirrored(self.address):
            return super().start()


def fetch_srd(table, *editions):
    """The lines of the answer."""
    reply = table.request("POST", "/tables/{table}/library/srd", json={"editions": editions})
    return [json.loads(line) for line in reply.raise_for_status().text.splitlines()]
