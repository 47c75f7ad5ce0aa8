"""Running jobs, from claiming each to storing how it ended."""

import logging
import threading
import time

from kabe_rules import KabeError
from kabe_rules.text.message import Message
from kabe_server.errors import Unavailable
from kabe_server.jobs.scheduling import SPARE_PLACES, next_to_start
from kabe_server.store.jobs import Claim, JobStore
from kabe_server.workers.generation import GenerateFunction, advice

HEARTBEAT_SECONDS = 0.5
MAX_ATTEMPTS = 3

log = logging.getLogger(__name__)


class JobRunner:
    """Runs jobs in the calling thread. A local queue and a Celery worker both use it."""

    def __init__(self, jobs: JobStore, generate: GenerateFunction, concurrency: int) -> None:
        self.places = concurrency + SPARE_PLACES
        """The queue must have this many threads. One client's like orders can fill only `concurrency`."""
        self._jobs = jobs
        self._generate = generate
        self._stopping = threading.Event()
        self._lock = threading.Lock()
        self._running: set[str] = set()

    def run(self, job_id: str) -> None:
        """Answer the queue's message about a job, by running jobs in a fair order while any may start."""
        try:
            while claim := self._claim_next():
                job_id = claim.job_id
                try:
                    self._attempt(claim)
                finally:
                    self._running.remove(claim.holder)
            self._jobs.pass_on(job_id)
        except Unavailable as error:  # its lease will lapse, and the job be sent out again
            log.warning("a job was interrupted: %s", error, extra={"facts": {"job": job_id}})

    def stop(self) -> None:
        """Put the jobs under way back in the queue, and take no more."""
        self._stopping.set()

    def _claim_next(self) -> Claim | None:
        with self._lock:
            while not self._stopping.is_set():
                order = next_to_start(self._jobs.unfinished(), self.places - len(self._running))
                if order is None:
                    break
                if claim := self._jobs.claim(order.job_id):  # unless another runner was first
                    self._running.add(claim.holder)
                    return claim
        return None

    def _attempt(self, claim: Claim) -> None:
        """Generate the puzzle, renewing the lease meanwhile, and store the outcome."""
        if claim.attempt > MAX_ATTEMPTS:
            self._jobs.fail(claim, Message("jobs.kept-dying", times=MAX_ATTEMPTS))
            return
        last_heartbeat = 0.0

        def keep_going(progress: float) -> bool:
            nonlocal last_heartbeat
            if self._stopping.is_set():
                return False
            if time.monotonic() < last_heartbeat + HEARTBEAT_SECONDS:
                return True
            last_heartbeat = time.monotonic()
            try:
                return self._jobs.renew(claim, progress)
            except Unavailable:  # a brief outage of the database should not cost minutes of work
                return True

        try:
            made = self._generate(claim.arguments, keep_going)
        except KabeError as error:
            self._jobs.fail(claim, error.cause)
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
                self._jobs.fail(claim, _out_of_time(claim))


def _out_of_time(claim: Claim) -> Message:
    if ways := advice(claim.arguments):
        return Message("theme.advice", cause=Message("jobs.no-themed"), ways=ways)
    return Message("jobs.out-of-time")
