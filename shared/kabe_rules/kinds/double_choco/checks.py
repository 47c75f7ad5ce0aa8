"""The rules of Double Choco, each as a function that yields the places where a board breaks it.

An *area* is what walls enclose, and a *block* is what joins connect. An area is made of whole rooms and
a block lies within one room, so a fault in either stays whatever is marked next.
"""

from __future__ import annotations

from kabe_rules.model.board import CLEARED, FILLED
from kabe_rules.model.puzzle import UNKNOWN
from kabe_rules.model.regions import edge_regions, is_connected
from kabe_rules.model.report import CellFinding, Finding, Report
from kabe_rules.model.symmetry import are_congruent
from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kabe_rules.model.board import Board
    from kabe_rules.model.grid import Grid
    from kabe_rules.model.puzzle import Puzzle


class Region:
    """An area or a block, with its cells sorted by colour and by whether they have a clue."""

    def __init__(self, grid: Grid, clues: tuple[int, ...], gray: tuple[int, ...], cells: list[int]) -> None:
        self.grid = grid
        self.cells = cells
        self.white = [cell for cell in cells if not gray[cell]]
        self.gray = [cell for cell in cells if gray[cell]]
        self.clued = [cell for cell in cells if clues[cell]]
        self.numbered = [cell for cell in self.clued if clues[cell] != UNKNOWN]
        self.numbers = [clues[cell] for cell in self.numbered]
        self._fault: str | None = None

    def shape_fault(self) -> str:
        """Return the code of the rule that these cells would break as one room, or "" if they break none."""
        if self._fault is None:
            if not is_connected(self.grid, self.white) or not is_connected(self.grid, self.gray):
                self._fault = "half-split"
            elif len(self.white) != len(self.gray):
                self._fault = "unbalanced"
            else:
                self._fault = "" if are_congruent(self.grid, self.white, self.gray) else "shapes-differ"
        return self._fault

    def is_room(self) -> bool:
        """Tell whether these cells, as they stand, make a room that obeys every rule."""
        half = len(self.white)
        fits = half == len(self.gray) and self.numbers.count(half) == len(self.numbers)
        return fits and not self.shape_fault()


class RegionCache:
    """The areas and blocks of the board that a puzzle checked last.

    A move changes few regions, and judging the others again would be most of a check's time in a browser.
    """

    def __init__(self) -> None:
        self.areas: list[Region] = []
        self.blocks: list[Region] = []


