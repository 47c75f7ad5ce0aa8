"""The rules of Nurikabe, as named checks.

An *area* is what black cells enclose, and a *group* is what white marks connect. An island holds
its group and lies within its area, so a fault in either stays whatever is marked next.
"""

from __future__ import annotations

from kabe_rules.model.board import CLEARED, FILLED
from kabe_rules.model.puzzle import UNKNOWN
from kabe_rules.model.regions import cell_regions
from kabe_rules.model.report import Finding, Report
from kabe_rules.text.words import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle


class Survey:
    """The regions of a board, found once for all checks. Each comes with its clue cells."""

    def __init__(self, puzzle: Puzzle, board: Board) -> None:
        self.puzzle = puzzle
        self.grid = puzzle.grid
        self.clues = puzzle.clues
        self.marks = board.marks
        self.black = [mark == FILLED for mark in board.marks]
        self.areas = self._regions([mark != FILLED for mark in board.marks])
        self.groups = self._regions([mark == CLEARED for mark in board.marks])

    def _regions(self, inside: list[bool]) -> list[tuple[list[int], list[int]]]:
        clues = self.clues
        return [(cells, [c for c in cells if clues[c]]) for cells in cell_regions(self.grid, inside)]


def shaded_clues(survey: Survey) -> Iterator[Finding]:
    for cell in survey.puzzle.clue_cells:
        if survey.black[cell]:
            yield Finding("clue-shaded", f"The {survey.puzzle.clue_name(cell)} is black.", [cell])


def pools(survey: Survey) -> Iterator[Finding]:
    black, width = survey.black, survey.grid.width
    for cell in range(survey.grid.size - width):
        if black[cell] and (cell + 1) % width and black[cell + 1]:
            below = cell + width
            if black[below] and black[below + 1]:
                message = f"Four black cells make a pool at {survey.grid.place(cell)}."
                yield Finding("pool", message, [cell, cell + 1, below, below + 1])


def joined_clues(survey: Survey) -> Iterator[Finding]:
    name = survey.puzzle.clue_name
    for cells, clued in survey.groups:
        if len(clued) > 1:
            message = f"The {name(clued[0])} and the {name(clued[1])} are on one island."
            yield Finding("clues-joined", message, cells)


def large_islands(survey: Survey) -> Iterator[Finding]:
    for cells, clued in survey.groups:
        if len(clued) == 1 and UNKNOWN != survey.clues[clued[0]] < len(cells):
            message = f"The island of the {survey.puzzle.clue_name(clued[0])} has {len(cells)} cells."
            yield Finding("island-too-large", message, cells)


def small_islands(survey: Survey) -> Iterator[Finding]:
    for cells, clued in survey.areas:
        # One finding for an area, however many clues it is too small for, keeps reports linear in size.
        cramped = [cell for cell in clued if survey.clues[cell] > len(cells)]
        if cramped:
            room = counted(len(cells), "cell")
            message = f"The {survey.puzzle.clue_name(cramped[0])} has room for only {room}."
            yield Finding("island-too-small", message, cells)


def islands_without_clue(survey: Survey) -> Iterator[Finding]:
    for cells, clued in survey.areas:
        if not clued and any(survey.marks[cell] == CLEARED for cell in cells):
            message = f"The island at {survey.grid.place(cells[0])} has no number."
            yield Finding("island-without-clue", message, cells)


def split_sea(survey: Survey) -> Iterator[Finding]:
    black = survey.black
    waters = cell_regions(survey.grid, [mark != CLEARED for mark in survey.marks])
    if len(waters) > 1:
        seas = [sea for sea in [[cell for cell in cells if black[cell]] for cells in waters] if sea]
        if len(seas) > 1:
            message = f"White cells cut the black cells into {len(seas)} parts."
            yield Finding("sea-split", message, _all_but_largest(seas))


CHECKS = (shaded_clues, pools, joined_clues, large_islands, small_islands, islands_without_clue, split_sea)


def check_board(puzzle: Puzzle, board: Board) -> Report:
    survey = Survey(puzzle, board)
    errors = [finding for rule in CHECKS for finding in rule(survey)]
    islands = {
        clued[0]: cells
        for cells, clued in survey.areas
        if len(clued) == 1 and puzzle.clues[clued[0]] in (UNKNOWN, len(cells))
    }
    finished = [
        Finding("island", f"The island of the {puzzle.clue_name(cell)} is complete.", cells)
        for cell, cells in islands.items()
    ]
    unfinished = [*_open_clues(survey, islands), *_open_areas(survey)]
    if not errors and not unfinished:
        unfinished = list(_open_sea(survey))
    return Report(puzzle.grid, errors, unfinished, finished)


def _open_clues(survey: Survey, islands: dict[int, list[int]]) -> Iterator[Finding]:
    for cells, clued in survey.groups:
        for cell in clued:
            if cell not in islands:
                message = f"The island of the {survey.puzzle.clue_name(cell)} is not finished."
                yield Finding("clue-open", message, cells if len(clued) == 1 else [cell])


def _open_areas(survey: Survey) -> Iterator[Finding]:
    for cells, clued in survey.areas:
        if not clued and all(survey.marks[cell] != CLEARED for cell in cells):
            message = f"The unmarked area at {survey.grid.place(cells[0])} has no number."
            yield Finding("area-open", message, cells)


def _open_sea(survey: Survey) -> Iterator[Finding]:
    """Every island is closed, but their unmarked cells still part the sea."""
    seas = cell_regions(survey.grid, survey.black)
    if len(seas) > 1:
        yield Finding("sea-open", f"The black cells are still in {len(seas)} parts.", _all_but_largest(seas))


def _all_but_largest(parts: list[list[int]]) -> list[int]:
    largest = max(parts, key=len)
    return [cell for part in parts if part is not largest for cell in part]
