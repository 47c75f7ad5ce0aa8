"""The lessons that a site serves, which take seconds to work out and so are made only once."""

import threading
from typing import Any

from kabe_rules import KINDS
from kabe_rules.text.message import Message
from kabe_server.errors import Busy, Unavailable
from kabe_server.queue_places import has_place
from kabe_server.settings import MAX_WAITING, Settings
from kabe_server.workers import engine, generation
from kabe_server.workers.pool import EnginePool


class Courses:
    """Makes a kind's course at its first request, in a process of its own, so that no hint waits for it."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._locks = {kind: threading.Lock() for kind in KINDS}
        self._made: dict[str, dict[str, list[dict[str, Any]]]] = {}
        self._waiting: list[str] = []
        """The client of each request that waits for a course, and so holds a thread."""
        self._pools: dict[str, EnginePool] = {}
        self._is_closed = False

    def lessons(self, kind: str, language: str, client: str) -> list[dict[str, Any]]:
        """Give a kind's lessons. Requests that come while they are being made wait for the same result.

        Raises Busy if the client has too many waiting.
        """
        if kind not in self._made:
            if not has_place(MAX_WAITING, len(self._waiting), [True] * self._waiting.count(client)):
                raise Busy(Message("workers.queue-full"))
            self._waiting.append(client)
            try:
                self._make(kind)
            finally:
                self._waiting.remove(client)
        return self._made[kind][language]

    def close(self) -> None:
        """Kill the processes that are making a course. The requests that wait for one raise Unavailable."""
        self._is_closed = True
        for pool in list(self._pools.values()):
            pool.close()

    def _make(self, kind: str) -> None:
        with self._locks[kind]:
            if kind not in self._made:
                self._check_open()
                with EnginePool(1, nice=generation.NICE, memory_mb=self._settings.worker_memory_mb) as pool:
                    self._pools[kind] = pool
                    self._check_open()  # `close` may have come just too early to see this pool
                    self._made[kind] = engine.lessons(pool, kind)  # fixed work, so it needs no time limit

    def _check_open(self) -> None:
        if self._is_closed:
            raise Unavailable(Message("workers.shut-down"))
