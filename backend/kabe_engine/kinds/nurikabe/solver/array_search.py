"""The search that keeps the board in arrays. It is only quick where the `compiled` package was compiled."""

from kabe_engine.core.bits import bit_indices
from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.nurikabe.solver.compiled.guessing import Guessing
from kabe_engine.kinds.nurikabe.solver.compiled.start import start_state
from kabe_engine.kinds.nurikabe.solver.compiled.windows import Windows
from kabe_engine.kinds.nurikabe.solver.position import SolverPosition
from kabe_engine.kinds.nurikabe.solver.tuning import Tuning
from kabe_rules import CLEARED, FILLED, Board, Puzzle
from kabe_rules.model.board import trusted_board

SHARES = 4
"""While windows seek a first solution, plain guessing gets one of this many shares of its usual work."""


class ArraySearch:
    """A search that deduces, makes trials and then guesses, doing so much work at a time."""

    def __init__(self, guessing: Guessing, windows: Windows | None, work: int) -> None:
        self._work = work
        self._guessing = guessing
        self._windows = windows
        self._given = 0

    def guess(self) -> tuple[list[Board], bool]:
        """Guess for a while. Returns the new solutions, and whether they are provably the last."""
        solutions = self._guessing.trials.solutions
        windows = None if solutions else self._windows
        found_all = self._guessing.run(self._work // SHARES if windows else self._work)
        if windows and not found_all:
            windows.run(self._work)
        new = solutions[self._given :]
        self._given += len(new)
        return [trusted_board(marks) for marks in new], found_all

    def learn(self, position: SolverPosition) -> None:
        """Take over the marks that other methods have proved, and deduce from them."""
        trials = self._guessing.trials
        for cells, mark in ((position.land, CLEARED), (position.sea, FILLED)):
            for cell in bit_indices(cells):
                trials.set(cell, mark)
        trials.deduce(position.tuning.array_patience)

    def board(self) -> Board:
        """Return the marks that hold in every solution that has not been found."""
        return trusted_board(self._guessing.trials.marks())


def start_array_search(
    puzzle: Puzzle, board: Board, deadline: Deadline, tuning: Tuning
) -> ArraySearch | None:
    """Make all the marks that need no guess. Returns None if this search does not suit the board."""
    most_links = tuning.links_per_cell * len(puzzle.clues)
    state = start_state(puzzle.width, puzzle.clues, board.marks, most_links) if most_links else None
    if not state:
        return None
    guessing = Guessing(state, deadline.check)
    guessing.trials.deduce(tuning.array_patience)
    windows = Windows(state, guessing) if state.undecided > tuning.window_cells else None
    work = min(tuning.guessing_per_clue * len(puzzle.clue_cells), tuning.most_guessing)
    return ArraySearch(guessing, windows, work)
