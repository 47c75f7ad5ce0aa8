"""Drawing walls along the grid lines, and joins from the middle of one cell to the next."""

from __future__ import annotations

from kabe_rules.model.board import CLEARED, FILLED, UNDECIDED
from kabe_web.board.controls import FINGER, LEFT, Stroke, next_mark, points_between
from kabe_web.kinds.double_choco.edges import edge_at, nearest, nearest_edge_spot, off_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from kabe_rules.model.grid import Grid


AUTO, WALLS, JOINS = range(3)
"""The pens. The first draws a wall or a join, by where the drag sets out."""

FINGER_PIXELS = 9

# Distances, in cells.
NEAR_LINE = 0.28
"""A press this close to a line is on it."""
FINGER_NEAR_LINE = 0.44
"""On small cells a finger is on a line from FINGER_PIXELS away, but never from further than this."""
CLEAR_OF_CORNER = 0.08
"""A click must be this much closer to one line than to the other."""
DRAG_START = 0.4
"""Until the pointer has gone this far, the stroke is a click."""
MARKING_DEPTH = 0.45
"""A drag must go this far into a segment to mark it."""
TURN = 0.62
"""A drag must stray this far from its line to turn a corner."""


class Track:
    """A track follows a wavering pointer along the lines of a lattice, whose points are whole numbers."""

    def __init__(self, start: tuple[float, float], axis: int) -> None:
        self._axis = axis
        self._line = nearest(start[1 - axis])
        self._along = start[axis]

    def follow(self, point: tuple[float, float]) -> list[tuple[int, int]]:
        """Go to the point, and return the middles of the segments that were passed, in half steps."""
        along, aside = point[self._axis], point[1 - self._axis]
        if abs(aside - self._line) <= TURN:
            return self._run_to(along)
        corner = nearest(along)
        passed = self._run_to(corner)
        self._axis, self._along, self._line = 1 - self._axis, self._line, corner
        return passed + self._run_to(aside)

    def _run_to(self, along: float) -> list[tuple[int, int]]:
        low, high = min(self._along, along), max(self._along, along)
        self._along = along
        segments = range(int((low + MARKING_DEPTH) // 1), int((high - MARKING_DEPTH) // 1) + 1)
        line = 2 * self._line
        return [(line, 2 * n + 1) if self._axis else (2 * n + 1, line) for n in segments]


class EdgeStroke(Stroke):
    """A stroke is a click on an edge until it moves. Its direction then tells a wall from a join."""

    def __init__(
        self, grid: Grid, x: float, y: float, button: int, pen: int, marks: Sequence[int], cell_pixels: float
    ) -> None:
        super().__init__()
        self._near = NEAR_LINE
        if button == FINGER:
            self._near = max(NEAR_LINE, min(FINGER_PIXELS / cell_pixels, FINGER_NEAR_LINE))
        self._grid = grid
        self._button = button
        self._pen = pen
        self._before = marks
        self._start = self._last = (x, y)
        self._track: Track | None = None
        self._drawn = FILLED
        self._erasing: bool | None = None
        self._clicked = self._edge_under(x, y)
        if self._clicked is not None:
            self.marks[self._clicked] = self._clicked_mark(marks[self._clicked])

    def drag(self, x: float, y: float) -> None:
        if self._track is None:
            across, down = abs(x - self._start[0]), abs(y - self._start[1])
            axis = 1 if down > across else 0
            leaves_edge = self._clicked is not None and self._is_join(axis)
            if max(across, down) < (TURN if leaves_edge else DRAG_START):
                return
            self._track = self._start_track(axis)
        # The middles of the cells are a lattice too, half a cell off the corners.
        shift = 1 if self._drawn == CLEARED else 0
        for point in points_between(self._last, (x, y)):
            for spot in self._track.follow((point[0] - shift / 2, point[1] - shift / 2)):
                self._mark(edge_at(self._grid, spot[0] + shift, spot[1] + shift))
        self._last = (x, y)

    def _edge_under(self, x: float, y: float) -> int | None:
        is_near = self._pen != AUTO or min(off_line(x), off_line(y)) <= self._near
        is_plain = abs(off_line(x) - off_line(y)) >= CLEAR_OF_CORNER
        return edge_at(self._grid, *nearest_edge_spot(x, y)) if is_near and is_plain else None

    def _clicked_mark(self, present: int) -> int:
        if self._button not in (LEFT, FINGER):
            return UNDECIDED
        if self._button == FINGER and self._pen == AUTO:
            return next_mark(present)
        mark = CLEARED if self._pen == JOINS else FILLED
        return UNDECIDED if present == mark else mark

    def _is_join(self, axis: int) -> bool:
        """A wall needs a line to follow, in the direction of the drag."""
        return self._pen == JOINS or (self._pen == AUTO and off_line(self._start[1 - axis]) > self._near)

    def _start_track(self, axis: int) -> Track:
        x, y = self._start
        self.marks = {}
        if self._is_join(axis):
            self._drawn = CLEARED
            return Track((x // 1, y // 1), axis)
        if off_line(self._start[axis]) > max(NEAR_LINE, off_line(self._start[1 - axis])):
            self._mark(self._clicked)  # pressed on this very line, and clear of its corners
        return Track(self._start, axis)

    def _mark(self, edge: int | None) -> None:
        if edge is None:
            return
        is_drawn = self._before[edge] == self._drawn
        if self._erasing is None:
            # A finger has no right button, and a join is only a note: going over one rubs it out.
            rubs_out = is_drawn and (self._button == FINGER or self._drawn == CLEARED)
            self._erasing = rubs_out or self._button not in (LEFT, FINGER)
        elif self._erasing and not is_drawn and len(self.marks) == 1 and self._button in (LEFT, FINGER):
            # The stroke set out from the last segment of a line, and goes on past its end: it extends it.
            self._erasing, self.marks = False, {}
        if is_drawn or not self._erasing:
            self.marks[edge] = UNDECIDED if self._erasing else self._drawn
