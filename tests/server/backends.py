"""Private PostgreSQL and Redis servers, on free loopback ports."""

import contextlib
import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.live_server import free_port, wait_for

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def program(name):
    """Its path; skips the test if it is not installed."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [*map(str, debian), os.environ.get("PATH", ""), "/usr/sbin"]
    return shutil.which(name, path=os.pathsep.join(folders)) or pytest.skip(f"{name} is not installed")


def is_listening(port):
    with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


class Postgres:
    def __init__(self):
        initdb, self._postgres = program("initdb"), program("postgres")
        self._psycopg = pytest.importorskip("psycopg")
        self._folder = tempfile.mkdtemp(prefix="kabe-postgres-")
        self._options = {**QUIET, "cwd": self._folder}
        if os.geteuid() == 0:  # which PostgreSQL refuses to run as
            shutil.chown(self._folder, "nobody")
            self._options["user"] = "nobody"
        subprocess.run(
            [initdb, "-D", "data", "-U", "kabe", "-A", "trust", "-E", "UTF8", "--no-sync"],
            check=True,
            **self._options,
        )
        self._port = free_port()
        self._url = f"postgresql://kabe@127.0.0.1:{self._port}/postgres"
        self._names = (f"test_{number}" for number in itertools.count())
        self.start()

    def start(self):
        options = ["-D", "data", "-h", "127.0.0.1", "-p", str(self._port), "-k", "", "-F"]
        self._process = subprocess.Popen([self._postgres, *options], **self._options)
        wait_for(self._connect, "PostgreSQL").close()

    def stop(self):
        self._process.send_signal(signal.SIGINT)
        self._process.wait()

    def new_database(self):
        """The URL of an empty schema, which is far cheaper to make and delete than a database."""
        name = next(self._names)
        with self._connect() as connection:
            connection.execute(f"CREATE SCHEMA {name}")
        return f"{self._url}?options=-csearch_path%3D{name}"

    def close(self):
        self.stop()
        shutil.rmtree(self._folder)

    def _connect(self):
        assert self._process.poll() is None, "PostgreSQL exited"
        with contextlib.suppress(self._psycopg.OperationalError):
            return self._psycopg.connect(self._url, autocommit=True)


class Redis:
    def __init__(self, folder):
        pytest.importorskip("celery")
        self._port = free_port()
        self.url = f"redis://127.0.0.1:{self._port}/0"
        options = ["--bind", "127.0.0.1", "--port", str(self._port), "--save", "", "--dir", str(folder)]
        self._command = [program("redis-server"), *options]
        self.start()

    def start(self):
        self._process = subprocess.Popen(self._command, **QUIET)
        wait_for(lambda: is_listening(self._port), "Redis")

    def close(self):
        self._process.kill()
        self._process.wait()
