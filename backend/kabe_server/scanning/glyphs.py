"""Cutting out whatever is written in a cell, at the size that the classifier takes."""

from dataclasses import dataclass

import cv2
import numpy as np

from kabe_server.scanning.arrays import Array

CELL = 48
"""The side of a cell in the straightened picture, in pixels."""
MARGIN = 4
"""This many pixels on each side of a cell belong to the grid's lines."""
GLYPH_HEIGHT, GLYPH_WIDTH = 24, 32
INK_HEIGHT = 19
FAINTEST = 14
"""Ink differs from its background by at least this many of the 255 levels."""

_SIDE = CELL - 2 * MARGIN
_CENTRE = slice(_SIDE // 2 - 9, _SIDE // 2 + 9)
_RIM = np.abs(np.arange(_SIDE) - (_SIDE - 1) / 2) > _SIDE / 2 - 5


@dataclass(frozen=True)
class Glyph:
    """The ink in one cell: a whole number, a player's mark, or a smudge."""

    pixels: Array
    """The ink is positive and the background is 0, whichever of them is darker."""
    height: float
    """The ink's height, as a share of the cell's."""
    strength: float
    """Its contrast as a share of its lightest tone, which a shadow does not change."""
    background: float


def cut_glyph(cell: Array) -> Glyph | None:
    """Find the ink near the middle of a gray cell of CELL by CELL pixels. Gives None for an empty cell."""
    inside = cell[MARGIN:-MARGIN, MARGIN:-MARGIN].astype(np.float32)
    smooth = cv2.GaussianBlur(inside, (0, 0), 1.0)
    background = float(np.median(smooth[::2, ::2]))
    ink = smooth - background
    darkest, lightest = float(ink[_CENTRE, _CENTRE].min()), float(ink[_CENTRE, _CENTRE].max())
    contrast = darkest if -darkest > 0.8 * lightest else lightest
    if abs(contrast) < FAINTEST:
        return None
    mask = _central_ink(np.abs(ink) > 0.42 * abs(contrast))
    left, top, width, height = cv2.boundingRect(mask)
    if not width:
        return None
    # Small marks are enlarged only so far, so that a dot never looks like a 0.
    scale = min(INK_HEIGHT / max(height, CELL / 4), (GLYPH_WIDTH - 2) / width)
    shift_x = (GLYPH_WIDTH - 1) / 2 - scale * (left + (width - 1) / 2)
    shift_y = (GLYPH_HEIGHT - 1) / 2 - scale * (top + (height - 1) / 2)
    sharp = (cv2.GaussianBlur(inside, (0, 0), 0.35 / min(scale, 1)) - background) / contrast
    near_ink = cv2.dilate(mask, np.ones((7, 7), np.uint8))
    placing = np.array([[scale, 0, shift_x], [0, scale, shift_y]])
    pixels = cv2.warpAffine(np.clip(sharp, -1.5, 1.5) * near_ink, placing, (GLYPH_WIDTH, GLYPH_HEIGHT))
    strength = (lightest - darkest) / max(background + lightest, 1)
    return Glyph(pixels, height / CELL, strength, background)


def _central_ink(mask: Array) -> Array:
    """Drop the grid's lines, and the specks that stay away from the middle."""
    rows, columns = _RIM & (mask.mean(axis=1) > 0.85), _RIM & (mask.mean(axis=0) > 0.85)
    mask[rows] = False
    mask[:, columns] = False
    # This joins a question mark to its dot, and mends thin strokes that have broken.
    joined = cv2.morphologyEx(np.pad(mask.astype(np.uint8), 3), cv2.MORPH_CLOSE, np.ones((7, 1), np.uint8))
    count, parts, boxes, _ = cv2.connectedComponentsWithStats(joined[3:-3, 3:-3])
    labels = parts.astype(np.intp)
    areas = boxes[:, cv2.CC_STAT_AREA]
    kept = np.zeros(count, bool)
    kept[labels[_CENTRE, 6:-6]] = True
    kept[0] = False
    kept &= areas >= 0.1 * areas[kept].max(initial=0)
    return kept[labels].astype(np.uint8)
