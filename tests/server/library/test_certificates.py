"""Downloads over real TLS, on loopback."""

import hashlib
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from server.library import downloads
from server.library.editions import Pinned
from tests.support.srd import send

CONTENT = b"A goblin."
FILE = Pinned("folder", "goblin.md", len(CONTENT), hashlib.sha256(CONTENT).hexdigest())


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        send(self, CONTENT)


@pytest.fixture
def certificate(request, tmp_path, monkeypatch):
    """The mirror's, signed by itself, for the name that is the test's parameter."""
    file, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=mirror -addext"
    names = f"subjectAltName={request.param}"
    subprocess.run([*command.split(), names, "-keyout", key, "-out", file], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file, key)
    with HTTPServer(("127.0.0.1", 0), Handler) as served:
        served.socket = context.wrap_socket(served.socket, server_side=True)
        threading.Thread(target=served.serve_forever, args=(0.02,), daemon=True).start()
        monkeypatch.setenv(downloads.MIRROR, f"https://127.0.0.1:{served.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield file
        served.shutdown()


def download():
    return downloads.download(FILE, lambda got: None)


@pytest.mark.parametrize("certificate", ["IP:127.0.0.1"], indirect=True)
def test_the_systems_root_certificates_count_where_python_has_none(certificate, monkeypatch):
    monkeypatch.setattr(ssl.SSLContext, "load_default_certs", lambda *_: None)
    with pytest.raises(downloads.DownloadError, match="certificate verify failed"):
        download()
    # On Linux, this names the system's store.
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert download() == CONTENT


@pytest.mark.parametrize("certificate", ["DNS:other.example"], indirect=True)
def test_a_trusted_certificate_for_another_name_is_refused(certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with pytest.raises(downloads.DownloadError, match="mismatch"):
        download()
