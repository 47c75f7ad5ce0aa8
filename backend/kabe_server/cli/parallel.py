"""Using every core, and keeping the order."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from concurrent.futures import TimeoutError as StillRunning
from contextlib import suppress
from typing import TypeVar

import click

from kabe_server.settings import core_count
from kabe_server.work.pool import Pool

AHEAD_PER_WORKER = 64
"""Workers run this far past a slow item, and no further, so that memory stays flat."""

Item = TypeVar("Item")
Result = TypeVar("Result")

workers_option = click.option(
    "--workers",
    type=click.IntRange(1, 256),
    default=core_count,
    help="Processes to use.  [default: all cores]",
)


def run_in_order(
    work: Callable[[Pool, Item], Result], items: Iterable[Item], workers: int, emit: Callable[[Result], None]
) -> None:
    """Emit each item's result in the items' order. On an interrupt, first emit all that is finished."""
    pending: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(workers) as threads, Pool(workers) as pool:
        try:
            for item in items:
                pending.append(threads.submit(work, pool, item))
                while pending and (pending[0].done() or len(pending) >= AHEAD_PER_WORKER * workers):
                    _emit_first(pending, emit)
            while pending:
                _emit_first(pending, emit)
        except KeyboardInterrupt:
            for future in pending:
                with suppress(StillRunning):
                    emit(future.result(timeout=0))
            raise
        finally:
            threads.shutdown(wait=False, cancel_futures=True)


def _emit_first(pending: deque[Future[Result]], emit: Callable[[Result], None]) -> None:
    result = pending[0].result()
    pending.popleft()
    emit(result)
