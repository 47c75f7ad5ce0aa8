"""Messages over a child's standard input and output, for Windows, where a child cannot inherit a socket."""

import contextlib
import os
import sys
import threading
from queue import Empty, SimpleQueue
from typing import IO, Self

LENGTH_BYTES = 8
WAKE_SECONDS = 0.1
"""On Windows, Ctrl-C does not end a wait for a lock, so the main thread waits only this long at a time."""


class StreamPipe:
    """One end of a pipe, with the methods of a `multiprocessing` connection that we use."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming = incoming
        self._outgoing = outgoing

    @classmethod
    def to_parent(cls) -> Self:
        """Take over this process's standard streams. Whatever is printed from now on is dropped."""
        pipe = cls(sys.stdin.buffer, os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return pipe

    def send_bytes(self, message: bytes) -> None:
        try:
            self._outgoing.write(len(message).to_bytes(LENGTH_BYTES) + message)
            self._outgoing.flush()
        except (OSError, ValueError) as error:  # Windows reports a broken pipe as an invalid argument.
            raise BrokenPipeError from error

    def recv_bytes(self) -> bytes:
        return self._read(int.from_bytes(self._read(LENGTH_BYTES)))

    def _read(self, size: int) -> bytes:
        data = self._incoming.read(size)
        if len(data) < size:
            raise EOFError
        return data


class PolledStreamPipe(StreamPipe):
    """The parent's end. A thread reads ahead, since Windows cannot wait for a pipe with a time limit."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        super().__init__(incoming, outgoing)
        self._arrived: SimpleQueue[bytes | None] = SimpleQueue()
        self._next: list[bytes | None] = []
        threading.Thread(target=self._read_ahead, name="pipe", daemon=True).start()

    def poll(self, timeout: float) -> bool:
        """Say whether a message, or the pipe's end, has arrived. This may give up before the timeout."""
        if not self._next:
            with contextlib.suppress(Empty):
                self._next.append(self._arrived.get(timeout=min(timeout, WAKE_SECONDS)))
        return bool(self._next)

    def recv_bytes(self) -> bytes:
        message = self._next.pop() if self._next else self._arrived.get()
        if message is None:
            raise EOFError
        return message

    def _read_ahead(self) -> None:
        with contextlib.suppress(EOFError, OSError), self._incoming, self._outgoing:
            while True:
                self._arrived.put(super().recv_bytes())
        self._arrived.put(None)
