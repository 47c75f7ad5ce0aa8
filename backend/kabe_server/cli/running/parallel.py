"""Working on every core while keeping the results in order."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import TypeVar

from kabe_rules import KINDS
from kabe_server.workers.engine import EnginePart, warm_up
from kabe_server.workers.pool import EnginePool
from kabe_server.workers.stream_pipe import WAKE_SECONDS

AHEAD_PER_WORKER = 64
"""Workers run this far past a slow item, and no further, so that memory stays flat."""

Item = TypeVar("Item")
Result = TypeVar("Result")


def warm_pool(size: int, kind: str | None, *parts: EnginePart) -> EnginePool:
    """Start a pool whose time limits leave out starting up and importing these parts of the engine."""
    imports = partial(warm_up, kinds=[kind] if kind else KINDS, parts=parts)
    return EnginePool(size, warm_up=imports, counts_waiting=False)


def run_in_order(
    work: Callable[[Item], Result], items: Iterable[Item], workers: int, emit: Callable[[Result], None]
) -> None:
    """Emit each item's result in the items' order. On an interrupt, first emit all that is finished.

    After an error, work may still be under way: closing its pool ends it.
    """
    pending: SimpleQueue[Future[Result] | None] = SimpleQueue()
    free_places = threading.Semaphore(AHEAD_PER_WORKER * workers)
    threads = ThreadPoolExecutor(workers)

    def feed() -> None:
        """In a thread of its own, so that no result waits for a slow pipe's next item."""
        try:
            for item in items:
                free_places.acquire()
                pending.put(threads.submit(work, item))
        except Exception as error:
            failed: Future[Result] = Future()
            failed.set_exception(error)
            pending.put(failed)
        pending.put(None)

    try:
        threading.Thread(target=feed, daemon=True).start()
        while future := _next_done(pending):
            emit(future.result())
            free_places.release()
    except KeyboardInterrupt:
        threads.shutdown(wait=False, cancel_futures=True)
        while not pending.empty():
            if (future := pending.get()) and future.done() and not future.cancelled():
                emit(future.result())
        raise
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        free_places.release()  # the feeder then finds the threads shut down, and ends


def _next_done(pending: SimpleQueue[Future[Result] | None]) -> Future[Result] | None:
    """Take the next future once it is done. The waits are short, so that Ctrl-C is seen on Windows too."""
    while True:
        with suppress(Empty):
            future = pending.get(timeout=WAKE_SECONDS)
            break
    while future and not future.done():
        wait([future], WAKE_SECONDS)
    return future
