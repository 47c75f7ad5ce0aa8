"""Telling gray cells from white ones when the light is uneven.

A white cell in shadow can be darker than a gray cell in the light. But the light changes little across one
line of the grid, so each line says whether its two cells differ, and those answers are joined up.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from kabe_server.scanning.arrays import Array
from kabe_server.scanning.cells import Cells

FAINTEST = 0.035
"""Gray is at least this much darker than white, as a difference of logarithms."""


@dataclass(frozen=True)
class Shading:
    is_darker: Array
    sureness: Array
    """For each cell: about 1 if it has just the tone of its class, and 0 if it lies between the two."""


def find_shading(cells: Cells) -> Shading | None:
    """Split the cells into darker and lighter. Gives None if they are all alike."""
    levels = np.log(cells.tones + 8)
    across, down = np.diff(levels, axis=1), np.diff(levels, axis=0)
    step = _usual_step(np.abs(np.append(across, down)))
    if step < FAINTEST:
        return None
    lightness = _integrated(*[np.clip(np.round(change / step), -1, 1) for change in (across, down)])
    is_darker = lightness < _split(lightness)
    for _ in range(3):
        light = _smoothed(levels + step * is_darker, cells.is_screenshot)
        darkness = (light - levels) / step
        is_darker = darkness > 0.5
    return Shading(is_darker, np.clip(np.abs(darkness - 0.5) * 2, 0, 1))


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


def _smoothed(light: Array, is_even: bool) -> Array:
    if is_even:
        return np.full_like(light, np.median(light))
    return cv2.medianBlur(light.astype(np.float32), 3)
