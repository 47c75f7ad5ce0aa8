"""Drawing a board with the characters of a terminal."""

from collections.abc import Mapping

from kabe_rules import CLEARED, FILLED, UNDECIDED, Board, Puzzle
from kabe_rules.drawing.annotations import FAULT, REASON, SUPPOSED, Annotations
from kabe_rules.drawing.crop import Crop
from kabe_rules.model.puzzle import clue_text

CORNERS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
"""A corner's index is the sum of the lines that meet there: up 1, right 2, down 4, left 8."""
BRACKETS = {REASON: "()", FAULT: "!!", SUPPOSED: "[]"}
"""What stands round a cell for each role. Where a cell has two roles, the later one shows."""

Marks = Mapping[tuple[int, ...], int]
"""Each slot's mark, by the cells that the slot lies on or between."""


def board_text(puzzle: Puzzle, board: Board | None = None) -> str:
    """Draw a board of any kind. A filled slot on one cell is a black cell, and between two a wall."""
    marks = _marks(puzzle, puzzle.fitted(board))
    walls_only = {cells: mark for cells, mark in marks.items() if len(cells) == 1 or mark == FILLED}
    return "\n".join(_lines(puzzle, walls_only, {}))


def diagram_text(puzzle: Puzzle, board: Board, annotations: Annotations) -> str:
    """Draw the annotations' part of a board, with joins, ghost marks, brackets and rulers."""
    marks = _marks(puzzle, board.after([mark for _, move in annotations.ghosts for mark in move]))
    regions = annotations.outlines + [
        (role, puzzle.slot_cells(slot)) for role, slot, _ in annotations.labels if role == SUPPOSED
    ]
    brackets = {
        c: pair for wanted, pair in BRACKETS.items() for r, cells in regions if r == wanted for c in cells
    }
    lines = _lines(puzzle, marks, brackets)
    crop = annotations.crop or Crop(0, 0, puzzle.height, puzzle.width)
    gap = int(_has_walls(puzzle))  # Walls take a line or a column of their own between cells.
    down, across = 1 + gap, _cell_size(puzzle) + gap
    # Without walls only the real border is drawn, so a cropped side has no line to keep.
    top, left = crop.top * down + (not gap and crop.top > 0), crop.left * across + (not gap and crop.left > 0)
    bottom = crop.bottom * down + 1 + (not gap and crop.bottom == puzzle.height)
    right = crop.right * across + 1 + (not gap and crop.right == puzzle.width)
    numbers = " " + "".join(f"{column + 1:^{across}}" for column in range(puzzle.width))
    rows = {row * down + 1: str(row + 1) for row in range(puzzle.height)}
    shown = [f"    {numbers[left:right]}"]
    shown += [f"{rows.get(index, ''):>3} {lines[index][left:right]}" for index in range(top, bottom)]
    return "\n".join(line.rstrip() for line in shown)


def _marks(puzzle: Puzzle, board: Board) -> Marks:
    return {puzzle.slot_cells(slot): mark for slot, mark in enumerate(board.marks)}


def _has_walls(puzzle: Puzzle) -> bool:
    return puzzle.slot_count > 0 and len(puzzle.slot_cells(0)) == 2


def _cell_size(puzzle: Puzzle) -> int:
    return max(len(clue_text(clue)) for clue in puzzle.clues) + 2


def _lines(puzzle: Puzzle, marks: Marks, brackets: Mapping[int, str]) -> list[str]:
    size = _cell_size(puzzle)
    shaded = [any(flags) for _, *flags in zip(*puzzle.layers(), strict=True)]

    def cell_text(cell: int) -> str:
        mark = marks.get((cell,), UNDECIDED)
        clue = clue_text(puzzle.clues[cell]) if puzzle.clues[cell] else "·" if mark == CLEARED else ""
        text = clue.center(size, "█" if mark == FILLED else "░" if shaded[cell] else " ")
        if cell not in brackets:
            return text
        # A bracketed clue keeps one shaded side, or its cell's colour would be lost.
        return brackets[cell][0] + text[1:-1] + (text[-1] if clue and shaded[cell] else brackets[cell][1])

    width, height = puzzle.width, puzzle.height
    cell_texts = [[cell_text(row * width + column) for column in range(width)] for row in range(height)]
    if _has_walls(puzzle):
        return _with_walls(cell_texts, marks)
    frame = "─" * size * width
    return [f"┌{frame}┐", *(f"│{''.join(row)}│" for row in cell_texts), f"└{frame}┘"]


def _with_walls(cell_texts: list[list[str]], marks: Marks) -> list[str]:
    """Lay the cells out with a line for each wall and for the border, and a dot for each join."""
    width, height, size = len(cell_texts[0]), len(cell_texts), len(cell_texts[0][0])

    def left_of(row: int, column: int) -> bool:
        cell = row * width + column
        return 0 <= row < height and (column in (0, width) or marks.get((cell - 1, cell)) == FILLED)

    def above(row: int, column: int) -> bool:
        cell = row * width + column
        return 0 <= column < width and (row in (0, height) or marks.get((cell - width, cell)) == FILLED)

    def corner(row: int, column: int) -> str:
        arms = left_of(row - 1, column), above(row, column), left_of(row, column), above(row, column - 1)
        return CORNERS[sum(arm << place for place, arm in enumerate(arms))]

    def top_side(row: int, column: int) -> str:
        cell = row * width + column
        return "─" * size if above(row, column) else join(cell - width, cell).center(size)

    def left_side(row: int, column: int) -> str:
        cell = row * width + column
        return "│" if left_of(row, column) else join(cell - 1, cell)

    def join(first: int, second: int) -> str:
        return "·" if marks.get((first, second)) == CLEARED else " "

    lines = []
    for row in range(height + 1):
        lines.append("".join(corner(row, at) + top_side(row, at) for at in range(width)) + corner(row, width))
        if row < height:
            lines.append("".join(left_side(row, at) + text for at, text in enumerate(cell_texts[row])) + "│")
    return lines