class BoardRegions:
    """The areas and blocks of a board, found once for all checks."""

    def __init__(self, puzzle: Puzzle, board: Board, cache: RegionCache) -> None:
        grid, marks = puzzle.grid, board.marks
        self.puzzle = puzzle
        self.grid = grid
        areas, self.area_of = edge_regions(grid, [mark != FILLED for mark in marks])
        self.block_cells, self.block_of = edge_regions(grid, [mark == CLEARED for mark in marks])
        blocks = [cells for cells in self.block_cells if len(cells) > 1]
        self.areas = cache.areas = self._regions(areas, cache.areas)
        self.blocks = cache.blocks = self._regions(blocks, cache.blocks)
        edge_cells, area_of = grid.edge_cells, self.area_of
        walls = [edge_cells[edge] for edge, mark in enumerate(marks) if mark == FILLED]
        self.inner_walls = [(a, b) for a, b in walls if area_of[a] == area_of[b]]
        """The walls with the same area on both sides, each as its two cells."""
        self.single_rooms = [area for area in self.areas if self._must_be_one_room(area)]

    def _regions(self, cell_lists: list[list[int]], cached: list[Region]) -> list[Region]:
        grid = self.grid
        clues, gray = self.puzzle.layers()
        by_first_cell = {region.cells[0]: region for region in cached}
        regions = []
        for cells in cell_lists:
            old = by_first_cell.get(cells[0])
            regions.append(
                old if old is not None and old.cells == cells else Region(grid, clues, gray, cells)
            )
        return regions

    def _must_be_one_room(self, area: Region) -> bool:
        """An area cannot be cut further if joins connect all of it, or if a clue in it needs all of it."""
        size = len(area.cells)
        is_one_block = len(self.block_cells[self.block_of[area.cells[0]]]) == size
        return is_one_block or (size % 2 == 0 and size // 2 in area.numbers)


def unbalanced_areas(regions: BoardRegions) -> Iterator[Finding]:
    place, message_id = regions.grid.place, "check.double-choco.unbalanced"
    for area in regions.areas:
        if len(area.white) != len(area.gray):
            more = {"white": len(area.white), "gray": len(area.gray)}
            yield CellFinding("unbalanced", message_id, place, area.cells[0], area.cells, more)


def small_areas(regions: BoardRegions) -> Iterator[Finding]:
    clue_at, message_id = regions.puzzle.clue_at, "check.double-choco.area-too-small"
    for area in regions.areas:
        if area.numbers and 2 * max(area.numbers) > len(area.cells):
            number = max(area.numbers)
            clue = area.numbered[area.numbers.index(number)]
            more = {"needed": 2 * number, "count": len(area.cells)}
            yield CellFinding("wrong-size", message_id, clue_at, clue, area.cells, more)


def blocks_against_clues(regions: BoardRegions) -> Iterator[Finding]:
    """A block may not hold two different numbers, nor more cells of one colour than its number."""
    clue_at, clues = regions.puzzle.clue_at, regions.puzzle.clues
    for block in regions.blocks:
        if not block.numbered:
            continue
        first = block.numbered[0]
        others = [cell for cell in block.numbered if clues[cell] != clues[first]]
        colour, half = ("gray", block.gray) if len(block.gray) > len(block.white) else ("white", block.white)
        if others:
            second = clue_at(others[0])
            message = Message("check.double-choco.clues-differ", first=clue_at(first), second=second)
            yield Finding("wrong-size", message, block.cells)
        elif len(half) > clues[first]:
            message_id, more = "check.double-choco.half-too-large", {"count": len(half), "colour": colour}
            yield CellFinding("wrong-size", message_id, clue_at, first, block.cells, more)


def split_halves(regions: BoardRegions) -> Iterator[Finding]:
    grid, message_id = regions.grid, "check.double-choco.half-split"
    for area in regions.single_rooms:
        if area.shape_fault() == "half-split":
            more = {"colour": "gray" if is_connected(grid, area.white) else "white"}
            yield CellFinding("half-split", message_id, grid.place, area.cells[0], area.cells, more)


def unlike_halves(regions: BoardRegions) -> Iterator[Finding]:
    place = regions.grid.place
    for area in regions.single_rooms:
        if area.shape_fault() == "shapes-differ":
            cells = area.cells
            yield CellFinding("shapes-differ", "check.double-choco.shapes-differ", place, cells[0], cells)


def walls_inside_rooms(regions: BoardRegions) -> Iterator[Finding]:
    for a, b in regions.inner_walls:
        if regions.block_of[a] == regions.block_of[b]:
            yield _wall_finding("wall-inside-room", "check.double-choco.wall-inside-room", regions.grid, a, b)


CHECKS = (
    unbalanced_areas,
    small_areas,
    blocks_against_clues,
    split_halves,
    unlike_halves,
    walls_inside_rooms,
)


def check_board(puzzle: Puzzle, board: Board, cache: RegionCache) -> Report:
    """Run every check, and sort the areas into finished rooms and the rest."""
    regions = BoardRegions(puzzle, board, cache)
    errors = [finding for check in CHECKS for finding in check(regions)]
    with_inner_wall = {regions.area_of[a] for a, _ in regions.inner_walls}
    place = puzzle.grid.place
    finished: list[Finding] = []
    others = []
    for index, area in enumerate(regions.areas):
        if index not in with_inner_wall and area.is_room():
            finished.append(CellFinding("room", "check.double-choco.room", place, area.cells[0], area.cells))
        else:
            others.append(area)
    unfinished = [*_unfinished_clues(regions, others), *_unclued_areas(others), *_loose_walls(regions)]
    return Report(puzzle.grid, errors, unfinished, finished, _in_closed_rooms(regions, unfinished))


def _in_closed_rooms(regions: BoardRegions, unfinished: list[Finding]) -> list[Finding]:
    """List the loose walls that alone keep an area from being a finished room."""
    walls = [finding for finding in unfinished if finding.code == "loose-wall"]
    areas, area_of = regions.areas, regions.area_of
    return [wall for wall in walls if areas[area_of[wall.cells[0]]].is_room()]


def _unfinished_clues(regions: BoardRegions, areas: list[Region]) -> Iterator[Finding]:
    clue_at = regions.puzzle.clue_at
    # Only a block's first clue lists the block's cells, so that reports stay small.
    seen_blocks = set()
    for cell in sorted([cell for area in areas for cell in area.clued]):
        block = regions.block_of[cell]
        shown = [cell] if block in seen_blocks else regions.block_cells[block]
        yield CellFinding("clue-open", "check.double-choco.clue-open", clue_at, cell, shown)
        seen_blocks.add(block)


def _unclued_areas(areas: list[Region]) -> Iterator[Finding]:
    for area in areas:
        if not area.clued:
            cells = area.cells
            yield CellFinding("area-open", "check.double-choco.area-open", area.grid.place, cells[0], cells)


def _loose_walls(regions: BoardRegions) -> Iterator[Finding]:
    """A wall inside an area is not an error while more walls can still separate its two cells."""
    for a, b in regions.inner_walls:
        if regions.block_of[a] != regions.block_of[b]:
            yield _wall_finding("loose-wall", "check.double-choco.loose-wall", regions.grid, a, b)


def _wall_finding(code: str, message_id: str, grid: Grid, first: int, second: int) -> Finding:
    """Make a finding that names the wall between two cells by the side of the first on which it lies."""
    side = "below" if second - first == grid.width else "right"
    return CellFinding(code, message_id, grid.place, first, [first, second], {"side": side})
