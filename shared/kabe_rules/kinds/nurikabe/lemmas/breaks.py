"""The lemmas that show at once that a Nurikabe board has no solution, the quickest first."""

from __future__ import annotations

from kabe_rules.model.board import CLEARED, FILLED
from kabe_rules.model.puzzle import UNKNOWN
from kabe_rules.model.regions import cell_regions, is_connected

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kabe_rules.kinds.nurikabe.lemmas.land import Group, Land, Target
    from kabe_rules.proof.lemmas import Break


def broken_islands(land: Land) -> Iterator[Break]:
    """A clue is land, and its island has no other clue and no more cells than its number."""
    for cell in land.puzzle.clue_cells:
        if land.marks[cell] == FILLED:
            yield "clue-shaded", [cell]
    for island in land.islands:
        if len(island.clues) > 1:
            yield "clues-joined", island.cells
        elif island.need < 0:
            yield "island-too-large", island.cells


def pools(land: Land) -> Iterator[Break]:
    """No square is all sea."""
    for square in land.squares_without_land():
        if all(land.marks[cell] == FILLED for cell in square):
            yield "pool", square


def broken_sea(land: Land) -> Iterator[Break]:
    """The sea lies in one area, and has just the cells that the numbers leave for it."""
    sea = set(land.sea_cells())
    areas = cell_regions(land.grid, [mark != CLEARED for mark in land.marks])
    areas = [area for area in areas if not sea.isdisjoint(area)]
    if len(areas) > 1:
        for area in areas:
            yield "sea-split", sea.intersection(area)
    clues = [land.puzzle.clues[cell] for cell in land.puzzle.clue_cells]
    if UNKNOWN not in clues:
        total = land.grid.size - sum(clues)
        if len(sea) > total:
            yield "sea-too-large", sea if total >= 0 else land.puzzle.clue_cells
        if len(areas) == 1 and len(areas[0]) < total:
            yield "sea-too-small", sea


def cramped_islands(land: Land) -> Iterator[Break]:
    """An island must reach as many cells as its number."""
    for island in _growing(land):
        if len(land.reach(island)) < island.size:
            yield "island-too-small", island.cells


def unreached_targets(land: Land) -> Iterator[Break]:
    """Some island must reach each piece of unclued land, and each square without land."""
    for target in land.targets():
        if not target.islands:
            yield "island-without-clue" if target.is_land else "pool-unavoidable", target.cells


def crowded_pairs(land: Land) -> Iterator[Break]:
    """Two islands whose reaches form one space need all their cells in it, and one more to part them."""
    islands = _growing(land)
    for index, first in enumerate(islands):
        for second in islands[:index]:
            space = land.reach(first) | land.reach(second)
            if len(space) <= first.size + second.size and is_connected(land.grid, list(space)):
                yield "islands-crowded", first.cells + second.cells


def targets_too_far_apart(land: Land) -> Iterator[Break]:
    """An island must have enough cells for any two targets that only it can reach."""
    for island in _growing(land):
        targets = land.own_targets(island)
        steps = land.costs(island.cells, land.reach(island), set(island.cells)) if targets else {}
        alone = [_most_cells_for(target, steps) for target in targets]
        for index, first in enumerate(targets):
            for other, second in enumerate(targets[:index]):
                is_easy = alone[index] + alone[other] <= island.need
                if not is_easy and _fewest_cells_for_both(land, island, first, second) > island.need:
                    yield "targets-too-far-apart", island.cells + first.cells + second.cells


def _most_cells_for(target: Target, steps: dict[int, int]) -> int:
    """Count cells that are surely enough for this target alone. This only saves work on easy pairs."""
    return min([steps.get(cell, len(steps)) for cell in target.cells]) + target.is_land * len(target.cells)


def _fewest_cells_for_both(land: Land, island: Group, first: Target, second: Target) -> int:
    """The ways from the island to two targets fork at some cell, so take the best cell for the fork."""
    unclued = [cell for target in (first, second) if target.is_land for cell in target.cells]
    paid, reach = {*island.cells, *unclued}, land.reach(island)
    ways = [land.costs(cells, reach, paid) for cells in (island.cells, first.cells, second.cells)]
    # Each of the three ways counts the fork, which the island takes only once.
    totals = [
        ways[0][fork] + ways[1][fork] + ways[2][fork] - (0 if fork in paid else 2)
        for fork in ways[0]
        if fork in ways[1] and fork in ways[2]
    ]
    return len(unclued) + min(totals, default=land.grid.size)


def _growing(land: Land) -> list[Group]:
    return [island for island in land.islands if island.has_number and island.need > 0]


LEMMAS = (
    broken_islands,
    pools,
    broken_sea,
    cramped_islands,
    unreached_targets,
    crowded_pairs,
    targets_too_far_apart,
)
