"""Reading a grid as Nurikabe, where the colour of a cell is a player's mark."""

import numpy as np

from kabe_rules import CLEARED, FILLED, UNDECIDED, Nurikabe
from kabe_server.scanning.arrays import Array
from kabe_server.scanning.cells import Cells
from kabe_server.scanning.clues import Clues
from kabe_server.scanning.readings import Reading

BASE_COST = 6.0
"""Cells with no sign of another kind fit Nurikabe this well."""
SAME_COLOUR = 10
STRONG_FILL = 0.3
"""A fill that differs from the paper by this share of the way to black or white is sea."""


def read(cells: Cells, clues: Clues) -> Reading:
    puzzle = Nurikabe(cells.width, cells.height, clues.values)
    touching = sum(bool(puzzle.clues[a] and puzzle.clues[b]) for a, b in puzzle.grid.edge_cells)
    marks = _marks(cells, clues, puzzle.clue_cells) if cells.is_screenshot and puzzle.clue_cells else None
    return Reading(puzzle, BASE_COST + 2 * touching, clues.alternatives, marks)


def _marks(cells: Cells, clues: Clues, clue_cells: list[int]) -> list[int]:
    """A clue is always on land, so its cell shows what land, or else bare paper, looks like."""
    colours, tones = cells.colours.reshape(-1, 3), cells.tones.ravel()
    paper_cell = sorted(clue_cells, key=lambda cell: tones[cell])[len(clue_cells) // 2]
    paper = tones[paper_cell]
    is_paper = np.abs(colours - colours[paper_cell]).max(axis=1) < SAME_COLOUR
    is_sea = np.abs(tones - paper) > STRONG_FILL * max(paper, 255 - paper)
    is_green = (colours[:, 1] - colours[:, [0, 2]].max(axis=1) > 12) & (tones > 150)
    is_pale = ~is_paper & ~is_sea & ~is_green
    is_pale[[*clues.marked, *clue_cells]] = False
    is_land = is_green & ~is_paper
    if is_green[paper_cell] or _has_square(is_pale.reshape(cells.tones.shape)) or _is_third(is_pale, is_sea):
        is_land |= is_paper  # the pale cells are the undecided ones
    elif is_pale.sum() > 1:  # one alone is a cursor
        is_sea |= is_pale
    is_land[list(clues.marked)] = True
    marks: list[int] = np.select([is_land, is_sea], [CLEARED, FILLED], UNDECIDED).tolist()
    return marks


def _has_square(table: Array) -> bool:
    """Say whether a table has a 2x2 square, which the sea may not."""
    return bool((table[1:, 1:] & table[1:, :-1] & table[:-1, 1:] & table[:-1, :-1]).any())


def _is_third(is_pale: Array, is_sea: Array) -> bool:
    """Say whether pale is a third state, beside paper and sea."""
    return bool(is_sea.any() and is_pale.sum() > 1)
