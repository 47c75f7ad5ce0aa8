"""Writing a plain grid: a table of clues and marks, and below it a table of 0 and 1 for each flag."""

from __future__ import annotations

from kabe_rules.formats.grids.choice import read_grid
from kabe_rules.kinds.registry import kind_name, notation_of
from kabe_rules.model.board import CLEARED, FILLED, UNDECIDED
from kabe_rules.model.errors import BadPuzzle, CannotExpress
from kabe_rules.model.puzzle import clue_text
from kabe_rules.model.tables import rows_of
from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle

WRITTEN_MARKS = {UNDECIDED: ".", FILLED: "#", CLEARED: "+"}


def write_grid(puzzle: Puzzle, board: Board) -> str:
    if board != puzzle.start_board() and notation_of(puzzle.kind).mark_fields:
        raise CannotExpress(Message("format.grid.cannot-hold-marks", title=kind_name(puzzle.kind)))
    cell_marks, _ = notation_of(puzzle.kind).write_marks(puzzle, board)
    pairs = zip(puzzle.clues, cell_marks, strict=True)
    tokens = [clue_text(clue) if clue else WRITTEN_MARKS[mark] for clue, mark in pairs]
    tables = [tokens] + [[str(flag) for flag in layer] for layer in puzzle.layers()[1:]]
    text = "\n".join([_write_table(table, puzzle) for table in tables])
    # Narrow boards, and boards full of numbers, can look like another style. The size settles most of those.
    sized = f"{puzzle.height} {puzzle.width}\n{text}"
    is_plain = puzzle.width > 2 and len(puzzle.clue_cells) < puzzle.grid.size
    for shorter in [text, sized] if is_plain else [sized]:
        if _reads_back(shorter, puzzle):
            return shorter
    return f"{puzzle.title}\n{puzzle.width}x{puzzle.height}\n{text}"


def _write_table(tokens: list[str], puzzle: Puzzle) -> str:
    size = max(len(token) for token in tokens)
    rows = rows_of([token.rjust(size) for token in tokens], puzzle.width, puzzle.height)
    return "".join([" ".join(row) + "\n" for row in rows])


def _reads_back(text: str, puzzle: Puzzle) -> bool:
    try:
        parsed = read_grid(text, None)
    except BadPuzzle:
        return False
    return parsed.puzzle == puzzle and not parsed.notes
