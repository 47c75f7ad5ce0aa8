"""Small changes to generated puzzles, which bring out techniques that the generators seldom call for."""

from random import Random

from kabe_engine import solve
from kabe_rules import NO_CLUE, Puzzle

MOST_CHANGES = 2


def unique_variation(puzzle: Puzzle, random: Random) -> Puzzle | None:
    """Move, change or remove a clue or two. Return the result if it has exactly one solution."""
    clues, *flags = (list(layer) for layer in puzzle.layers())
    for _ in range(random.randint(1, MOST_CHANGES)):
        cell = random.choice(puzzle.clue_cells)
        change = random.choice(("move", "move", "grow", "grow", "shrink", "remove"))
        if change == "move":
            other = random.choice(puzzle.grid.neighbours[cell])
            clues[cell], clues[other] = clues[other], clues[cell]
        else:
            clues[cell] = {"grow": clues[cell] + 1, "shrink": max(1, clues[cell] - 1), "remove": NO_CLUE}[
                change
            ]
    varied = type(puzzle)(puzzle.width, puzzle.height, clues, *flags)
    return varied if any(clues) and varied != puzzle and solve(varied).status == "unique" else None


def are_alike(puzzle: Puzzle, other: Puzzle) -> bool:
    """Tell whether one may be a variation of the other: half of the fewer clues are in both."""
    if (puzzle.width, puzzle.height) != (other.width, other.height):
        return False
    shared = sum(puzzle.clues[cell] == other.clues[cell] for cell in puzzle.clue_cells)
    return 2 * shared >= min(len(puzzle.clue_cells), len(other.clue_cells))
