"""Drawing a board with the characters of a terminal."""

from collections.abc import Callable

from kabe_rules import CLEARED, FILLED, UNDECIDED, Board, Puzzle
from kabe_rules.model.puzzle import clue_text

CORNERS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
"""A corner's index is the sum of the lines that meet there: up 1, right 2, down 4, left 8."""


def board_text(puzzle: Puzzle, board: Board | None = None) -> str:
    """Draw a board of any kind. A filled slot on one cell is a black cell, and between two a wall."""
    marks = {puzzle.slot_cells(slot): mark for slot, mark in enumerate(puzzle.fitted(board).marks)}
    size = max([len(clue_text(clue)) for clue in puzzle.clues]) + 2
    shaded = [any(flags) for _, *flags in zip(*puzzle.layers(), strict=True)]

    def cell_text(cell: int) -> str:
        mark = marks.get((cell,), UNDECIDED)
        clue = clue_text(puzzle.clues[cell]) if puzzle.clues[cell] else "·" if mark == CLEARED else ""
        return clue.center(size, "█" if mark == FILLED else "░" if shaded[cell] else " ")

    width, height = puzzle.width, puzzle.height
    cell_texts = [[cell_text(row * width + column) for column in range(width)] for row in range(height)]
    if any(len(cells) == 2 for cells in marks):
        return _with_walls(cell_texts, lambda first, second: marks[first, second] == FILLED)
    frame = "─" * size * width
    return "\n".join([f"┌{frame}┐", *(f"│{''.join(row)}│" for row in cell_texts), f"└{frame}┘"])


def _with_walls(cell_texts: list[list[str]], is_wall: Callable[[int, int], bool]) -> str:
    """Lay the cells out with a line for each wall and for the border."""
    width, height, size = len(cell_texts[0]), len(cell_texts), len(cell_texts[0][0])

    def left_of(row: int, column: int) -> bool:
        cell = row * width + column
        return 0 <= row < height and (column in (0, width) or is_wall(cell - 1, cell))

    def above(row: int, column: int) -> bool:
        cell = row * width + column
        return 0 <= column < width and (row in (0, height) or is_wall(cell - width, cell))

    def corner(row: int, column: int) -> str:
        arms = left_of(row - 1, column), above(row, column), left_of(row, column), above(row, column - 1)
        return CORNERS[sum(arm << place for place, arm in enumerate(arms))]

    lines = []
    for row in range(height + 1):
        tops = [corner(row, column) + " ─"[above(row, column)] * size for column in range(width)]
        lines.append("".join(tops) + corner(row, width))
        if row < height:
            lines.append(
                "".join(" │"[left_of(row, at)] + cell_text for at, cell_text in enumerate(cell_texts[row]))
                + "│"
            )
    return "\n".join(lines)
