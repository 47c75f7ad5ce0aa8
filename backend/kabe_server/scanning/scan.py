"""From a picture's bytes to its puzzle: find the grid, read the clues, read it as each kind, and choose."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from kabe_rules import BadField, BadPuzzle
from kabe_rules.text.message import Message
from kabe_server.scanning.cells import Cells
from kabe_server.scanning.choosing import Choice, checked, unchecked
from kabe_server.scanning.clues import Clues, read_clues
from kabe_server.scanning.grids import FoundGrid, find_grids, grid_within
from kabe_server.scanning.kinds.registry import READERS
from kabe_server.scanning.picture import Picture, decode
from kabe_server.scanning.result import Point, ScanResult

GRIDS_READ = 3
FEWEST_CLUES = 3
"""A grid whose lines are patchy needs this many numbers to be believed."""
CUT_OFF = Message("scanning.note.cut-off")
VERDICT_NOTES = {
    "none": Message("scanning.note.no-solution"),
    "multiple": Message("scanning.note.several-solutions"),
}


def scan(
    data: bytes,
    kind: str | None = None,
    corners: Sequence[Point] | None = None,
    size: tuple[int, int] | None = None,
) -> ScanResult:
    """Read the puzzle in a PNG, a JPEG or a WebP. Raises BadPuzzle if there is none.

    A person may give the grid's `corners`, clockwise from the top left, and with them its `size` in cells.
    """
    *_, result = scan_stages(data, kind, corners, size)
    return result


def scan_stages(
    data: bytes, kind: str | None, corners: Sequence[Point] | None, size: tuple[int, int] | None
) -> Iterator[ScanResult]:
    """Yield the reading before the solver has checked it, in case that never ends, and then after."""
    picture = decode(data)
    if corners is None:
        cells, clues, warnings = _find_puzzle(picture)
    else:
        cells = Cells(picture, _placed_grid(picture, corners, size).lattice)
        clues, warnings = read_clues(cells), []
    readings = [read(cells, clues) for name, read in READERS.items() if kind in (None, name)]
    yield _result(picture, cells, unchecked(readings), warnings)
    yield _result(picture, cells, checked(readings), warnings)


def _find_puzzle(picture: Picture) -> tuple[Cells, Clues, list[Message]]:
    """Take the best grid that has numbers in it, since a page may also have a table or a patterned ground."""
    grids = find_grids(picture)
    candidates: list[tuple[FoundGrid, Cells, Clues]] = []
    for grid in grids[:GRIDS_READ]:
        if candidates and grid.merit < grids[0].merit / 2:
            break
        cells, clues = _upright(picture, grid)
        if clues.clarity >= (1 if grid.is_sound else FEWEST_CLUES):
            candidates.append((grid, cells, clues))
            if grid.is_sound:
                break
    if not candidates:
        raise BadPuzzle(Message("scanning.no-grid"))
    grid, cells, clues = max(candidates, key=lambda candidate: candidate[2].clarity * candidate[0].coverage)
    warnings = [CUT_OFF] if grid.is_cut_off else []
    if any(grid.has_rival(other) for other in grids):
        warnings.append(Message("scanning.note.several-grids"))
    return cells, clues, warnings


def _upright(picture: Picture, grid: FoundGrid) -> tuple[Cells, Clues]:
    """Read the clues. If they are unclear, try the other ways up, which a phone held flat may confuse."""
    cells = Cells(picture, grid.lattice)
    best = cells, read_clues(cells)
    clarity, count = best[1].clarity, sum(map(bool, best[1].values))
    if clarity >= 0.85 * count > 0 or not cells.glyphs:
        return best
    lattice = grid.lattice
    for turns in (1, 2, 3):
        lattice = lattice.turned()
        if turns == 2 or clarity < FEWEST_CLUES:  # many digits can be read upside down, but none on its side
            cells = Cells(picture, lattice)
            best = max(best, (cells, read_clues(cells)), key=lambda pair: pair[1].clarity)
    return best


def _placed_grid(picture: Picture, corners: Sequence[Point], size: tuple[int, int] | None) -> FoundGrid:
    points = (np.array(corners) / picture.scale - 0.5).astype(np.float32)
    is_near = np.abs(points).max() < 2 * max(picture.width, picture.height)
    if not (is_near and cv2.isContourConvex(points) and cv2.contourArea(points, oriented=True) > 100):
        raise BadField(Message("scanning.bad-corners"))
    grid = grid_within(picture, points, size)
    if grid is None:
        raise BadPuzzle(Message("scanning.no-grid"))
    return grid


def _result(picture: Picture, cells: Cells, choice: Choice, warnings: list[Message]) -> ScanResult:
    points = (cells.lattice.points(cells.lattice.places()) + 0.5) * picture.scale
    crossings = [[(x, y) for x, y in row] for row in points.round(1).tolist()]
    notes = [*warnings, VERDICT_NOTES[choice.verdict]] if choice.verdict in VERDICT_NOTES else warnings
    doubts = {*choice.doubts}
    if CUT_OFF in warnings:  # the size is in doubt, which only the corner cells can show
        doubts |= {0, cells.width - 1, cells.tones.size - cells.width, cells.tones.size - 1}
    return ScanResult(choice.reading.puzzle, choice.reading.board, sorted(doubts), crossings, tuple(notes))
