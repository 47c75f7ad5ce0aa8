"""Looking for a line along each side of each cell of a lattice."""

from dataclasses import dataclass

import cv2
import numpy as np

from kabe_server.scanning.arrays import Array
from kabe_server.scanning.lattice import Lattice
from kabe_server.scanning.picture import Picture

CELL = 24
REACH = 8
"""A line is looked for this many pixels to each side of where it should be."""
FAINTEST = 0.6
"""The weakest slope that counts as a line, in levels for each pixel."""
_OFFSETS = np.arange(-REACH, REACH + 1)


@dataclass(frozen=True)
class Sides:
    """What lies along the level sides of cells, by line and then by cell; or along the upright ones."""

    strength: Array
    offset: Array
    """How far the line is from where it should be, in cells."""
    is_shaded: Array
    """Whether the cells on both sides are shaded, so that a line between them might not show."""

    def seen(self, faintest: float, tolerance: float) -> Array:
        seen: Array = (self.strength > faintest) & (np.abs(self.offset) < tolerance)
        return seen


def measure_sides(picture: Picture, lattice: Lattice, margin: int) -> tuple[Sides, Sides]:
    """Measure the level and the upright sides of the lattice's cells, and of `margin` cells round them."""
    view = lattice.straightened(picture, CELL, margin + 1).astype(np.float32)
    tones = cv2.resize(view, None, fx=1 / CELL, fy=1 / CELL, interpolation=cv2.INTER_AREA)
    inner = tones[margin + 1 : -margin - 1, margin + 1 : -margin - 1]
    dark, light = np.percentile(inner, [10, 90])
    is_shaded = tones < 0.75 * light if light > 128 else tones > dark + 20
    return _level_sides(view, is_shaded), _level_sides(cv2.transpose(view), is_shaded.T)


def _level_sides(view: Array, is_shaded: Array) -> Sides:
    """A line is a slope that goes the same way in each third of a side, which text and marks seldom do."""
    rows, columns = is_shaded.shape
    thirds = view.reshape(rows * CELL, columns, CELL)[:, 1:-1, 1:-2].reshape(rows * CELL, columns - 2, 3, -1)
    means = np.einsum("rctp->trc", thirds) / thirds.shape[-1]
    slopes = np.diff(means, axis=1, prepend=means[:, :1])
    steady = np.maximum(slopes.min(axis=0), 0) + np.maximum(-slopes.max(axis=0), 0)
    # Blurring merges the two edges of a line into one peak at its middle.
    merged = cv2.GaussianBlur(steady, (1, 9), 1.5)
    windows = np.arange(1, rows)[:, None] * CELL + _OFFSETS
    profiles = merged[windows]
    nearness = np.exp(-((_OFFSETS / 6.0) ** 2))[:, None]
    peak = (profiles * nearness).argmax(axis=1)[:, None]
    around = profiles**2 * (np.abs(np.arange(len(_OFFSETS))[:, None] - peak) <= 3)
    offset = (around * _OFFSETS[:, None]).sum(axis=1) / (around.sum(axis=1) + 1e-9)
    texture = np.partition(np.abs(slopes).mean(axis=0)[windows], 6, axis=1)[:, 6]
    strength = np.take_along_axis(profiles, peak, axis=1)[:, 0] - texture
    return Sides(strength, offset / CELL, (is_shaded[:-1] & is_shaded[1:])[:, 1:-1])
