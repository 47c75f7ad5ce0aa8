"""The cases that each sort of Nurikabe split must cover."""

from __future__ import annotations

from kabe_rules.model.board import CLEARED, FILLED, UNDECIDED
from kabe_rules.model.regions import cell_regions
from kabe_rules.proof.shapes import grown_shapes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from kabe_rules.kinds.nurikabe.lemmas.land import Group, Land
    from kabe_rules.model.board import Move


def land_exits(land: Land, cells: set[int]) -> Iterator[Iterable[Move]]:
    """Land that lacks a clue, or is short of its number, takes one of its exits."""
    for group in land.groups:
        if (not group.clues or (group.has_number and group.need > 0)) and cells.issuperset(group.cells):
            yield [[(cell, CLEARED)] for cell in land.exits(group.cells)]


def sea_exits(land: Land, cells: set[int]) -> Iterator[Iterable[Move]]:
    """While the sea is in several parts, each of them takes one of its exits."""
    parts = cell_regions(land.grid, [mark == FILLED for mark in land.marks])
    for part in parts:
        if len(parts) > 1 and cells.issuperset(part):
            yield [[(cell, FILLED)] for cell in land.exits(part)]


def square_land(land: Land, cells: set[int]) -> Iterator[Iterable[Move]]:
    """Some cell of every square is land."""
    for square in land.squares_without_land():
        if cells.issuperset(square):
            yield [[(cell, CLEARED)] for cell in square if land.marks[cell] == UNDECIDED]


def island_shapes(land: Land, cells: set[int]) -> Iterator[Iterable[Move]]:
    """An island has one of its shapes, and that shape meets any target that no other island can reach."""
    for island in land.islands:
        if island.has_number and cells.issuperset(island.cells):
            yield _shapes(land, island, island.cells)
            for target in land.own_targets(island):
                if cells.issuperset(target.cells):
                    yield _shapes(land, island, target.cells)


def _shapes(land: Land, island: Group, meeting: list[int]) -> Iterator[Move]:
    """Yield each finished shape that has a cell of `meeting`, with the sea round it."""
    reach = land.reach(island)
    costs = land.costs(meeting, reach, set())

    def exits(shape: set[int]) -> set[int]:
        return land.exits(shape) & reach

    def taken_with(cell: int) -> list[int]:
        return [cell] + [other for group in land.groups_beside(cell) for other in group.cells]

    def is_possible(shape: set[int]) -> bool:
        # The way to `meeting` starts on a cell that the shape has already.
        return len(shape) + min([costs.get(cell, land.grid.size) for cell in shape]) - 1 <= island.size

    for shape in grown_shapes(set(island.cells), exits, taken_with, is_possible):
        if len(shape) == island.size:
            yield [(cell, CLEARED) for cell in shape] + [(cell, FILLED) for cell in land.exits(shape) - shape]


SPLITS = {
    "land-exits": land_exits,
    "sea-exits": sea_exits,
    "square-land": square_land,
    "island-shapes": island_shapes,
}
