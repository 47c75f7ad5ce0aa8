"""The order in which the solver's methods are tried: each costs more to start than the one before."""

import math
from collections.abc import Generator, Iterator
from contextlib import suppress

from kabe_engine.bits import bit_indices
from kabe_engine.deadline import Deadline
from kabe_engine.nurikabe.solver.bands import band_height, sweep_bands
from kabe_engine.nurikabe.solver.branching import branch
from kabe_engine.nurikabe.solver.cuts import cuts
from kabe_engine.nurikabe.solver.encoding import Encoding
from kabe_engine.nurikabe.solver.island import Contradiction
from kabe_engine.nurikabe.solver.layout import layout_of
from kabe_engine.nurikabe.solver.lookahead import look_ahead
from kabe_engine.nurikabe.solver.position import Position
from kabe_engine.nurikabe.solver.tuning import Effort, Tuning
from kabe_engine.sat import OutOfConflicts
from kabe_rules import CLEARED, FILLED, Board, Puzzle

TUNED = Tuning()


class NurikabeSearch:
    """See `kabe_engine.search.Search`."""

    def __init__(self, puzzle: Puzzle, board: Board, deadline: Deadline, tuning: Tuning = TUNED) -> None:
        self._puzzle = puzzle
        self._deadline = deadline
        self._grid = layout_of(puzzle.width, puzzle.height)
        self._unlike: Board | None = None
        self._candidates = self._solutions(board, tuning)

    def find(self, unlike: Board | None = None) -> Board | None:
        self._deadline.check()  # a generator that ran out of time is empty, which would pass for a proof
        self._unlike = unlike
        with suppress(Contradiction):
            for land in self._candidates:
                if (
                    not unlike
                    or self._shared_land(unlike) & ~land
                    or self._grid.marked(unlike, FILLED) & land
                ):
                    return self._grid.board(land)
        return None

    def _shared_land(self, unlike: Board) -> int:
        return self._grid.marked(unlike, CLEARED)

    def _solutions(self, board: Board, tuning: Tuning) -> Iterator[int]:
        """The land of solutions, among them any that `find` may ask for. Some may come twice."""
        position = Position.start(self._puzzle, board, tuning, Effort(self._deadline))
        if rows := band_height(position):
            sweep_bands(position, rows)
        else:
            position.settle()
            position.list_islands(tuning.list_when_stuck)
            position = yield from look_ahead(position)
        if position.undecided:
            if (yield from branch(position)):
                return
            with suppress(OutOfConflicts):
                yield from self._by_sat(position, tuning.first_conflicts)
                return
            position = yield from look_ahead(position, wide=True)
        yield from self._by_sat(position, math.inf)

    def _by_sat(self, position: Position, conflicts: float) -> Generator[int, None, None]:
        position.list_islands(position.tuning.list_for_sat)
        if not position.undecided:
            yield position.land
            return
        puzzle = self._puzzle
        sat = Encoding(position, [puzzle.clues[cell] for cell in puzzle.clue_cells]).sat
        clues, cells = self._grid.bits(puzzle.clue_cells), bit_indices(position.undecided)
        while True:
            if self._unlike:
                shared_land, shared_sea = (
                    self._grid.marked(self._unlike, mark) for mark in (CLEARED, FILLED)
                )
                sat.add([*[-cell for cell in bit_indices(shared_land)], *bit_indices(shared_sea)])
            while True:
                model = sat.solve(conflicts)
                if model is None:
                    return
                land = position.land | sum(1 << cell for cell in cells if model[cell - 1] > 0)
                faults = cuts(position, clues, land)
                if not faults:
                    break
                for clause in faults:
                    sat.add(clause)
            yield land
