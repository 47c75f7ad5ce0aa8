"""Making a changed copy of a puzzle, and saying what was changed."""

from __future__ import annotations

from kabe_rules.model.puzzle import clue_text
from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from kabe_rules.model.puzzle import Puzzle


def with_values(puzzle: Puzzle, layer: int, values: Mapping[int, int]) -> Puzzle:
    """Give some cells new values in one of `puzzle.layers()`."""
    layers = [list(each) for each in puzzle.layers()]
    for cell, value in values.items():
        layers[layer][cell] = value
    return type(puzzle)(puzzle.width, puzzle.height, *layers)


def with_clues(puzzle: Puzzle, clues: Mapping[int, int]) -> Puzzle:
    return with_values(puzzle, 0, clues)


def repainted(puzzle: Puzzle, cells: Iterable[int]) -> Puzzle:
    """Flip the first flag of each of the cells."""
    flag = puzzle.layers()[1]
    return with_values(puzzle, 1, {cell: 1 - flag[cell] for cell in cells})


def changed_cells(before: Puzzle, after: Puzzle) -> list[int]:
    """List the cells in which two puzzles of one kind and size differ."""
    layers = [pair for pair in zip(before.layers(), after.layers(), strict=True) if pair[0] != pair[1]]
    return sorted({cell for old, new in layers for cell, value in enumerate(old) if value != new[cell]})


def edit_names(before: Puzzle, after: Puzzle) -> list[Message]:
    """Describe each change as an item of a list, such as "change the 3 at row 1, column 4 to 2"."""
    names = []
    for cell in changed_cells(before, after):
        old, new, place = before.clues[cell], after.clues[cell], before.grid.place(cell)
        if old == new:
            names.append(Message("edit.repainted", place=place))
        elif not old:
            names.append(Message("edit.added", new=clue_text(new), place=place))
        elif not new:
            names.append(Message("edit.removed", old=before.clue_at(cell)))
        else:
            names.append(Message("edit.changed", old=before.clue_at(cell), new=clue_text(new)))
    return names
