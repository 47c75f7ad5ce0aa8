"""What the lines in and round a lattice say of its size and its place."""

from dataclasses import replace

import numpy as np

from kabe_server.scanning.arrays import Array
from kabe_server.scanning.lattice import Lattice
from kabe_server.scanning.lines import FAINTEST, Sides, measure_sides
from kabe_server.scanning.picture import Picture

NEAR, FAR = 0.12, 0.24
"""How far a line may be from its place, in cells: inside the lattice, and where it is growing."""


class Evidence:
    """The lines seen in and round a lattice. A span is a first and a last line, counted from the margin."""

    def __init__(self, picture: Picture, lattice: Lattice, margin: int) -> None:
        self.lattice, self.margin = lattice, margin
        self.level, self.upright = measure_sides(picture, lattice, margin)
        self.rows, self.columns = (margin, margin + lattice.height), (margin, margin + lattice.width)
        strengths = self._inside(self.level.strength, self.upright.strength)
        self.faintest = max(FAINTEST, 0.15 * float(np.percentile(strengths, 25)))

    def coverage(self, tolerance: float) -> float:
        """Give the share of the lattice's sides that have a line, of those where one would show."""
        seen = self._inside(*[sides.seen(self.faintest, tolerance) for sides in (self.level, self.upright)])
        shows = seen | ~self._inside(self.level.is_shaded, self.upright.is_shaded)
        return float(seen.sum() / max(shows.sum(), 0.6 * len(seen)))

    def resized(self) -> Lattice:
        """Drop outer rows and columns that have no lines, and add those beyond that have."""
        rows, columns = self.rows, self.columns
        for _ in range(self.margin):
            rows = self._moved(rows, columns, self.level, self.upright)
            columns = self._moved(columns, rows, self.upright, self.level)
        return replace(
            self.lattice,
            left=self.lattice.left + columns[0] - self.margin,
            top=self.lattice.top + rows[0] - self.margin,
            width=columns[1] - columns[0],
            height=rows[1] - rows[0],
        )

    def refitted(self, resized: Lattice) -> Lattice:
        """Fit a lattice, which lies within the margin, to the crossings of the lines that were seen."""
        left = round(resized.left - self.lattice.left) + self.margin
        top = round(resized.top - self.lattice.top) + self.margin
        rows, columns = (top, top + resized.height), (left, left + resized.width)
        down = self._shifts(self.level, rows, columns)
        across = self._shifts(self.upright, columns, rows).T
        shifts = np.stack([across, down], axis=-1)
        is_seen = ~np.isnan(shifts).any(axis=-1)
        places = resized.places()[is_seen]
        return resized.fitted(places, self.lattice.points(places + shifts[is_seen]))

    def _inside(self, level: Array, upright: Array) -> Array:
        (top, bottom), (left, right) = self.rows, self.columns
        return np.append(level[top : bottom + 1, left:right], upright[left : right + 1, top:bottom])

    def _moved(
        self, span: tuple[int, int], across: tuple[int, int], lines: Sides, crossing: Sides
    ) -> tuple[int, int]:
        """Move each end of a span of `lines` by one, if the evidence says so."""
        line_seen = lines.seen(self.faintest, FAR)[:, across[0] : across[1]]
        crossing_seen = crossing.seen(self.faintest, FAR)[across[0] : across[1] + 1]
        crossing_shaded = crossing.is_shaded[across[0] : across[1] + 1]
        line_shaded = lines.is_shaded[:, across[0] : across[1]]

        def is_ruled(strip: int, far_line: int) -> bool:
            seen, hidden = crossing_seen[:, strip], crossing_shaded[:, strip] & ~crossing_seen[:, strip]
            has_crossings = seen.sum() >= max(2, 0.65 * (~hidden).sum())
            far_seen = line_seen[far_line]
            has_far_line = far_seen.sum() >= max(1, 0.6 * (far_seen | ~line_shaded[far_line]).sum())
            return bool(has_crossings and (has_far_line or seen.sum() >= max(5, 0.85 * len(seen))))

        first, last = span
        if last - first > 1 and not is_ruled(first, first):
            first += 1
        elif first > 0 and is_ruled(first - 1, first - 1):
            first -= 1
        if last - first > 1 and not is_ruled(last - 1, last):
            last -= 1
        elif last < len(line_seen) - 1 and is_ruled(last, last + 1):
            last += 1
        return first, last

    def _shifts(self, sides: Sides, span: tuple[int, int], across: tuple[int, int]) -> Array:
        """Give how far each crossing is from its line, by the sides that meet there, or NaN if unseen."""
        window = np.s_[span[0] : span[1] + 1, across[0] : across[1]]
        seen = sides.seen(self.faintest, 0.3)[window]
        counts = np.pad(seen.astype(float), ((0, 0), (1, 1)))
        offsets = np.pad(sides.offset[window] * seen, ((0, 0), (1, 1)))
        with np.errstate(invalid="ignore"):
            shifts: Array = (offsets[:, :-1] + offsets[:, 1:]) / (counts[:, :-1] + counts[:, 1:])
        return shifts
