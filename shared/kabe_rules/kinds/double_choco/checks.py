"""The rules of Double Choco, as named checks.

An *area* is what walls enclose, and a *group* is what joined marks connect. An area is made of
whole rooms and a group lies within one, so a fault in either stays whatever is marked next.
"""

from __future__ import annotations

from kabe_rules.model.board import CLEARED, FILLED
from kabe_rules.model.puzzle import UNKNOWN
from kabe_rules.model.regions import edge_regions, is_connected
from kabe_rules.model.report import Finding, Report
from kabe_rules.model.symmetry import are_congruent
from kabe_rules.text.message import Message
from kabe_rules.text.words import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kabe_rules.kinds.double_choco.puzzle import DoubleChoco
    from kabe_rules.model.board import Board


class Region:
    """An area or a group, sorted into what the rules ask about."""

    def __init__(self, puzzle: DoubleChoco, cells: list[int]) -> None:
        clues, gray = puzzle.clues, puzzle.gray
        self.grid = puzzle.grid
        self.cells = cells
        self.white = [cell for cell in cells if not gray[cell]]
        self.gray = [cell for cell in cells if gray[cell]]
        self.clued = [cell for cell in cells if clues[cell]]
        self.numbered = [cell for cell in self.clued if clues[cell] != UNKNOWN]
        self.numbers = [clues[cell] for cell in self.numbered]
        self._fault: str | None = None

    @property
    def place(self) -> Message:
        return self.grid.place(self.cells[0])

    def shape_fault(self) -> str:
        """The code of the rule that these cells would break as one room, or '' if there is none."""
        if self._fault is None:
            if not is_connected(self.grid, self.white) or not is_connected(self.grid, self.gray):
                self._fault = "half-split"
            elif len(self.white) != len(self.gray):
                self._fault = "unbalanced"
            else:
                self._fault = "" if are_congruent(self.grid, self.white, self.gray) else "shapes-differ"
        return self._fault

    def is_room(self) -> bool:
        half = len(self.white)
        fits = half == len(self.gray) and self.numbers.count(half) == len(self.numbers)
        return fits and not self.shape_fault()


def _regions(puzzle: DoubleChoco, cell_lists: list[list[int]], last: list[Region]) -> list[Region]:
    """A move changes few regions, and judging the others again is most of a check's time in a browser."""
    known = {region.cells[0]: region for region in last}
    regions = []
    for cells in cell_lists:
        region = known.get(cells[0])
        regions.append(region if region is not None and region.cells == cells else Region(puzzle, cells))
    return regions


