"""Telling gray cells from white ones when the light is uneven.

A white cell in shadow can be darker than a gray cell in the light. But the light changes little across one
line of the grid, so each line says whether its two cells differ, and those answers are joined up.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from kabe_server.scanning.arrays import Array
from kabe_server.scanning.cells import Cells, by_cell
from kabe_server.scanning.glyphs import CELL

FAINTEST = 0.035
"""Gray is at least this much darker than white, as a difference of logarithms."""
STRIP_START, STRIP_END = 6, 10
"""A cell's tone beside a line is taken this many pixels from it, where neither line nor clue reaches."""


@dataclass(frozen=True)
class Shading:
    is_darker: Array
    sureness: Array
    """For each cell: about 1 if it has just the tone of its class, and 0 if it lies between the two."""
    crispness: float
    """The share of the change between the classes that comes right at the lines. A shadow's is small."""


def find_shading(cells: Cells) -> Shading | None:
    """Split the cells into darker and lighter. Gives None if they are all alike."""
    across, down = _changes(cells)
    step = _usual_step(np.abs(np.append(across, down)))
    if step < FAINTEST:
        return None
    across, down = (np.clip(change / step, -1, 1) for change in (across, down))
    lightness = _integrated(np.round(across), np.round(down))
    is_darker = lightness < _split(lightness)
    chequers = np.indices(is_darker.shape).sum(axis=0) % 2
    for turn in range(6):  # neighbours take turns, or they could swap colours for ever
        is_darker ^= (_agreement(is_darker, across, down) < 0) & (chequers == turn % 2)
    sureness = _agreement(is_darker, across, down).clip(0, 1)
    return Shading(is_darker, sureness, _crispness(cells, is_darker, step * across, step * down))


def _crispness(cells: Cells, is_darker: Array, across: Array, down: Array) -> float:
    levels, light = np.log(cells.tones + 8), 1.0 - is_darker
    at_lines = (np.diff(light, axis=1) * across).sum() + (np.diff(light, axis=0) * down).sum()
    in_all = sum((np.diff(light, axis=axis) * np.diff(levels, axis=axis)).sum() for axis in (0, 1))
    return float(min(at_lines, in_all) / max(at_lines, in_all)) if min(at_lines, in_all) > 0 else 0.0


def _changes(cells: Cells) -> tuple[Array, Array]:
    """Give the change in the logarithm of brightness across each upright line, and across each level one."""
    if cells.is_screenshot:
        levels = np.log(cells.tones + 8)
        return np.diff(levels, axis=1), np.diff(levels, axis=0)
    gray = cv2.cvtColor(cells.view, cv2.COLOR_RGB2GRAY)
    return _jumps(gray), _jumps(gray.T).T


def _jumps(gray: Array) -> Array:
    """Measure the change across each upright line, less what the fading of the light accounts for."""
    pixels = by_cell(gray)[:, :, STRIP_START:-STRIP_START, :, 0]
    thirds = pixels.reshape(*pixels.shape[:2], 3, -1, CELL)
    left, right = (
        np.log(thirds[..., strip].mean(axis=(3, 4)) + 8)
        for strip in (slice(STRIP_START, STRIP_END), slice(-STRIP_END, -STRIP_START))
    )
    gap = STRIP_START + STRIP_END
    fading = (right - left) * gap / (CELL - gap)
    jumps: Array = np.median(left[:, 1:] - right[:, :-1] - (fading[:, 1:] + fading[:, :-1]) / 2, axis=2)
    return jumps


def _agreement(is_darker: Array, across: Array, down: Array) -> Array:
    """Say how much better each cell's colour explains its sides than the other would, from -1 to 1."""
    light = 1.0 - is_darker
    votes, sides = np.zeros(light.shape), np.zeros(light.shape)
    for changes, before, after in ((across, np.s_[:, :-1], np.s_[:, 1:]), (down, np.s_[:-1], np.s_[1:])):
        for own, predicted in ((after, light[before] + changes), (before, light[after] - changes)):
            votes[own] += 1 - 2 * np.abs(predicted.clip(0, 1) - light[own])
            sides[own] += 1
    agreement: Array = votes / sides
    return agreement


def _split(values: Array) -> float:
    """Give the threshold that best parts values into two clusters."""
    threshold = float(values.mean())
    for _ in range(8):
        if values.min() < threshold < values.max():
            threshold = float(values[values < threshold].mean() + values[values >= threshold].mean()) / 2
    return threshold


def _usual_step(changes: Array) -> float:
    return float(np.median(changes[changes >= _split(changes)])) if changes.size and changes.any() else 0.0


def _integrated(across: Array, down: Array) -> Array:
    """Find the table whose differences are nearest to these, by solving Poisson's equation with cosines."""
    sources = np.diff(np.pad(across, ((0, 0), (1, 1))), axis=1) + np.diff(
        np.pad(down, ((1, 1), (0, 0))), axis=0
    )
    (row_values, rows), (column_values, columns) = map(_cosines, sources.shape)
    values = row_values[:, None] + column_values
    values[0, 0] = np.inf
    table: Array = rows @ (-(rows.T @ sources @ columns) / values) @ columns.T
    return table


def _cosines(count: int) -> tuple[Array, Array]:
    """Give the eigenvalues and eigenvectors of the Laplacian of a row of cells."""
    differences = np.diff(np.eye(count), axis=0)
    values, vectors = np.linalg.eigh(differences.T @ differences)
    return values, vectors
