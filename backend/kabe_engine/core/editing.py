"""Making a changed copy of a puzzle, and finding what was changed."""

from collections.abc import Iterable, Mapping

from kabe_rules import Puzzle


def with_clues(puzzle: Puzzle, edits: Mapping[int, int]) -> Puzzle:
    clues = list(puzzle.clues)
    for cell, clue in edits.items():
        clues[cell] = clue
    return type(puzzle)(puzzle.width, puzzle.height, clues, *puzzle.layers()[1:])


def repainted(puzzle: Puzzle, cells: Iterable[int]) -> Puzzle:
    """Flip the first flag of each of the cells."""
    clues, flag, *others = map(list, puzzle.layers())
    for cell in cells:
        flag[cell] = 1 - flag[cell]
    return type(puzzle)(puzzle.width, puzzle.height, clues, flag, *others)


def changed_cells(before: Puzzle, after: Puzzle) -> list[int]:
    old, new = (zip(*puzzle.layers(), strict=True) for puzzle in (before, after))
    return [cell for cell, (first, second) in enumerate(zip(old, new, strict=True)) if first != second]
