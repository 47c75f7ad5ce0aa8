"""What each kind's exact solver offers."""

from typing import Protocol

from kabe_rules import Board


class Search(Protocol):
    """The solutions of one puzzle that keep some marks. Built as `Search(puzzle, board, deadline)`."""

    def find(self, unlike: Board | None = None) -> Board | None:
        """A solution that contradicts a mark of `unlike`, or None once it is proved that there is none.

        The first call has no `unlike`. In the second it is the first solution, and from then on it
        is the marks that all solutions so far share. So it only shrinks, and a solver may keep what
        it has learnt. Raises OutOfTime.
        """
