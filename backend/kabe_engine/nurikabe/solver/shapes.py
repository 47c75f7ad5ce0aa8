"""Deductions about an island from the list of its shapes.

A shape drops out when the position rules it out. What all the others have is land, and what they all
have or touch is closed to other islands.
"""

from __future__ import annotations

from dataclasses import replace
from functools import reduce
from operator import and_, or_
from typing import TYPE_CHECKING

from kabe_engine.nurikabe.solver.island import Contradiction, Island, Shapes

if TYPE_CHECKING:
    from kabe_engine.nurikabe.solver.position import Position


def list_shapes(position: Position, island: Island, limit: int) -> Island:
    """The island with its shapes listed or, if that takes over `limit` steps, with a higher estimate."""
    stride = position.grid.stride
    base = (island.reach & -island.reach).bit_length() - 1 - stride
    reach = island.reach >> base
    span = reach.bit_length() + stride
    members = _grow_shapes(
        island.body >> base, reach, position.land >> base & reach, island.size, stride, limit
    )
    if members is None:
        position.effort.spend(limit)
        factor = 2 * limit / island.count
        return replace(island, count=island.count * factor, doubt=island.doubt * factor)
    position.effort.spend(len(members))
    shapes = Shapes(members, base, span)
    return _filter(position, island, shapes, island.claim, island.duties, 0, position.grid.all)


def _grow_shapes(body: int, reach: int, land: int, size: int, stride: int, limit: int) -> list[int] | None:
    """Each connected set of `size` cells from the body up to the reach, once.

    Each cell next to the shape is either taken or left out for good, and land is never left out.
    """
    span = reach.bit_length() + stride
    cross = 1 | 7 << stride - 1 | 1 << 2 * stride
    unit = 1 << stride | cross << span
    halo = body | body << 1 | body >> 1 | body << stride | body >> stride
    members = []
    stack = [
        (
            body | halo << span,
            halo & reach ^ body,
            reach & ~halo,
            size - body.bit_count(),
            reach.bit_count() - size,
        )
    ]
    for _ in range(limit):
        shape, front, beyond, missing, spare = stack.pop()
        forced = front & land
        choices = forced & -forced or front
        if missing == 1:
            while choices:
                cell = choices & -choices
                choices ^= cell
                members.append(shape | unit << cell.bit_length() - 1 - stride)
        while choices and spare >= 0:
            cell = choices & -choices
            choices ^= cell
            front ^= cell
            shift = cell.bit_length() - 1 - stride
            opened = cross << shift & beyond
            if front or opened:
                stack.append((shape | unit << shift, front | opened, beyond ^ opened, missing - 1, spare))
            spare -= 1
        if not stack:
            return members
    return None


def narrow_shapes(position: Position, island: Island, claim: int, duties: int, banned: int) -> Island:
    """The island as it is now, given that it has this claim and these duties and no banned cell."""
    assert island.shapes
    return _filter(position, island, island.shapes, claim, duties & ~island.duties, banned, island.watch)


def _filter(
    position: Position, island: Island, shapes: Shapes, claim: int, duties: int, banned: int, watch: int
) -> Island:
    members, base, span = shapes
    land, stride = position.land, position.grid.stride
    low = (1 << span) - 1
    banned = (banned | island.reach & position.sea | island.unclaimed & position.claimed) >> base
    needed = (claim & land) >> base
    if banned & needed or needed > low:
        raise Contradiction
    tested = banned | needed
    if others := (watch & land & ~claim) >> base & low:  # a shape has such land, or keeps clear of it
        members = [s for s in members if s & tested == needed and not (s ^ s >> span) & others]
    else:
        members = [s for s in members if s & tested == needed]
    unmet = duties >> base
    while unmet:
        corner = unmet & -unmet
        unmet ^= corner
        block = corner * (3 | 3 << stride)
        members = [s for s in members if s & block]
    if not members:
        raise Contradiction

    position.effort.spent += 4 + len(members) // 8
    common, every = reduce(and_, members), reduce(or_, members)
    owned, reach = (common & low) << base, (every & low) << base
    claim |= common >> span << base & position.grid.all
    pairs = reach | reach >> 1
    return Island(
        island.clue, island.size, island.body, owned, claim, reach, reach & ~claim,
        every >> span << base & ~(land | owned), pairs | pairs >> stride,
        island.duties | duties, len(members), 1, Shapes(members, base, span),
    )  # fmt: skip


def drop_double_contacts(position: Position, island: Island, corners: int, edge: int) -> Island:
    """The island without the shapes that have two of the corners, or one of them and a cell of the edge."""
    assert island.shapes
    members, base, span = island.shapes
    corners >>= base
    edge >>= base
    kept = [s for s in members if not (met := s & corners) or not (met & met - 1 or s & edge)]
    if len(kept) == len(members):
        return island
    return _filter(position, island, Shapes(kept, base, span), island.claim, 0, 0, island.watch)
