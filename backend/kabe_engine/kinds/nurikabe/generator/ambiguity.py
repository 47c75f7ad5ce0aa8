"""The commonest kind of second solution, which can be seen without solving."""

from kabe_engine.core.bits import single_bits
from kabe_engine.core.squares import square_cells, squares_within
from kabe_engine.kinds.nurikabe.generator.draft import Layout
from kabe_engine.kinds.nurikabe.techniques.geometry import possible_cut_cells


def loose_cells(layout: Layout, near: int) -> int:
    """Cells that an island at `near` could trade for one of sea without breaking a rule; one an island."""
    loose = 0
    for clue in layout.clues_of(near):
        loose |= _loose_cell(layout, clue)
    return loose


def _loose_cell(layout: Layout, clue: int) -> int:
    grid, island, sea = layout.grid, layout.islands[clue], layout.sea
    free = sea & ~grid.grow(layout.land ^ island)
    if not free & grid.grow(island):
        return 0
    for given in single_bits(island ^ clue):
        rest = island ^ given
        offers = grid.grow(rest) & free
        for corner in single_bits(squares_within(grid, sea | given)):
            offers &= square_cells(grid, corner)
        for taken in single_bits(offers):
            if grid.flood(clue, rest | taken) == rest | taken and _stays_whole(layout, given, taken):
                return given
    return 0


def _stays_whole(layout: Layout, given: int, taken: int) -> bool:
    grid, sea = layout.grid, layout.sea | given
    if not grid.border(given) & sea & ~taken:
        return False
    return not taken & possible_cut_cells(sea, grid.stride) or grid.flood(given, sea ^ taken) == sea ^ taken