class Survey:
    """The regions of a board, found once for all checks."""

    def __init__(self, puzzle: DoubleChoco, board: Board) -> None:
        grid, marks = puzzle.grid, board.marks
        self.puzzle = puzzle
        areas, self.area_of = edge_regions(grid, [mark != FILLED for mark in marks])
        self.group_cells, self.group_of = edge_regions(grid, [mark == CLEARED for mark in marks])
        last_areas, last_groups = puzzle.last_regions
        self.areas = _regions(puzzle, areas, last_areas)
        self.groups = _regions(puzzle, [cells for cells in self.group_cells if len(cells) > 1], last_groups)
        puzzle.last_regions = self.areas, self.groups
        ends, area_of = grid.edge_cells, self.area_of
        walls = [ends[edge] for edge, mark in enumerate(marks) if mark == FILLED]
        self.inner_walls = [(a, b) for a, b in walls if area_of[a] == area_of[b]]
        self.single_rooms = [area for area in self.areas if self._must_be_one_room(area)]

    def _must_be_one_room(self, area: Region) -> bool:
        size = len(area.cells)
        is_one_group = len(self.group_cells[self.group_of[area.cells[0]]]) == size
        return is_one_group or (size % 2 == 0 and size // 2 in area.numbers)


def unbalanced_areas(survey: Survey) -> Iterator[Finding]:
    for area in survey.areas:
        if len(area.white) != len(area.gray):
            counts = f"{len(area.white)} white and {counted(len(area.gray), 'gray cell')}"
            yield Finding("unbalanced", f"The area at {area.place} has {counts}.", area.cells)


def small_areas(survey: Survey) -> Iterator[Finding]:
    for area in survey.areas:
        if area.numbers and 2 * max(area.numbers) > len(area.cells):
            number = max(area.numbers)
            name = survey.puzzle.clue_name(area.numbered[area.numbers.index(number)])
            message = f"The {name} needs {2 * number} cells, and its area has {len(area.cells)}."
            yield Finding("wrong-size", message, area.cells)


def overfull_groups(survey: Survey) -> Iterator[Finding]:
    name, clues = survey.puzzle.clue_name, survey.puzzle.clues
    for group in survey.groups:
        if not group.numbered:
            continue
        first = group.numbered[0]
        others = [cell for cell in group.numbered if clues[cell] != clues[first]]
        colour, half = ("gray", group.gray) if len(group.gray) > len(group.white) else ("white", group.white)
        if others:
            message = f"The {name(first)} and the {name(others[0])} are in one room."
            yield Finding("wrong-size", message, group.cells)
        elif len(half) > clues[first]:
            message = f"The room of the {name(first)} has {len(half)} {colour} cells."
            yield Finding("wrong-size", message, group.cells)


def split_halves(survey: Survey) -> Iterator[Finding]:
    for area in survey.single_rooms:
        if area.shape_fault() == "half-split":
            colour = "gray" if is_connected(area.grid, area.white) else "white"
            message = f"The {colour} half of the room at {area.place} is in pieces."
            yield Finding("half-split", message, area.cells)


def unlike_halves(survey: Survey) -> Iterator[Finding]:
    for area in survey.single_rooms:
        if area.shape_fault() == "shapes-differ":
            message = f"The white and gray halves of the room at {area.place} differ in shape."
            yield Finding("shapes-differ", message, area.cells)


def walls_inside_rooms(survey: Survey) -> Iterator[Finding]:
    for a, b in survey.inner_walls:
        if survey.group_of[a] == survey.group_of[b]:
            message = f"The wall {_wall_place(survey, a, b)} has one room on both sides."
            yield Finding("wall-inside-room", message, [a, b])


CHECKS = (unbalanced_areas, small_areas, overfull_groups, split_halves, unlike_halves, walls_inside_rooms)


def check_board(puzzle: DoubleChoco, board: Board) -> Report:
    survey = Survey(puzzle, board)
    errors = [finding for rule in CHECKS for finding in rule(survey)]
    with_inner_wall = {survey.area_of[a] for a, _ in survey.inner_walls}
    finished, open_areas = [], []
    for index, area in enumerate(survey.areas):
        if index not in with_inner_wall and area.is_room():
            finished.append(Finding("room", f"The room at {area.place} is complete.", area.cells))
        else:
            open_areas.append(area)
    unfinished = [*_open_clues(survey, open_areas), *_clueless_areas(open_areas), *_loose_walls(survey)]
    return Report(puzzle.grid, errors, unfinished, finished)


def _open_clues(survey: Survey, open_areas: list[Region]) -> Iterator[Finding]:
    # A group is listed with its first clue only, which keeps reports linear in size.
    listed = set()
    for cell in sorted([cell for area in open_areas for cell in area.clued]):
        group = survey.group_of[cell]
        message = f"The room of the {survey.puzzle.clue_name(cell)} is not finished."
        yield Finding("clue-open", message, [cell] if group in listed else survey.group_cells[group])
        listed.add(group)


def _clueless_areas(open_areas: list[Region]) -> Iterator[Finding]:
    for area in open_areas:
        if not area.clued:
            yield Finding("area-open", f"The area at {area.place} is not a room yet.", area.cells)


def _loose_walls(survey: Survey) -> Iterator[Finding]:
    for a, b in survey.inner_walls:
        if survey.group_of[a] != survey.group_of[b]:
            message = f"The wall {_wall_place(survey, a, b)} does not part two rooms yet."
            yield Finding("loose-wall", message, [a, b])


def _wall_place(survey: Survey, first: int, second: int) -> str:
    grid = survey.puzzle.grid
    return f"{'below' if second - first == grid.width else 'right of'} {grid.place(first)}"
