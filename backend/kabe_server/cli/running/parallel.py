"""Using every core, and keeping the order."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue
from typing import TypeVar

import click

from kabe_rules import KINDS
from kabe_server.settings import core_count
from kabe_server.workers.engine import warm_up
from kabe_server.workers.pool import Pool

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


def warm_pool(size: int, kind: str | None, *parts: str) -> Pool:
    """A pool whose time limits leave out starting a process and importing these parts of the engine."""
    imports = partial(warm_up, kinds=[kind] if kind else KINDS, parts=parts)
    return Pool(size, warm_up=imports, counts_waiting=False)


def run_in_order(
    work: Callable[[Item], Result], items: Iterable[Item], workers: int, emit: Callable[[Result], None]
) -> None:
    """Emit each item's result in the items' order. On an interrupt, first emit all that is finished.

    After an error, work may still be under way: closing its pool ends it.
    """
    pending: SimpleQueue[Future[Result] | None] = SimpleQueue()
    room = threading.Semaphore(AHEAD_PER_WORKER * workers)
    threads = ThreadPoolExecutor(workers)

    def feed() -> None:
        """In a thread of its own, so that no result waits for a slow pipe's next item."""
        try:
            for item in items:
                room.acquire()
                pending.put(threads.submit(work, item))
        except Exception as error:
            failed: Future[Result] = Future()
            failed.set_exception(error)
            pending.put(failed)
        pending.put(None)

    try:
        threading.Thread(target=feed, daemon=True).start()
        while future := pending.get():
            emit(future.result())
            room.release()
    except KeyboardInterrupt:
        threads.shutdown(wait=False, cancel_futures=True)
        while not pending.empty():
            if (future := pending.get()) and future.done() and not future.cancelled():
                emit(future.result())
        raise
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        room.release()  # the feeder then finds the threads shut down, and ends
