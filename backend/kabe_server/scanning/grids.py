"""Finding the grids in a picture, by growing each seed for as long as the lines go on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from kabe_server.scanning.arrays import Array
from kabe_server.scanning.evidence import FAR, NEAR, Evidence
from kabe_server.scanning.header import MAX_CELLS_ACROSS
from kabe_server.scanning.lattice import Lattice
from kabe_server.scanning.lines import Sides, measure_sides
from kabe_server.scanning.picture import Picture
from kabe_server.scanning.seeds import SMALLEST_CELL, Outlines, middle_cell, ruling

ROUNDS = 16
MOST_SEEDS, TRIES = 40, 2
STUB = 0.45
"""A line that goes on for this share of a cell past the grid shows that the grid is cut off."""
LEAST_COVERAGE, FAINT_COVERAGE = 0.62, 0.45
"""A grid has lines on at least this share of its cells' sides: on its own, and within a frame."""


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
        """The length of its lines, less for gaps. A lattice of half or twice the true spacing has less."""
        return self.coverage**4 * self.lattice.width * self.lattice.height * self.lattice.pitch

    def has_rival(self, other: "FoundGrid") -> bool:
        """Say whether another grid lies apart from this one, and could as well be the puzzle."""
        is_apart = not self.lattice.contains(other.lattice.corners.mean(axis=0))
        return is_apart and other.is_sound and other.merit > 0.4 * self.merit


def find_grids(picture: Picture) -> list[FoundGrid]:
    """List what look like grids, the best first."""
    found: list[FoundGrid] = []
    failed: list[Lattice] = []
    outlines = Outlines(picture)
    for seed in _seeds(picture, outlines, found):
        if len(found) + len(failed) == MOST_SEEDS:
            break
        if seed.pitch >= SMALLEST_CELL and not _is_tried(seed, found, failed):
            if grid := _grown(picture, seed):
                found.append(grid)
            else:
                failed.append(seed)
    grids = sorted((grid for grid in found if grid.coverage > LEAST_COVERAGE), key=lambda grid: -grid.merit)
    if grids and grids[0].is_sound:
        if _has_frame(grids[0].lattice, outlines.frames):
            return grids
    elif grids and (whole := _filling_frame(picture, grids[0], outlines.frames[:-1])):
        return [whole, *grids]
    # Lines too faint to follow from cell to cell may still add up over a whole frame.
    least_area = picture.width * picture.height / 50
    framed = [
        grid_within(picture, corners, None)
        for corners in outlines.frames
        if cv2.contourArea(corners) > least_area
    ]
    faint = [
        grid for grid in framed if grid and grid.coverage > FAINT_COVERAGE and _has_square_cells(grid.lattice)
    ]
    return sorted(grids + faint, key=lambda grid: -grid.merit)


def _seeds(picture: Picture, outlines: Outlines, found: list[FoundGrid]) -> Iterator[Lattice]:
    """Yield single cells to grow. A frame is slow to measure, so it is passed over if `found` explains it."""
    for corners in outlines.cells:
        yield Lattice.within(corners, 1, 1)
    for corners in outlines.frames:
        frame = Lattice.within(corners, 1, 1)
        sound = [
            grid.lattice for grid in found if grid.is_sound and grid.lattice.width * grid.lattice.height > 20
        ]
        if not any(
            frame.contains(lattice.corners.mean(axis=0)) or lattice.contains(corners.mean(axis=0))
            for lattice in sound
        ):
            yield from middle_cell(picture, corners)


def _has_frame(lattice: Lattice, frames: list[Array]) -> bool:
    return any(np.abs(corners - lattice.corners).max() < 0.8 * lattice.pitch for corners in frames)


def _filling_frame(picture: Picture, grid: FoundGrid, frames: list[Array]) -> FoundGrid | None:
    """Extend a grid whose lines faded out to the frame that it shares two sides with, if there is one."""
    lattice = grid.lattice
    own = np.array([lattice.left, lattice.top, lattice.left + lattice.width, lattice.top + lattice.height])
    fitting = []
    for corners in frames:
        places = cv2.perspectiveTransform(corners[None].astype(float), np.linalg.inv(lattice.homography))[0]
        ends = np.sort(places, axis=0).reshape(2, 2, 2)  # the low pair and the high pair, of x and of y
        sides = ends.mean(axis=1).ravel()
        beyond = (sides.round() - own) * (-1, -1, 1, 1)
        is_aligned = np.abs(sides - sides.round()).max() < 0.3 and np.ptp(ends, axis=1).max() < 0.6
        if is_aligned and beyond.min() == 0 and (beyond == 0).sum() >= 2:
            fitting.append((beyond.sum(), sides.round().astype(int).tolist()))
    if not fitting or max(fitting)[0] == 0:
        return None
    left, top, right, bottom = max(fitting)[1]
    if max(right - left, bottom - top) > MAX_CELLS_ACROSS:
        return None
    whole = _settled(picture, replace(lattice, left=left, top=top, width=right - left, height=bottom - top))
    share = lattice.width * lattice.height / (whole.lattice.width * whole.lattice.height)
    return whole if whole.coverage > grid.coverage * share + FAINT_COVERAGE * (1 - share) else None


