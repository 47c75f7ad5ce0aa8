"""The lessons that a site serves, which take seconds to work out and so are made only once."""

import threading
from typing import Any

from kabe_rules import KINDS
from kabe_rules.text.message import Message
from kabe_server.errors import Busy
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

    def _make(self, kind: str) -> None:
        with self._locks[kind]:
            if kind not in self._made:
                with EnginePool(1, nice=generation.NICE, memory_mb=self._settings.worker_memory_mb) as pool:
                    self._made[kind] = engine.lessons(pool, kind)  # fixed work, so it needs no time limit
