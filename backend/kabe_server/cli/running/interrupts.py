"""Stopping a long run without losing its work."""

import signal
from typing import Self

from kabe_server.workers.process import STOP_SIGNALS


class Interrupts:
    """Makes SIGTERM and SIGHUP act like Ctrl-C within a `with` block.

    With `once`, signals after the first are ignored, so that they cannot spoil the saving of the work.
    """

    def __init__(self, *, once: bool) -> None:
        self._once = once
        # A signal that is ignored already, as under nohup, stays so.
        handlers = {number: signal.getsignal(number) for number in STOP_SIGNALS}
        self._before = {number: old for number, old in handlers.items() if old != signal.SIG_IGN}
        self._is_ignoring = False
        self.received = False

    def ignore(self) -> None:
        """Ignore signals from now until the block ends."""
        self._is_ignoring = True

    def __enter__(self) -> Self:
        for number in self._before:
            signal.signal(number, self._handle)
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._before.items():
            signal.signal(number, handler)

    def _handle(self, *_: object) -> None:
        if not self._is_ignoring:
            self.received, self._is_ignoring = True, self._once
            raise KeyboardInterrupt
