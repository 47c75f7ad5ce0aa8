"""Bounding the number of connections and the bytes that they hold, at the cost of whoever has the most."""

import asyncio
from collections import Counter, defaultdict
from dataclasses import dataclass, field


@dataclass(eq=False)
class OpenConnection:
    """What the bounds need to know of a connection. Cancelling its task closes it."""

    client: str
    task: asyncio.Future[None] = field(init=False)
    held_bytes: int = 0
    is_idle: bool = True
    """No part of a request has arrived."""
    is_in_view: bool = False
    """A thread is working on its request. Such a connection is never closed."""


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

    def add(self, connection: OpenConnection) -> None:
        self._by_client[connection.client][connection] = None
        self._count += 1
        if self._count > self._most:
            crowd = max(self._by_client.values(), key=len)
            self._close(next((each for each in crowd if not each.is_in_view), connection))

    def hold(self, connection: OpenConnection, size: int) -> None:
        """Note that the connection is in use, and now holds this many bytes of a request or a reply."""
        own = self._by_client.get(connection.client, {})
        if connection not in own:
            return
        own[connection] = own.pop(connection)
        self._count_bytes(connection, size)
        while self._bytes > self._most_bytes:
            [(client, _)] = self._bytes_by_client.most_common(1)
            closable = [each for each in self._by_client[client] if each.held_bytes and not each.is_in_view]
            if not closable:  # the threads bound these, and they go soon
                return
            self._close(closable[0])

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

    def _count_bytes(self, connection: OpenConnection, size: int) -> None:
        self._bytes += size - connection.held_bytes
        self._bytes_by_client[connection.client] += size - connection.held_bytes
        connection.held_bytes = size

    def _close(self, connection: OpenConnection) -> None:
        self.remove(connection)
        connection.task.cancel()
