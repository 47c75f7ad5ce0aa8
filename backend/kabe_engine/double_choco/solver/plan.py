"""The attempts to make on an area, in order.

Most areas have one solution and few candidates, or very many solutions. For the second sort, an
attempt that allows only simple rooms finds two of them quickly. If it finds none that proves nothing,
so the plan goes on to attempts that allow every room, and ends by giving them ever more effort.
"""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from kabe_engine.deadline import Deadline
from kabe_engine.double_choco.solver.attempt import Attempt
from kabe_engine.double_choco.solver.candidates import Candidates, Contradiction
from kabe_engine.double_choco.solver.deduction import list_cells, split_areas
from kabe_engine.double_choco.solver.formula import Formula
from kabe_engine.double_choco.solver.layout import Layout, Room
from kabe_engine.double_choco.solver.open_halves import HalfSize, state_ways_out
from kabe_engine.double_choco.solver.open_rooms import OpenRooms
from kabe_engine.double_choco.solver.pairings import Pairing, covering, find_pairings
from kabe_engine.double_choco.solver.patchwork import Patchwork
from kabe_engine.double_choco.solver.tiling import Tiling

LARGE_AREA = 400
"""An area of more cells is tiled block by block."""
HUGE_PAIRING = 16
CAPS = (0, 1, 2, 3, 4, 5, 6, 8)
"""On the half of a room without a number."""
TRIAL_BUDGETS = (200, 2_000, 6_000)
DEEPER_BUDGETS = (6_000, 20_000, 60_000)
TRIAL_STEPS = 1_000
FIRST_STEPS = 3_000


class Stage(NamedTuple):
    attempt: Attempt
    steps: int
    is_complete: bool
    """Whether it allows every room, so that finding nothing is a proof."""


class Plan:
    def __init__(self, layout: Layout, candidates: Candidates, deadline: Deadline) -> None:
        self._layout = layout
        self._candidates = candidates
        self._deadline = deadline
        self._is_large = len(candidates.holding) > LARGE_AREA
        self._laid: dict[int, Room] = {}

    def stages(self) -> Iterator[Stage]:
        """Never ends, but may raise Contradiction."""
        candidates = self._candidates
        if candidates.open:
            yield from self._with_few_motions()
        if candidates.open or self._is_large:
            yield from self._with_small_rooms()
        if candidates.open:
            candidates = candidates.part(candidates.holding)
            yield from self._with_every_motion(candidates)
        yield from self._with_every_room(candidates)

    def _with_few_motions(self) -> Iterator[Stage]:
        """Two huge fields are mostly solved by mirroring one in the other."""
        cells = self._candidates.open
        pairings = covering(find_pairings(self._layout, cells, self._deadline, local=True))
        if pairings and len(cells) >= 2 * HUGE_PAIRING * len(pairings):
            for direct in True, False:
                yield Stage(self._formula(pairings, direct), 3 * FIRST_STEPS, False)

    def _with_small_rooms(self) -> Iterator[Stage]:
        """Suppose that rooms without a number are small. That makes them few enough to list."""
        for cap in CAPS:
            try:
                trial = self._capped(cap)
            except Contradiction:
                continue
            if trial.open:
                return
            if self._is_large:
                yield Stage(Patchwork(self._layout, trial, self._laid), TRIAL_STEPS, False)
            else:
                yield Stage(self._tiling(trial), TRIAL_STEPS, False)

    def _with_every_motion(self, deeper: Candidates) -> Iterator[Stage]:
        """Take turns at listing the last cells and at the formula that needs no list, until they are listed."""
        formula = None
        for turn in count():
            list_cells(self._layout, deeper, DEEPER_BUDGETS[turn : turn + 1], self._deadline)
            split_areas(self._layout, deeper)
            if not deeper.open:
                return
            if formula is None:
                cells = self._candidates.open
                formula = self._formula(
                    find_pairings(self._layout, cells, self._deadline, local=False), False
                )
            yield Stage(formula, FIRST_STEPS << turn, True)

    def _with_every_room(self, candidates: Candidates) -> Iterator[Stage]:
        """Exact cover is far quicker among many candidates, and SAT, which learns, among many cells."""
        if self._is_large:
            yield Stage(Patchwork(self._layout, candidates, self._laid), TRIAL_STEPS, False)
            attempts: list[Attempt] = []
        else:
            attempts = [self._tiling(candidates)]
            yield Stage(attempts[0], FIRST_STEPS, True)
        attempts.insert(0, Formula(self._layout, candidates, self._deadline))
        for turn in count():
            for attempt in attempts:
                yield Stage(attempt, FIRST_STEPS << turn, True)

    def _capped(self, cap: int) -> Candidates:
        layout = self._layout
        numbered = {cell for cell in self._candidates.holding if layout.numbers[cell]}
        trial = self._candidates.only(lambda room: len(room) <= 2 * cap or not numbered.isdisjoint(room))
        trial.prune(self._deadline)
        list_cells(layout, trial, TRIAL_BUDGETS, self._deadline, cap)
        split_areas(layout, trial)
        return trial

    def _tiling(self, candidates: Candidates) -> Tiling:
        return Tiling(self._layout, candidates.rooms.values(), candidates.holding, self._deadline)

    def _formula(self, pairings: Iterable[Pairing], direct: bool) -> Formula:
        formula = Formula(self._layout, self._candidates, self._deadline)
        formula.checks.append(OpenRooms(formula, pairings).check)
        formula.checks += [
            HalfSize(formula, cell).check for cell in formula.unlisted if self._layout.numbers[cell]
        ]
        state_ways_out(formula, direct=direct)
        return formula
