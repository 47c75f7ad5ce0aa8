"""Tier 3: every 2x2 square needs some land, and few islands may be able to bring it."""

from collections.abc import Iterator
from functools import partial

from kabe_engine.core.bits import single_bits
from kabe_engine.core.squares import square_cells, squares_meeting, squares_within
from kabe_engine.kinds.nurikabe.techniques import phrases
from kabe_engine.kinds.nurikabe.techniques.island import Island
from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition
from kabe_engine.kinds.nurikabe.techniques.required_targets import islands_reaching, lost_reach, ways_there
from kabe_engine.logic.phrases import one_of
from kabe_engine.logic.reason import Reason, ReasonForMarks
from kabe_engine.logic.technique import Deduction
from kabe_rules.text.message import Message


#   3 L L #     The square on the right must not be a pool, and only the 3 can reach it. A cell that
#   - - - #     lies on every way from any island to the square is land.
def pool_route(position: NurikabePosition) -> Iterator[Deduction]:
    grid = position.grid
    squares = squares_within(grid, position.filled | position.undecided)
    # A square that is all undecided, and that several islands reach, has too many ways in to matter.
    squares &= squares_meeting(grid, grid.all & ~position.reach) | ~squares_meeting(
        grid, position.shared_reach
    )
    # So has one in which two cells are exits of islands.
    exits = position.island_borders & position.undecided & position.reach
    any_in_row, both_in_row = exits | exits >> 1, exits & exits >> 1
    squares &= ~(both_in_row | both_in_row >> grid.stride | any_in_row & any_in_row >> grid.stride)
    # For each square still in question, the cells on the routes of all islands looked at so far.
    routes: dict[int, int] = {}
    for island in position.islands:
        for corner in single_bits(squares & squares_meeting(grid, island.reach)):
            if (route := island.route(square_cells(grid, corner))) is not None:
                routes[corner] = route & routes.get(corner, position.undecided)
                if not routes[corner]:
                    del routes[corner]
                    squares ^= corner
    found = 0
    for corner, cells in sorted(routes.items()):
        if cells & ~found:
            found |= cells
            yield Deduction(
                0, cells, ReasonForMarks(partial(_pool_route, position, square_cells(grid, corner)), cells)
            )


def _pool_route(position: NurikabePosition, square: int, cells: int) -> Reason:
    islands = islands_reaching(position, square)
    message = Message(
        "nurikabe.reason.pool-rescue",
        square=phrases.square(position, square),
        clues=one_of(phrases.clues(position, islands)),
        cells=phrases.cells(position, cells),
        count=cells.bit_count(),
    )
    return phrases.reason(position, message, square | ways_there(position, islands, square))


#   S - 4 - - #     Only the 4 can bring land to the square on the right, which leaves it 1 cell to
#   - - - - - #     spare. A cell that it then cannot reach, and that no other island reaches, is sea.
def pool_target(position: NurikabePosition) -> Iterator[Deduction]:
    for island in position.islands:
        found = 0
        beyond_others = position.undecided & ~position.shared_reach & ~(position.reach ^ island.reach)
        for corner in single_bits(squares_within(position.grid, position.filled | beyond_others)):
            square = square_cells(position.grid, corner)
            cells = lost_reach(position, island, square)
            if cells & ~found:
                found |= cells
                yield Deduction(
                    cells, 0, ReasonForMarks(partial(_pool_target, position, island, square), cells)
                )


def _pool_target(position: NurikabePosition, island: Island, square: int, cells: int) -> Reason:
    message = Message(
        "nurikabe.reason.pool-errand",
        clue=phrases.clue(position, island),
        square=phrases.square(position, square),
        cells=phrases.cells(position, cells),
        count=cells.bit_count(),
    )
    return phrases.reason(position, message, island.reach_via(square) | square)
