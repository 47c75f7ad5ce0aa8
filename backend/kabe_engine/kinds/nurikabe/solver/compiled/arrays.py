"""Containers of machine integers. Each has a fixed capacity, so that using it never allocates."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64


def filled(length: i64, value: i64) -> vec[i64]:
    """Make an array that holds one value throughout."""
    return vec[i64]([value] * length)


@final
class Stack:
    """A list that grows and shrinks at its end. Setting `length` cuts it short."""

    def __init__(self, capacity: i64) -> None:
        self.items: Final = filled(capacity, 0)
        self.length: i64 = 0

    def push(self, item: i64) -> None:
        self.items[self.length] = item
        self.length += 1

    def pop(self) -> i64:
        self.length -= 1
        return self.items[self.length]


@final
class Flags:
    """A set of numbers below a limit, which is emptied in constant time."""

    def __init__(self, limit: i64) -> None:
        self._stamps: Final = filled(limit, 0)
        self._stamp: i64 = 1

    def has(self, item: i64) -> bool:
        return self._stamps[item] == self._stamp

    def add(self, item: i64) -> None:
        self._stamps[item] = self._stamp

    def discard(self, item: i64) -> None:
        self._stamps[item] = 0

    def clear(self) -> None:
        self._stamp += 1


@final
class Queue:
    """Numbers below a limit that wait their turn. One that is already waiting is not added again."""

    def __init__(self, limit: i64) -> None:
        self._items: Final = filled(limit, 0)
        self._waiting: Final = Flags(limit)
        self._first: i64 = 0
        self.length: i64 = 0

    def add(self, item: i64) -> None:
        if not self._waiting.has(item):
            self._waiting.add(item)
            place = self._first + self.length
            self._items[place if place < len(self._items) else place - len(self._items)] = item
            self.length += 1

    def take(self) -> i64:
        item = self._items[self._first]
        self._waiting.discard(item)
        self._first = self._first + 1 if self._first + 1 < len(self._items) else i64(0)
        self.length -= 1
        return item

    def clear(self) -> None:
        self._waiting.clear()
        self.length = 0
