"""Spotting a second solution. The commonest kind can be seen without solving.

An island's cell is *swappable* if the island can give it to the sea and take another cell instead, with every
rule still holding. The clues stay the same, so the puzzle has two solutions (`#` is sea, `.` land):

    2 .   or   2 #
    # #        . #
"""

from kabe_engine.core.bits import single_bits
from kabe_engine.core.squares import square_cells, squares_within
from kabe_engine.kinds.nurikabe.generator.islands import Islands
from kabe_engine.kinds.nurikabe.techniques.geometry import possible_cut_cells


def swappable_cells(draft: Islands, near: int) -> int:
    """Return one swappable cell, if there is any, of each island that has a cell in `near`."""
    swappable = 0
    for clue in draft.clues_of(near):
        swappable |= _swappable_cell(draft, clue)
    return swappable


def _swappable_cell(draft: Islands, clue: int) -> int:
    """Return the first swappable cell of the clue's island, or 0 if it has none."""
    grid, island, sea = draft.grid, draft.islands[clue], draft.sea
    free = sea & ~grid.grow(draft.land ^ island)
    if not free & grid.grow(island):
        return 0
    for given in single_bits(island ^ clue):
        rest = island ^ given
        offers = grid.grow(rest) & free
        for corner in single_bits(squares_within(grid, sea | given)):
            offers &= square_cells(grid, corner)
        for taken in single_bits(offers):
            if grid.flood(clue, rest | taken) == rest | taken and _sea_stays_connected(draft, given, taken):
                return given
    return 0


def _sea_stays_connected(draft: Islands, given: int, taken: int) -> bool:
    """Tell whether the sea is still in one piece when it gains `given` and loses `taken`."""
    grid, sea = draft.grid, draft.sea | given
    if not grid.border(given) & sea & ~taken:
        return False
    return not taken & possible_cut_cells(sea, grid.stride) or grid.flood(given, sea ^ taken) == sea ^ taken
