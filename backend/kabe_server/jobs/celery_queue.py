"""The job queue of a site on several machines: Celery on Redis."""

import redis
from celery import Celery, signals
from kombu.exceptions import OperationalError

from kabe_rules.text.message import Message
from kabe_server.errors import Unavailable
from kabe_server.jobs.runner import JobRunner
from kabe_server.settings import BROKER_TIMEOUTS

TASK = "kabe.run_job.v1"
QUEUE = "kabe-jobs"


def _celery(url: str) -> Celery:
    app = Celery("kabe", broker=url, set_as_current=False)
    app.conf.update(task_default_queue=QUEUE, task_ignore_result=True, worker_enable_remote_control=False)
    return app


class CeleryQueue:
    """Sends jobs to `kabe worker` processes. It gives up quickly, since a request is waiting."""

    def __init__(self, url: str) -> None:
        self._redis = redis.Redis.from_url(url, **BROKER_TIMEOUTS)
        self._app = _celery(url)
        self._app.conf.update(
            broker_transport_options={**BROKER_TIMEOUTS, "max_retries": 0},
            # One retry, at once: after Redis restarts, a pooled connection fails its first use.
            task_publish_retry_policy={"max_retries": 1, "interval_start": 0, "interval_step": 0},
        )

    def send(self, job_id: str) -> None:
        try:
            self._app.send_task(TASK, args=[job_id])
        except (OperationalError, redis.RedisError) as error:
            raise Unavailable(Message("jobs.queue-down")) from error

    def is_up(self) -> bool:
        try:
            return bool(self._redis.ping())
        except redis.RedisError:
            return False

    def close(self) -> None:
        self._app.close()
        self._redis.close()


def run_worker(url: str, runner: JobRunner) -> int:
    """Run jobs until a signal says to stop, and give the exit status."""
    app = _celery(url)
    app.conf.update(broker_connection_max_retries=None, worker_prefetch_multiplier=1)

    def run_job(job_id: str) -> None:
        runner.run(job_id)

    app.task(run_job, name=TASK)
    signals.setup_logging.connect(lambda **_: None, weak=False)  # having a receiver keeps our logging
    signals.worker_shutting_down.connect(lambda **_: runner.stop(), weak=False)
    # Threads, since each job has a process of its own already.
    worker = app.Worker(
        pool_cls="threads", concurrency=runner.places, quiet=True, without_heartbeat=True, without_mingle=True
    )
    worker.start()
    return int(worker.exitcode or 0)
