"""Work that repeats in the background."""

import logging
import threading
from collections.abc import Callable

from kabe_server.errors import Unavailable

log = logging.getLogger(__name__)


class Chores:
    def __init__(self) -> None:
        self.stopping = threading.Event()
        self._threads: list[threading.Thread] = []

    def repeat(self, chore: Callable[[], None], *, every: float, first_after: float = 0) -> None:
        thread = threading.Thread(target=self._loop, args=(chore, every, first_after), daemon=True)
        self._threads.append(thread)
        thread.start()

    def close(self) -> None:
        self.stopping.set()
        for thread in self._threads:
            thread.join()

    def _loop(self, chore: Callable[[], None], every: float, pause: float) -> None:
        while not self.stopping.wait(pause):
            pause = every
            try:
                chore()
            except Unavailable as error:
                log.debug("%s must wait: %s", chore.__name__, error)
            except Exception:
                log.exception("%s failed", chore.__name__)
