"""Bounding the number of connections and the bytes that they hold, at the cost of whoever has the most."""

import asyncio
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

SMALL_BYTES = 64 * 1024
"""A request of this size always has room in a view."""
VIEWS_SHARE = 0.75
"""Larger requests in views may hold this part of the bytes. The rest is for those that are arriving."""


@dataclass(eq=False)
class OpenConnection:
    """What the bounds need to know of a connection. Cancelling its task closes it."""

    client: str
    task: asyncio.Future[None] = field(init=False)
    held_bytes: int = 0
    is_idle: bool = True
    """No part of a request has arrived."""


class OpenConnections:
    """Past a bound, closes a connection of the client that has the most, so a newcomer is never refused."""

    def __init__(self, most: int, most_bytes: int) -> None:
        self.is_closing = False
        self._most = most
        self._most_bytes = most_bytes
        self._count = self._bytes = 0
        self._bytes_by_client: Counter[str] = Counter()
        self._by_client: defaultdict[str, dict[OpenConnection, None]] = defaultdict(dict)
        """Each client's connections, the one that was used longest ago first."""
        self._in_view: set[OpenConnection] = set()
        """A thread is working on the request of each of these, so they are never closed."""
        self._chunk_turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def add(self, connection: OpenConnection) -> None:
        self._by_client[connection.client][connection] = None
        self._count += 1
        if self._count > self._most:
            crowd = max(self._by_client.values(), key=len)
            self._close(next((each for each in crowd if each not in self._in_view), connection))

    def hold(self, connection: OpenConnection, size: int) -> None:
        """Note that the connection is in use, and now holds this many bytes of a request or a reply."""
        own = self._by_client.get(connection.client, {})
        if connection not in own:
            return
        own[connection] = own.pop(connection)
        self._count_bytes(connection, size)
        while self._bytes > self._most_bytes and (closable := self._first_to_free()):
            self._close(closable)

    def has_room_in_view(self, connection: OpenConnection) -> bool:
        """Say whether the request may go to a view, where it may wait long and cannot be closed.

        As with places in a queue, it may while its client holds fewer bytes there than are free.
        """
        if connection.held_bytes <= SMALL_BYTES:
            return True
        free = VIEWS_SHARE * self._most_bytes - sum(each.held_bytes for each in self._in_view)
        own = sum(each.held_bytes for each in self._in_view if each.client == connection.client)
        return own + connection.held_bytes <= free

    def enter_view(self, connection: OpenConnection) -> None:
        self._in_view.add(connection)

    def leave_view(self, connection: OpenConnection) -> None:
        self._in_view.discard(connection)

    def chunk_turn(self, connection: OpenConnection) -> asyncio.Lock:
        """Give the lock with which a client's connections take turns to have their chunks read."""
        return self._chunk_turns.setdefault(connection.client, asyncio.Lock())

    def remove(self, connection: OpenConnection) -> None:
        own = self._by_client.get(connection.client, {})
        if connection in own:
            self._count_bytes(connection, 0)
            self._count -= 1
            del own[connection]
            if not own:
                del self._by_client[connection.client], self._bytes_by_client[connection.client]

    def close_idle(self) -> int:
        """Close the connections that have no request under way, and count the others."""
        self.is_closing = True
        for connection in [each for own in self._by_client.values() for each in own if each.is_idle]:
            self._close(connection)
        return self._count

    def _first_to_free(self) -> OpenConnection | None:
        """Find the oldest connection that can give up bytes, of the client with the most that has one."""
        clients = (client for client, _ in self._bytes_by_client.most_common())
        every = (each for client in clients for each in self._by_client[client])
        return next((each for each in every if each.held_bytes and each not in self._in_view), None)

    def _count_bytes(self, connection: OpenConnection, size: int) -> None:
        self._bytes += size - connection.held_bytes
        self._bytes_by_client[connection.client] += size - connection.held_bytes
        connection.held_bytes = size

    def _close(self, connection: OpenConnection) -> None:
        self.remove(connection)
        connection.task.cancel()
