"""The attempts that describe rooms by pairings, for an area whose rooms are too many to list."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.solver.area_graphs import AreaGraphs
from kabe_engine.kinds.double_choco.solver.area_search import Stage
from kabe_engine.kinds.double_choco.solver.candidates import Candidates
from kabe_engine.kinds.double_choco.solver.cell_search import CellSearch
from kabe_engine.kinds.double_choco.solver.formula import Formula
from kabe_engine.kinds.double_choco.solver.local_search import LocalSearch
from kabe_engine.kinds.double_choco.solver.motion_formula import MotionFormula
from kabe_engine.kinds.double_choco.solver.nearby_first import NearbyFirst
from kabe_engine.kinds.double_choco.solver.pairings import Pairing, covering, find_pairings
from kabe_engine.kinds.double_choco.solver.puzzle_tables import PuzzleTables, Room
from kabe_engine.kinds.double_choco.solver.spaces import Spaces

HUGE_PAIRING = 12
"""Fields are huge if pairings of this size cover two thirds of the area."""
PROOF_SHARE = 4
"""The complete attempts together get this many times the work, since a proof costs far more than a find."""
MOST_CELLS_SEARCHED = 400
"""The cell search looks at every cell for each choice, so a larger area is left to the formula."""
MOST_LOCAL_WORK = 16_000
"""The local search's turns grow no longer than this, since it mostly succeeds soon or never."""


class MotionAttempts:
    """Each attempt is built when its first turn comes, and keeps what it has learnt."""

    def __init__(self, tables: PuzzleTables, candidates: Candidates, deadline: Deadline) -> None:
        self._tables = tables
        self._candidates = candidates
        self._deadline = deadline
        self._mirrors: dict[bool, MotionFormula] = {}

    def with_few_pairings(self, work: int) -> Iterator[Stage]:
        """Try a few large pairings, since two huge fields are mostly solved by mirroring one in the other."""
        for direct in True, False:
            if direct not in self._mirrors:
                if not (pairings := self._large_pairings()):
                    return
                formula = Formula(self._tables, self._candidates, self._deadline)
                self._mirrors[direct] = MotionFormula(
                    formula, self._spaces(pairings), few=True, direct=direct
                )
            yield Stage(self._mirrors[direct], work, False)

    def with_every_pairing(self, work: int) -> Iterator[Stage]:
        """Give a turn to the local search, which is the quickest to find a tiling, and then to the others."""
        yield Stage(self._local_search, min(work, MOST_LOCAL_WORK), False)
        share = PROOF_SHARE * work
        if len(self._candidates.holding) <= MOST_CELLS_SEARCHED:
            share //= 2
            yield Stage(self._cell_search, share, True)
        yield Stage(self._complete_formula, share, True)

    def _large_pairings(self) -> list[Pairing]:
        """Choose a few pairings that cover the open cells, or none if the fields are not huge."""
        pairings = covering(find_pairings(self._tables, self._candidates.open, self._deadline, local=True))
        in_huge = {cell for pairing in pairings if len(pairing) >= HUGE_PAIRING for cell in pairing}
        return pairings if 3 * len(in_huge) > len(self._candidates.holding) else []  # half are white

    @cached_property
    def _area_spaces(self) -> Spaces:
        return self._spaces_among(self._candidates.holding)

    @cached_property
    def _area_graphs(self) -> AreaGraphs:
        return AreaGraphs(self._tables, self._candidates.holding, self._area_spaces)

    @cached_property
    def _local_search(self) -> NearbyFirst:
        return NearbyFirst(LocalSearch(self._area_graphs), self._near)

    @cached_property
    def _cell_search(self) -> NearbyFirst:
        return NearbyFirst(CellSearch(self._area_graphs), self._near)

    @cached_property
    def _complete_formula(self) -> NearbyFirst:
        formula = Formula(self._tables, self._candidates, self._deadline)
        spaces = self._spaces_among(self._candidates.open)
        return NearbyFirst(MotionFormula(formula, spaces, few=False), self._near)

    def _near(self, rooms: list[Room]) -> MotionFormula:
        """Make a formula with no candidates, and only the pairings of these rooms."""
        formula = Formula(self._tables, Candidates(self._candidates.holding), self._deadline)
        return MotionFormula(formula, self._spaces(self._area_spaces.pairings_of(rooms)), few=True)

    def _spaces_among(self, cells: Collection[int]) -> Spaces:
        return self._spaces(find_pairings(self._tables, cells, self._deadline, local=False))

    def _spaces(self, pairings: Iterable[Pairing]) -> Spaces:
        return Spaces(self._tables, pairings, self._deadline)
