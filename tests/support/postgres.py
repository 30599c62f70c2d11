"""A real, throw-away PostgreSQL on loopback."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg

from tests.support.ports import free_port

PASSWORD = "the-password-of-these-tests"
_PLACES = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql*/bin")


def programs():
    """The folder that holds `initdb` and `postgres`, if there is one."""
    on_path = shutil.which("initdb")
    found = [folder for place in _PLACES for folder in sorted(Path("/").glob(place), reverse=True)]
    found = [Path(on_path).resolve().parent] if on_path else found
    return next((folder for folder in found if (folder / "postgres").exists()), None)


class Postgres:
    """`with Postgres() as postgres:`. A restart keeps the port and the data. Commits wait for the disk."""

    def __init__(self, **settings):
        self._settings = {"shared_buffers": "32MB", "unix_socket_directories": ""} | settings
        self._names = (f"test{number}" for number in itertools.count())
        # PostgreSQL will not run as root.
        self._user = {"user": "nobody", "extra_groups": []} if os.name != "nt" and os.getuid() == 0 else {}

    def __enter__(self):
        assert programs(), "PostgreSQL is not installed. scripts/install installs it."
        # Not pytest's folder, which only its owner can enter.
        self.folder = Path(tempfile.mkdtemp(prefix="roundkeeper-postgres-"))
        (self.folder / "password").write_text(PASSWORD)
        if self._user:
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, self._user["user"])
        assert self._make_data().wait() == 0, self.output
        self.port = free_port()
        return self.start()

    def _make_data(self):
        flags = ["--no-sync", "--no-locale", "-E", "UTF8", "-U", "keeper", "-A", "scram-sha-256"]
        return self._run("initdb", "-D", "data", "--pwfile", "password", *flags)

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        with (self.folder / "output.txt").open("ab") as output:
            command = [programs() / program, *arguments]
            return subprocess.Popen(command, cwd=self.folder, stdout=output, stderr=output, **self._user)

    @property
    def output(self):
        return (self.folder / "output.txt").read_text(errors="replace")

    def url(self, name="postgres"):
        return f"postgresql://keeper:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def start(self):
        settings = [f"--{name}={value}" for name, value in self._settings.items()]
        self.process = self._run("postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), *settings)
        deadline = time.monotonic() + 60
        while True:
            try:
                psycopg.connect(self.url()).close()
            except psycopg.OperationalError:
                assert self.process.poll() is None, self.output
                assert time.monotonic() < deadline, self.output
                time.sleep(0.03)
            else:
                return self

    def stop(self):
        """In good order, hanging up on its clients."""
        self.process.send_signal(signal.SIGINT)
        self.process.wait(60)

    def crash(self):
        """At once. The next start has to recover from the write-ahead log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait(60)

    def new_database(self):
        """The URL of an empty database."""
        name = next(self._names)
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def sql(self, statement):
        """The first value that it gives, if any."""
        with psycopg.connect(self.url(), autocommit=True) as connection:
            done = connection.execute(statement)
            return done.fetchone()[0] if done.description else None


class Standby(Postgres):
    """A streaming replica of `primary`."""

    def __init__(self, primary):
        super().__init__()
        self._primary = primary

    def _make_data(self):
        flags = ["--no-sync", "--checkpoint=fast", "--write-recovery-conf"]
        return self._run("pg_basebackup", "-D", "data", "-d", self._primary.url(), *flags)

    def catch_up(self):
        end, deadline = self._primary.sql("SELECT pg_current_wal_lsn()"), time.monotonic() + 60
        while not self.sql(f"SELECT pg_last_wal_replay_lsn() >= '{end}'"):
            assert time.monotonic() < deadline, self.output
            time.sleep(0.02)
