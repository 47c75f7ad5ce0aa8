"""The order in which the solver's methods are tried: each costs more to start than the one before."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from itertools import count

from kabe_engine.core.deadline import Deadline
from kabe_engine.core.sat import OutOfConflicts
from kabe_engine.kinds.nurikabe.solver.bands import band_height, sweep_bands
from kabe_engine.kinds.nurikabe.solver.branching import branch
from kabe_engine.kinds.nurikabe.solver.framed_grid import layout_of
from kabe_engine.kinds.nurikabe.solver.island import Contradiction
from kabe_engine.kinds.nurikabe.solver.local_search import Walk, suits_a_walk
from kabe_engine.kinds.nurikabe.solver.lookahead import look_ahead
from kabe_engine.kinds.nurikabe.solver.patches import patch_together
from kabe_engine.kinds.nurikabe.solver.position import Position
from kabe_engine.kinds.nurikabe.solver.sat_search import ClauseSearch, Marks
from kabe_engine.kinds.nurikabe.solver.tuning import TUNED, Effort, Tuning
from kabe_rules import CLEARED, FILLED, Board, Puzzle


class NurikabeSearch:
    """See `kabe_engine.solver.protocol.Search`."""

    def __init__(self, puzzle: Puzzle, board: Board, deadline: Deadline, tuning: Tuning = TUNED) -> None:
        self._puzzle = puzzle
        self._deadline = deadline
        self._grid = layout_of(puzzle.width, puzzle.height)
        self._unlike: Marks | None = None
        self._candidates = self._solutions(board, tuning)

    def find(self, unlike: Board | None = None) -> Board | None:
        self._deadline.check()  # a generator that ran out of time is empty, which would pass for a proof
        if unlike:
            self._unlike = self._grid.marked(unlike, CLEARED), self._grid.marked(unlike, FILLED)
        with suppress(Contradiction):
            for land in self._candidates:
                if not self._unlike or self._unlike[0] & ~land or self._unlike[1] & land:
                    return self._grid.board(land)
        return None

    def _solutions(self, board: Board, tuning: Tuning) -> Iterator[int]:
        """The land of solutions, some of them repeats, until none is left that `find` could want."""
        position = Position.start(self._puzzle, board, tuning, Effort(self._deadline))
        position.settle()
        position.list_islands(tuning.list_when_stuck)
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
            yield from patch_together(position, self._puzzle, lambda: self._unlike)
        if not (yield from self._take_turns(position, range(tuning.first_turns))):
            position = yield from look_ahead(position, wide=True)
            yield from self._take_turns(position, count())

    def _take_turns(self, position: Position, turns: Iterable[int]) -> Generator[int, None, bool]:
        """The walk and SAT by turns, SAT's ever longer. Returns whether SAT finished."""
        tuning = position.tuning
        position.list_islands(tuning.list_for_sat)
        if not position.undecided:
            yield position.land
            return True
        walk = Walk(position) if suits_a_walk(position) else None
        clauses = None
        for turn in turns:
            if walk:
                yield from walk.solutions()
            clauses = clauses or ClauseSearch(position, self._puzzle)
            clauses.allow(tuning.conflicts + tuning.conflicts * turn // 8 + turn)
            with suppress(OutOfConflicts):
                while (land := clauses.find(self._unlike)) is not None:
                    yield land
                return True
        return False
