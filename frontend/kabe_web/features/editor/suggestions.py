"""What the editor asks `/repair`, and how it sums up the reply."""

from __future__ import annotations

from kabe_rules.model.editing import changed_cells, edit_names, with_clues
from kabe_rules.model.puzzle import NO_CLUE
from kabe_rules.model.report import SOLVED
from kabe_rules.model.symmetry import SYMMETRIES_BY_NAME, source_cells
from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle

FEWEST_SYMMETRIC_CLUES = 3
"""Fewer clues are too often symmetric by chance."""
MOST_NAMED_EDITS = 3


def symmetry_of(puzzle: Puzzle) -> str:
    """Name the fullest symmetry that the clues' positions have."""
    cells = puzzle.clue_cells
    for name in ("both", "turn", "mirror") if len(cells) >= FEWEST_SYMMETRIC_CLUES else ():
        maps = [source_cells(puzzle.grid, each) for each in SYMMETRIES_BY_NAME[name]]
        if all(puzzle.clues[sources[cell]] for sources in maps for cell in cells):
            return name
    return "none"


def can_be_thinned(puzzle: Puzzle, solution: Board) -> bool:
    """Tell whether the rules let the solution stand without a clue, which those of Nurikabe never do."""
    cells = puzzle.clue_cells[:1]
    return bool(cells) and with_clues(puzzle, {cells[0]: NO_CLUE}).check(solution).status == SOLVED


def edits_summary(draft: Puzzle, suggestion: Puzzle) -> Message:
    count = len(changed_cells(draft, suggestion))
    if count <= MOST_NAMED_EDITS:
        return Message(
            "page.editor.edits", edits=Message("page.editor.edit-list", edits=edit_names(draft, suggestion))
        )
    if len(draft.clue_cells) - len(suggestion.clue_cells) == count:
        return Message("page.editor.numbers-removed", count=count, left=len(suggestion.clue_cells))
    return Message("page.editor.cells-changed", count=count)


def reply_summary(reply: dict[str, Any], goal: str, is_constrained: bool) -> Message:
    """Say how to choose, or else why there is nothing to choose from."""
    if reply["suggestions"]:
        return Message("page.editor.choose")
    if reply["timed_out"]:
        return Message("page.editor.repair-timeout", is_constrained=is_constrained)
    if goal == "sparse":
        return Message("page.editor.no-thinning", is_constrained=is_constrained)
    return Message("page.editor.no-repair", is_constrained=is_constrained)
