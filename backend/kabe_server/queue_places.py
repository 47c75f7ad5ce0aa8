"""Sharing the places of a queue, so that no client can take them all."""

from collections.abc import Sequence


def has_place(places: float, taken: int, own_are_alike: Sequence[bool]) -> bool:
    """Say whether a client may join a queue, which it may while it holds fewer places than are free.

    `own_are_alike` says, for each place that the client holds, whether that work is like the new. Unlike work
    counts half, so a client that has queued all the solves that it may can still ask for a hint.
    """
    return (len(own_are_alike) + sum(own_are_alike)) / 2 < places - taken
