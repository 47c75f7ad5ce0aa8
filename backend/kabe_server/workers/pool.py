"""Warm engine processes with hard deadlines.

SAT solvers run in native code that ignores signals and budgets, so the only sure time limit is
SIGKILL. A task reports its results as it goes, and the last one survives it.
"""

import logging
import math
import threading
from collections import deque
from dataclasses import replace
from queue import Empty, SimpleQueue
from typing import Any, Self

from kabe_engine.core.deadline import Deadline
from kabe_server.errors import Busy, Unavailable
from kabe_server.workers.process import WATCH_SECONDS, EngineProcess, Outcome, Report, T, Task, Watch

RESTART_PAUSE_SECONDS = 1.0

log = logging.getLogger(__name__)


def _no_warm_up(report: Report[None], deadline: Deadline) -> None:
    """Shows only that the process runs."""


class Pool:
    """`size` processes, shared by any number of threads, first come first served."""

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
        self._turns: deque[SimpleQueue[EngineProcess | None]] = deque()
        self._callers = 0
        self._keepers = [threading.Thread(target=self._keep, name="keeper", daemon=True) for _ in range(size)]
        for keeper in self._keepers:
            keeper.start()

    @property
    def waiting(self) -> int:
        return len(self._turns)

    @property
    def busy(self) -> int:
        return self._callers - len(self._turns)

    def check_room(self) -> None:
        if self._callers >= self._capacity:
            raise Busy("every engine worker is busy, and the queue is full")

    def run(
        self, task: Task[T], *arguments: Any, time_limit: float | None = None, watch: Watch[T] | None = None
    ) -> Outcome[T]:
        """Call `task(report, deadline, *arguments)` in a process.

        If the pool `counts_waiting`, the time limit includes the wait for a process to start or come free.
        Raises the task's KabeError, Busy if too many are waiting, or Unavailable if the process fails.
        """
        deadline = Deadline(time_limit)
        with self._lock:
            self.check_room()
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
            self._turn_everyone_away()
            for process in self._alive:
                process.kill()
        for keeper in self._keepers:
            keeper.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _take(self, deadline: Deadline, watch: Watch[T] | None) -> EngineProcess | None:
        """A process to ourselves, or None if the time ran out or the caller lost interest first."""
        turn: SimpleQueue[EngineProcess | None] = SimpleQueue()
        with self._lock:
            if self._closed.is_set():
                raise Unavailable("the engine has been shut down")
            if self._idle:
                return self._idle.pop()
            self._turns.append(turn)
        try:
            while (remaining := deadline.remaining) > 0:
                try:
                    process = turn.get(timeout=min(remaining, WATCH_SECONDS))
                except Empty:
                    if watch and not watch(None):
                        break
                    continue
                if process is None:
                    raise Unavailable("no engine process is running")
                return process
            return None
        finally:
            with self._lock:
                if turn in self._turns:
                    self._turns.remove(turn)
                elif not turn.empty() and (too_late := turn.get()):
                    self._offer(too_late)

    def _offer(self, process: EngineProcess) -> None:
        if not process.usable:
            return
        if self._turns:
            self._turns.popleft().put(process)
        else:
            self._idle.append(process)

    def _turn_everyone_away(self) -> None:
        while self._turns:
            self._turns.popleft().put(None)

    def _keep(self) -> None:
        """Keep one process alive until the pool closes."""
        while not self._closed.is_set():
            try:
                self._host(EngineProcess(*self._limits))
            except (Unavailable, OSError) as error:
                if self._closed.is_set():
                    return
                log.error("an engine process failed to start: %s", error)
                with self._lock:
                    if not self._alive:
                        self.broken = True
                        self._turn_everyone_away()
                self._closed.wait(RESTART_PAUSE_SECONDS)

    def _host(self, process: EngineProcess) -> None:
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
