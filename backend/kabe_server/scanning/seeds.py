"""First guesses at where a grid is: outlines that could be its frame, or one of its cells."""

import math
from collections.abc import Iterator
from itertools import islice

import cv2
import numpy as np

from kabe_server.scanning.arrays import Array
from kabe_server.scanning.header import MAX_CELLS_ACROSS
from kabe_server.scanning.lattice import Lattice
from kabe_server.scanning.picture import Picture

SMALLEST_CELL = 11
"""In pixels. The digits of smaller cells cannot be read."""
SEARCH_PIXELS = 2_500_000
MOST_FRAMES, MOST_OUTLINES, MOST_CELLS = 4, 500, 60
"""So many are tried at each scale, the largest first."""
EDGE_THRESHOLDS = ((6, 50), (3, 25), (3, 50))
"""For each scale: the faintest edge, and the percentile of all slopes that is taken for noise."""
VIEW = 720


class Outlines:
    """The four-sided outlines in a picture, at three scales. A coarser one closes dashed lines."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self.cells: list[Array] = []
        self.frames: list[Array] = []
        finest = max(0, math.ceil(math.log(picture.width * picture.height / SEARCH_PIXELS, 4)))
        for times, threshold in enumerate(EDGE_THRESHOLDS, finest):
            if min(picture.width, picture.height) >> times < 2 * SMALLEST_CELL:
                break
            found = _quadrilaterals(picture.halved(times), *threshold)
            outlines = [corners * 2**times for corners in islice(found, MOST_OUTLINES)]
            self.cells += _likely_cells(outlines)
            for corners in outlines[:MOST_FRAMES]:
                if all(np.abs(corners - frame).max() > 4 * 2**times for frame in self.frames):
                    self.frames.append(corners)
        right, bottom = picture.width - 1, picture.height - 1
        self.frames.append(np.array([(0, 0), (right, 0), (right, bottom), (0, bottom)], np.float32))


def ruling(picture: Picture, corners: Array) -> list[tuple[float, float]] | None:
    """Find the spacing and the first of the evenly spaced lines in a quadrilateral, across and then down.

    Both are shares of its side. Gives None if it has no such lines.
    """
    view = Lattice.within(corners, 1, 1).straightened(picture, VIEW).astype(np.float32)
    sides = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    found = []
    for pixels, side in ((view, sides[0]), (view.T, sides[1])):
        most = min(MAX_CELLS_ACROSS, side / SMALLEST_CELL)
        if most <= 2:
            return None
        bands = np.diff(pixels.reshape(24, -1, VIEW).mean(axis=1), axis=1)
        profile = np.sqrt(np.abs(bands)).mean(axis=0)
        found.append(_comb(cv2.GaussianBlur(profile[None], (0, 0), 2.0)[0], most))
    return found


def _comb(profile: Array, most: float) -> tuple[float, float]:
    """Find the evenly spaced teeth that stand out most from a profile, as a matched filter would."""
    length = len(profile)
    # The frame and the edges of shading are far stronger than a faint line, and must not count for more.
    gain = np.minimum(profile, np.percentile(profile, 90))
    gain -= cv2.blur(gain[None], (length // 4, 1))[0]
    gain[: length // 60] = gain[-length // 60 :] = 0
    best = (-math.inf, 1.0, 0.0)
    for count in np.arange(1.9, most, 0.08):
        spacing = length / count
        teeth = (np.arange(spacing)[:, None] + np.arange(math.ceil(count)) * spacing).astype(int)
        totals = np.append(gain, 0)[np.minimum(teeth, length)].sum(axis=1)
        best = max(
            best, (float(totals.max()) / math.sqrt(count), spacing / VIEW, (int(totals.argmax()) + 1) / VIEW)
        )
    return best[1:]


def middle_cell(picture: Picture, corners: Array) -> Iterator[Lattice]:
    """Yield the cell at the middle of a frame, if the frame has evenly spaced lines."""
    if found := ruling(picture, corners):
        spacing, first = np.array(found).T
        start = first + np.floor((0.5 - first) / spacing) * spacing
        places = start + np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * spacing
        cell = Lattice.within(corners, 1, 1).points(places)
        if _is_squarish(cell):
            yield Lattice.within(cell, 1, 1)


def _quadrilaterals(gray: Array, faintest: int, noise_rank: int) -> Iterator[Array]:
    """Yield the corners of each four-sided outline, clockwise from the top left, the largest first."""
    slope = cv2.morphologyEx(
        cv2.GaussianBlur(gray, (0, 0), 0.8), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)
    )
    edges = (slope > faintest + 1.5 * np.percentile(slope[::4, ::4], noise_rank)).astype(np.uint8)
    contours, _ = cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    for contour in sorted(contours, key=cv2.contourArea, reverse=True):
        area = cv2.contourArea(contour)
        if area < 50:
            break
        hull = cv2.convexHull(contour)
        corners = cv2.approxPolyDP(hull, 0.04 * cv2.arcLength(hull, True), True)
        if len(corners) == 4 and 0.85 < area / max(cv2.contourArea(corners), 1) < 1.25:
            rough = _clockwise(corners[:, 0].astype(np.float32))
            yield _sharpened(rough, hull[:, 0].astype(np.float32)) if area > 10_000 else rough


def _sharpened(corners: Array, hull: Array) -> Array:
    """Move each corner to the point of the hull that juts out most there, which simplifying may lose."""
    sides = corners - np.roll(corners, 1, axis=0)
    sides /= np.linalg.norm(sides, axis=1, keepdims=True)
    sharp: Array = hull[(hull @ (sides - np.roll(sides, -1, axis=0)).T).argmax(axis=0)]
    return sharp


def _clockwise(corners: Array) -> Array:
    """Order corners clockwise, starting so that the first side points most nearly to the right."""
    if cv2.contourArea(corners, oriented=True) < 0:
        corners = corners[::-1]
    sides = np.roll(corners, -1, axis=0) - corners
    return np.roll(corners, -int((sides[:, 0] / np.linalg.norm(sides, axis=1)).argmax()), axis=0)


def _is_squarish(corners: Array) -> bool:
    sides = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    return bool(sides.max() < 1.7 * sides.min())


def _likely_cells(outlines: list[Array]) -> Iterator[Array]:
    """Yield the cells of square outlines that have like ones beside them, both across and down."""
    squares = list(filter(_is_squarish, outlines))
    if not squares:
        return
    table = np.array(squares)
    centres = table.mean(axis=1)
    sides = np.stack([table[:, 1] - table[:, 0], table[:, 3] - table[:, 0]], axis=1)
    sizes = np.sqrt(np.abs(np.linalg.det(sides)))
    for centre, size, own_sides in list(zip(centres, sizes, sides, strict=True))[
        :: 1 + len(squares) // MOST_CELLS
    ]:
        others = centres[np.abs(sizes / size - 1) < 0.2] - centre
        steps = others @ np.linalg.pinv(own_sides)
        # An outline has lost its corners and the line's width, but the way to a neighbour's middle is exact.
        is_beside = (np.abs(np.abs(steps) - 1.45) < 0.5) & (np.abs(steps[:, ::-1]) < 0.3)
        if is_beside.any(axis=0).all():
            neighbours = is_beside.argmax(axis=0)
            right, below = others[neighbours] * np.sign(steps[neighbours, [0, 1]])[:, None] / 2
            yield centre + np.array([-right - below, right - below, right + below, below - right])
