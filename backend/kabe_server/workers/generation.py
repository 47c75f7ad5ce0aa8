"""Making one puzzle in an engine process."""

import os
import threading
import time
from collections.abc import Callable, Mapping
from typing import Any

from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.generate import Generated, checked_spec, generate
from kabe_engine.generator.theme import ways_to_loosen
from kabe_rules.text.message import Message
from kabe_server.settings import Settings
from kabe_server.workers.pool import EnginePool
from kabe_server.workers.process import WATCH_SECONDS, Publish, time_left

NICE = 7
"""A job starts just below the priority of solving, so that slow solves cannot hold up a small order."""
LATER_NICE = 15
LOWERED_AFTER_SECONDS = 3.0
"""A job that takes longer then drops far below, so that it slows neither a hint nor a small order."""

GenerateArguments = Mapping[str, Any]
"""The arguments of the engine's `generate`."""
JobResult = dict[str, Any]
"""A job's `result`."""
GenerateFunction = Callable[[GenerateArguments, Callable[[float], bool]], JobResult | None]
"""Makes a puzzle. It passes its progress to the second argument, and stops if that gives False.

The result is None if it was stopped or time ran out.
"""


def process_per_puzzle(settings: Settings) -> GenerateFunction:
    """Give a GenerateFunction that starts a new process for each puzzle, at a low priority."""

    def generate_alone(arguments: GenerateArguments, keep_going: Callable[[float], bool]) -> JobResult | None:
        with EnginePool(1, nice=NICE, memory_mb=settings.worker_memory_mb, warm_up=_lower_later) as pool:
            made = make_puzzle(pool, arguments, settings.job_time_limit, keep_going)
        return made.to_dict() if made else None

    return generate_alone


def make_puzzle(
    pool: EnginePool,
    arguments: GenerateArguments,
    time_limit: float,
    keep_going: Callable[[float], bool] = lambda _: True,
) -> Generated | None:
    """Generate one puzzle in the pool. Gives None if time ran out, or `keep_going` said no."""

    def watch(latest: float | Generated | None) -> bool:
        return isinstance(latest, Generated) or keep_going(latest or 0.0)

    last = pool.run(_generate, dict(arguments), time_limit=time_limit, watch=watch).result
    return last if isinstance(last, Generated) else None


def advice(arguments: GenerateArguments) -> list[Message]:
    """List the ways to loosen an order that ran out of time. There are none unless it has a theme."""
    if not arguments.get("theme"):
        return []
    spec = checked_spec(**{name: value for name, value in arguments.items() if name != "seed"})
    return ways_to_loosen(spec.theme, spec.has_level)


def _lower_later(publish: Publish[None], deadline: Deadline) -> None:
    # On Linux each thread has its own priority, and the process's id names the main one.
    nice = os.nice(0) + LATER_NICE - NICE
    timer = threading.Timer(LOWERED_AFTER_SECONDS, os.setpriority, (os.PRIO_PROCESS, os.getpid(), nice))
    timer.daemon = True
    timer.start()


def _generate(publish: Publish[float | Generated], deadline: Deadline, arguments: GenerateArguments) -> None:
    """Publish the progress a few times a second, and then the puzzle."""
    published_at = 0.0

    def progress(fraction: float) -> None:
        nonlocal published_at
        if time.monotonic() > published_at + WATCH_SECONDS:
            published_at = time.monotonic()
            publish(fraction)

    publish(generate(**arguments, time_limit=time_left(deadline), progress=progress))
