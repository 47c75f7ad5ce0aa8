"""Choosing the job that a runner starts next, so that no client's large orders hold up a small one."""

from collections import defaultdict
from collections.abc import Sequence

from kabe_server.store.jobs import Order

SPARE_PLACES = 3
"""A runner has this many places beyond those that one client's like orders may fill."""
MOST_SMALL_CELLS = 225


def next_to_start(unfinished: Sequence[Order], free_places: int) -> Order | None:
    """Choose among the queued orders, which are listed oldest first. Gives None if none may start yet.

    The last free place is kept for a small order of a client that has none running. The two before it are for
    a client's first order, or one far smaller than those that it has running.
    """
    running: defaultdict[str | None, list[Order]] = defaultdict(list)
    for order in unfinished:
        if order.is_running:
            running[order.client].append(order)

    def places_to_leave(order: Order) -> int:
        own = running[order.client]
        if any(order.is_like(other) for other in own):
            return SPARE_PLACES
        return bool(own) + (order.cells > MOST_SMALL_CELLS)

    ready = [order for order in unfinished if not order.is_running and free_places > places_to_leave(order)]
    return min(ready, key=lambda order: (len(running[order.client]), places_to_leave(order)), default=None)
