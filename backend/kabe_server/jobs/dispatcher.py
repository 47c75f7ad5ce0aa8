"""Accepting new jobs, and sending out again those that were lost."""

from typing import Any

from kabe_server.errors import Unavailable
from kabe_server.jobs.queue import JobQueue
from kabe_server.store.jobs import JobStore
from kabe_server.workers.generation import GenerateArguments


class Dispatcher:
    """Keeps the table of jobs and the queue in step."""

    def __init__(self, jobs: JobStore, queue: JobQueue, max_jobs: int) -> None:
        self._jobs = jobs
        self._queue = queue
        self._max_jobs = max_jobs

    def submit(self, arguments: GenerateArguments, client: str) -> dict[str, Any]:
        """Store and send a new job, and give it in the API's shape. Raises Busy or Unavailable."""
        job = self._jobs.add(arguments, self._max_jobs, client)
        try:
            self._queue.send(job["id"])
        except Unavailable:
            self._jobs.cancel(job["id"])
            raise
        return job

    def recover_jobs(self) -> None:
        """Drop old jobs, and send out again those whose runner or message was lost."""
        self._jobs.expire()
        for job_id in self._jobs.requeue_lapsed():
            self._queue.send(job_id)
