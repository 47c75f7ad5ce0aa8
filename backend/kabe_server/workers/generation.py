"""Making one puzzle in an engine process."""

import time
from collections.abc import Callable, Mapping
from typing import Any

from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.generate import Generated, generate
from kabe_server.settings import Settings
from kabe_server.workers.pool import Pool
from kabe_server.workers.process import WATCH_SECONDS, Report, time_left

NICE = 15
"""Well below the solving pool, whose workers generation thus neither holds nor slows."""

Order = Mapping[str, Any]
"""The arguments of the engine's `generate`."""
Made = dict[str, Any]
"""A job's `result`."""
Maker = Callable[[Order, Callable[[float], bool]], Made | None]
"""Tells its second argument the progress, and stops when that says no. None if it stopped or time ran out."""


def maker(settings: Settings) -> Maker:
    """Gives each order a process of its own."""

    def make(order: Order, go_on: Callable[[float], bool]) -> Made | None:
        with Pool(1, nice=NICE, memory_mb=settings.worker_memory_mb) as pool:
            made = make_puzzle(pool, order, settings.job_time_limit, go_on)
        return made.to_dict() if made else None

    return make


def make_puzzle(
    pool: Pool, order: Order, time_limit: float, go_on: Callable[[float], bool] = lambda _: True
) -> Generated | None:
    def watch(latest: float | Generated | None) -> bool:
        return isinstance(latest, Generated) or go_on(latest or 0.0)

    last = pool.run(_generate, dict(order), time_limit=time_limit, watch=watch).result
    return last if isinstance(last, Generated) else None


def _generate(report: Report[float | Generated], deadline: Deadline, order: Order) -> None:
    reported_at = 0.0

    def progress(fraction: float) -> None:
        nonlocal reported_at
        if time.monotonic() > reported_at + WATCH_SECONDS:
            reported_at = time.monotonic()
            report(fraction)

    report(generate(**order, time_limit=time_left(deadline), progress=progress))
