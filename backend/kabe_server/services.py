"""The long-lived parts of a site, wired together from its settings."""

from typing import Any

from kabe_rules import KINDS
from kabe_server.courses import Courses
from kabe_server.daily.calendar import Calendar
from kabe_server.daily.weekly_plan import utc_today
from kabe_server.jobs.dispatcher import Dispatcher
from kabe_server.jobs.queue import JobQueue, LocalQueue
from kabe_server.jobs.runner import JobRunner
from kabe_server.owner_collections import Collections
from kabe_server.periodic_tasks import PeriodicTasks
from kabe_server.settings import MAX_WAITING, Settings
from kabe_server.store.collections import CollectionStore
from kabe_server.store.dailies import DailyStore
from kabe_server.store.database import Database
from kabe_server.store.feedback import FeedbackStore
from kabe_server.store.jobs import JobStore
from kabe_server.store.pruning import prune_jobs, prune_solves
from kabe_server.store.tallies import TallyStore
from kabe_server.workers import engine
from kabe_server.workers.generation import process_per_puzzle
from kabe_server.workers.pool import EnginePool

SOLVING_NICE = 5
"""Engine processes have a lower priority than the web process, so that cheap routes stay quick."""
RECOVERY_SECONDS = 2
REFRESH_SECONDS = 3600
UPKEEP_SECONDS = 60
DAILY_ROUND_SECONDS = 900
"""The pause between rounds of generating dailies. The first round waits too, so a restart costs no CPU."""


class SharedServices:
    """The parts that a web process and a Celery worker both need: the database, jobs and dailies."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings)
        self.jobs = JobStore(self.database)
        self.calendars = {kind: Calendar(DailyStore(self.database, kind)) for kind in KINDS}
        concurrency = settings.workers if settings.broker_url else max(settings.workers, 2)
        self.runner = JobRunner(self.jobs, process_per_puzzle(settings), concurrency)
        self._periodic = PeriodicTasks()

    def start_generating_dailies(self) -> None:
        """Keep the coming days' puzzles generated, in the background, unless the settings forbid it."""
        if self.settings.daily_ahead:
            self._periodic.repeat(
                self.generate_dailies, every=DAILY_ROUND_SECONDS, first_after=DAILY_ROUND_SECONDS
            )

    def generate_dailies(self) -> None:
        stopping = self._periodic.stopping
        for days_ahead in range(1, self.settings.daily_ahead + 1):  # every kind's tomorrow comes first
            for calendar in self.calendars.values():
                calendar.generate_ahead(
                    days_ahead, process_per_puzzle(self.settings), lambda: not stopping.is_set()
                )

    def close(self) -> None:
        self._periodic.close()
        self.database.close()


class WebServices(SharedServices):
    """All that the routes use: the shared services, the pool of engine processes and the job queue."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.pool = EnginePool(
            settings.workers,
            spares=settings.spare_workers,
            nice=SOLVING_NICE,
            memory_mb=settings.worker_memory_mb,
            max_waiting=MAX_WAITING,
            warm_up=engine.warm_up,
        )
        self.feedback = FeedbackStore(self.database)
        self.tallies = TallyStore(self.database)
        self.collections = Collections(CollectionStore(self.database), utc_today)
        self._guides: dict[tuple[str, str], list[dict[str, Any]]] = {}
        self.courses = Courses(settings)
        self._probes = {"engine": lambda: not self.pool.broken, "database": self.database.is_up}
        self._queue: JobQueue
        if settings.broker_url:
            from kabe_server.jobs.celery_queue import CeleryQueue  # Celery is an extra

            self._queue = broker = CeleryQueue(settings.broker_url)
            self._probes["broker"] = broker.is_up
        else:
            self._queue = LocalQueue(self.runner)
        self.dispatcher = Dispatcher(self.jobs, self._queue, settings.max_jobs)

    def start(self) -> None:
        """Migrate the database if it can be reached, and begin the work in the background."""
        self.database.is_up()
        self._periodic.repeat(self.dispatcher.recover_jobs, every=RECOVERY_SECONDS)
        self._periodic.repeat(self.database.check_for_damage, every=UPKEEP_SECONDS)
        self._periodic.repeat(self.prune, every=UPKEEP_SECONDS)
        for calendar in self.calendars.values():
            self._periodic.repeat(calendar.refresh, every=REFRESH_SECONDS)
        if not self.settings.broker_url:
            self.start_generating_dailies()

    def prune(self) -> None:
        prune_jobs(self.database)
        prune_solves(self.database, self.settings.kept_solves, self._periodic.stopping)

    def guide(self, kind: str, language: str, **limits: Any) -> list[dict[str, Any]]:
        """Give a kind's techniques with their examples, which the engine works out only once."""
        if (kind, language) not in self._guides:
            self._guides[kind, language] = engine.guide(self.pool, kind, language, **limits)
        return self._guides[kind, language]

    def checks(self) -> dict[str, bool]:
        """Say, for each part that the site depends on, whether it works now."""
        return {name: probe() for name, probe in self._probes.items()}

    def close(self) -> None:
        self.pool.close()
        self.courses.close()
        self._queue.close()
        super().close()
