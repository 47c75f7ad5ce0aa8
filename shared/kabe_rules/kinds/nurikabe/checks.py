"""The rules of Nurikabe, each as a function that yields the places where a board breaks it.

An *area* is what the sea encloses: connected cells that are land or undecided. A *group* is connected
land. An island holds its whole group and lies within its area, so a group that is too large or an area
that is too small stays wrong whatever is marked next.
"""

from __future__ import annotations

from kabe_rules.model.board import CLEARED, FILLED, UNDECIDED
from kabe_rules.model.puzzle import UNKNOWN
from kabe_rules.model.regions import cell_regions
from kabe_rules.model.report import CellFinding, Finding, Report
from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle


class BoardRegions:
    """The areas and groups of a board, found once for all checks. Each is a (cells, clue cells) pair."""

    def __init__(self, puzzle: Puzzle, board: Board) -> None:
        self.puzzle = puzzle
        self.grid = puzzle.grid
        self.clues = puzzle.clues
        self.marks = board.marks
        self.is_sea = [mark == FILLED for mark in board.marks]
        self.areas = self._regions([mark != FILLED for mark in board.marks])
        self.is_full = UNDECIDED not in board.marks
        self.groups = self.areas if self.is_full else self._regions([mark == CLEARED for mark in board.marks])

    def _regions(self, inside: list[bool]) -> list[tuple[list[int], list[int]]]:
        clues = self.clues
        return [(cells, [c for c in cells if clues[c]]) for cells in cell_regions(self.grid, inside)]


def shaded_clues(regions: BoardRegions) -> Iterator[Finding]:
    puzzle = regions.puzzle
    for cell in puzzle.clue_cells:
        if regions.is_sea[cell]:
            yield CellFinding("clue-shaded", "check.nurikabe.clue-shaded", puzzle.clue_at, cell, [cell])


def pools(regions: BoardRegions) -> Iterator[Finding]:
    is_sea, width = regions.is_sea, regions.grid.width
    for cell in range(regions.grid.size - width):
        if is_sea[cell] and (cell + 1) % width and is_sea[cell + 1]:
            below = cell + width
            if is_sea[below] and is_sea[below + 1]:
                square = [cell, cell + 1, below, below + 1]
                yield CellFinding("pool", "check.nurikabe.pool", regions.grid.place, cell, square)


def joined_clues(regions: BoardRegions) -> Iterator[Finding]:
    clue_at = regions.puzzle.clue_at
    for cells, clued in regions.groups:
        if len(clued) > 1:
            message = Message(
                "check.nurikabe.clues-joined", first=clue_at(clued[0]), second=clue_at(clued[1])
            )
            yield Finding("clues-joined", message, cells)


def large_islands(regions: BoardRegions) -> Iterator[Finding]:
    clue_at, message_id = regions.puzzle.clue_at, "check.nurikabe.island-too-large"
    for cells, clued in regions.groups:
        if len(clued) == 1 and UNKNOWN != regions.clues[clued[0]] < len(cells):
            yield CellFinding("island-too-large", message_id, clue_at, clued[0], cells, {"count": len(cells)})


def small_islands(regions: BoardRegions) -> Iterator[Finding]:
    clue_at, message_id = regions.puzzle.clue_at, "check.nurikabe.island-too-small"
    for cells, clued in regions.areas:
        # An area gets one finding however many clues it is too small for, so that reports stay small.
        for cell in clued:
            if regions.clues[cell] > len(cells):
                yield CellFinding("island-too-small", message_id, clue_at, cell, cells, {"count": len(cells)})
                break


def islands_without_clue(regions: BoardRegions) -> Iterator[Finding]:
    place = regions.grid.place
    for cells, clued in regions.areas:
        if not clued and any(regions.marks[cell] == CLEARED for cell in cells):
            yield CellFinding(
                "island-without-clue", "check.nurikabe.island-without-clue", place, cells[0], cells
            )


