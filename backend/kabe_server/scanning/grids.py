"""Finding the grids in a picture, by growing each seed for as long as the lines go on."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from kabe_server.scanning.arrays import Array
from kabe_server.scanning.header import MAX_CELLS_ACROSS
from kabe_server.scanning.lattice import Lattice
from kabe_server.scanning.lines import FAINTEST, Sides, measure_sides
from kabe_server.scanning.picture import Picture
from kabe_server.scanning.seeds import SMALLEST_CELL, ruling, seeds

ROUNDS = 16
MOST_SEEDS, TRIES = 40, 2
NEAR, FAR = 0.12, 0.24
"""How far a line may be from its place, in cells: inside the lattice, and where it is growing."""


@dataclass(frozen=True)
class FoundGrid:
    lattice: Lattice
    coverage: float = 1.0
    """The share of its cells' sides on which a line was seen."""
    is_cut_off: bool = False
    """Whether its lines go on past one of its sides."""

    @property
    def is_sound(self) -> bool:
        return self.coverage > 0.9 and not self.is_cut_off

    @property
    def merit(self) -> float:
        """About the length of its lines. A lattice of half or twice the true spacing has less."""
        return (self.coverage - 0.7) * self.lattice.width * self.lattice.height * self.lattice.pitch

    def has_rival(self, other: "FoundGrid") -> bool:
        """Say whether another grid lies apart from this one, and could as well be the puzzle."""
        is_apart = not self.lattice.contains(other.lattice.corners.mean(axis=0))
        return is_apart and other.is_sound and other.merit > 0.4 * self.merit


def find_grids(picture: Picture) -> list[FoundGrid]:
    """List what look like grids, the best first."""
    found: list[FoundGrid] = []
    failed: list[Lattice] = []
    for seed in seeds(picture):
        if len(found) + len(failed) == MOST_SEEDS:
            break
        if seed.pitch >= SMALLEST_CELL and not _is_tried(seed, found, failed):
            if grid := _grown(picture, seed):
                found.append(grid)
            else:
                failed.append(seed)
    return sorted((grid for grid in found if grid.merit > 0), key=lambda grid: -grid.merit)


def grid_within(picture: Picture, corners: Array, size: tuple[int, int] | None) -> FoundGrid | None:
    """Fit a grid to corners that a person has placed, counting its cells unless `size` is given."""
    if size is None:
        found = ruling(picture, corners)
        if found is None:
            return None
        size = round(1 / found[0][0]), round(1 / found[1][0])
    lattice = Lattice.within(corners, *size)
    for _ in range(4):
        evidence = _Evidence(picture, lattice, 0)
        if evidence.coverage(FAR) < 0.4:
            break
        lattice = evidence.refitted(lattice)
    return FoundGrid(lattice, evidence.coverage(NEAR))


def _is_tried(seed: Lattice, found: list[FoundGrid], failed: list[Lattice]) -> bool:
    """Say whether growing the seed would only repeat a sound grid, or several poor tries."""
    middle, pitch = seed.corners.mean(axis=0), seed.pitch
    around = [grid for grid in found if grid.lattice.contains(middle)]
    if any(grid.is_sound and pitch > 0.7 * grid.lattice.pitch for grid in around):
        return True
    nearby = [other for other in failed if np.abs(other.corners[0] - middle).max() < 8 * pitch]
    tries = [*nearby, *[grid.lattice for grid in around]]
    return sum(abs(other.pitch / pitch - 1) < 0.25 for other in tries) >= TRIES


def _grown(picture: Picture, lattice: Lattice) -> FoundGrid | None:
    steady_rounds = 0
    for _ in range(ROUNDS):
        evidence = _Evidence(picture, lattice, margin=1 + min(3, max(lattice.width, lattice.height) // 4))
        resized = evidence.resized()
        steady_rounds = steady_rounds + 1 if _extent(resized) == _extent(lattice) else 0
        lattice = evidence.refitted(resized)
        if not _is_plausible(lattice, picture):
            return None
        if steady_rounds == 2 or (steady_rounds and evidence.coverage(NEAR / 2) > 0.95):
            break
    if min(lattice.width, lattice.height) < 2:
        return None
    return FoundGrid(lattice, evidence.coverage(NEAR), evidence.is_cut_off())


def _extent(lattice: Lattice) -> tuple[int, int, int, int]:
    return lattice.left, lattice.top, lattice.width, lattice.height


def _is_plausible(lattice: Lattice, picture: Picture) -> bool:
    corners = lattice.corners.astype(np.float32)
    return (
        bool(np.abs(corners).max() < 2 * (picture.width + picture.height))
        and cv2.isContourConvex(corners)
        and lattice.pitch > 0.9 * SMALLEST_CELL
        and max(lattice.width, lattice.height) <= MAX_CELLS_ACROSS
    )


class _Evidence:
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
        left = resized.left - self.lattice.left + self.margin
        top = resized.top - self.lattice.top + self.margin
        rows, columns = (top, top + resized.height), (left, left + resized.width)
        down = self._shifts(self.level, rows, columns)
        across = self._shifts(self.upright, columns, rows).T
        shifts = np.stack([across, down], axis=-1)
        is_seen = ~np.isnan(shifts).any(axis=-1)
        places = resized.places()[is_seen]
        return resized.fitted(places, self.lattice.points(places + shifts[is_seen]))

    def is_cut_off(self) -> bool:
        views = ((self.rows, self.columns, self.upright), (self.columns, self.rows, self.level))
        return any(
            crossing.seen(self.faintest, NEAR)[across[0] + 1 : across[1], strip].sum()
            > 0.5 * (across[1] - across[0])
            for span, across, crossing in views
            for strip in (span[0] - 1, span[1])
        )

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
