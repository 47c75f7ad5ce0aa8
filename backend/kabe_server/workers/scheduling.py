"""Deciding which tasks have the engine processes, so that no client's slow tasks hold up quick ones.

Nobody can tell a quick task from a slow one without running it. So every task is tried as soon as possible,
and one that turns out slow must then have one of fewer places, or be stopped and wait for one.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

SLOW_SECONDS = 0.5
"""A task that has run this long needs a slow place."""
LONG_SECONDS = 5.0
"""A task that has run this long gives its place up to another client's that has not."""
KEPT_FOR_QUICK = 2
"""Of the spare processes, this many have no slow place."""


class Caller(NamedTuple):
    """Who wants a task done, and what sort of work it is, such as the route's name."""

    client: str = ""
    work: str = ""


@dataclass(eq=False)
class Ticket:
    """A task that runs or waits. Lists of tickets are in the order of arrival."""

    caller: Caller
    is_running: bool = False
    seconds: float = 0.0
    """How long it has run, in all its tries."""

    @property
    def is_slow(self) -> bool:
        return self.seconds >= SLOW_SECONDS


class Scheduler:
    """The rules for `workers` processes and some `spares`. With no spares, no task is ever stopped."""

    def __init__(self, workers: int, spares: int) -> None:
        self._workers = workers
        self._kept = min(spares, KEPT_FOR_QUICK)
        self._slow_places = workers + spares - self._kept

    def without_place(self, tickets: Sequence[Ticket]) -> set[Ticket]:
        """Give the slow tasks that may not run now.

        Places go round the clients, and a client's go round its sorts of work, each of which gets at most
        `workers`.
        """
        slow = [each for each in tickets if each.is_slow]
        slow.sort(key=lambda each: (not each.is_running, -each.seconds))
        in_work = _ranks(slow, lambda each: each.caller)
        order = [each for each in slow if in_work[each] < self._workers]
        order.sort(key=lambda each: (in_work[each], each.seconds >= LONG_SECONDS))
        in_client = _ranks(order, lambda each: each.caller.client)
        order.sort(key=lambda each: (in_client[each], each.seconds >= LONG_SECONDS, not each.is_running))
        return set(slow) - set(order[: self._slow_places])

    def next_to_start(
        self, tickets: Sequence[Ticket], idle: int, replacing: Sequence[Caller] = ()
    ) -> Ticket | None:
        """Choose the waiting task that gets one of the `idle` processes, if any may have one.

        The last idle process is kept for a client with nothing running, and the last but one for a sort of
        work that its client is not running. A killed task counts as running while the pool is `replacing` its
        process, or a client could use up every process by dropping one slow request after another.
        """
        if not idle or all(each.is_running for each in tickets):
            return None
        running = [*replacing, *(each.caller for each in tickets if each.is_running)]
        of_work, of_client = Counter(running), Counter(caller.client for caller in running)
        barred = self.without_place(tickets)
        stopped = {each.caller for each in barred}

        def may_start(ticket: Ticket) -> bool:
            kept = bool(of_client[ticket.caller.client]) + bool(of_work[ticket.caller])
            return not ticket.is_running and ticket not in barred and idle > min(kept, self._kept)

        # Tasks that came with one that proved slow are likely to be slow too, so the newest goes first.
        order = [each for each in tickets if each.caller not in stopped]
        order += [each for each in reversed(tickets) if each.caller in stopped]
        return min(
            filter(may_start, order),
            key=lambda each: (of_client[each.caller.client], of_work[each.caller]),
            default=None,
        )


def _ranks(tickets: Sequence[Ticket], group_of: Callable[[Ticket], Hashable]) -> dict[Ticket, int]:
    """Number the tickets of each group from 0, in their order."""
    seen: Counter[Hashable] = Counter()
    ranks = {}
    for ticket in tickets:
        ranks[ticket] = seen[group_of(ticket)]
        seen[group_of(ticket)] += 1
    return ranks
