"""Times the database with many solves of one puzzle: `python -m benchmarks.ratings [SOLVES] [--postgresql]`.

The solves, a tenth of them rated, are written as version 3 wrote them, so the upgrade is timed too.
"""

import hashlib
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from datetime import date
from pathlib import Path
from threading import Event

import click

from kabe_rules import LEVELS
from kabe_server.settings import Settings
from kabe_server.store.database import FILE_NAME, Database
from kabe_server.store.feedback import FeedbackStore
from kabe_server.store.pruning import prune_solves
from kabe_server.store.tallies import TallyStore
from tests.server.backends import Postgres
from tests.server.store.test_migrations import older_version

BATCH = 10_000
PUZZLE = ("nurikabe", "1")


def fill(settings: Settings, solves: int) -> None:
    rng = random.Random(1)
    with older_version(settings, "3") as (engine, tables), engine.begin() as connection:
        for first in range(0, solves, BATCH):
            numbers = range(first, min(first + BATCH, solves))
            players = [hashlib.md5(str(number).encode()).hexdigest() for number in numbers]
            keys = [
                {"kind": "nurikabe", "code": "1", "player": name, "day": date.today()} for name in players
            ]
            rows = [key | {"seconds": rng.lognormvariate(6, 1.5), "hints": rng.randrange(2)} for key in keys]
            connection.execute(tables["solves"].insert(), rows)
            rows = [key | {"level": rng.choice(LEVELS), "comment": ""} for key in keys[::10]]
            connection.execute(tables["ratings"].insert(), rows)


def report(name: str, work: Callable[[], object], runs: int = 1) -> None:
    """Print the median of the wall time, since much of it is the disk's or another process's."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    print(f"{name}: {statistics.median(times) * 1000:.1f} ms", flush=True)


@click.command(help=__doc__)
@click.argument("solves", default=864_000)
@click.option("--postgresql", is_flag=True)
def main(solves: int, postgresql: bool) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()), "data")
        url = stack.enter_context(closing(Postgres())).new_database() if postgresql else None
        settings = Settings(data_dir=folder, database_url=url)
        fill(settings, solves)
        database = stack.enter_context(closing(Database(settings)))
        feedback, tallies = FeedbackStore(database), TallyStore(database)
        report("upgrade", database.is_up)
        report("read ratings", lambda: tallies.summary(*PUZZLE), 101)
        report("record a solve", lambda: feedback.add_solve(*PUZZLE, str(random.random()), None, 60, 0), 101)
        report("check for damage", database.check_for_damage)
        with database.transaction() as connection:
            connection.exec_driver_sql("UPDATE solves SET address = substr(player, 1, 5)")
            if postgresql:  # It would soon do this by itself.
                connection.exec_driver_sql("ANALYZE")
        kept = max(solves - 10_000, 0)
        report("prune 10,000", lambda: prune_solves(database, kept, Event()))
        if not postgresql:
            print(f"file: {(folder / FILE_NAME).stat().st_size / solves:.0f} bytes a solve")


if __name__ == "__main__":
    main()
