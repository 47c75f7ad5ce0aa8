"""Deductions about an island from the list of its shapes.

A shape drops out when the position rules it out. What all the others have is land, and what they all
have or touch is closed to other islands.
"""

from __future__ import annotations

import sys
from dataclasses import replace
from functools import lru_cache, reduce
from operator import and_, or_
from typing import TYPE_CHECKING

from kabe_engine.kinds.nurikabe.solver.island import Contradiction, Island

if TYPE_CHECKING:
    from kabe_engine.kinds.nurikabe.solver.position import Position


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
    if others := position.land & position.grid.grow(island.reach) ^ island.body:
        needed, others = island.owned >> base, others >> base
        members = [s for s in members if s & needed == needed and not (s ^ s >> span) & others]
    if island.duties:
        members = _doing_duties(members, island.duties >> base, stride)
    return _summed_up(position, island, members, base, span, island.claim, island.duties, position.land)


def look_up_shapes(position: Position, island: Island) -> Island:
    """A small island with its shapes listed: sifting all shapes of its size is quicker than growing them."""
    members, centre, span = _all_shapes(island.size, position.grid.stride)
    base = island.clue - centre
    closed = position.sea | position.claimed & ~island.claim | ~island.reach
    if base >= 0:
        closed = closed >> base & (1 << span) - 1
        members = [s for s in members if not s & closed]
    else:
        closed = ~(~closed << -base) & (1 << span) - 1  # all before the board is closed too
        members = [s >> -base for s in members if not s & closed]
    return _summed_up(position, island, members, max(base, 0), span, island.claim, 0, 0)


@lru_cache(maxsize=256)
def _all_shapes(size: int, stride: int) -> tuple[list[int], int, int]:
    """Every shape round one cell, with that cell's index and the span."""
    centre = size * stride
    reach = (1 << 2 * centre - stride + 1) - (1 << stride)
    members = _grow_shapes(1 << centre, reach, 0, size, stride, sys.maxsize)
    assert members
    return members, centre, reach.bit_length() + stride


def _grow_shapes(body: int, reach: int, land: int, size: int, stride: int, limit: int) -> list[int] | None:
    """Each connected set of `size` cells from the body up to the reach, once.

    Each cell next to the shape is either taken or left out for good, and land is never left out.
    """
    span = reach.bit_length() + stride
    cross = 1 | 7 << stride - 1 | 1 << 2 * stride  # the cell at index `stride` and its neighbours
    unit = 1 << stride | cross << span  # that cell as a shape
    halo = body | body << 1 | body >> 1 | body << stride | body >> stride
    members = []
    missing, spare = size - body.bit_count(), reach.bit_count() - size  # cells to take, and to leave out
    stack = [(body | halo << span, halo & reach ^ body, reach & ~halo, missing, spare)]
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
    members, base, span = island.shapes
    land = position.land
    banned = (banned | island.reach & position.sea | island.unclaimed & position.claimed) >> base
    needed = (claim & land) >> base
    if banned & needed:
        raise Contradiction
    tested = banned | needed
    if others := (island.watch & land & ~claim) >> base:  # a shape has such land, or keeps clear of it
        members = [s for s in members if s & tested == needed and not (s ^ s >> span) & others]
    else:
        members = [s for s in members if s & tested == needed]
    if duties != island.duties:
        members = _doing_duties(members, (duties ^ island.duties) >> base, position.grid.stride)
    return _summed_up(position, island, members, base, span, claim, duties, land)


def _doing_duties(members: list[int], duties: int, stride: int) -> list[int]:
    while duties:
        corner = duties & -duties
        duties ^= corner
        block = corner * (3 | 3 << stride)
        members = [s for s in members if s & block]
    return members


def _summed_up(
    position: Position,
    island: Island,
    members: list[int],
    base: int,
    span: int,
    claim: int,
    duties: int,
    land: int,
) -> Island:
    """The island with these shapes, which are known to agree with `land`."""
    if not members:
        raise Contradiction
    position.effort.spent += 4 + len(members) // 8
    grid, low = position.grid, (1 << span) - 1
    common, every = reduce(and_, members), reduce(or_, members)
    owned, reach = (common & low) << base, (every & low) << base
    claim |= common >> span << base & grid.all
    pairs = reach | reach >> 1
    return Island(
        island.clue, island.size, island.body, owned, claim, reach, reach & ~claim,
        every >> span << base & ~(land | owned), pairs | pairs >> grid.stride,
        duties, len(members), 1, (members, base, span),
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
    return _summed_up(position, island, kept, base, span, island.claim, island.duties, ~island.watch)
