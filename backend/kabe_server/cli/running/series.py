"""Generating many puzzles of one size and level, no two alike."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from kabe_engine import Generated
from kabe_engine.generator.generate import SEED_LIMIT
from kabe_rules.text.message import Message
from kabe_server.catalogue.fingerprint import fingerprint
from kabe_server.cli.output.terminal import progress_bar, say_aside
from kabe_server.cli.running.parallel import run_in_order, warm_pool
from kabe_server.workers.engine import EnginePart
from kabe_server.workers.generation import GenerateArguments, advice, make_puzzle
from kabe_server.workers.pool import EnginePool

MOST_REPEATS = 100
"""After so many repeats in a row, this size and level have few puzzles left to give, if any."""


class _TooManyRepeats(Exception):
    """So many seeds in a row gave only repeats that the series should end."""


class Series:
    """Generates from seeds that count up, and passes each new puzzle to `keep`.

    A seed that repeats an earlier puzzle, even turned or mirrored, is passed over.
    """

    def __init__(
        self, arguments: GenerateArguments, time_limit: float, keep: Callable[[Generated], None]
    ) -> None:
        self._arguments = arguments
        self._time_limit = time_limit
        self._keep = keep
        self._seen: set[str] = set()
        self._missed = 0
        self._repeats = 0

    @property
    def made(self) -> int:
        return len(self._seen)

    def make(self, count: int, first_seed: int, workers: int) -> None:
        """Generate `count` puzzles, and say so if there are fewer."""
        parts = get_args(EnginePart)
        with progress_bar() as bar, warm_pool(workers, self._arguments["kind"], *parts) as pool:
            task = bar.add_task(Message("cli.generate.progress").render(), total=count)

            def emit(outcome: tuple[int, Generated | None]) -> None:
                self._take(*outcome)
                bar.update(task, completed=self.made + self._missed)

            try:
                while wanted := count - self.made - self._missed:
                    seeds = [(first_seed + number) % SEED_LIMIT for number in range(wanted)]
                    run_in_order(partial(self._make_one, pool), seeds, workers, emit)
                    first_seed += wanted
            except _TooManyRepeats:
                say_aside(Message("cli.generate.too-few", made=self.made, count=count, repeats=MOST_REPEATS))

    def _make_one(self, pool: EnginePool, seed: int) -> tuple[int, Generated | None]:
        return seed, make_puzzle(pool, {**self._arguments, "seed": seed}, self._time_limit)

    def _take(self, seed: int, made: Generated | None) -> None:
        """Keep a seed's puzzle, unless it is a repeat or time ran out."""
        if made is None:
            self._missed += 1
            seconds = f"{self._time_limit:g}"
            if ways := advice(self._arguments):
                say_aside(Message("cli.generate.theme-out-of-time", seed=seed, seconds=seconds, ways=ways))
            else:
                say_aside(Message("cli.generate.out-of-time", seed=seed, seconds=seconds))
        elif (digest := fingerprint(made.puzzle)) in self._seen:
            self._repeats += 1
            if self._repeats == MOST_REPEATS:
                raise _TooManyRepeats
        else:
            self._repeats = 0
            self._seen.add(digest)
            self._keep(made)
