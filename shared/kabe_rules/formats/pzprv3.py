"""The files that puzz.link saves. Rows of tokens follow a header: "pzprv3", the kind, height and width."""

from __future__ import annotations

from kabe_rules.kinds.registry import notation_called, notation_of
from kabe_rules.model.errors import BadPuzzle, TooLarge
from kabe_rules.model.grid import grid_of
from kabe_rules.notation.digits import is_digits, whole_number
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.board import Board
    from kabe_rules.model.parsed import Parsed
    from kabe_rules.model.puzzle import Puzzle

HEADER_LINES = 4
MOST_BOARD_LINES = 5000
"""The largest board has under 600 rows of tokens. This leaves room for blank lines between them."""


def is_file(line: str) -> bool:
    """Tell whether a file starts here. On one line, a mark for changed rules may come before its header."""
    return (line.partition("/")[2] if line.startswith("v:") else line)[:6].lower() == "pzprv3"


def read_file(text: str) -> Parsed:
    pieces = text.replace("/", "\n").rstrip().split("\n", MOST_BOARD_LINES)
    lines = [line.strip() for line in pieces[:MOST_BOARD_LINES] if line.strip()]
    variant_lines = [line for line in lines[:HEADER_LINES] if line.startswith("v:")]
    for line in variant_lines:
        lines.remove(line)
    if len(lines) < HEADER_LINES:
        raise BadPuzzle(Message("format.pzprv3.no-header"))
    notation = notation_called(lines[1])
    for name, line in (("height", lines[2]), ("width", lines[3])):
        if not is_digits(line):
            raise BadPuzzle(Message("format.pzprv3.bad-side", side=name, value=quoted(line)))
    grid = grid_of(whole_number(lines[3]), whole_number(lines[2]))
    rows = []
    for line in lines[HEADER_LINES:]:
        if line[:2].isalpha():  # The board is over: what follows is info, history, trial data or a link.
            break
        rows.append(line.split())
    else:
        if len(pieces) > MOST_BOARD_LINES:
            raise TooLarge(Message("format.pzprv3.many-lines", most=MOST_BOARD_LINES))
    parsed = notation.read_file(grid, rows)
    if variant_lines:
        parsed.add_note(Message("format.note.variant"))
    return parsed


def write_file(puzzle: Puzzle, board: Board) -> str:
    notation = notation_of(puzzle.kind)
    rows = ["".join([token + " " for token in row]) for row in notation.write_file(puzzle, board)]
    return "\n".join(["pzprv3", notation.pzpr_name, str(puzzle.height), str(puzzle.width), *rows, ""])
