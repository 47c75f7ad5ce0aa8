"""A grid's cells, straightened, and what can be seen in them without knowing the kind of puzzle."""

from functools import cached_property

import cv2
import numpy as np

from kabe_server.scanning.arrays import Array
from kabe_server.scanning.classifier import Guesses, classify
from kabe_server.scanning.glyphs import CELL, FAINTEST, MARGIN, Glyph, cut_glyph
from kabe_server.scanning.lattice import Lattice
from kabe_server.scanning.picture import Picture

VIVID = 45
"""A pixel whose colour is this far from its cell's, brightness apart, was drawn in another ink."""


class Cells:
    """Tables have a row for each row of cells. A cell's number counts row by row, as a puzzle's does."""

    def __init__(self, picture: Picture, lattice: Lattice) -> None:
        self.lattice = lattice
        self.width, self.height = lattice.width, lattice.height
        self.view = lattice.straightened(picture, CELL, in_colour=True)
        self.colours = _background_colours(self.view)
        self.tones: Array = self.colours @ np.array([0.299, 0.587, 0.114])
        """The brightness of each cell's background."""

    @cached_property
    def is_screenshot(self) -> bool:
        """Whether the grid is square to the picture and evenly lit, so that its marks can be trusted."""
        corners = self.lattice.corners
        sides = np.abs(corners - np.roll(corners, 1, axis=0))
        is_square = sides.min(axis=1).max() < 1.5 + 0.2 * self.lattice.pitch
        _, counts = np.unique(self.tones.round(), return_counts=True)
        return bool(is_square and np.sort(counts)[-6:].sum() > 0.8 * self.tones.size)

    @cached_property
    def is_dark_theme(self) -> bool:
        return self.is_screenshot and bool(np.percentile(self.tones, 80) < 140)

    @cached_property
    def glyphs(self) -> dict[int, Glyph]:
        """The ink of each cell that has any."""
        found = {}
        for cell in _uneven_cells(cv2.cvtColor(self.view, cv2.COLOR_RGB2GRAY)):
            pixels = by_cell(self.view)[divmod(cell, self.width)]
            gray = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
            if self.is_screenshot:
                gray[_coloured_lines(pixels, self.colours.reshape(-1, 3)[cell])] = self.tones.flat[cell]
            if glyph := cut_glyph(gray):
                found[cell] = glyph
        return found

    @cached_property
    def guesses(self) -> dict[int, Guesses]:
        return dict(zip(self.glyphs, classify([glyph.pixels for glyph in self.glyphs.values()]), strict=True))


def by_cell(view: Array, side: int = CELL) -> Array:
    """Index a straightened picture by row and column of cells, and then of pixels."""
    height, width, channels = np.atleast_3d(view).shape
    return view.reshape(height // side, side, width // side, side, channels).swapaxes(1, 2)


def _uneven_cells(gray: Array) -> list[int]:
    """List the cells whose middle is not plain, which spares looking closely at the many empty ones."""
    middles = by_cell(cv2.GaussianBlur(gray, (0, 0), 1.0))[
        :, :, CELL // 6 : -CELL // 6, CELL // 6 : -CELL // 6
    ]
    cells: list[int] = np.flatnonzero(np.ptp(middles, axis=(2, 3, 4)) >= FAINTEST).tolist()
    return cells


def _background_colours(view: Array) -> Array:
    """Shrinking first turns a printer's dots into the gray that they stand for."""
    side = CELL // MARGIN
    small = cv2.resize(view, None, fx=1 / MARGIN, fy=1 / MARGIN, interpolation=cv2.INTER_AREA)
    inside = by_cell(small, side)[:, :, 1:-1, 1:-1]
    # A wide number covers the middle, so the strips above and below it count twice.
    samples = np.concatenate([inside, inside[:, :, [0, -1]]], axis=2)
    colours: Array = np.median(samples.reshape(*inside.shape[:2], -1, 3), axis=2)
    return colours


def _coloured_lines(pixels: Array, background: Array) -> Array:
    """Find vivid ink that comes in from a cell's sides, such as a cursor or a line through a clue."""
    red, green, blue = cv2.split(pixels.astype(np.float32) - background.astype(np.float32))
    vividness = np.maximum(np.abs(red - green), np.abs(blue - green))
    if vividness[MARGIN:-MARGIN, MARGIN:-MARGIN].max() < VIVID:
        return np.zeros((CELL, CELL), bool)
    count, labels = cv2.connectedComponents((vividness > VIVID / 3).astype(np.uint8))
    from_side = np.zeros(count, bool)
    from_side[labels[[1, -2]]] = from_side[labels[:, [1, -2]]] = True
    from_side[0] = False
    lines: Array = from_side[labels]
    return lines
