"""Relays on loopback that misbehave when they are told to."""

import socket
import threading
from contextlib import contextmanager, suppress

_READY = b"Z\0\0\0\x05I"
_APPEND = b'{"encounter:'


class _Pumps:
    """Passes each connection on to a port: `_ask` carries the bytes there, and `_answer` back."""

    def __init__(self, port):
        self._target = port
        self._admission = socket.create_server(("127.0.0.1", 0))

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        _hang_up(self._admission)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._admission.accept()
                far, line = socket.create_connection(("127.0.0.1", self._target)), {}
                for end in (near, far):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                for pump in (self._ask, self._answer):
                    threading.Thread(target=self._run, args=(pump, near, far, line), daemon=True).start()

    def _run(self, pump, near, far, line):
        with suppress(OSError):
            pump(near, far, line)
        _hang_up(near)
        _hang_up(far)


class Relay(_Pumps):
    """To PostgreSQL. `with Relay(postgres) as relay:`, and then use `relay.url(url)` in place of a URL."""

    def __init__(self, postgres):
        super().__init__(postgres.port)
        self.round_trips = 0
        """Those of the listening connection are left out."""
        self._hearing, self._flowing = threading.Event(), threading.Event()
        self._hearing.set()
        self._flowing.set()
        self._on_append = None

    def url(self, url):
        return url.replace(f":{self._target}/", f":{self._admission.getsockname()[1]}/")

    @contextmanager
    def deaf(self):
        """Notifications wait, and all else flows."""
        self._hearing.clear()
        try:
            yield
        finally:
            self._hearing.set()

    def freeze(self):
        """Connections are accepted and stay open, and nothing is answered."""
        self._flowing.clear()

    def thaw(self):
        self._flowing.set()

    def lose_next_answer(self, then=lambda: None):
        """The next append to a fight is committed, and its connection is cut in place of the answer."""
        self._on_append = then

    def _ask(self, near, far, line):
        while data := near.recv(65536):
            if b"LISTEN " in data:
                line["listens"] = True
            if _APPEND in data and self._on_append:
                line["doomed"], self._on_append = self._on_append, None
            far.sendall(data)

    def _answer(self, near, far, line):
        while data := far.recv(65536):
            self._flowing.wait()
            if "listens" in line:
                self._hearing.wait()
            else:
                self.round_trips += data.count(_READY)
            if "doomed" not in line:
                near.sendall(data)
            elif _READY in data:
                line["doomed"]()
                return


class WiFi(_Pumps):
    """Between a browser and a server. Dropped packets close nothing: as in TCP, they come late."""

    def __init__(self, server):
        super().__init__(server.port)
        self.origin = f"http://127.0.0.1:{self._admission.getsockname()[1]}"
        self._gates = []
        self.reconnect()

    def drop(self, *, only_answers=False):
        for gate in self._gates[-1][only_answers:]:
            gate.clear()

    def reconnect(self):
        """New connections work, and those that have stalled stay so."""
        self._gates.append((threading.Event(), threading.Event()))
        for gate in self._gates[-1]:
            gate.set()

    def deliver(self, *, only_requests=False):
        """What was dropped arrives after all."""
        for gates in self._gates:
            for gate in gates[: 2 - only_requests]:
                gate.set()

    def _ask(self, near, far, line):
        gate, _ = self._gates[-1]
        while data := near.recv(65536):
            gate.wait()
            far.sendall(data)
        gate.wait()

    def _answer(self, near, far, line):
        _, gate = self._gates[-1]
        while data := far.recv(65536):
            gate.wait()
            near.sendall(data)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()
