"""An exact solver for Lamps, by plain backtracking over the rules' own check."""

from kabe_rules import CLEARED, FILLED, UNDECIDED


class LampsSearch:
    """The solutions of one puzzle that keep the marks of a board."""

    def __init__(self, puzzle, board, deadline):
        self._puzzle, self._board, self._deadline = puzzle, board, deadline

    def find(self, unlike=None):
        """Return a solution that contradicts a mark of `unlike`, or None if there is none."""
        solutions = self._solutions(self._board)
        return next((found for found in solutions if not unlike or unlike.shared_with(found) != unlike), None)

    def _solutions(self, board):
        self._deadline.check()
        if self._puzzle.check(board).errors:
            return
        if UNDECIDED not in board.marks:
            yield board
            return
        for mark in (FILLED, CLEARED):
            yield from self._solutions(board.after([(board.marks.index(UNDECIDED), mark)]))


start_search = LampsSearch
