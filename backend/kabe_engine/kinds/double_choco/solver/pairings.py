"""Describing rooms by motion, where there are too many to list.

One *motion* (a turn or mirroring, and a shift) takes a room's white half onto its gray half. A *pairing* is a
largest connected set of white cells that one motion takes onto gray cells, each with its image. Every room
lies in a pairing, and while rooms can be exponentially many, pairings cannot. Mirroring this board gives a
pairing of a to A, b to B and so on, which holds every room that is symmetric about the middle:

    a b B A      a to d are white,
    c d D C      and A to D are gray.
"""

from collections.abc import Collection, Iterable, Iterator

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.solver.puzzle_tables import PuzzleTables
from kabe_rules.model.grid import MAX_SIDE

Pairing = dict[int, int]

_STRIDE = 4 * MAX_SIDE  # so wide that no moved cell wraps into another row
_ORIENTATIONS = [
    (down, right) for a, b in ((_STRIDE, 1), (1, _STRIDE)) for down in (a, -a) for right in (b, -b)
]


def find_pairings(
    tables: PuzzleTables, cells: Collection[int], deadline: Deadline, *, local: bool
) -> Iterator[Pairing]:
    """Yield all pairings among `cells` that can hold a room; if `local`, those that pair two neighbours.

    A room has a white cell that touches a gray one, and that gray cell is the image of a cell in the same
    white field. So trying each such cell in each orientation meets every motion that matters.
    """
    width = tables.grid.width
    whites = sorted(cell for cell in cells if not tables.gray[cell])
    spots = {cell: cell // width * _STRIDE + cell % width for cell in cells if tables.gray[cell]}
    gray_at = {spot: cell for cell, spot in spots.items()}
    contacts = [(white, gray) for white in whites for gray in tables.other_colour[white] if gray in cells]
    fields = tables.fields(cells)
    found: set[frozenset[tuple[int, int]]] = set()
    for down, right in _ORIENTATIONS:
        turned = {cell: cell // width * down + cell % width * right for cell in whites}
        seen: set[tuple[int, int]] = set()
        for white, gray in contacts:
            for source in [white] if local else fields[white]:
                shift = spots[gray] - turned[source]
                if turned[white] + shift not in gray_at or (white, shift) in seen:
                    continue
                deadline.check()
                pairing = _spread(tables, white, turned, shift, gray_at)
                seen.update([(cell, shift) for cell in pairing if tables.other_colour[cell]])
                if _touches_image(tables, pairing) and (pairs := frozenset(pairing.items())) not in found:
                    found.add(pairs)
                    yield pairing


def covering(pairings: Iterable[Pairing]) -> list[Pairing]:
    """Choose, from large to small, each pairing that has a cell which no earlier one has."""
    chosen = []
    covered: set[int] = set()
    for pairing in sorted(pairings, key=len, reverse=True):
        cells = {*pairing, *pairing.values()}
        if not cells <= covered:
            covered |= cells
            chosen.append(pairing)
    return chosen


def _spread(
    tables: PuzzleTables, start: int, turned: dict[int, int], shift: int, gray_at: dict[int, int]
) -> Pairing:
    """Grow the pairing of one motion from `start`, as far as the colours, numbers and walls allow."""
    pairing = {start: gray_at[turned[start] + shift]}
    if tables.numbers_differ(start, pairing[start]):
        return {}
    queue = [start]
    for cell in queue:
        for other in tables.same_colour[cell]:
            if other in turned and other not in pairing:
                image = gray_at.get(turned[other] + shift, -1)
                if image in tables.same_colour[pairing[cell]] and not tables.numbers_differ(other, image):
                    pairing[other] = image
                    queue.append(other)
    return pairing


def _touches_image(tables: PuzzleTables, pairing: Pairing) -> bool:
    images = set(pairing.values())
    return any(not images.isdisjoint(tables.other_colour[cell]) for cell in pairing)
