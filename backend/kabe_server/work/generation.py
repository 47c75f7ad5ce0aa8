"""Making one puzzle, in a process of its own."""

import time
from collections.abc import Callable, Mapping
from typing import Any

from kabe_engine.deadline import Deadline
from kabe_engine.generating import generate
from kabe_server.settings import Settings
from kabe_server.work.pool import Pool
from kabe_server.work.process import WATCH_SECONDS, Report

NICE = 15
"""Well below the solving pool, whose workers generation thus neither holds nor slows."""

Order = Mapping[str, Any]
"""The arguments of the engine's `generate`."""
Made = dict[str, Any]
"""A job's `result`."""
Maker = Callable[[Order, Callable[[float], bool]], Made | None]
"""Tells its second argument the progress, and stops when that says no. None if it stopped or time ran out."""


def maker(settings: Settings) -> Maker:
    def make(order: Order, go_on: Callable[[float], bool]) -> Made | None:
        def watch(latest: float | Made | None) -> bool:
            return isinstance(latest, dict) or go_on(latest or 0.0)

        with Pool(1, nice=NICE, memory_mb=settings.worker_memory_mb) as pool:
            last = pool.run(_generate, dict(order), time_limit=settings.job_time_limit, watch=watch).result
        return last if isinstance(last, dict) else None

    return make


def _generate(report: Report[float | Made], deadline: Deadline, order: Order) -> None:
    reported_at = 0.0

    def progress(fraction: float) -> None:
        nonlocal reported_at
        if time.monotonic() > reported_at + WATCH_SECONDS:
            reported_at = time.monotonic()
            report(fraction)

    report(generate(**order, time_limit=max(deadline.remaining, 1e-6), progress=progress).to_dict())
