"""Positions for the tests of the Double Choco techniques."""

import random
from functools import cache

from kabe_engine.kinds.double_choco.techniques import POSITION, TECHNIQUES
from kabe_engine.logic.propagate import position_of
from kabe_rules import NO_CLUE, UNDECIDED, UNKNOWN, Board, DoubleChoco, read
from tests.engine.kinds.double_choco.boards import random_colouring
from tests.engine.kinds.double_choco.brute_force import all_solutions

SIZES = [(8, 1), (1, 6), (3, 2), (2, 4), (6, 2), (2, 8), (4, 3), (3, 4), (4, 4), (6, 3), (5, 4), (4, 5)]
BY_ID = {technique.id: technique for technique in TECHNIQUES}


def position_from(descriptor, right=None, down=None):
    puzzle = read(descriptor, "double-choco")
    board = puzzle.start_board() if right is None else puzzle.board_from_dict({"right": right, "down": down})
    return position_of(POSITION, puzzle, board)


def random_puzzle(rng):
    """A small puzzle, often not unique, and all its solutions."""
    solutions = []
    while not solutions:
        width, height = rng.choice(SIZES)
        gray = random_colouring(rng, width, height)
        blank = DoubleChoco(width, height, [NO_CLUE] * len(gray), gray)
        solutions = all_solutions(blank)

    def sizes(solution):
        labels = [label for row in blank.board_to_dict(solution)["rooms"] for label in row]
        return [labels.count(label) // 2 for label in labels]

    # Most tilings are nearly all dominoes, so the best of a few is taken.
    true_sizes = max((sizes(rng.choice(solutions)) for _ in range(3)), key=sum)
    share = rng.choice([0, 0.1, 0.2, 0.4])
    clues = [
        rng.choices([size, UNKNOWN], [6, 1])[0] if rng.random() < share else NO_CLUE for size in true_sizes
    ]
    puzzle = DoubleChoco(width, height, clues, gray)
    return puzzle, all_solutions(puzzle)


@cache
def sound_cases(seed, count):
    """(puzzle, a random part of one solution, every solution that keeps that part), five to a puzzle."""
    rng = random.Random(seed)
    cases = []
    while len(cases) < count:
        puzzle, solutions = random_puzzle(rng)
        for share in (0, 0.1, 0.25, 0.4, 0.7):
            board = Board(mark if rng.random() < share else UNDECIDED for mark in rng.choice(solutions).marks)
            cases.append((puzzle, board, [other for other in solutions if board.shared_with(other) == board]))
    return cases
