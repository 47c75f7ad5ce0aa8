"""One engine process, as its parent sees it."""

import logging
import math
import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from multiprocessing.connection import Pipe
from typing import Any, Concatenate, Generic, TypeVar

from kabe_engine.core.deadline import Deadline
from kabe_server.errors import Unavailable
from kabe_server.workers import task_loop as worker

GRACE_SECONDS = 0.15
"""Time past the deadline for a task to stop by itself, which saves starting a new process."""
WATCH_SECONDS = 0.25
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

T = TypeVar("T")
Report = Callable[[T], None]
Task = Callable[Concatenate[Report[T], Deadline, ...], None]
"""A module-level function that passes ever better results to its first argument."""
Watch = Callable[[T | None], bool]
"""Sees the latest result a few times a second, and says whether the work is still wanted."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outcome(Generic[T]):
    result: T | None
    """The last one reported."""
    finished: bool
    """False if the task was killed, or never started."""
    seconds: float = field(default=0.0, compare=False)
    """What counted against the time limit."""


def time_left(deadline: Deadline) -> float:
    """As the `time_limit` of an engine function, which must be above 0."""
    return max(deadline.remaining, 1e-6)


class EngineProcess:
    """On Linux it dies with the thread that made it, so that thread must outlive it."""

    def __init__(self, nice: int, memory_mb: int) -> None:
        self._memory_mb = memory_mb
        self._pipe, theirs = Pipe()
        self.usable = True
        arguments = map(str, (theirs.fileno(), os.getpid(), nice, memory_mb))
        # The child inherits this mask. Terminals and service managers signal the whole group, and the
        # parent alone should decide when work under way ends.
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        with theirs:
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", worker.__name__, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            )

    def run(
        self, task: Task[T], arguments: tuple[Any, ...], seconds: float, watch: Watch[T] | None = None
    ) -> Outcome[T]:
        """Raises the task's KabeError, or Unavailable if the task or the process fails."""
        ending = latest = b""
        try:
            ending, latest = self._exchange(pickle.dumps((task, arguments, seconds)), seconds, watch)
        finally:
            if ending[:1] not in (worker.DONE, worker.REFUSED, worker.CRASHED):
                self.kill()
        match ending[:1]:
            case worker.REFUSED:
                raise _value(ending)
            case worker.CRASHED:
                log.error("an engine task failed", extra={"facts": {"traceback": _value(ending)}})
                raise Unavailable("the engine failed on this puzzle; the log has the cause")
            case worker.OUT_OF_MEMORY:
                cap = f": its cap is {self._memory_mb} MB" if self._memory_mb else ""
                raise Unavailable(f"the engine process ran out of memory{cap}")
        return Outcome(_value(latest), finished=bool(ending))

    def kill(self) -> None:
        self.usable = False
        self._child.kill()

    def wait(self) -> None:
        self._child.wait()
        self.usable = False

    def _exchange(self, request: bytes, seconds: float, watch: Watch[T] | None) -> tuple[bytes, bytes]:
        """The message that ended the task (empty if we gave up on it), and its last report."""
        now = time.monotonic()
        kill_at = now + seconds + GRACE_SECONDS
        watch_at = now + WATCH_SECONDS if watch else math.inf
        latest = b""
        try:
            self._pipe.send_bytes(request)
            while (now := time.monotonic()) < kill_at:
                if watch and now >= watch_at:
                    if not watch(_value(latest)):
                        break
                    watch_at = time.monotonic() + WATCH_SECONDS
                elif self._pipe.poll(min(kill_at - now, watch_at - now, 3600)):
                    message = self._pipe.recv_bytes()
                    if not message.startswith(worker.REPORT):
                        return message, latest
                    latest = message
        except (EOFError, OSError):
            raise Unavailable(
                "the engine process died: it was killed, crashed or ran out of memory"
            ) from None
        return b"", latest


def _value(message: bytes) -> Any:
    return pickle.loads(message[1:]) if message else None
