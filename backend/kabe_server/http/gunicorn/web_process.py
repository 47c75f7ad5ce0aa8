"""The web process: a gunicorn worker whose event loop holds the connections, and whose threads run views.

It overrides only `run`, which gunicorn leaves to each custom worker.
"""

import asyncio
import contextlib
import gc
import itertools
import logging
import os
import resource
import socket
import sys

from gunicorn.workers.base import Worker

from kabe_server.http.gunicorn.connection import Connection
from kabe_server.http.gunicorn.open_connections import OpenConnections
from kabe_server.http.gunicorn.view_threads import ViewThreads

MOST_CONNECTIONS = 8192
OTHER_FILES = 256
"""This many open files are kept for the database, the engine's pipes and the like."""
ACCEPTED_AT_A_TIME = 32
MOST_HELD_BYTES = 256 * 1024 * 1024
PULSE_SECONDS = 0.1
SWITCH_SECONDS = 0.001
"""A request gives up the GIL at each system call, and would wait 5 ms to get it back from a busy view."""

log = logging.getLogger(__name__)


class WebProcess(Worker):  # type: ignore[misc]
    """A request gets a thread only once it has arrived whole, so slow and idle clients hold none."""

    def run(self) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        gc.freeze()  # or each full collection would stop every request to look through the libraries
        asyncio.run(self._serve())

    async def _serve(self) -> None:
        """Serve until gunicorn says to stop, and then finish the requests that are under way."""
        connections = OpenConnections(connection_limit(), MOST_HELD_BYTES)
        views = ViewThreads(self.wsgi, self.cfg.threads, self.app.settings.trusted_proxies)
        listeners = [asyncio.create_task(_accept(each.sock, connections, views)) for each in self.sockets]
        while self.alive and os.getppid() == self.ppid:  # only Linux kills us when the master dies
            await self._pulse()
        for task in listeners:
            task.cancel()
        await asyncio.wait(listeners)
        for listener in self.sockets:
            listener.close()
        while connections.close_idle():  # gunicorn kills us if this takes too long
            await self._pulse()

    async def _pulse(self) -> None:
        self.notify()
        await asyncio.sleep(PULSE_SECONDS)


def connection_limit() -> int:
    """Raise the limit on open files as far as is needed and allowed, and say how many connections fit."""
    wanted = MOST_CONNECTIONS + OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return MOST_CONNECTIONS
    with contextlib.suppress(ValueError, OSError):
        raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
        soft = raised
    return max(soft - OTHER_FILES, soft // 2)


class NewConnections:
    """Lets one connection begin to be read at each round of the loop, as that costs far more than accepting.

    The clients take turns, so that nobody waits behind another's burst. Behind a proxy there is only one
    client, so its newest goes first.
    """

    def __init__(self) -> None:
        self._waiting: dict[str, list[asyncio.Event]] = {}

    def add(self, client: str) -> asyncio.Event:
        """Give the event that is set when this new connection of the client may begin."""
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self._begin_next)
        may_begin = asyncio.Event()
        self._waiting.setdefault(client, []).append(may_begin)
        return may_begin

    def _begin_next(self) -> None:
        client = next(iter(self._waiting))
        own = self._waiting.pop(client)
        own.pop().set()
        if own:
            self._waiting[client] = own
        if self._waiting:
            asyncio.get_running_loop().call_soon(self._begin_next)


async def _accept(listener: socket.socket, connections: OpenConnections, views: ViewThreads) -> None:
    """Accept connections as fast as they come."""
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    new = NewConnections()
    for count in itertools.count(1):
        try:
            accepted, address = await loop.sock_accept(listener)
        except ConnectionError:  # the client left first
            continue
        except OSError as error:
            log.warning("a connection could not be accepted: %s", error)
            await asyncio.sleep(PULSE_SECONDS)
            continue
        connection = Connection(accepted, address[0], connections, views)
        connection.start(new.add(connection.client))
        if count % ACCEPTED_AT_A_TIME == 0:
            await asyncio.sleep(0)
