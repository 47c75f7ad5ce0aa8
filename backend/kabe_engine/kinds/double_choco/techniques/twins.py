"""Finding where a half's twin can lie. A twin is the same shape, perhaps turned or mirrored."""

from collections.abc import Iterator
from functools import lru_cache

from kabe_engine.core.bits import BitGrid, bit_indices

REMEMBERED_SHAPES = 8192
LARGEST_REMEMBERED = 16

Forms = dict[int, tuple[int, ...]]
"""Each distinct form of a shape, moved so that its first cell is bit 0, with its cells' bit numbers."""


def motions(stride: int) -> list[tuple[int, int]]:
    """List, for each way to turn and mirror, how many bits a move down and a move right then go."""
    upright = [(down, right) for down in (stride, -stride) for right in (1, -1)]
    return upright + [(right, down) for down, right in upright]


def are_alike(grid: BitGrid, first: int, second: int) -> bool:
    """Tell whether two connected sets of cells have one shape."""
    return _at_origin(second) in _forms(grid, first)


def placements(grid: BitGrid, shape: int, within: int, meeting: int) -> Iterator[int]:
    """Yield each copy of a connected shape that lies in `within` and has a cell in `meeting`.

    No copy can wrap round the board, since it would have to cross the spare bit of a row.
    """
    for form, offsets in _forms(grid, shape).items():
        origins, meets = within, 0
        for offset in offsets:
            origins &= within >> offset
            if not origins:
                break
            meets |= meeting >> offset
        origins &= meets
        while origins:
            origin = origins & -origins
            yield form * origin
            origins ^= origin


def _at_origin(shape: int) -> int:
    """Shift the shape so that its first cell is bit 0."""
    return shape >> (shape & -shape).bit_length() - 1


def _forms(grid: BitGrid, shape: int) -> Forms:
    find = _remembered_forms if shape.bit_count() <= LARGEST_REMEMBERED else _find_forms
    return find(_at_origin(shape), grid.stride)


def _find_forms(shape: int, stride: int) -> Forms:
    """Turn and mirror a shape in all eight ways, and keep the forms that are narrow enough for the board."""
    indices = bit_indices(shape)
    # Moving the shape to bit 0 may have wrapped it; its true left side follows an empty column.
    columns = {index % stride for index in indices}
    left = next(column for column in columns if (column - 1) % stride not in columns)
    places = [divmod(index - left, stride) for index in indices]
    forms = {}
    for down, right in motions(stride):
        moved = sorted([row * down + column * right for row, column in places])
        offsets = tuple([index - moved[0] for index in moved])
        # A form too wide for the board has no empty column, and may even overlap itself.
        if len({offset % stride for offset in offsets}) < stride:
            forms[sum([1 << offset for offset in offsets])] = offsets
    return forms


_remembered_forms = lru_cache(maxsize=REMEMBERED_SHAPES)(_find_forms)
