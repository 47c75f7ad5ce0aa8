"""Seeded random Double Choco boards for the solver's tests."""

from kabe_rules import CLEARED, FILLED, NO_CLUE, UNDECIDED, UNKNOWN, Board, DoubleChoco
from kabe_rules.model.grid import grid_of
from tests.engine.kinds.double_choco.brute_force import all_solutions

SIZES = [(1, 2), (8, 1), (1, 10), (2, 2), (3, 2), (2, 4), (5, 2), (2, 7), (4, 3), (3, 4), (4, 4), (6, 3)]


def random_colouring(rng, width, height):
    """Half of the cells gray: scattered, or grown in a few fields."""
    grid = grid_of(width, height)
    scatter = rng.choice([0, 0.2, 1])
    gray = set()
    while len(gray) < grid.size // 2:
        beside = [other for cell in sorted(gray) for other in grid.neighbours[cell]]
        gray.add(rng.choice(beside if beside and rng.random() >= scatter else range(grid.size)))
    return [cell in gray for cell in range(grid.size)]


def random_case(rng):
    """A small puzzle and marks on it. Most clues and marks come from one solution, and a few do not."""
    width, height = rng.choice(SIZES)
    gray = random_colouring(rng, width, height)
    blank = DoubleChoco(width, height, [NO_CLUE] * len(gray), gray)
    solution = rng.choice(all_solutions(blank) or [Board([FILLED] * blank.slot_count)])
    labels = [label for row in blank.board_to_dict(solution)["rooms"] for label in row]

    def clue(cell):
        true = max(1, labels.count(labels[cell]) // 2)
        return rng.choices([true, UNKNOWN, rng.randint(1, 6)], [8, 1, 1])[0]

    def mark(true):
        return rng.choices([true, rng.choice([FILLED, CLEARED])], [9, 1])[0]

    clue_share, mark_share = rng.choice([0, 0.1, 0.2, 0.4]), rng.choice([0, 0, 0.1, 0.3])
    clues = [clue(cell) if rng.random() < clue_share else NO_CLUE for cell in range(len(gray))]
    marks = [mark(true) if rng.random() < mark_share else UNDECIDED for true in solution.marks]
    return DoubleChoco(width, height, clues, gray), Board(marks)
