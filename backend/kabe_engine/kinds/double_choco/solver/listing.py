"""Listing every room that could hold one cell.

The cell's half grows a cell at a time, in an order that meets each connected set once (Redelmeier's
algorithm). A *placement* is a way to turn, mirror and shift the half, and its *image* is where the half
lands. The half carries the placements whose image lies on the other colour, and stops growing when none is
left. Each image that touches the half is a twin, and makes a room.
"""

from collections.abc import Container
from typing import NamedTuple

from kabe_engine.kinds.double_choco.solver.puzzle_tables import PuzzleTables, Room
from kabe_engine.kinds.double_choco.solver.window import Window, window_around


class HalfCell(NamedTuple):
    """What one cell adds to a growing half. In a set of such cells, each has a bit of its own."""

    cell: int
    offset: int
    placements: int
    """The placements that take the cell onto the other colour."""
    neighbours: int
    """Its neighbours of its own colour."""
    contacts: int
    """Its neighbours of the other colour, as bits of the window."""
    gap: int
    """How many more cells it takes to touch the other colour."""


#     2 w g g      The 2 has two halves. The one along the top row has a twin beside it.
#     w w w w      The one down the side touches no gray cell, so it makes no room.
def list_rooms(
    tables: PuzzleTables, cell: int, within: Container[int], cap: int, budget: int
) -> list[Room] | None:
    """List the rooms in `within` that hold the cell. Returns None if that takes over `budget` steps.

    If the cell has no number, halves of more than `cap` cells are left out.
    """
    numbers, other_colour = tables.numbers, tables.other_colour
    number = numbers[cell]
    sizes = range(number, number + 1) if number else range(1, cap + 1)
    own = tables.reach([cell], within, sizes)
    other = tables.reach([contact for member in own for contact in other_colour[member]], within, sizes)
    sizes = sizes[: max(0, min(len(own), len(other)) + 1 - sizes.start)]
    if not sizes:
        return []
    cells = [*own, *other]
    placed_window = window_around(cells, tables.grid.width) if len(cells) <= budget else None
    if placed_window is None:
        return None
    window, corner = placed_window
    rooms = _grow(_half_cells(tables, own, other, window, corner), sizes, window, corner, budget)
    if rooms and not number and (numbered := {member for member in cells if numbers[member]}):
        rooms = [
            room for room in rooms if all(2 * numbers[c] == len(room) for c in numbered.intersection(room))
        ]
    if rooms and tables.marked_edges:
        rooms = list(filter(tables.keeps_marks, rooms))
    return rooms


def _half_cells(
    tables: PuzzleTables, own: dict[int, int], other: dict[int, int], window: Window, corner: int
) -> dict[int, HalfCell]:
    """Describe each cell that the half may take, by its bit. The first is the cell being listed."""
    copies = {cell: window.copies[cell - corner] for cell in other}
    all_copies = sum(copies.values())
    bits = {cell: 1 << index for index, cell in enumerate(own)}
    gaps = tables.reach(
        [cell for cell in own if not copies.keys().isdisjoint(tables.other_colour[cell])], own
    )
    half_cells = {}
    for cell, bit in bits.items():
        offset = window.offset[cell - corner]
        neighbours = contacts = 0
        for neighbour in tables.same_colour[cell]:
            neighbours |= bits.get(neighbour, 0)
        for neighbour in tables.other_colour[cell]:
            contacts |= copies.get(neighbour, 0)
        half_cells[bit] = HalfCell(cell, offset, all_copies >> offset, neighbours, contacts, gaps[cell])
    return half_cells


def _grow(
    half_cells: dict[int, HalfCell], sizes: range, window: Window, corner: int, budget: int
) -> list[Room] | None:
    """Grow every half from the first cell, and list their rooms. Returns None if the budget runs out."""
    smallest, largest, cell_at = sizes[0], sizes[-1], window.cell_at
    rooms: list[Room] = []
    # `spare` counts the cells that may yet be passed over with enough left for the smallest size.
    stack: list[tuple[Room, tuple[int, ...], int, int, int, int, int, int]]
    stack = [((), (), 1, 1, -1, 0, largest, len(half_cells) - smallest)]
    while stack and budget >= 0:
        cells, offsets, untried, seen, placements, contacts, gap, spare = stack.pop()
        size = len(cells) + 1
        while untried and spare >= 0:
            bit = untried & -untried
            untried ^= bit
            spare -= 1
            cell, offset, fits, neighbours, touches, left = half_cells[bit]
            fits &= placements
            left = gap if gap < left else left
            if not fits or size + left > largest:
                continue
            budget -= 1
            half, spots, touches = (*cells, cell), (*offsets, offset), touches | contacts
            if size < largest:
                frontier = untried | neighbours & ~seen
                stack.append((half, spots, frontier, seen | neighbours, fits, touches, left, spare + 1))
            if size >= smallest and touches:
                images = _touching_images(spots, fits, touches, cell_at, corner)
                rooms += [half + image for image in images]
                budget -= len(images)
    return rooms if budget >= 0 else None


def _touching_images(
    offsets: tuple[int, ...], placements: int, contacts: int, cell_at: list[int], corner: int
) -> set[Room]:
    """Find the half's twins. They form a set, since several placements can give one image."""
    touching = 0
    for offset in offsets:
        touching |= contacts >> offset
    touching &= placements
    images = set()
    while touching:
        placement = touching.bit_length() - 1
        touching ^= 1 << placement
        images.add(tuple(sorted([corner + cell_at[placement + offset] for offset in offsets])))
    return images
