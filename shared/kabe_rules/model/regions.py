"""Connected sets of cells. Each list starts with its first cell in reading order."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from kabe_rules.model.grid import Grid


def cell_regions(grid: Grid, inside: Iterable[bool]) -> list[list[int]]:
    """The connected sets among the cells for which `inside` is true."""
    neighbours = grid.neighbours
    waiting = list(inside)
    regions = []
    for start in range(grid.size):
        if waiting[start]:
            waiting[start] = False
            region = [start]
            for cell in region:
                for other in neighbours[cell]:
                    if waiting[other]:
                        waiting[other] = False
                        region.append(other)
            regions.append(region)
    return regions


def edge_regions(grid: Grid, passable: Sequence[bool]) -> tuple[list[list[int]], list[int]]:
    """The sets that passable edges connect, and for each cell the index of its set."""
    exits = grid.exits
    index_of = [-1] * grid.size
    regions: list[list[int]] = []
    for start in range(grid.size):
        if index_of[start] < 0:
            index = index_of[start] = len(regions)
            region = [start]
            for cell in region:
                for edge, other in exits[cell]:
                    if passable[edge] and index_of[other] < 0:
                        index_of[other] = index
                        region.append(other)
            regions.append(region)
    return regions, index_of


def is_connected(grid: Grid, cells: list[int]) -> bool:
    neighbours = grid.neighbours
    waiting = set(cells[1:])
    reached = cells[:1]
    for cell in reached:
        for other in neighbours[cell]:
            if other in waiting:
                waiting.remove(other)
                reached.append(other)
    return not waiting
