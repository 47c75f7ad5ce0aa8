"""The geometry of a grid that is seen at an angle. A point is [x, y] in the picture's pixels."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    Point = list[float]

INSET = 0.15


def first_corners(width: float, height: float) -> list[Point]:
    """Place four corners well inside a picture, clockwise from the top left, for the player to drag."""
    near, far = INSET, 1 - INSET
    return [[width * x, height * y] for x, y in ((near, near), (far, near), (far, far), (near, far))]


def is_convex(corners: list[Point]) -> bool:
    """Say whether the corners go clockwise round a shape with no dent, as any view of a rectangle does."""
    for index, (x, y) in enumerate(corners):
        (before_x, before_y), (after_x, after_y) = corners[index - 1], corners[(index + 1) % 4]
        if (x - before_x) * (after_y - y) - (y - before_y) * (after_x - x) <= 0:
            return False
    return True


def crossings_within(corners: list[Point], width: int, height: int) -> list[list[Point]]:
    """List where the lines of a grid of this size cross, row by row, allowing for perspective."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = corners
    skew_x, skew_y = x0 - x1 + x2 - x3, y0 - y1 + y2 - y3
    area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2)
    recede_across = (skew_x * (y3 - y2) - (x3 - x2) * skew_y) / area
    recede_down = ((x1 - x2) * skew_y - skew_x * (y1 - y2)) / area

    def point(across: float, down: float) -> Point:
        right, below = across * (1 + recede_across), down * (1 + recede_down)
        own, depth = 1 - across - down, 1 + across * recede_across + down * recede_down
        return [(own * x0 + right * x1 + below * x3) / depth, (own * y0 + right * y1 + below * y3) / depth]

    return [[point(column / width, row / height) for column in range(width + 1)] for row in range(height + 1)]


def straightening(corners: list[Point], left: float, top: float, side: float) -> list[float]:
    """Give the canvas transform that best takes one cell's corners to the square at (left, top)."""
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = corners
    across_x, across_y = (x1 + x2 - x0 - x3) / 2, (y1 + y2 - y0 - y3) / 2
    down_x, down_y = (x2 + x3 - x0 - x1) / 2, (y2 + y3 - y0 - y1) / 2
    scale = side / ((across_x * down_y - down_x * across_y) or 1)
    a, b, c, d = down_y * scale, -across_y * scale, -down_x * scale, across_x * scale
    x, y = (x0 + x1 + x2 + x3) / 4, (y0 + y1 + y2 + y3) / 4
    return [a, b, c, d, left + side / 2 - a * x - c * y, top + side / 2 - b * x - d * y]
