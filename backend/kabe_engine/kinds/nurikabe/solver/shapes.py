"""Deductions about an island from the list of its shapes.

A shape is dropped when the position rules it out. What all the remaining shapes have is land, and what they
all have or touch is closed to other islands. `island.Shapes` says how a shape is stored.
"""

import sys
from dataclasses import replace
from functools import lru_cache, reduce
from operator import and_, or_

from kabe_engine.kinds.nurikabe.solver.island import Contradiction, Island
from kabe_engine.kinds.nurikabe.solver.position import SolverPosition


def list_shapes(position: SolverPosition, island: Island, limit: int) -> Island:
    """Return the island with its shapes listed or, if that takes over `limit` steps, a higher estimate."""
    stride = position.grid.stride
    base = (island.reach & -island.reach).bit_length() - 1 - stride
    reach = island.reach >> base
    span = reach.bit_length() + stride
    members = _grow_shapes(
        island.body >> base, reach, position.land >> base & reach, island.size, stride, limit
    )
    if members is None:
        position.work.spend(limit)
        factor = 2 * limit / island.shape_count
        return replace(
            island, shape_count=island.shape_count * factor, estimate_factor=island.estimate_factor * factor
        )
    position.work.spend(len(members))
    if others := position.land & position.grid.grow(island.reach) ^ island.body:
        needed, others = island.owned >> base, others >> base
        members = [s for s in members if s & needed == needed and not (s ^ s >> span) & others]
    if island.squares_to_cover:
        members = _covering_squares(members, island.squares_to_cover >> base, stride)
    return _with_shapes(
        position, island, members, base, span, island.claim, island.squares_to_cover, position.land
    )


def look_up_shapes(position: SolverPosition, island: Island) -> Island:
    """List a small island's shapes by filtering all shapes of its size, which beats growing them."""
    members, centre, span = _all_shapes(island.size, position.grid.stride)
    base = island.clue - centre
    closed = position.sea | position.claimed & ~island.claim | ~island.reach
    if base >= 0:
        closed = closed >> base & (1 << span) - 1
        members = [s for s in members if not s & closed]
    else:
        closed = ~(~closed << -base) & (1 << span) - 1  # all before the board is closed too
        members = [s >> -base for s in members if not s & closed]
    return _with_shapes(position, island, members, max(base, 0), span, island.claim, 0, 0)


@lru_cache(maxsize=256)
def _all_shapes(size: int, stride: int) -> tuple[list[int], int, int]:
    """List every shape of this size that holds one centre cell. Also returns its index and the span."""
    centre = size * stride
    reach = (1 << 2 * centre - stride + 1) - (1 << stride)
    members = _grow_shapes(1 << centre, reach, 0, size, stride, sys.maxsize)
    assert members
    return members, centre, reach.bit_length() + stride


def _grow_shapes(body: int, reach: int, land: int, size: int, stride: int, limit: int) -> list[int] | None:
    """List each connected set of `size` cells that holds the body and lies within the reach.

    Each cell next to the shape is either taken or left out for good, so no set comes twice. Land is never
    left out. Returns None after `limit` steps.
    """
    span = reach.bit_length() + stride
    cross = 1 | 7 << stride - 1 | 1 << 2 * stride  # the cell at index `stride` and its neighbours
    unit = 1 << stride | cross << span  # that cell as a shape
    with_border = body | body << 1 | body >> 1 | body << stride | body >> stride
    members = []
    missing, spare = size - body.bit_count(), reach.bit_count() - size  # cells to take, and to leave out
    stack = [(body | with_border << span, with_border & reach ^ body, reach & ~with_border, missing, spare)]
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


# A shape is dropped if it holds sea or another island's claim, lacks land that the island owns, or
# touches land without holding it.
#
#     2 - .      The 2 cannot grow to the right: it would touch the land
#     - - -      and so have three cells.
def narrow_shapes(
    position: SolverPosition, island: Island, claim: int, squares_to_cover: int, banned: int
) -> Island:
    """Narrow an island that has a list of shapes, as `land.narrow_island` describes."""
    assert island.shapes
    members, base, span = island.shapes
    land = position.land
    banned = (banned | island.reach & position.sea | island.unclaimed & position.claimed) >> base
    needed = (claim & land) >> base
    if banned & needed:
        raise Contradiction
    tested = banned | needed
    if others := (island.watched & land & ~claim) >> base:  # a shape has such land, or keeps clear of it
        members = [s for s in members if s & tested == needed and not (s ^ s >> span) & others]
    else:
        members = [s for s in members if s & tested == needed]
    if squares_to_cover != island.squares_to_cover:
        members = _covering_squares(
            members, (squares_to_cover ^ island.squares_to_cover) >> base, position.grid.stride
        )
    return _with_shapes(position, island, members, base, span, claim, squares_to_cover, land)


#     3 - - #      If only the 3 reaches the square on the right, it must go straight
#     - # # #      there. Any other shape would leave a pool.
def _covering_squares(members: list[int], squares_to_cover: int, stride: int) -> list[int]:
    """Keep the shapes that have a cell in each of the squares."""
    while squares_to_cover:
        corner = squares_to_cover & -squares_to_cover
        squares_to_cover ^= corner
        square = corner * (3 | 3 << stride)
        members = [s for s in members if s & square]
    return members


# What every shape has is land, and what every shape has or touches is the island's claim. A claimed
# cell that no shape has is sea. Here both shapes of the 2, in a corner, touch the fourth cell.
#
#     2 -   ->   2 -
#     - -        - #
def _with_shapes(
    position: SolverPosition,
    island: Island,
    members: list[int],
    base: int,
    span: int,
    claim: int,
    squares_to_cover: int,
    land: int,
) -> Island:
    """Return the island with just these shapes, which are known to agree with `land`."""
    if not members:
        raise Contradiction
    position.work.spent += 4 + len(members) // 8
    grid, low = position.grid, (1 << span) - 1
    common, every = reduce(and_, members), reduce(or_, members)
    owned, reach = (common & low) << base, (every & low) << base
    claim |= common >> span << base & grid.all
    pairs = reach | reach >> 1
    return Island(
        island.clue, island.size, island.body, owned, claim, reach, reach & ~claim,
        every >> span << base & ~(land | owned), pairs | pairs >> grid.stride,
        squares_to_cover, len(members), 1, (members, base, span),
    )  # fmt: skip


# A shape that meets one barrier twice closes it into a loop with sea inside. (`sea` explains barriers.)
# No shape may take both cells marked x, since each meets the upper island at a corner.
#
#     # . #
#     x # x
#     - 5 -
def drop_double_contacts(position: SolverPosition, island: Island, corners: int, rim: int) -> Island:
    """Drop the shapes that hold two of `corners`, or one of them and a cell of `rim`."""
    assert island.shapes
    members, base, span = island.shapes
    corners >>= base
    rim >>= base
    kept = [s for s in members if not (met := s & corners) or not (met & met - 1 or s & rim)]
    if len(kept) == len(members):
        return island
    return _with_shapes(
        position, island, kept, base, span, island.claim, island.squares_to_cover, ~island.watched
    )
