"""Stopping a long run without losing its work."""

import signal
from typing import Self

from kabe_server.workers.process import STOP_SIGNALS


class Interrupts:
    """Within this, SIGTERM and SIGHUP act like Ctrl-C. With `once`, those after the first are ignored."""

    def __init__(self, *, once: bool) -> None:
        self._once = once
        # One that is ignored already, as under nohup, stays so.
        handlers = {number: signal.getsignal(number) for number in STOP_SIGNALS}
        self._before = {number: old for number, old in handlers.items() if old != signal.SIG_IGN}
        self._is_deaf = False
        self.came = False

    def ignore(self) -> None:
        self._is_deaf = True

    def __enter__(self) -> Self:
        for number in self._before:
            signal.signal(number, self._handle)
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._before.items():
            signal.signal(number, handler)

    def _handle(self, *_: object) -> None:
        if not self._is_deaf:
            self.came, self._is_deaf = True, self._once
            raise KeyboardInterrupt
