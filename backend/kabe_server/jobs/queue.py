"""What a job queue must offer, and the queue of a site on one machine."""

from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

from kabe_rules.text.message import Message
from kabe_server.errors import Unavailable
from kabe_server.jobs.runner import JobRunner


class JobQueue(Protocol):
    """Carries the ids of new jobs to runners."""

    def send(self, job_id: str) -> None:
        """Have some runner look at the job. Raises Unavailable."""

    def close(self) -> None: ...


class LocalQueue:
    """Runs jobs in threads of the web process."""

    def __init__(self, runner: JobRunner) -> None:
        self._runner = runner
        self._threads = ThreadPoolExecutor(runner.places, "job")

    def send(self, job_id: str) -> None:
        try:
            self._threads.submit(self._runner.run, job_id)
        except RuntimeError:
            raise Unavailable(Message("jobs.shutting-down")) from None

    def close(self) -> None:
        self._runner.stop()
        self._threads.shutdown(cancel_futures=True)
