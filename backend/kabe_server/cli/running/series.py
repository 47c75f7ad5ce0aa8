"""Making many puzzles to one order, no two alike."""

from collections.abc import Callable
from functools import partial

import click

from kabe_engine import Generated
from kabe_engine.generator.generate import SEED_LIMIT
from kabe_server.cli.output.terminal import progress_bar
from kabe_server.cli.running.parallel import run_in_order, warm_pool
from kabe_server.daily.fallback_puzzles import fingerprint
from kabe_server.workers.generation import Order, make_puzzle
from kabe_server.workers.pool import Pool

MOST_REPEATS = 100
"""After so many in a row, the order has few puzzles left to give, if any."""


class _Exhausted(Exception):
    pass


class Series:
    """Seeds count up. One whose puzzle is an earlier one's, even turned or mirrored, is passed over."""

    def __init__(self, order: Order, time_limit: float, keep: Callable[[Generated], None]) -> None:
        self._order = order
        self._time_limit = time_limit
        self._keep = keep
        self._seen: set[str] = set()
        self._missed = 0
        self._repeats = 0

    @property
    def made(self) -> int:
        return len(self._seen)

    def make(self, count: int, first_seed: int, workers: int) -> None:
        """Says so if it ends with fewer than `count`."""
        parts = ("search", "techniques", "maker")
        with progress_bar() as bar, warm_pool(workers, self._order["kind"], *parts) as pool:
            task = bar.add_task("Generating", total=count)

            def emit(outcome: tuple[int, Generated | None]) -> None:
                self._take(*outcome)
                bar.update(task, completed=self.made + self._missed)

            try:
                while wanted := count - self.made - self._missed:
                    seeds = [(first_seed + number) % SEED_LIMIT for number in range(wanted)]
                    run_in_order(partial(self._make_one, pool), seeds, workers, emit)
                    first_seed += wanted
            except _Exhausted:
                cause = f"{MOST_REPEATS} seeds in a row gave only repeats; a larger size has more"
                click.echo(f"Found only {self.made} of {count} different puzzles: {cause}.", err=True)

    def _make_one(self, pool: Pool, seed: int) -> tuple[int, Generated | None]:
        return seed, make_puzzle(pool, {**self._order, "seed": seed}, self._time_limit)

    def _take(self, seed: int, made: Generated | None) -> None:
        if made is None:
            self._missed += 1
            click.echo(f"Seed {seed} gave no puzzle of that level in {self._time_limit:g} s.", err=True)
        elif (mark := fingerprint(made.puzzle)) in self._seen:
            self._repeats += 1
            if self._repeats == MOST_REPEATS:
                raise _Exhausted
        else:
            self._repeats = 0
            self._seen.add(mark)
            self._keep(made)
