"""Playing a draft, or a part of it, with the techniques."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.generator.draft import Draft
from kabe_engine.kinds.double_choco.techniques import TECHNIQUES
from kabe_engine.kinds.double_choco.techniques.position import ChocoPosition
from kabe_engine.logic.propagate import applied, up_to_tier
from kabe_engine.logic.technique import LISTING_TIER, Technique

FOCUS = 2
"""A new room must follow from steps that mark edges at most this far from it."""
MARGINS = (2, 4, 6, 8, 12)
"""How far beyond the focus rooms are kept on the board: at first, and then in each repair."""
EVERYWHERE = -1


class Rehearsal:
    """Some rooms of a draft as a puzzle of their own, as though all the others were finished."""

    def __init__(self, draft: Draft, cells: int, deadline: Deadline) -> None:
        start = ChocoPosition.start(draft.puzzle(cells))
        # The other cells need not make legal rooms, so no marks could take them out of play.
        start.unfinished = cells
        self._position = start.after(draft.grid.edges & ~draft.grid.inside(cells), 0)
        self._deadline = deadline

    @property
    def unfinished(self) -> int:
        return self._position.unfinished

    def steps(self, goal: int, tier: int, focus: int = EVERYWHERE) -> Iterator[Technique[ChocoPosition]]:
        """The technique of each step, until the goal's cells are finished or nothing follows in focus."""
        techniques = up_to_tier(TECHNIQUES, tier)
        while self.unfinished & goal:
            used = next((technique for technique in techniques if self._apply(technique, focus)), None)
            if not used:
                return
            yield used

    def finishes(self, goal: int, tier: int, focus: int = EVERYWHERE) -> bool:
        return any(not self.unfinished & goal for _ in self.steps(goal, tier, focus))

    def give_away(self, room: int) -> None:
        self._position = self._position.with_room(self._position.givens.room(room))

    def _apply(self, technique: Technique[ChocoPosition], focus: int) -> bool:
        self._deadline.check()
        finds = (found for found in technique.find(self._position) if (found.filled | found.cleared) & focus)
        if deductions := list(islice(finds, 1 if technique.tier >= LISTING_TIER else None)):
            self._position = applied(self._position, deductions)
        return bool(deductions)


def newest_room_follows(draft: Draft, tier: int, margin: int, deadline: Deadline) -> bool:
    """Whether the techniques finish the newest room, at a cost that hardly grows with the board.

    Rooms beyond the margin count as finished, which now and then makes the answer too hopeful.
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
        found.steps.update(technique.tier for technique in rehearsal.steps(room, tier))
        if rehearsal.unfinished & room:
            found.stuck.append(room)
            rehearsal.give_away(room)
    return found
