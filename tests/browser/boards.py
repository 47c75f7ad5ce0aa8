"""Boards of any size, built from a pattern, with their solutions."""

from itertools import cycle

from kabe_rules import CLEARED, FILLED, UNDECIDED, Board, DoubleChoco, Nurikabe


def nurikabe(width, height):
    """Every other row is sea, and the rows between are islands of 1 to 4 cells."""
    clues, marks = [0] * (width * height), [FILLED] * (width * height)
    lengths = cycle([3, 1, 4, 2, 2])
    for row in range(0, height, 2):
        column = 0
        while column < width:
            start, length = row * width + column, min(next(lengths), width - column)
            clues[start + length // 2] = length
            marks[start : start + length] = [CLEARED] * length
            column += length + 1
    return Nurikabe(width, height, clues), Board(marks)


def double_choco(width, height):
    """Rooms of 3x2 and 2x2 cells by turns. The board is solved if its sides are multiples of 5 and 2."""
    places = [(row, column) for row in range(height) for column in range(width)]
    clues = [int(("30000", "00020")[row % 2][column % 5]) for row, column in places]
    gray = [int(("11010", "10010")[row % 2][column % 5]) for row, column in places]
    rooms = [row // 2 * width + column // 5 * 2 + (column % 5 > 2) for row, column in places]
    puzzle = DoubleChoco(width, height, clues, gray)
    return puzzle, puzzle.board_of_rooms(rooms)


PATTERNS = {"nurikabe": nurikabe, "double-choco": double_choco}


def upper_half(puzzle, solution):
    slots = enumerate(solution.marks)
    half = puzzle.grid.size // 2
    return puzzle.fitted(
        Board([mark if puzzle.slot_cells(slot)[0] < half else UNDECIDED for slot, mark in slots])
    )
