"""The long-lived parts of a site, wired together from its settings."""

from typing import Any

from kabe_rules import KINDS
from kabe_server.daily.calendar import Calendar
from kabe_server.jobs.runner import Dispatcher, LocalQueue, Queue, Runner
from kabe_server.periodic_tasks import Chores
from kabe_server.settings import MAX_WAITING, Settings
from kabe_server.store.dailies import Dailies
from kabe_server.store.database import Database
from kabe_server.store.feedback import Feedback
from kabe_server.store.jobs import Jobs
from kabe_server.workers import engine
from kabe_server.workers.generation import maker
from kabe_server.workers.pool import Pool

SOLVING_NICE = 5
"""Below the web process, so that cheap routes stay quick while every worker is busy."""
SWEEP_SECONDS = 2
REFRESH_SECONDS = 3600
STOCK_SECONDS = 900
"""Also the wait for the first round, so that a short run or a restart burns no CPU."""


class Backstage:
    """What a web replica and a Celery worker both have."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings)
        self.jobs = Jobs(self.database)
        self.calendars = {kind: Calendar(Dailies(self.database, kind)) for kind in KINDS}
        self.runner = Runner(self.jobs, maker(settings))
        self._chores = Chores()

    def start_stocking(self) -> None:
        if self.settings.daily_ahead:
            self._chores.repeat(self.stock_dailies, every=STOCK_SECONDS, first_after=STOCK_SECONDS)

    def stock_dailies(self) -> None:
        stopping = self._chores.stopping
        for days_ahead in range(1, self.settings.daily_ahead + 1):  # every kind's tomorrow comes first
            for calendar in self.calendars.values():
                calendar.stock(days_ahead, maker(self.settings), lambda: not stopping.is_set())

    def close(self) -> None:
        self._chores.close()
        self.database.close()


class Services(Backstage):
    """A web replica."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.pool = Pool(
            settings.workers,
            nice=SOLVING_NICE,
            memory_mb=settings.worker_memory_mb,
            max_waiting=MAX_WAITING,
            warm_up=engine.warm_up,
        )
        self.feedback = Feedback(self.database)
        self._guides: dict[str, list[dict[str, Any]]] = {}
        self._probes = {"engine": lambda: not self.pool.broken, "database": self.database.is_up}
        self._queue: Queue
        if settings.broker_url:
            from kabe_server.jobs.celery_queue import BrokerQueue  # Celery is an extra

            self._queue = broker = BrokerQueue(settings.broker_url)
            self._probes["broker"] = broker.is_up
        else:
            # At least two at a time, so that one giant does not hold up everyone's small orders.
            self._queue = LocalQueue(self.runner, max(settings.workers, 2))
        self.dispatcher = Dispatcher(self.jobs, self._queue, settings.max_jobs)

    def start(self) -> None:
        """Migrate the database if it can be reached, and begin the work in the background."""
        self.database.is_up()
        self._chores.repeat(self.dispatcher.sweep, every=SWEEP_SECONDS)
        for calendar in self.calendars.values():
            self._chores.repeat(calendar.refresh, every=REFRESH_SECONDS)
        if not self.settings.broker_url:
            self.start_stocking()

    def guide(self, kind: str) -> list[dict[str, Any]]:
        if kind not in self._guides:
            self._guides[kind] = engine.guide(self.pool, kind, time_limit=self.settings.max_time_limit)
        return self._guides[kind]

    def checks(self) -> dict[str, bool]:
        return {name: probe() for name, probe in self._probes.items()}

    def close(self) -> None:
        self.pool.close()
        self._queue.close()
        super().close()
