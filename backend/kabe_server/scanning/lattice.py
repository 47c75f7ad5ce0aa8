"""Where a grid's lines lie in a picture, allowing for perspective and for a page that is not flat."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import cv2
import numpy as np

from kabe_server.scanning.arrays import Array
from kabe_server.scanning.picture import Picture

BEND_DEGREE = 4
BEND_STIFFNESS = 0.03
FEWEST_FOR_BEND = 20
_POWERS = np.array([(i, j) for i in range(BEND_DEGREE + 1) for j in range(BEND_DEGREE + 1 - i)])


@dataclass(frozen=True)
class Lattice:
    """A rectangle of cells, and a map from places to points of the picture.

    A place is (column, row), and is whole where two lines cross. The map is a homography plus a bend, which
    is a polynomial that was fitted over `bend_box`.
    """

    homography: Array
    left: float
    top: float
    width: int
    height: int
    bend: Array = field(default_factory=lambda: np.zeros((len(_POWERS), 2)))
    bend_box: Array = field(default_factory=lambda: np.array([[0.0, 0.0], [1.0, 1.0]]))

    @classmethod
    def within(cls, corners: Array, width: int, height: int) -> Self:
        """Divide a quadrilateral evenly. Its corners go clockwise from the top left."""
        places = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
        return cls(cv2.getPerspectiveTransform(places, corners.astype(np.float32)), 0, 0, width, height)

    def points(self, places: Array) -> Array:
        """Map an array of places, of any shape, to points."""
        flat = places.reshape(-1, 2).astype(np.float64)
        # For no places at all, older versions of OpenCV give None.
        points = cv2.perspectiveTransform(flat[None], self.homography)[0] if len(flat) else flat
        bent: Array = points + _bend_terms(flat, self.bend_box) @ self.bend
        return bent.reshape(places.shape)

    def places(self, margin: int = 0) -> Array:
        """Give the table of the places where lines cross, with `margin` more cells on each side."""
        columns = self.left + np.arange(-margin, self.width + margin + 1)
        rows = self.top + np.arange(-margin, self.height + margin + 1)
        return np.stack(np.meshgrid(columns, rows), axis=-1)

    def contains(self, point: Array) -> bool:
        return cv2.pointPolygonTest(self.corners.astype(np.float32), point.tolist(), False) > 0

    @cached_property
    def corners(self) -> Array:
        return self.points(self.places()[[0, 0, -1, -1], [0, -1, -1, 0]])

    @cached_property
    def pitch(self) -> float:
        """The side of an average cell, in the picture's pixels."""
        return float(np.sqrt(cv2.contourArea(self.corners.astype(np.float32)) / (self.width * self.height)))

    def turned(self) -> Self:
        """Give the same cells, read from the next corner clockwise."""
        crossings = np.rot90(self.points(self.places()))
        turned = self.within(np.roll(self.corners, -1, axis=0), self.height, self.width)
        return turned.fitted(turned.places().reshape(-1, 2), crossings.reshape(-1, 2))

    def straightened(self, picture: Picture, cell: int, margin: int = 0, in_colour: bool = False) -> Array:
        """Redraw the grid, and `margin` cells round it, with square cells of `cell` pixels."""
        # Enlarging the table of crossings interpolates between them, and leaves half a cell to trim.
        crossings = np.nan_to_num(self.points(self.places(margin))).clip(-1e6, 1e6).astype(np.float32)
        points = cv2.resize(crossings, None, fx=cell, fy=cell, interpolation=cv2.INTER_LINEAR)
        half = cell // 2
        return picture.sampled(points[half:-half, half:-half], self.pitch / cell, in_colour)

    def fitted(self, places: Array, points: Array) -> Self:
        """Fit the map to crossings that were seen. A few of them may be wrong."""
        if len(places) < 4 or np.ptp(places, axis=0).min() < 1:
            return self
        places = places.astype(np.float64)
        if (squared := _square_map(places, points, self.pitch)) is not None:
            return replace(self, homography=squared, bend=np.zeros_like(self.bend))
        homography, _ = cv2.findHomography(places, points)
        if homography is None or not np.isfinite(homography).all():
            return self
        flat = replace(self, homography=homography, bend=np.zeros_like(self.bend))
        if len(places) < FEWEST_FOR_BEND:
            return flat
        box = np.array([places.min(axis=0), places.max(axis=0)])
        terms, misses = _bend_terms(places, box), points - flat.points(places)
        stiffness = np.diag(BEND_STIFFNESS * _POWERS.sum(axis=1) ** 2 / 4 + 1e-6)
        bend = np.zeros_like(self.bend)
        for tolerance in np.array([0.2, 0.08, 0.04]) * self.pitch:
            trust = 1 / (1 + ((misses - terms @ bend) ** 2).sum(axis=1, keepdims=True) / tolerance**2)
            bend = np.linalg.solve(terms.T @ (terms * trust) + stiffness, terms.T @ (misses * trust))
        return replace(flat, bend=bend, bend_box=box)


def _square_map(places: Array, points: Array, pitch: float) -> Array | None:
    """Fit a map that only scales and shifts, as a screenshot's does. Gives None if the points need more."""
    if len(places) < 9:
        return None
    homography, is_near = np.eye(3), np.ones(len(places), bool)
    for axis in (0, 1):
        terms, trust = np.column_stack([places[:, axis], np.ones(len(places))]), np.ones((len(places), 1))
        for _ in range(3):
            fit = np.linalg.solve(terms.T @ (terms * trust), (terms * trust).T @ points[:, axis])
            misses = np.abs(terms @ fit - points[:, axis]) / (0.7 + 0.02 * pitch)
            trust = 1 / (1 + 4 * misses[:, None] ** 2)
        homography[axis, [axis, 2]] = fit
        is_near &= misses < 1
    # A frame is often thick or double, and so seems out of place.
    is_inner = ((places > places.min(axis=0)) & (places < places.max(axis=0))).all(axis=1)
    return homography if is_inner.sum() >= 4 and is_near[is_inner].mean() > 0.85 else None


def _bend_terms(places: Array, box: Array) -> Array:
    """Give each term of the bend at each place. A polynomial runs wild outside its box, so it stops there."""
    scaled = np.clip(2 * (places - box[0]) / (box[1] - box[0]) - 1, -1.3, 1.3)
    across, down = (np.vander(scaled[:, axis], BEND_DEGREE + 1, increasing=True) for axis in (0, 1))
    terms: Array = across[:, _POWERS[:, 0]] * down[:, _POWERS[:, 1]]
    return terms
