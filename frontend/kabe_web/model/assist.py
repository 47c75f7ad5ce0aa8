"""The three assist modes, each of which shows more of the rules' report on the player's board."""

from __future__ import annotations

from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.puzzle import Puzzle
    from kabe_rules.model.report import Finding, Report


QUIET, COUNTS, GUIDED = 0, 1, 2
OPEN_CLUE = "clue-open"
MOST_MESSAGES = 3


class Assist:
    """What one mode says and shows. Regions are lists of cells, by the cell that stands for each."""

    def __init__(self, puzzle: Puzzle, report: Report, mode: int, finished_note: Message) -> None:
        errors = _without_remainder(report.errors, puzzle.grid.size)
        open_clues = [finding for finding in report.unfinished if finding.code == OPEN_CLUE]
        self.headline = _headline(len(errors), len(open_clues), mode)
        self.details: list[Message | str] = []
        """The sentences that follow the headline."""
        self.tints: dict[int, list[int]] = {}
        self.finished: dict[int, list[int]] = {}
        self.faults: dict[int, list[int]] = {}
        if mode >= COUNTS:
            self.tints = _tints(puzzle, report.finished + open_clues)
        if mode == GUIDED:
            self.finished = {_key_cell(puzzle, finding.cells): finding.cells for finding in report.finished}
            faults = errors or report.obstacles
            if faults and not errors:
                self.headline = Message("page.model.obstacle")
            self.faults = _faults(faults)
            self.details = _details(faults or ([] if open_clues else report.unfinished[:1]))
            if self.finished and not self.details:
                self.details = [finished_note]


def _without_remainder(errors: list[Finding], cell_count: int) -> list[Finding]:
    """Leave out an error about most of the board, if a smaller error of the same code explains it.

    Walling off a piece with unequal halves leaves the rest of the board unequal too.
    """
    codes = [error.code for error in errors]
    return [
        error for error in errors if 2 * len(error.cells) <= cell_count or codes.count(error.code) == 1
    ] or errors


def _headline(errors: int, open_clues: int, mode: int) -> Message:
    if not errors and not open_clues:
        return Message("page.model.only-numbers-done")
    if mode == QUIET:
        return Message("page.model.assist-quiet", errors=errors, numbers=open_clues)
    return Message("page.model.assist-counts", errors=errors, numbers=open_clues)


def _details(findings: list[Finding]) -> list[Message | str]:
    details = [finding.sentence for finding in findings[:MOST_MESSAGES]]
    if len(findings) > MOST_MESSAGES:
        details.append(Message("page.model.more-findings", count=len(findings) - MOST_MESSAGES))
    return details


def _key_cell(puzzle: Puzzle, cells: list[int]) -> int:
    """Return the cell that stands for a region: its first clue, or else its first cell."""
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