def split_sea(regions: BoardRegions) -> Iterator[Finding]:
    """Land has cut the sea apart if no path of sea and undecided cells joins its parts."""
    parts = _sea_parts(regions, [mark != CLEARED for mark in regions.marks])
    if len(parts) > 1:
        message = Message("check.nurikabe.sea-split", count=len(parts))
        yield Finding("sea-split", message, _all_but_largest(parts))


CHECKS = (shaded_clues, pools, joined_clues, large_islands, small_islands, islands_without_clue, split_sea)


def check_board(puzzle: Puzzle, board: Board) -> Report:
    """Run every check, and sort the clues into those with a finished island and those without."""
    regions = BoardRegions(puzzle, board)
    errors = [finding for check in CHECKS for finding in check(regions)]
    islands = {
        clued[0]: cells
        for cells, clued in regions.areas
        if len(clued) == 1 and puzzle.clues[clued[0]] in (UNKNOWN, len(cells))
    }
    clue_at = puzzle.clue_at
    finished: list[Finding] = [
        CellFinding("island", "check.nurikabe.island", clue_at, cell, cells)
        for cell, cells in islands.items()
    ]
    unfinished = [*_unfinished_clues(regions, islands), *_unmarked_areas(regions)]
    if regions.is_full:  # what follows concerns undecided cells
        return Report(puzzle.grid, errors, unfinished, finished)
    if not errors and not unfinished:
        unfinished = list(_unconnected_sea(regions))
    return Report(puzzle.grid, errors, unfinished, finished, _cut_by_islands(regions, islands))


def _unfinished_clues(regions: BoardRegions, islands: dict[int, list[int]]) -> Iterator[Finding]:
    clue_at = regions.puzzle.clue_at
    for cells, clued in regions.groups:
        for cell in clued:
            if cell not in islands:
                shown = cells if len(clued) == 1 else [cell]
                yield CellFinding("clue-open", "check.nurikabe.clue-open", clue_at, cell, shown)


def _unmarked_areas(regions: BoardRegions) -> Iterator[Finding]:
    """An area with no clue and no land is not an error, since it can still become sea."""
    for cells, clued in regions.areas:
        if not clued and all(regions.marks[cell] != CLEARED for cell in cells):
            yield CellFinding("area-open", "check.nurikabe.area-open", regions.grid.place, cells[0], cells)


def _unconnected_sea(regions: BoardRegions) -> Iterator[Finding]:
    """Every island is finished, but the islands' undecided cells may still keep the sea in parts."""
    parts = cell_regions(regions.grid, regions.is_sea)
    if len(parts) > 1:
        yield Finding(
            "sea-open", Message("check.nurikabe.sea-open", count=len(parts)), _all_but_largest(parts)
        )


def _cut_by_islands(regions: BoardRegions, islands: dict[int, list[int]]) -> list[Finding]:
    """Finished islands may cut the sea with cells that the player has not marked as land."""
    may_be_sea = [mark != CLEARED for mark in regions.marks]
    unmarked = [cell for cells in islands.values() for cell in cells if may_be_sea[cell]]
    if not unmarked:
        return []
    for cell in unmarked:
        may_be_sea[cell] = False
    parts = _sea_parts(regions, may_be_sea)
    if len(parts) < 2:
        return []
    return [
        Finding("sea-open", Message("check.nurikabe.sea-open", count=len(parts)), _all_but_largest(parts))
    ]


def _sea_parts(regions: BoardRegions, may_be_sea: list[bool]) -> list[list[int]]:
    """Group the sea's cells by which could still be connected. Nothing is listed if nothing is cut off."""
    is_sea, spaces = regions.is_sea, cell_regions(regions.grid, may_be_sea)
    if len(spaces) < 2:
        return []
    return [part for part in [[cell for cell in cells if is_sea[cell]] for cells in spaces] if part]


def _all_but_largest(parts: list[list[int]]) -> list[int]:
    largest = max(parts, key=len)
    return [cell for part in parts if part is not largest for cell in part]
