"""Work that repeats in the background, such as recovering lost jobs."""

import logging
import threading
from collections.abc import Callable

from kabe_server.errors import Unavailable

log = logging.getLogger(__name__)


class PeriodicTasks:
    """Runs each task in a thread of its own until closed. A task that fails runs again next time."""

    def __init__(self) -> None:
        self.stopping = threading.Event()
        self._threads: list[threading.Thread] = []

    def repeat(self, task: Callable[[], None], *, every: float, first_after: float = 0) -> None:
        """Run the task after `first_after` seconds, and then with pauses of `every` seconds."""
        thread = threading.Thread(target=self._loop, args=(task, every, first_after), daemon=True)
        self._threads.append(thread)
        thread.start()

    def close(self) -> None:
        """Stop repeating, and wait for the tasks that are under way."""
        self.stopping.set()
        for thread in self._threads:
            thread.join()

    def _loop(self, task: Callable[[], None], every: float, pause: float) -> None:
        while not self.stopping.wait(pause):
            pause = every
            try:
                task()
            except Unavailable as error:
                log.debug("%s must wait: %s", task.__name__, error)
            except Exception:
                log.exception("%s failed", task.__name__)
