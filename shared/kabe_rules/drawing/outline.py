"""The line that runs just inside the border of a set of cells."""

from __future__ import annotations

from kabe_rules.drawing.painter import CELL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from kabe_rules.drawing.painter import Painter


def outline(painter: Painter, cells: Sequence[int], inset: int) -> str:
    """Return the SVG path data of a line that keeps `inset` units inside the cells' border."""
    width = painter.puzzle.width
    stride = width + 1  # A spare column keeps neighbours from wrapping round.
    inside = {cell + cell // width for cell in cells}
    sides = ((-stride, 1, inset), (stride, 1, CELL - inset), (-1, stride, inset), (1, stride, CELL - inset))
    pieces = []
    for cell in painter.shown(cells):
        x, y = painter.corner(cell)
        here = cell + cell // width
        for beyond, along, offset in sides:
            if here + beyond not in inside:
                start = inset * _turn(inside, here - along, beyond)
                length = CELL - start - inset * _turn(inside, here + along, beyond)
                if along == 1:
                    pieces.append(f"M{x + start} {y + offset}h{length}")
                else:
                    pieces.append(f"M{x + offset} {y + start}v{length}")
    return "".join(pieces)


def _turn(inside: set[int], next_cell: int, beyond: int) -> int:
    """Say how the border goes on at the end of a side: 1 if it turns in, -1 if it turns out, or else 0."""
    if next_cell not in inside:
        return 1
    return -1 if next_cell + beyond in inside else 0
