"""Playing a draft, or a part of it, with the techniques."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from kabe_engine.deadline import Deadline
from kabe_engine.deducing import applied, up_to_tier
from kabe_engine.double_choco.generator.draft import Draft
from kabe_engine.double_choco.techniques import TECHNIQUES
from kabe_engine.double_choco.techniques.position import ChocoPosition
from kabe_engine.path import LISTING_TIER

FOCUS = 2
"""A new room must follow from marks at most this far from it."""
EVERYWHERE = -1


class Rehearsal:
    """Some rooms of a draft as a puzzle of their own, as though all the others were finished."""

    def __init__(self, draft: Draft, cells: int, deadline: Deadline) -> None:
        start = ChocoPosition.start(draft.puzzle(cells))
        start.live = cells
        self.position = start.after(draft.grid.edges & ~draft.grid.inside(cells), 0)
        self._deadline = deadline

    def steps(self, goal: int, tier: int, focus: int = EVERYWHERE) -> Iterator[int]:
        """The tier of each step until the goal's rooms are finished, or nothing more follows in focus."""
        while self.position.live & goal and (used := self._step(tier, focus)):
            yield used

    def finishes(self, goal: int, tier: int, focus: int = EVERYWHERE) -> bool:
        for _ in self.steps(goal, tier, focus):
            pass
        return not self.position.live & goal

    def give_away(self, room: int) -> None:
        self.position = self.position.with_room(self.position.layout.room(room))

    def _step(self, tier: int, focus: int) -> int | None:
        for technique in up_to_tier(TECHNIQUES, tier):
            self._deadline.check()
            finds = (
                found for found in technique.find(self.position) if (found.filled | found.cleared) & focus
            )
            if deductions := list(islice(finds, 1 if technique.tier >= LISTING_TIER else None)):
                self.position = applied(self.position, deductions)
                return technique.tier
        return None


def newest_room_follows(draft: Draft, tier: int, margin: int, deadline: Deadline) -> bool:
    """Whether the techniques finish the newest room, at a cost that does not grow with the board.

    Rooms up to `margin` beyond the focus are on the board but are never marked. The rest count as
    finished, which now and then makes the answer too hopeful.
    """
    grid, room = draft.grid, draft.rooms[-1]
    near = room
    for _ in range(FOCUS):
        near = grid.grow(near)
    focus = grid.inside(near)
    for _ in range(margin):
        near = grid.grow(near)
    return Rehearsal(draft, sum(draft.rooms_at(near)), deadline).finishes(room, tier, focus)


class Review(NamedTuple):
    steps: Counter[int]
    """How many steps of each tier were taken."""
    stuck: list[int]
    """The rooms that had to be given away."""


def review(draft: Draft, tier: int, deadline: Deadline) -> Review:
    """Play the whole board. Where that stalls, the newest unfinished room is the one that failed."""
    rehearsal = Rehearsal(draft, draft.laid, deadline)
    found = Review(Counter(), [])
    for room in reversed(draft.rooms):
        found.steps.update(rehearsal.steps(room, tier))
        if rehearsal.position.live & room:
            found.stuck.append(room)
            rehearsal.give_away(room)
    return found
