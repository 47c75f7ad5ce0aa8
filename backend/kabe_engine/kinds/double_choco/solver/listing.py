"""Listing every room that could hold one cell.

The cell's half grows a cell at a time, in an order that meets each connected set once (Redelmeier's).
It carries the placements that still land it on the other colour, and stops growing when none is
left. Each placement whose image touches the half makes a room.
"""

from collections.abc import Container
from typing import NamedTuple

from kabe_engine.kinds.double_choco.solver.puzzle_tables import Layout, Room
from kabe_engine.kinds.double_choco.solver.window import Frame, frame_around


class Piece(NamedTuple):
    """What one cell brings to a half. Sets of own-colour cells have a bit for each piece."""

    cell: int
    position: int
    placements: int
    """Those that take it onto the other colour."""
    neighbours: int
    """Of its own colour."""
    contacts: int
    """Its neighbours of the other colour, in the frame."""
    gap: int
    """How many more cells it takes to touch the other colour."""


def list_rooms(layout: Layout, cell: int, within: Container[int], cap: int, budget: int) -> list[Room] | None:
    """The rooms in `within` that hold the cell, or None if finding them takes over `budget` steps.

    If the cell has no number, halves of more than `cap` cells are left out.
    """
    numbers, across = layout.numbers, layout.across
    number = numbers[cell]
    sizes = range(number, number + 1) if number else range(1, cap + 1)
    own = layout.reach([cell], within, sizes)
    other = layout.reach([contact for member in own for contact in across[member]], within, sizes)
    sizes = sizes[: max(0, min(len(own), len(other)) + 1 - sizes.start)]
    if not sizes:
        return []
    cells = [*own, *other]
    framed = frame_around(cells, layout.grid.width) if len(cells) <= budget else None
    if framed is None:
        return None
    frame, corner = framed
    rooms = _grow(_pieces(layout, own, other, frame, corner), sizes, frame, corner, budget)
    if rooms and not number and (numbered := {member for member in cells if numbers[member]}):
        rooms = [
            room for room in rooms if all(2 * numbers[c] == len(room) for c in numbered.intersection(room))
        ]
    if rooms and layout.ties:
        rooms = list(filter(layout.keeps_marks, rooms))
    return rooms


def _pieces(
    layout: Layout, own: dict[int, int], other: dict[int, int], frame: Frame, corner: int
) -> dict[int, Piece]:
    copies = {cell: frame.copies[cell - corner] for cell in other}
    other_colour = sum(copies.values())
    bits = {cell: 1 << index for index, cell in enumerate(own)}
    gaps = layout.reach([cell for cell in own if not copies.keys().isdisjoint(layout.across[cell])], own)
    pieces = {}
    for cell, bit in bits.items():
        position = frame.position[cell - corner]
        neighbours = contacts = 0
        for neighbour in layout.alike[cell]:
            neighbours |= bits.get(neighbour, 0)
        for neighbour in layout.across[cell]:
            contacts |= copies.get(neighbour, 0)
        pieces[bit] = Piece(cell, position, other_colour >> position, neighbours, contacts, gaps[cell])
    return pieces


def _grow(
    pieces: dict[int, Piece], sizes: range, frame: Frame, corner: int, budget: int
) -> list[Room] | None:
    smallest, largest, cell_at = sizes[0], sizes[-1], frame.cell_at
    rooms: list[Room] = []
    # `spare` counts the cells that may yet be passed over with enough left for the smallest size.
    stack: list[tuple[Room, tuple[int, ...], int, int, int, int, int, int]]
    stack = [((), (), 1, 1, -1, 0, largest, len(pieces) - smallest)]
    while stack and budget >= 0:
        cells, positions, untried, seen, placements, contacts, gap, spare = stack.pop()
        size = len(cells) + 1
        while untried and spare >= 0:
            bit = untried & -untried
            untried ^= bit
            spare -= 1
            cell, position, fits, neighbours, touches, left = pieces[bit]
            fits &= placements
            left = gap if gap < left else left
            if not fits or size + left > largest:
                continue
            budget -= 1
            half, spots, touches = (*cells, cell), (*positions, position), touches | contacts
            if size < largest:
                frontier = untried | neighbours & ~seen
                stack.append((half, spots, frontier, seen | neighbours, fits, touches, left, spare + 1))
            if size >= smallest and touches:
                images = _touching_images(spots, fits, touches, cell_at, corner)
                rooms += [half + image for image in images]
                budget -= len(images)
    return rooms if budget >= 0 else None


def _touching_images(
    positions: tuple[int, ...], placements: int, contacts: int, cell_at: list[int], corner: int
) -> set[Room]:
    """A set, since a symmetric half has the same image under several placements."""
    touching = 0
    for position in positions:
        touching |= contacts >> position
    touching &= placements
    images = set()
    while touching:
        placement = touching.bit_length() - 1
        touching ^= 1 << placement
        images.add(tuple(sorted([corner + cell_at[placement + position] for position in positions])))
    return images
