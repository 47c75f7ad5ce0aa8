"""What each kind's exact solver must offer."""

from typing import Protocol

from kabe_rules import Board


class Search(Protocol):
    """A search finds the solutions of one puzzle that keep a board's marks.

    A kind's `solver` package makes one with `start_search(puzzle, board, deadline)`.
    """

    def find(self, unlike: Board | None = None) -> Board | None:
        """Find a solution that contradicts a mark of `unlike`. Returns None if there is provably none.

        The first call has no `unlike`. In the second it is the first solution, and from then on it is the
        marks that all solutions so far share. So it only shrinks, and a solver may keep what it has learnt.
        Raises OutOfTime.
        """


class EagerSearch:
    """A base for a search that often has its whole proof by the time that it gives its first solution."""

    has_ended = False
    """Whether it holds all the solutions, so that `find` will return at once."""
