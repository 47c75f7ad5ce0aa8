"""What the solver knows about one unfinished island."""

from dataclasses import dataclass


class Contradiction(Exception):
    """No solution fits the position."""


Shapes = tuple[list[int], int, int]
"""Every shape that an island may still take, as (members, base, span).

A member is one integer: its cells, then `span` bits higher its cells and all that touch them. Both
count from bit `base` of the board, which keeps them short however large the board is.
"""


@dataclass(slots=True)
class Island:
    """An unfinished island, as sets of cells.

    Positions share their islands, so an island is never changed once it is in a position.
    """

    clue: int
    """The index of the clue's bit."""
    size: int
    body: int
    """The cells that known land connects to the clue."""
    owned: int
    """The cells that it has in every solution, whether or not they are connected to the clue yet."""
    claim: int
    """The cells that it has or touches in every solution. No other island can have them."""
    reach: int
    """The cells that it may have."""
    unclaimed: int
    """The reach outside the claim. If another island claims any of it, this one must be narrowed again."""
    watched: int
    """If any of these cells becomes land, the island must be narrowed again."""
    squares: int
    """The squares that hold a cell of its reach."""
    squares_to_cover: int
    """The squares that would be pools without it, so that it must have a cell in each."""
    shape_count: float
    """How many shapes it can take. This is an estimate until they are listed."""
    estimate_factor: float
    """The factor by which earlier estimates proved too low."""
    shapes: Shapes | None
