"""The assist modes: three views of one report. No DOM here."""

from __future__ import annotations

from kabe_rules.text.words import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.puzzle import Puzzle
    from kabe_rules.model.report import Finding, Report

QUIET, COUNTS, GUIDED = 0, 1, 2
OPEN_CLUE = "clue-open"
MOST_MESSAGES = 3


class Assist:
    """What one mode says and shows. Regions are lists of cells, by the cell that stands for each."""

    def __init__(self, puzzle: Puzzle, report: Report, mode: int, regions: str) -> None:
        errors = _without_echo(report.errors, puzzle.grid.size)
        open_clues = [finding for finding in report.unfinished if finding.code == OPEN_CLUE]
        self.headline = _headline(len(errors), len(open_clues), mode)
        self.detail = ""
        self.tints: dict[int, list[int]] = {}
        self.finished: dict[int, list[int]] = {}
        self.faults: dict[int, list[int]] = {}
        if mode >= COUNTS:
            self.tints = _tints(puzzle, report.finished + open_clues)
        if mode == GUIDED:
            self.finished = {_leader(puzzle, finding.cells): finding.cells for finding in report.finished}
            self.faults = _faults(errors)
            self.detail = _detail(errors or ([] if open_clues else report.unfinished[:1]))
            if self.finished and not self.detail:
                self.detail = f"Ticked {regions} obey the rules, but may not be in the final solution."


def _without_echo(errors: list[Finding], cell_count: int) -> list[Finding]:
    """Walling off a lopsided piece leaves the rest of the board lopsided too. Only the piece is news."""
    codes = [error.code for error in errors]
    return [
        error for error in errors if 2 * len(error.cells) <= cell_count or codes.count(error.code) == 1
    ] or errors


def _headline(errors: int, open_clues: int, mode: int) -> str:
    if mode == QUIET:
        first = "There are errors." if errors else "No errors."
        second = "Some numbers are unfinished."
    else:
        first = f"{counted(errors, 'error')}." if errors else "No errors."
        second = f"{counted(open_clues, 'unfinished number')}."
    if open_clues:
        return f"{first} {second}"
    return (
        f"{first} No unfinished numbers." if errors else f"{first} The numbers are done, but not the board."
    )


def _detail(findings: list[Finding]) -> str:
    more = len(findings) - MOST_MESSAGES
    return " ".join(
        [finding.message for finding in findings[:MOST_MESSAGES]] + [f"And {more} more."] * (more > 0)
    )


def _leader(puzzle: Puzzle, cells: list[int]) -> int:
    """A region's first clue, or else its first cell."""
    clues = puzzle.clues
    return min([cell for cell in cells if clues[cell]] or cells)


def _tints(puzzle: Puzzle, findings: list[Finding]) -> dict[int, list[int]]:
    """Each region takes its first clue's colour, and so do any other clues in it."""
    clues = puzzle.clues
    tints = {}
    covered: set[int] = set()
    for finding in findings:
        clued = [cell for cell in finding.cells if clues[cell]]
        if clued and clued[0] not in covered:
            tints[min(clued)] = finding.cells
            if len(clued) > 1:
                covered.update(clued)
    return tints


def _faults(errors: list[Finding]) -> dict[int, list[int]]:
    """Overlapping errors, such as the pools of one black patch, read best as one shape."""
    cells = sorted({cell for error in errors for cell in error.cells})
    return {0: cells} if cells else {}
