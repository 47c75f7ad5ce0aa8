"""A pool of engine processes that are ready to work, with time limits that always hold.

SAT solvers run in native code that ignores signals and budgets, so the only sure time limit is SIGKILL. A
task publishes its results as it goes, and the last one survives it.
"""

import logging
import math
import threading
import time
from dataclasses import dataclass, field, replace
from queue import Empty, SimpleQueue
from typing import Any, Self

from kabe_engine.core.deadline import Deadline
from kabe_rules.text.message import Message
from kabe_server.errors import Busy, Unavailable
from kabe_server.queue_places import has_place
from kabe_server.workers.process import (
    WATCH_SECONDS,
    EngineProcess,
    Outcome,
    Publish,
    T,
    Task,
    Watch,
    time_left,
)
from kabe_server.workers.scheduling import Caller, Scheduler, Ticket

RESTART_PAUSE_SECONDS = 1.0
ONLY_CALLER = Caller()

log = logging.getLogger(__name__)


def _no_warm_up(publish: Publish[None], deadline: Deadline) -> None:
    """Do nothing, which still shows that the process runs."""


@dataclass(eq=False)
class _Call(Ticket):
    """A ticket, with the means to hand its thread a process. None in `offers` says that none will come."""

    offers: SimpleQueue[EngineProcess | None] = field(default_factory=SimpleQueue)
    counted_until: float | None = None
    """While the task runs, `seconds` holds its time up to this moment."""


class EnginePool:
    """Shares `size` engine processes, and any `spares`, among threads, as the `Scheduler` decides.

    Each process has a supervisor thread, which starts it, runs `warm_up` in it, and replaces it when it
    dies.
    """

    def __init__(
        self,
        size: int,
        *,
        spares: int = 0,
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
        self._max_waiting = max_waiting
        self._scheduler = Scheduler(size, spares)
        self._warm_up = warm_up
        self._counts_waiting = counts_waiting
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._alive: set[EngineProcess] = set()
        self._idle: list[EngineProcess] = []
        self._calls: list[_Call] = []
        self._replacing: list[Caller] = []
        """For each process that is being replaced, the caller whose task ended it."""
        self._supervisors = [
            threading.Thread(target=self._supervise, name="supervisor", daemon=True)
            for _ in range(size + spares)
        ]
        for supervisor in self._supervisors:
            supervisor.start()

    @property
    def waiting(self) -> int:
        """Count the callers that wait for a process."""
        return sum(not call.is_running for call in self._calls[:])

    @property
    def busy(self) -> int:
        """Count the callers whose task is running."""
        return sum(call.is_running for call in self._calls[:])

    def check_capacity(self, caller: Caller) -> None:
        """Raise Busy if this caller may have no more tasks waiting."""
        waiting = [call.caller for call in self._calls[:] if not call.is_running]
        own_are_alike = [other == caller for other in waiting if other.client == caller.client]
        if not has_place(self._max_waiting, len(waiting), own_are_alike):
            raise Busy(Message("workers.queue-full"))

    def run(
        self,
        task: Task[T],
        *arguments: Any,
        time_limit: float | None = None,
        watch: Watch[T] | None = None,
        caller: Caller = ONLY_CALLER,
    ) -> Outcome[T]:
        """Call `task(publish, deadline, *arguments)` in a process.

        If the pool `counts_waiting`, the time limit includes the wait for a process to start or come free.
        A slow task that must give way starts again later, and the try that got furthest gives the result.
        Raises the task's KabeError, Busy if too many are waiting, or Unavailable if the process fails.
        """
        deadline = Deadline(time_limit if self._counts_waiting else None)
        call = _Call(caller)
        best: Outcome[T] = Outcome(None, finished=False)
        with self._lock:
            self.check_capacity(caller)
            self._calls.append(call)
        try:
            while process := self._take(call, deadline, watch):
                if not self._counts_waiting:
                    deadline = Deadline(time_limit)
                outcome, gave_way = self._try(call, process, task, arguments, time_left(deadline), watch)
                if outcome.finished and deadline.remaining > 0:
                    return replace(outcome, seconds=deadline.elapsed)
                if best.result is None or (outcome.result is not None and outcome.seconds >= best.seconds):
                    best = outcome
                if not gave_way:
                    break
            return replace(best, seconds=deadline.elapsed)
        finally:
            with self._lock:
                self._calls.remove(call)
                if not call.offers.empty() and (too_late := call.offers.get()):
                    self._idle.append(too_late)
                self._hand_out()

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

    def _take(self, call: _Call, deadline: Deadline, watch: Watch[T] | None) -> EngineProcess | None:
        """Wait for a process. Gives None if time runs out or the caller loses interest first."""
        with self._lock:
            if self._closed.is_set():
                raise Unavailable(Message("workers.shut-down"))
            call.is_running = False
            self._hand_out()
        while (remaining := deadline.remaining) > 0:
            try:
                process = call.offers.get(timeout=min(remaining, WATCH_SECONDS))
            except Empty:
                if watch and not watch(None):
                    break
                continue
            if process is None:
                raise Unavailable(Message("workers.none-running"))
            return process
        return None

    def _try(
        self,
        call: _Call,
        process: EngineProcess,
        task: Task[T],
        arguments: tuple[Any, ...],
        seconds: float,
        watch: Watch[T] | None,
    ) -> tuple[Outcome[T], bool]:
        """Run the task once. Give how it ended, and whether that was because it had to give way."""
        call.counted_until = start = time.monotonic()
        gave_way = False

        def keep_going(latest: T | None) -> bool:
            nonlocal gave_way
            if watch and not watch(latest):
                return False
            with self._lock:
                self._count_time()
                gave_way = call in self._scheduler.without_place(self._calls)
                self._hand_out()
            return not gave_way

        try:
            outcome = process.run(task, arguments, seconds, keep_going)
            return replace(outcome, seconds=time.monotonic() - start), gave_way
        finally:
            with self._lock:
                call.counted_until = None
                if process.usable:
                    self._idle.append(process)
                else:
                    self._replacing.append(call.caller)

    def _count_time(self) -> None:
        """Bring every running task's time up to date, or whichever asked last would seem the furthest on."""
        now = time.monotonic()
        for call in self._calls:
            if call.counted_until is not None:
                call.seconds += now - call.counted_until
                call.counted_until = now

    def _hand_out(self) -> None:
        """Give the idle processes to the calls that may have them. The lock must be held."""
        self._idle = [process for process in self._idle if process.usable]
        while call := self._scheduler.next_to_start(self._calls, len(self._idle), self._replacing):
            assert isinstance(call, _Call)
            call.is_running = True
            call.offers.put(self._idle.pop())

    def _fail_waiters(self) -> None:
        for call in self._calls:
            if not call.is_running:
                call.is_running = True  # so that it is offered nothing more
                call.offers.put(None)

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
                del self._replacing[:1]
                self._idle.insert(0, process)  # the last used has the most cached
                self._hand_out()
            process.wait()
        finally:
            process.kill()
            process.wait()
            with self._lock:
                self._alive.discard(process)
                self._hand_out()
