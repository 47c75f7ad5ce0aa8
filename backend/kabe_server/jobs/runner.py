"""Running generation jobs, here or on Celery.

The database alone says who runs a job, so a queue only has to nudge: it may lose or repeat messages.
"""

import logging
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol

from kabe_rules import KabeError
from kabe_server.errors import Unavailable
from kabe_server.store.jobs import Claim, Jobs
from kabe_server.workers.generation import Maker, Order

BEAT_SECONDS = 0.5
MAX_ATTEMPTS = 3

log = logging.getLogger(__name__)


class Runner:
    def __init__(self, jobs: Jobs, make: Maker) -> None:
        self._jobs = jobs
        self._make = make
        self._stopping = threading.Event()

    def run(self, job_id: str) -> None:
        """Make the job's puzzle, unless the job has ended or someone else is at it."""
        try:
            if not self._stopping.is_set() and (claim := self._jobs.claim(job_id)):
                self._attempt(claim)
        except Unavailable as error:  # its lease will lapse, and the job be sent out again
            log.warning("a job was interrupted: %s", error, extra={"facts": {"job": job_id}})

    def stop(self) -> None:
        """Put the jobs under way back in the queue, and take no more."""
        self._stopping.set()

    def _attempt(self, claim: Claim) -> None:
        if claim.attempt > MAX_ATTEMPTS:
            self._jobs.fail(claim, f"the generator's process died {MAX_ATTEMPTS} times")
            return
        beat_at = 0.0

        def go_on(progress: float) -> bool:
            nonlocal beat_at
            if self._stopping.is_set():
                return False
            if time.monotonic() < beat_at + BEAT_SECONDS:
                return True
            beat_at = time.monotonic()
            try:
                return self._jobs.renew(claim, progress)
            except Unavailable:  # a hiccup of the database should not cost minutes of work
                return True

        try:
            made = self._make(claim.order, go_on)
        except KabeError as error:
            self._jobs.fail(claim, str(error))
        except Unavailable:
            self._jobs.give_back(claim, counts=True)
            raise
        else:
            if made:
                if self._jobs.finish(claim, made):
                    log.info("a job is done", extra={"facts": {"job": claim.job_id}})
            elif self._stopping.is_set():
                self._jobs.give_back(claim, counts=False)
            else:  # no effect on a job that was cancelled
                self._jobs.fail(claim, "time ran out before a puzzle of this size and level was found")


class Queue(Protocol):
    def send(self, job_id: str) -> None:
        """Have some runner look at the job. Raises Unavailable."""

    def close(self) -> None: ...


class LocalQueue:
    def __init__(self, runner: Runner, slots: int) -> None:
        self._runner = runner
        self._threads = ThreadPoolExecutor(slots, "job")

    def send(self, job_id: str) -> None:
        try:
            self._threads.submit(self._runner.run, job_id)
        except RuntimeError:
            raise Unavailable("the server is shutting down") from None

    def close(self) -> None:
        self._runner.stop()
        self._threads.shutdown(cancel_futures=True)


class Dispatcher:
    def __init__(self, jobs: Jobs, queue: Queue, max_jobs: int) -> None:
        self._jobs = jobs
        self._queue = queue
        self._max_jobs = max_jobs

    def submit(self, order: Order) -> dict[str, Any]:
        """The new job. Raises Busy or Unavailable."""
        job = self._jobs.add(order, self._max_jobs)
        try:
            self._queue.send(job["id"])
        except Unavailable:
            self._jobs.cancel(job["id"])
            raise
        return job

    def sweep(self) -> None:
        """Drop old jobs, and send out again those whose runner or message was lost."""
        self._jobs.expire()
        for job_id in self._jobs.requeue_lapsed():
            self._queue.send(job_id)
