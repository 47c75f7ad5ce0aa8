"""Describing rooms by motion, where there are too many to list.

One motion (a turn or mirroring, and a shift) takes a room's white half onto its gray half. A
*pairing* is a largest connected set of white cells that one motion takes onto gray cells, each with
its image. Every room lies in a pairing, and while rooms can be exponentially many, pairings cannot.
"""

from collections.abc import Collection, Iterable, Iterator

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.solver.puzzle_tables import Layout
from kabe_rules.model.grid import MAX_SIDE

Pairing = dict[int, int]

_STRIDE = 4 * MAX_SIDE  # so wide that no moved cell wraps into another row
_TURNS = [(down, right) for a, b in ((_STRIDE, 1), (1, _STRIDE)) for down in (a, -a) for right in (b, -b)]


def find_pairings(
    layout: Layout, cells: Collection[int], deadline: Deadline, *, local: bool
) -> Iterator[Pairing]:
    """All pairings among `cells` that can hold a room; if `local`, those that pair two neighbours.

    A room has a white cell that touches a gray one, and that is the image of a cell in the same white
    field. So trying each such cell in each orientation meets every motion that matters.
    """
    width = layout.grid.width
    whites = sorted(cell for cell in cells if not layout.gray[cell])
    spots = {cell: cell // width * _STRIDE + cell % width for cell in cells if layout.gray[cell]}
    gray_at = {spot: cell for cell, spot in spots.items()}
    contacts = [(white, gray) for white in whites for gray in layout.across[white] if gray in cells]
    fields = layout.fields(cells)
    found: set[frozenset[tuple[int, int]]] = set()
    for down, right in _TURNS:
        turned = {cell: cell // width * down + cell % width * right for cell in whites}
        seen: set[tuple[int, int]] = set()
        for white, gray in contacts:
            for source in [white] if local else fields[white]:
                shift = spots[gray] - turned[source]
                if turned[white] + shift not in gray_at or (white, shift) in seen:
                    continue
                deadline.check()
                pairing = _spread(layout, white, turned, shift, gray_at)
                seen.update([(cell, shift) for cell in pairing if layout.across[cell]])
                if _touches_image(layout, pairing) and (pairs := frozenset(pairing.items())) not in found:
                    found.add(pairs)
                    yield pairing


def covering(pairings: Iterable[Pairing]) -> list[Pairing]:
    """From large to small, each pairing that reaches a cell that none before it does."""
    chosen = []
    covered: set[int] = set()
    for pairing in sorted(pairings, key=len, reverse=True):
        cells = {*pairing, *pairing.values()}
        if not cells <= covered:
            covered |= cells
            chosen.append(pairing)
    return chosen


def _spread(
    layout: Layout, start: int, turned: dict[int, int], shift: int, gray_at: dict[int, int]
) -> Pairing:
    pairing = {start: gray_at[turned[start] + shift]}
    if layout.numbers_differ(start, pairing[start]):
        return {}
    queue = [start]
    for cell in queue:
        for other in layout.alike[cell]:
            if other in turned and other not in pairing:
                image = gray_at.get(turned[other] + shift, -1)
                if image in layout.alike[pairing[cell]] and not layout.numbers_differ(other, image):
                    pairing[other] = image
                    queue.append(other)
    return pairing


def _touches_image(layout: Layout, pairing: Pairing) -> bool:
    images = set(pairing.values())
    return any(not images.isdisjoint(layout.across[cell]) for cell in pairing)
