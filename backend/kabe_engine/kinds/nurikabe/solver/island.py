"""What is known of one unfinished island."""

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
    """Positions share islands, so one is never changed once it is in a position."""

    clue: int
    """The index of the clue's bit."""
    size: int
    body: int
    """Cells that connect to the clue through known land."""
    owned: int
    """Cells that it has in every solution."""
    claim: int
    """Cells that it has or touches in every solution. No other island can have them."""
    reach: int
    """Cells that it may have."""
    unclaimed: int
    """The reach outside the claim. If another island claims any, this one is due another look."""
    watch: int
    """Cells that would make it due another look by becoming land."""
    blocks: int
    """Blocks that its reach touches."""
    duties: int
    """Blocks that would be pools without it."""
    count: float
    """The number of its shapes: an estimate until they are listed."""
    doubt: float
    """The factor by which estimates have proved too low."""
    shapes: Shapes | None
