"""Finding regions, which are connected sets of cells. Each starts with its first cell in reading order."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from kabe_rules.model.grid import Grid


def cell_regions(grid: Grid, inside: Iterable[bool]) -> list[list[int]]:
    """Find the regions among the cells for which `inside` is true."""
    neighbours = grid.neighbours
    unvisited = list(inside)
    regions = []
    for start in range(grid.size):
        if unvisited[start]:
            unvisited[start] = False
            region = [start]
            for cell in region:
                for other in neighbours[cell]:
                    if unvisited[other]:
                        unvisited[other] = False
                        region.append(other)
            regions.append(region)
    return regions


def edge_regions(grid: Grid, passable: Sequence[bool]) -> tuple[list[list[int]], list[int]]:
    """Find the regions that passable edges connect. Also returns the index of each cell's region."""
    cell_edges = grid.cell_edges
    index_of = [-1] * grid.size
    regions: list[list[int]] = []
    for start in range(grid.size):
        if index_of[start] < 0:
            index = index_of[start] = len(regions)
            region = [start]
            for cell in region:
                for edge, other in cell_edges[cell]:
                    if passable[edge] and index_of[other] < 0:
                        index_of[other] = index
                        region.append(other)
            regions.append(region)
    return regions, index_of


def is_connected(grid: Grid, cells: list[int]) -> bool:
    neighbours = grid.neighbours
    unvisited = set(cells[1:])
    reached = cells[:1]
    for cell in reached:
        for other in neighbours[cell]:
            if other in unvisited:
                unvisited.remove(other)
                reached.append(other)
    return not unvisited
