"""Generation jobs. Each change is one conditional UPDATE, so any number of processes may race."""

import hashlib
import re
import secrets
import time
from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from kabe_rules.text.catalogue import ENGLISH, LANGUAGES
from kabe_rules.text.message import Message, rendered
from kabe_rules.text.words import quoted
from kabe_server.errors import Busy, NotFound
from kabe_server.queue_places import has_place
from kabe_server.store.database import Database
from kabe_server.store.models import Job

STATES = QUEUED, RUNNING, DONE, FAILED, CANCELLED = ("queued", "running", "done", "failed", "cancelled")
LEASE_SECONDS = 8.0
QUEUE_SECONDS = 3600
KEEP_SECONDS = 24 * 3600

JOB_ID = re.compile(r"[0-9a-f]{32}")
UNFINISHED = Job.state.in_((QUEUED, RUNNING))
SHOWN = (Job.id, Job.state, Job.progress, Job.result, Job.error, Job.error_by_language)


class Claim(NamedTuple):
    """The right to run a job. It is void once the job is cancelled, or handed to another runner."""

    job_id: str
    holder: str
    arguments: dict[str, Any]
    attempt: int


class Order(NamedTuple):
    """What the sharing of runners needs to know of an unfinished job."""

    job_id: str
    client: str | None
    cells: int
    is_running: bool = False

    def is_like(self, other: "Order") -> bool:
        """Say whether this counts as more of the same work, which it does unless it is far smaller."""
        return 2 * self.cells > other.cells


