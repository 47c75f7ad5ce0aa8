"""A pool of engine processes that are ready to work, with time limits that always hold.

SAT solvers run in native code that ignores signals and budgets, so the only sure time limit is SIGKILL. A
task publishes its results as it goes, and the last one survives it.
"""

import logging
import math
import threading
from collections import deque
from dataclasses import replace
from queue import Empty, SimpleQueue
from typing import Any, Self

from kabe_engine.core.deadline import Deadline
from kabe_rules.text.message import Message
from kabe_server.errors import Busy, Unavailable
from kabe_server.workers.process import WATCH_SECONDS, EngineProcess, Outcome, Publish, T, Task, Watch

RESTART_PAUSE_SECONDS = 1.0

log = logging.getLogger(__name__)


def _no_warm_up(publish: Publish[None], deadline: Deadline) -> None:
    """Do nothing, which still shows that the process runs."""


class EnginePool:
    """Shares `size` engine processes among any number of threads, first come first served.

    Each process has a supervisor thread, which starts it, runs `warm_up` in it, and replaces it when it
    dies.
    """

    def __init__(
        self,
        size: int,
        *,
        nice: int = 0,
        memory_mb: int = 0,
        max_waiting: float = math.inf,
        warm_up: Task[None] = _no_warm_up,
        counts_waiting: bool = True,
    ) -> None:
        self.size = size
        self.broken = False
        """True while processes fail to start."""
        self.started = 0
        self._limits = (nice, memory_mb)
        self._capacity = size + max_waiting
        self._warm_up = warm_up
        self._counts_waiting = counts_waiting
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._alive: set[EngineProcess] = set()
        self._idle: list[EngineProcess] = []
        self._waiters: deque[SimpleQueue[EngineProcess | None]] = deque()
        self._callers = 0
        self._supervisors = [
            threading.Thread(target=self._supervise, name="supervisor", daemon=True) for _ in range(size)
        ]
        for supervisor in self._supervisors:
            supervisor.start()

    @property
    def waiting(self) -> int:
        """Count the callers that wait for a process."""
        return len(self._waiters)

    @property
    def busy(self) -> int:
        """Count the callers whose task is running."""
        return self._callers - len(self._waiters)

    def check_capacity(self) -> None:
        """Raise Busy if every process is taken and no more callers may wait."""
        if self._callers >= self._capacity:
            raise Busy(Message("workers.queue-full"))

    def run(
        self, task: Task[T], *arguments: Any, time_limit: float | None = None, watch: Watch[T] | None = None
    ) -> Outcome[T]:
        """Call `task(publish, deadline, *arguments)` in a process.

        If the pool `counts_waiting`, the time limit includes the wait for a process to start or come free.
        Raises the task's KabeError, Busy if too many are waiting, or Unavailable if the process fails.
        """
        deadline = Deadline(time_limit)
        with self._lock:
            self.check_capacity()
            self._callers += 1
        process = None
        try:
            if self._counts_waiting:
                process = self._take(deadline, watch)
            else:
                process = self._take(Deadline(), watch)
                deadline = Deadline(time_limit)
            seconds = deadline.remaining
            if process is None or seconds <= 0:
                return Outcome(None, finished=False, seconds=deadline.elapsed)
            outcome = process.run(task, arguments, seconds, watch)
            return replace(outcome, seconds=deadline.elapsed)
        finally:
            with self._lock:
                self._callers -= 1
                if process:
                    self._offer(process)

    def close(self) -> None:
        """Kill every process. Calls that are under way raise Unavailable."""
        with self._lock:
            self._closed.set()
            self._fail_waiters()
            for process in self._alive:
                process.kill()
        for supervisor in self._supervisors:
            supervisor.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _take(self, deadline: Deadline, watch: Watch[T] | None) -> EngineProcess | None:
        """Wait for a free process. Gives None if time runs out or the caller loses interest first."""
        waiter: SimpleQueue[EngineProcess | None] = SimpleQueue()
        with self._lock:
            if self._closed.is_set():
                raise Unavailable(Message("workers.shut-down"))
            if self._idle:
                return self._idle.pop()
            self._waiters.append(waiter)
        try:
            while (remaining := deadline.remaining) > 0:
                try:
                    process = waiter.get(timeout=min(remaining, WATCH_SECONDS))
                except Empty:
                    if watch and not watch(None):
                        break
                    continue
                if process is None:
                    raise Unavailable(Message("workers.none-running"))
                return process
            return None
        finally:
            with self._lock:
                if waiter in self._waiters:
                    self._waiters.remove(waiter)
                elif not waiter.empty() and (too_late := waiter.get()):
                    self._offer(too_late)

    def _offer(self, process: EngineProcess) -> None:
        """Hand a free process to the caller that has waited longest. The lock must be held."""
        if not process.usable:
            return
        if self._waiters:
            self._waiters.popleft().put(process)
        else:
            self._idle.append(process)

    def _fail_waiters(self) -> None:
        while self._waiters:
            self._waiters.popleft().put(None)

    def _supervise(self) -> None:
        """Keep one process alive until the pool closes."""
        while not self._closed.is_set():
            try:
                self._lend_until_dead(EngineProcess(*self._limits))
            except (Unavailable, OSError) as error:
                if self._closed.is_set():
                    return
                log.error("an engine process failed to start: %s", error)
                with self._lock:
                    if not self._alive:
                        self.broken = True
                        self._fail_waiters()
                self._closed.wait(RESTART_PAUSE_SECONDS)

    def _lend_until_dead(self, process: EngineProcess) -> None:
        """Warm a process up, lend it out, and return once it is dead."""
        try:
            with self._lock:
                self._alive.add(process)
                if self._closed.is_set():
                    return
            process.run(self._warm_up, (), math.inf)
            with self._lock:
                self.broken = False
                self.started += 1
                self._offer(process)
            process.wait()
        finally:
            process.kill()
            process.wait()
            with self._lock:
                self._alive.discard(process)
                if process in self._idle:
                    self._idle.remove(process)
