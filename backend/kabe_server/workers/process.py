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
from multiprocessing.connection import Connection, Pipe
from typing import Any, Concatenate, Generic, TypeVar

from kabe_engine.core.deadline import Deadline
from kabe_rules.text.message import Message
from kabe_server.errors import Unavailable
from kabe_server.workers import task_loop
from kabe_server.workers.lifetime import IS_POSIX
from kabe_server.workers.stream_pipe import PolledStreamPipe

GRACE_SECONDS = 0.15
"""A task has this long past its deadline to stop by itself, which saves starting a new process."""
WATCH_SECONDS = 0.25
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, *([signal.SIGHUP] if IS_POSIX else []))

T = TypeVar("T")
Publish = Callable[[T], None]
Task = Callable[Concatenate[Publish[T], Deadline, ...], None]
"""A module-level function that passes ever better results to its first argument."""
Watch = Callable[[T | None], bool]
"""Sees the latest result a few times a second, and says whether the work is still wanted."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Outcome(Generic[T]):
    """How a task ended."""

    result: T | None
    """The last result that the task published, if any."""
    finished: bool
    """False if the task was killed, or never started."""
    seconds: float = field(default=0.0, compare=False)
    """The time that counted against the time limit."""


def time_left(deadline: Deadline) -> float:
    """Give the seconds left as an engine function's `time_limit`, which must be above 0."""
    return max(deadline.remaining, 1e-6)


class EngineProcess:
    """Starts a child process, and runs one task at a time in it.

    On Linux the child dies with the thread that made it, so that thread must outlive it.
    """

    def __init__(self, nice: int, memory_mb: int) -> None:
        self._memory_mb = memory_mb
        self._pipe: Connection | PolledStreamPipe
        self._child, self._pipe = _start_on_posix(nice, memory_mb) if IS_POSIX else _start_on_windows()
        self.usable = True

    def run(
        self, task: Task[T], arguments: tuple[Any, ...], seconds: float, watch: Watch[T] | None = None
    ) -> Outcome[T]:
        """Run a task for at most `seconds`.

        Raises the task's own KabeError, or Unavailable if the task or the process fails.
        """
        ending = latest = b""
        try:
            ending, latest = self._exchange(pickle.dumps((task, arguments, seconds)), seconds, watch)
        finally:
            if ending[:1] not in (task_loop.DONE, task_loop.REFUSED, task_loop.CRASHED):
                self.kill()
        match ending[:1]:
            case task_loop.REFUSED:
                raise _value(ending)
            case task_loop.CRASHED:
                log.error("an engine task failed", extra={"facts": {"traceback": _value(ending)}})
                raise Unavailable(Message("workers.task-failed"))
            case task_loop.OUT_OF_MEMORY:
                raise Unavailable(Message("workers.out-of-memory", cap=self._memory_mb))
        return Outcome(_value(latest), finished=bool(ending))

    def kill(self) -> None:
        self.usable = False
        self._child.kill()

    def wait(self) -> None:
        self._child.wait()
        self.usable = False

    def _exchange(self, request: bytes, seconds: float, watch: Watch[T] | None) -> tuple[bytes, bytes]:
        """Send a task. Give the message that ended it (empty if we gave up), and its last result."""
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
                    if not message.startswith(task_loop.RESULT):
                        return message, latest
                    latest = message
        except (EOFError, OSError):
            raise Unavailable(Message("workers.died")) from None
        return b"", latest


def _start_on_posix(nice: int, memory_mb: int) -> tuple[subprocess.Popen[bytes], Connection]:
    ours, theirs = Pipe()
    arguments = map(str, (theirs.fileno(), os.getpid(), nice, memory_mb))
    # The child inherits this mask. Terminals and service managers signal the whole group, and the
    # parent alone should decide when work under way ends.
    signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    with theirs:
        return _start(subprocess.DEVNULL, *arguments, pass_fds=[theirs.fileno()]), ours


def _start_on_windows() -> tuple[subprocess.Popen[bytes], PolledStreamPipe]:
    """Start a child with no limit but time. In a process group of its own, it does not get Ctrl-C."""
    child = _start(subprocess.PIPE, creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0))
    assert child.stdout
    assert child.stdin
    return child, PolledStreamPipe(child.stdout, child.stdin)


def _start(streams: int, *arguments: str, **options: Any) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", "-m", task_loop.__name__, *arguments]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.Popen(command, stdin=streams, stdout=streams, env=environment, **options)


def _value(message: bytes) -> Any:
    """Unpickle what follows a message's tag."""
    return pickle.loads(message[1:]) if message else None