class JobStore:
    """The table of jobs.

    A runner holds a job on a lease, which it renews while it works. When a lease lapses, the runner counts
    as lost, and the job is queued again.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, arguments: Mapping[str, Any], most_of_client: int, client: str = "") -> dict[str, Any]:
        """Queue a new job, and give it in the API's shape. Raises Busy if the client has no place left.

        A lone client may have `most_of_client` like jobs unfinished, and all clients together twice as many.
        """
        order = Order(
            secrets.token_hex(16), hashlib.sha256(client.encode()).hexdigest()[:4], _cells(arguments)
        )
        new = insert(Job).values(
            id=order.job_id,
            client=order.client,
            state=QUEUED,
            arguments=dict(arguments),
            progress=0.0,
            attempts=0,
        )
        with self._database.transaction() as connection:
            others = _unfinished(connection)
            own_are_alike = [order.is_like(other) for other in others if other.client == order.client]
            if not has_place(2 * most_of_client, len(others), own_are_alike):
                raise Busy(Message("database.too-many-jobs"))
            new = new.values(created_at=time.time(), lease_until=_lease())
            return _shown(connection.execute(new.returning(*SHOWN)).one())

    def unfinished(self) -> list[Order]:
        """List the jobs that are queued or running, the oldest first."""
        with self._database.transaction() as connection:
            return _unfinished(connection)

    def get(self, job_id: str, language: str = ENGLISH) -> dict[str, Any]:
        """Give the reply of `/jobs/{id}`. Raises NotFound."""
        with self._database.transaction() as connection:
            row = connection.execute(select(*SHOWN).where(_named(job_id))).one_or_none()
        if row is None:
            raise _no_job(job_id)
        return _shown(row, language)

    def cancel(self, job_id: str) -> None:
        self._update(_named(job_id) & UNFINISHED, state=CANCELLED, client=None)

    def claim(self, job_id: str) -> Claim | None:
        """Take a queued job. Gives None if it has ended, or another runner was first."""
        holder = secrets.token_hex(16)
        taking = (
            update(Job)
            .where(Job.id == job_id, Job.state == QUEUED)
            .values(state=RUNNING, holder=holder, attempts=Job.attempts + 1, lease_until=_lease())
            .returning(Job.arguments, Job.attempts)
        )
        with self._database.transaction() as connection:
            row = connection.execute(taking).one_or_none()
        return None if row is None else Claim(job_id, holder, *row)

    def renew(self, claim: Claim, progress: float) -> bool:
        """Store the progress and extend the lease. Gives False if the claim is void."""
        return self._update(_held(claim), progress=min(max(progress, 0.0), 1.0), lease_until=_lease())

    def finish(self, claim: Claim, result: dict[str, Any]) -> bool:
        """Store the result. Gives False, and stores nothing, if the claim is void."""
        return self._update(_held(claim), state=DONE, progress=1.0, result=result, client=None)

    def fail(self, claim: Claim, cause: Message | str) -> None:
        """End the job with the reason, which is stored in every language."""
        self._update(_held(claim), **_failure(cause))

    def give_back(self, claim: Claim, *, counts: bool) -> None:
        """Queue the job again. The attempt `counts` if the job itself may be at fault."""
        attempts = claim.attempt if counts else claim.attempt - 1
        self._update(_held(claim), state=QUEUED, progress=0.0, attempts=attempts, lease_until=0.0)

    def pass_on(self, job_id: str) -> None:
        """Have a new job that is still queued sent out again soon, since another runner may have room."""
        is_new = Job.created_at > time.time() - LEASE_SECONDS
        self._update((Job.id == job_id) & (Job.state == QUEUED) & is_new, lease_until=0.0)

    def requeue_lapsed(self) -> list[str]:
        """Queue again the jobs whose lease has lapsed, and list them, the oldest first, to be sent."""
        lapsed = (
            update(Job)
            .where(UNFINISHED, Job.lease_until < time.time())
            .values(state=QUEUED, progress=0.0, lease_until=_lease())
            .returning(Job.created_at, Job.id)
        )
        with self._database.transaction() as connection:
            return [job_id for _, job_id in sorted(connection.execute(lapsed))]

    def expire(self) -> None:
        """Fail the jobs that have waited for an hour, and delete those that are a day old."""
        stuck = (Job.state == QUEUED) & (Job.created_at < time.time() - QUEUE_SECONDS)
        self._update(stuck, **_failure(Message("database.job-expired")))
        with self._database.transaction() as connection:
            connection.execute(delete(Job).where(Job.created_at < time.time() - KEEP_SECONDS))

    def _update(self, which: ColumnElement[bool], **values: object) -> bool:
        with self._database.transaction() as connection:
            return connection.execute(update(Job).where(which).values(**values)).rowcount > 0


def _unfinished(connection: Connection) -> list[Order]:
    query = select(Job.id, Job.client, Job.arguments, Job.state).where(UNFINISHED).order_by(Job.created_at)
    return [
        Order(row.id, row.client, _cells(row.arguments), row.state == RUNNING)
        for row in connection.execute(query)
    ]


def _cells(arguments: Mapping[str, Any]) -> int:
    return int(arguments.get("width", 0) * arguments.get("height", 0))


def _lease() -> float:
    """Give the time at which a lease that starts now will lapse."""
    return time.time() + LEASE_SECONDS


def _failure(cause: Message | str) -> dict[str, object]:
    """Give the columns of a job that has failed."""
    by_language = {language: rendered(cause, language) for language in LANGUAGES}
    return {"state": FAILED, "error": rendered(cause), "error_by_language": by_language, "client": None}


def _shown(row: Any, language: str = ENGLISH) -> dict[str, Any]:
    """Give a row in the API's shape."""
    job = row._asdict()
    error = (job.pop("error_by_language") or {}).get(language, row.error)
    return {**job, "progress": float(row.progress), "error": error}


def _held(claim: Claim) -> ColumnElement[bool]:
    """Make the condition that the claim still holds."""
    return (Job.id == claim.job_id) & (Job.state == RUNNING) & (Job.holder == claim.holder)


def _named(job_id: str) -> ColumnElement[bool]:
    """Make the condition for the job with this id. Raises NotFound if no job could have it."""
    if not JOB_ID.fullmatch(job_id):  # PostgreSQL would fail on a NUL
        raise _no_job(job_id)
    return Job.id == job_id


def _no_job(job_id: str) -> NotFound:
    return NotFound(Message("database.no-job", job=quoted(job_id)))
