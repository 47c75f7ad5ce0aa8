"""Reading a grid as Double Choco, where half the cells are gray and the marks lie on the lines."""

import numpy as np

from kabe_rules import CLEARED, FILLED, UNDECIDED, DoubleChoco
from kabe_server.scanning.arrays import Array
from kabe_server.scanning.cells import Cells, by_cell
from kabe_server.scanning.clues import Clues
from kabe_server.scanning.glyphs import CELL
from kabe_server.scanning.readings import Alternative, Reading
from kabe_server.scanning.shading import Shading, find_shading

GRAY = 1
"""The index of the gray cells among the puzzle's layers."""
SURE_COST = 11.0
UNSHADED_COST = 50.0
BESIDE_MIDDLE = np.r_[9:18, 30:39]
"""The pixels along a side that are clear of its corners, and of a join across its middle."""
WALL_REACH = 5


def read(cells: Cells, clues: Clues) -> Reading:
    shading = find_shading(cells)
    if shading is None:
        puzzle = DoubleChoco(cells.width, cells.height, clues.values, [0] * len(clues.values))
        return Reading(puzzle, UNSHADED_COST, clues.alternatives)
    gray = (shading.is_darker != cells.is_dark_theme).ravel().astype(int).tolist()
    puzzle = DoubleChoco(cells.width, cells.height, clues.values, gray)
    flips = [
        Alternative(SURE_COST * sureness, cell, GRAY, 1 - gray[cell])
        for cell, sureness in enumerate(shading.sureness.ravel().tolist())
    ]
    marks = _marks(cells, puzzle) if cells.is_screenshot else None
    return Reading(puzzle, _misfit(puzzle, shading), clues.alternatives + flips, marks)


def _misfit(puzzle: DoubleChoco, shading: Shading) -> float:
    """Half the cells should be gray, each clearly so or not, and clues seldom keep to the white ones."""
    imbalance = abs(sum(puzzle.gray) - puzzle.grid.size / 2)
    on_gray = sum(puzzle.gray[cell] for cell in puzzle.clue_cells)
    fewer = min(on_gray, len(puzzle.clue_cells) - on_gray)
    one_coloured = 5 if on_gray == 0 else -min(fewer, 4)
    vagueness = 12 * (1 - shading.sureness.mean()) + 40 * max(0, 0.7 - shading.crispness)
    return float(3 * np.log1p(imbalance) + one_coloured + vagueness)


def _marks(cells: Cells, puzzle: DoubleChoco) -> list[int]:
    """List the marks of the upright edges and then of the level ones, as the puzzle's slots are ordered."""
    view, colours = (
        (255 - cells.view, 255 - cells.colours) if cells.is_dark_theme else (cells.view, cells.colours)
    )
    upright = _edge_views(view, colours)
    level = _edge_views(view.swapaxes(0, 1), colours.swapaxes(0, 1)).swapaxes(0, 1)
    ink = np.concatenate([view.reshape(-1, CELL, CELL // 2) for view in (upright, level)])
    if not len(ink):
        return []
    middle = CELL // 4
    widths = ink[:, BESIDE_MIDDLE, middle - WALL_REACH : middle + WALL_REACH].sum(axis=2)
    # A plain line shows most between two white cells. A wall is wider than that, and has no gaps.
    is_on_white = [not (puzzle.gray[a] or puzzle.gray[b]) for a, b in puzzle.grid.edge_cells]
    usual = np.percentile(widths[is_on_white if any(is_on_white) else slice(None)].mean(axis=1), 20)
    is_wall = np.percentile(widths, 20, axis=1) > max(1.6 * usual, usual + 0.9)
    is_join = _has_stroke(ink[:, :, middle - 7 : middle - 4]) & _has_stroke(
        ink[:, :, middle + 4 : middle + 7]
    )
    marks: list[int] = np.select([is_wall, is_join], [FILLED, CLEARED], UNDECIDED).tolist()
    return marks


def _edge_views(view: Array, colours: Array) -> Array:
    """Give the ink round each upright edge, from 0 to 1: how much darker it is than both its cells."""
    pixels = by_cell(view[:, CELL // 2 : -CELL // 2])[:, :, :, CELL // 4 : -CELL // 4].astype(np.float32)
    darker = np.minimum(colours[:, :-1], colours[:, 1:]).astype(np.float32)[:, :, None, None]
    beyond = (darker - pixels) / np.maximum(darker, 60)
    ink: Array = np.maximum(np.maximum(beyond[..., 0], beyond[..., 1]), beyond[..., 2]).clip(0, 1)
    return ink


def _has_stroke(strips: Array) -> Array:
    """Say which strips beside an edge have ink at their middle, and not above and below it."""
    along = strips.mean(axis=2)
    has_stroke: Array = along[:, 17:31].max(axis=1) - along[:, np.r_[10:14, 34:38]].mean(axis=1) > 0.12
    return has_stroke
