"""Solving a draft, or a part of it, with the techniques, to see whether a player could."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.proof_budget import proof_within_budget
from kabe_engine.kinds.double_choco.generator.draft import Draft
from kabe_engine.kinds.double_choco.techniques import SPLITTERS, TECHNIQUES
from kabe_engine.kinds.double_choco.techniques.position import ChocoPosition
from kabe_engine.logic.propagate import applied, up_to_tier
from kabe_engine.logic.technique import EVERYWHERE, Methods, Technique

FOCUS = 2
"""A new room must follow from steps that mark edges at most this far from it."""
MARGINS = (2, 4, 6, 8, 12)
"""How far beyond the focus a test still looks at rooms: at first, and then each time one is placed again."""
METHODS = Methods(TECHNIQUES, SPLITTERS)


class TrialSolve:
    """A trial solve treats some rooms of a draft as a puzzle, as though all the others were finished."""

    def __init__(self, draft: Draft, cells: int, deadline: Deadline) -> None:
        start = ChocoPosition.start(draft.puzzle(cells))
        # The other cells need not make legal rooms, so no marks could take them out of play.
        start.unfinished = cells
        self._position = start.after(draft.grid.edges & ~draft.grid.inside(cells), 0)
        self._deadline = deadline
        self._joins = sum(map(draft.grid.inside, draft.rooms))

    @property
    def unfinished(self) -> int:
        return self._position.unfinished

    def steps(self, goal: int, tier: int, focus: int = EVERYWHERE) -> Iterator[int]:
        """Take steps, and yield the tier of each, until the cells of `goal` are finished.

        It stops early if no technique up to `tier` marks an edge in `focus`.
        """
        techniques = up_to_tier(TECHNIQUES, tier)
        while self.unfinished & goal:
            used = next((technique.tier for technique in techniques if self._apply(technique, focus)), None)
            used = used or self._prove(tier, focus)
            if not used:
                return
            yield used

    def finishes(self, goal: int, tier: int, focus: int = EVERYWHERE) -> bool:
        """Take steps as `steps` does, and tell whether they finish the cells of `goal`."""
        return any(not self.unfinished & goal for _ in self.steps(goal, tier, focus))

    def reveal(self, room: int) -> None:
        """Mark a room as finished, although the techniques did not find it."""
        self._position = self._position.with_room(self._position.givens.room(room))

    def _apply(self, technique: Technique[ChocoPosition], focus: int) -> bool:
        """Mark what the technique finds in focus, and tell whether it found anything."""
        self._deadline.check()
        finds = (found for found in technique.find(self._position) if (found.filled | found.cleared) & focus)
        if deductions := list(finds):
            self._position = applied(self._position, deductions)
        return bool(deductions)

    def _prove(self, tier: int, focus: int) -> int | None:
        """Mark what the smallest proof in focus shows, and return its tier."""
        position, wanted = self._position, (focus & ~self._joins, focus & self._joins)
        proof = proof_within_budget(position, METHODS, wanted, tier, self._deadline)
        if not proof:
            return None
        self._position = position.after(*proof.conclusion(position))
        return proof.tier


def newest_room_follows(draft: Draft, tier: int, margin: int, deadline: Deadline) -> bool:
    """Tell whether the techniques can find the newest room, at a cost that hardly grows with the board.

    Rooms beyond the margin count as finished, which now and then makes the answer too hopeful.
    """
    grid, room = draft.grid, draft.rooms[-1]
    near = room
    for _ in range(FOCUS):
        near = grid.grow(near)
    focus = grid.inside(near)
    for _ in range(margin):
        near = grid.grow(near)
    return TrialSolve(draft, sum(draft.rooms_at(near)), deadline).finishes(room, tier, focus)


class FullSolve(NamedTuple):
    """What happened when the techniques solved a whole draft."""

    steps: Counter[int]
    """How many steps of each tier were taken."""
    stuck: list[int]
    """The rooms that the techniques could not find, and that had to be revealed."""


def solve_whole_draft(draft: Draft, tier: int, deadline: Deadline) -> FullSolve:
    """Solve the whole board. Wherever the techniques get stuck, the newest unfinished room is to blame."""
    trial_solve = TrialSolve(draft, draft.placed, deadline)
    found = FullSolve(Counter(), [])
    for room in reversed(draft.rooms):
        found.steps.update(trial_solve.steps(room, tier))
        if trial_solve.unfinished & room:
            found.stuck.append(room)
            trial_solve.reveal(room)
    return found
