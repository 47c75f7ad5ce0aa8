"""A real `kabe serve` for tests, on a free loopback port, with a data folder of its own."""

import http.client
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

KABE = [sys.executable, "-c", "from kabe_server.cli import main; main()"]
QUIET = {"workers": 1, "spare_workers": 0, "daily_ahead": 0, "rate_limit": "off"}
PATIENCE = 90
"""Seconds. Only a failing test waits this long."""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, what):
    """The first true value that `condition` gives."""
    give_up = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < give_up, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Client:
    def __init__(self, port):
        self.port = port
        self.url = f"http://127.0.0.1:{port}"

    def call(self, method, path, body=None, headers=None):
        """A dict goes as JSON."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(
                method, path, json.dumps(body) if isinstance(body, dict) else body, headers or {}
            )
            reply = connection.getresponse()
            return Reply(reply.status, reply.headers, reply.read())
        finally:
            connection.close()

    def get(self, path, **options):
        return self.call("GET", path, **options)

    def post(self, path, body, **options):
        return self.call("POST", path, body, **options)


class KabeProcess:
    """A `kabe` command that runs until stopped. Each keyword is a setting: `workers=2` is KABE_WORKERS."""

    def __init__(self, *arguments, **settings):
        self._folder = tempfile.TemporaryDirectory(prefix="kabe-")
        self._log = Path(self._folder.name, "log")
        settings = {**QUIET, "data_dir": Path(self._folder.name, "data"), **settings}
        self.data_dir = Path(settings["data_dir"])
        environment = {name: value for name, value in os.environ.items() if not name.startswith("KABE_")}
        environment |= {f"KABE_{name.upper()}": str(value) for name, value in settings.items()}
        with self._log.open("wb") as log:
            self.process = subprocess.Popen([*KABE, *arguments], env=environment, stdout=log, stderr=log)

    @property
    def log(self):
        return self._log.read_text()

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self._folder.cleanup()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


class LiveServer(KabeProcess, Client):
    """`with LiveServer() as server:` waits until `server.url` answers."""

    def __init__(self, port=None, **settings):
        Client.__init__(self, port or free_port())
        KabeProcess.__init__(self, "serve", "--port", str(self.port), **settings)

    def __enter__(self):
        try:
            wait_for(self._answers, "the server")
        except BaseException:
            self.stop()
            raise
        return self

    def _answers(self):
        assert self.process.poll() is None, f"the server exited:\n{self.log}"
        try:
            return self.get("/healthz").status == 200
        except OSError:
            return False
