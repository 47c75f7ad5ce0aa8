"""Looking at the processes that a test has started."""

import contextlib
import os
import signal
import sys
from pathlib import Path

import pytest
from sqlalchemy import update

from kabe_server.settings import Settings
from kabe_server.store.database import Database
from kabe_server.store.jobs import LEASE_SECONDS
from kabe_server.store.models import Job
from kabe_server.workers.generation import NICE
from tests.live_server import wait_for

ORDER = {"kind": "nurikabe", "width": 6, "height": 6, "level": "beginner", "seed": 1}
"""A job that takes little time."""

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")


def _stat(pid):
    """The fields of /proc/PID/stat from the state on."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return ["X", "0"]


def is_alive(pid):
    return _stat(pid)[0] not in "XZ"


def descendants(pid):
    parents = {int(name): int(_stat(name)[1]) for name in os.listdir("/proc") if name.isdigit()}  # noqa: PTH208
    found = [pid]
    for parent in found:
        found += [child for child in parents if parents[child] == parent]
    return [child for child in found[1:] if is_alive(child)]


def engine_processes(kabe, *, generating=False):
    found = []
    for pid in descendants(kabe.process.pid):
        with contextlib.suppress(OSError):
            arguments = Path(f"/proc/{pid}/cmdline").read_text().split("\0")
            if "kabe_server.workers.task_loop" in arguments and (arguments[-3] == str(NICE)) == generating:
                found.append(pid)
    return found


def metric(server, name):
    lines = server.get("/metrics").body.decode().splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith(f"{name} "))


def freeze_worker(server):
    """Make the next solve hopeless, however good the solvers get, and at no cost in CPU."""
    assert server.post("/solve?time_limit=60", "2x2:4c").json["status"] == "unique"
    [worker] = engine_processes(server)
    os.kill(worker, signal.SIGSTOP)
    return worker


def wait_until_dead(pids):
    wait_for(lambda: not any(map(is_alive, pids)), f"the end of processes {pids}")


def skip_lease(**settings):
    """Do to the jobs' leases what waiting for their length would."""
    with contextlib.closing(Database(Settings(**settings))) as database, database.transaction() as connection:
        connection.execute(update(Job).values(lease_until=Job.lease_until - LEASE_SECONDS))


class Gate:
    """While it is shut, generators that start under it hang, and so their jobs stay `running`."""

    def __init__(self, folder, monkeypatch):
        self._bar = folder / "shut"
        (folder / "sitecustomize.py").write_text(
            "import os, sys, time\n"
            f"while sys.orig_argv[-2:-1] == ['{NICE}'] and os.path.exists({str(self._bar)!r}):\n"
            "    time.sleep(0.05)\n"
        )
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        self.shut()

    def shut(self):
        self._bar.touch()

    def open(self):
        self._bar.unlink(missing_ok=True)