def _has_square_cells(lattice: Lattice) -> bool:
    top, right, bottom, left = np.linalg.norm(lattice.corners - np.roll(lattice.corners, -1, axis=0), axis=1)
    return bool(0.75 < (top + bottom) / lattice.width / ((left + right) / lattice.height) < 1.33)


def grid_within(picture: Picture, corners: Array, size: tuple[int, int] | None) -> FoundGrid | None:
    """Fit a grid to corners that a person has placed, counting its cells unless `size` is given."""
    size = size or _counted_cells(picture, corners)
    return _settled(picture, Lattice.within(corners, *size)) if size else None


def _settled(picture: Picture, lattice: Lattice) -> FoundGrid:
    """Move a lattice onto the lines near it, keeping its size."""
    for _ in range(4):
        evidence = Evidence(picture, lattice, 0)
        if evidence.coverage(FAR) < 0.4:
            break
        lattice = evidence.refitted(lattice)
    overhang = np.maximum(-lattice.corners, lattice.corners - (picture.width, picture.height)).max()
    return FoundGrid(lattice, evidence.coverage(NEAR), is_cut_off=bool(overhang > FAR * lattice.pitch))


def _counted_cells(picture: Picture, corners: Array) -> tuple[int, int] | None:
    """Count by the spacing of the lines, which rough corners can put out by one."""
    found = ruling(picture, corners)
    if found is None:
        return None
    (across, _), (down, _) = found
    tried = []
    for change in (0, -1, 1):
        width, height = (min(max(round(1 / each) + change, 2), MAX_CELLS_ACROSS) for each in (across, down))
        level, upright = measure_sides(picture, Lattice.within(corners, width, height), 0)
        favour = 1.0 if change else 1.1
        tried.append(((favour * _inner_strength(upright), width), (favour * _inner_strength(level), height)))
    return max(widths for widths, _ in tried)[1], max(heights for _, heights in tried)[1]


def _inner_strength(sides: Sides) -> float:
    return float(np.sqrt(sides.strength[1:-1].clip(0)).mean())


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
        evidence = Evidence(picture, lattice, margin=1 + min(3, max(lattice.width, lattice.height) // 4))
        resized = evidence.resized()
        steady_rounds = steady_rounds + 1 if _extent(resized) == _extent(lattice) else 0
        lattice = evidence.refitted(resized)
        if not _is_plausible(lattice, picture):
            return None
        if steady_rounds == 2 or (steady_rounds and evidence.coverage(NEAR / 2) > 0.95):
            break
    if min(lattice.width, lattice.height) < 2:
        return None
    return FoundGrid(lattice, evidence.coverage(NEAR), _is_cut_off(picture, lattice, evidence.faintest))


def _is_cut_off(picture: Picture, lattice: Lattice, faintest: float) -> bool:
    """Say whether most lines go on past one side, by looking at its outer cells from a little further out."""
    stubs = []
    for left in (lattice.left - STUB, lattice.left + lattice.width - 1 + STUB):
        stubs.append(measure_sides(picture, replace(lattice, left=left, width=1), 0)[0])
    for top in (lattice.top - STUB, lattice.top + lattice.height - 1 + STUB):
        stubs.append(measure_sides(picture, replace(lattice, top=top, height=1), 0)[1])
    return any(sides.seen(faintest, NEAR).mean() > 0.6 for sides in stubs)


def _extent(lattice: Lattice) -> tuple[float, ...]:
    return lattice.left, lattice.top, lattice.width, lattice.height


def _is_plausible(lattice: Lattice, picture: Picture) -> bool:
    corners = lattice.corners.astype(np.float32)
    return (
        bool(np.abs(corners).max() < 2 * (picture.width + picture.height))
        and cv2.isContourConvex(corners)
        and lattice.pitch > 0.9 * SMALLEST_CELL
        and max(lattice.width, lattice.height) <= MAX_CELLS_ACROSS
    )
