"""The order in which the solver's methods are tried: each costs more to start than the one before."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from itertools import count

from kabe_engine.core.deadline import Deadline
from kabe_engine.core.sat import OutOfConflicts, Sat
from kabe_engine.core.thorough_sat import ThoroughSat
from kabe_engine.kinds.nurikabe.solver.array_search import ArraySearch, start_array_search
from kabe_engine.kinds.nurikabe.solver.bands import band_height, sweep_bands
from kabe_engine.kinds.nurikabe.solver.branching import branch
from kabe_engine.kinds.nurikabe.solver.framed_grid import framed_grid
from kabe_engine.kinds.nurikabe.solver.island import Contradiction
from kabe_engine.kinds.nurikabe.solver.local_search import LocalSearch, suits_local_search
from kabe_engine.kinds.nurikabe.solver.lookahead import look_ahead
from kabe_engine.kinds.nurikabe.solver.patches import solutions_by_patches
from kabe_engine.kinds.nurikabe.solver.perimeters import spare_perimeter
from kabe_engine.kinds.nurikabe.solver.position import SolverPosition
from kabe_engine.kinds.nurikabe.solver.propagate import list_islands, settle, start_position
from kabe_engine.kinds.nurikabe.solver.sat_search import Marks, SatSearch
from kabe_engine.kinds.nurikabe.solver.tuning import FASTEST, Tuning, WorkCounter
from kabe_engine.solver.protocol import EagerSearch
from kabe_rules import CLEARED, FILLED, Board, Puzzle

LONGER_TURN = 3


class NurikabeSearch(EagerSearch):
    """The search for a Nurikabe's solutions. `kabe_engine.solver.protocol.Search` says what it promises."""

    def __init__(self, puzzle: Puzzle, board: Board, deadline: Deadline, tuning: Tuning = FASTEST) -> None:
        self._puzzle = puzzle
        self._deadline = deadline
        self._arrays: ArraySearch | None = None
        self._unlike: Board | None = None
        self._candidates = self._solutions(board, tuning)

    def find(self, unlike: Board | None = None) -> Board | None:
        self._deadline.check()  # a generator that ran out of time is empty, which would pass for a proof
        self._unlike = unlike
        with suppress(Contradiction):
            for solution in self._candidates:
                if not unlike or unlike.shared_with(solution) != unlike:
                    return solution
        return None

    def _unlike_marks(self) -> Marks | None:
        if not self._unlike:
            return None
        grid = framed_grid(self._puzzle.width, self._puzzle.height)
        return grid.marked(self._unlike, CLEARED), grid.marked(self._unlike, FILLED)

    def _solutions(self, board: Board, tuning: Tuning) -> Iterator[Board]:
        """Yield solutions, some of them repeats, until none is left that `find` could want."""
        self._arrays = arrays = start_array_search(self._puzzle, board, self._deadline, tuning)
        if arrays:
            solutions, self.has_ended = arrays.guess()
            yield from solutions
            if self.has_ended:
                return
            board = arrays.board()
        yield from map(framed_grid(self._puzzle.width, self._puzzle.height).board, self._lands(board, tuning))

    def _lands(self, board: Board, tuning: Tuning) -> Iterator[int]:
        """Go on with the methods that work on sets of cells, and yield the land of each solution."""
        position = start_position(self._puzzle, board, tuning, WorkCounter(self._deadline))
        settle(position)
        list_islands(position, tuning.list_when_stuck)
        if rows := band_height(position):
            sweep_bands(position, rows)
        else:
            position = yield from look_ahead(position)
        if not position.undecided:
            yield position.land
            return
        if (yield from branch(position)):
            return
        if len(position.islands) > 2 * tuning.patch_islands:
            yield from solutions_by_patches(position, self._puzzle, self._unlike_marks)
        if not (yield from self._take_turns(position, range(tuning.first_turns), 0)):
            position = yield from look_ahead(position, wide=True)
            yield from self._take_turns(position, count(), tuning.thorough_cells)

    def _take_turns(
        self, position: SolverPosition, turns: Iterable[int], thorough_cells: int
    ) -> Generator[int, None, bool]:
        """Run the local search, guessing and SAT by turns. Returns True if one of them finished.

        A dense board with up to `thorough_cells` undecided cells goes to `ThoroughSat`.
        """
        tuning = position.tuning
        list_islands(position, tuning.list_for_sat)
        if not position.undecided:
            yield position.land
            return True
        local_search = LocalSearch(position) if suits_local_search(position) else None
        spare = spare_perimeter(position)
        arrays = self._arrays if spare is None else None  # guessing cannot count
        solver = Sat if spare is None or position.undecided.bit_count() > thorough_cells else ThoroughSat
        if arrays:
            arrays.learn(position)
        conflicts = tuning.conflicts * (LONGER_TURN if len(position.islands) > tuning.many_islands else 1)
        clauses = None
        for turn in turns:
            if local_search:
                yield from local_search.solutions()
            if arrays:
                solutions, found_all = arrays.guess()
                yield from (position.grid.marked(solution, CLEARED) for solution in solutions)
                if found_all:
                    return True
            clauses = clauses or SatSearch(position, self._puzzle, solver, spare)
            clauses.allow(conflicts + conflicts * turn // 8 + turn)
            with suppress(OutOfConflicts):
                while (land := clauses.find(self._unlike_marks())) is not None:
                    yield land
                return True
        return False
