"""Sets of cells as integers. Each row is followed by a spare bit, so shifts cannot wrap."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

FEW_BITS = 32
"""Taking this many bits off a long integer, one by one, is quicker than writing out its digits."""


def single_bits(bits: int) -> Iterator[int]:
    """Yield each member as a set of its own, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest
        bits ^= lowest


def bit_indices(bits: int) -> list[int]:
    """List the indices of the set bits, lowest first, in time linear in the length of the integer."""
    indices: list[int] = []
    while bits and len(indices) < FEW_BITS:
        indices.append(bits.bit_length() - 1)
        bits ^= 1 << indices[-1]
    digits = bin(bits)
    at = digits.find("1")
    while at >= 0:
        indices.append(len(digits) - 1 - at)
        at = digits.find("1", at + 1)
    return indices[::-1]


class BitGrid:
    """A bit grid converts between cell numbers and sets of one board size, and finds a set's neighbours.

    `all` is the set of every cell. Shifting a set by 1 moves it one column, and shifting by `stride` one row.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.stride = width + 1
        self.all = sum(((1 << width) - 1) << row * self.stride for row in range(height))

    def bit(self, cell: int) -> int:
        """Return the set that holds one cell, which is numbered as in `kabe_rules`."""
        return 1 << cell + cell // self.width

    def bits(self, cells: Iterable[int]) -> int:
        """Return the set that holds these cells, which are numbered as in `kabe_rules`."""
        bits = 0
        for cell in cells:
            bits |= 1 << cell + cell // self.width
        return bits

    def cells(self, bits: int) -> list[int]:
        """List a set's cells in reading order, numbered as in `kabe_rules`."""
        return [index - index // self.stride for index in bit_indices(bits)]

    def grow(self, bits: int) -> int:
        """Return the set together with every neighbour of its cells."""
        stride = self.stride
        return (bits | bits << 1 | bits >> 1 | bits << stride | bits >> stride) & self.all

    def border(self, bits: int) -> int:
        """Return the neighbours of the set that lie outside it."""
        return self.grow(bits) ^ bits

    def flood(self, seed: int, within: int) -> int:
        """Return the seed, and all of `within` that is connected to it through `within`."""
        stride = self.stride
        while True:
            grown = seed | (seed << 1 | seed >> 1 | seed << stride | seed >> stride) & within
            if grown == seed:
                return seed
            seed = grown

    def components(self, bits: int) -> Iterator[int]:
        """Yield the connected parts of a set, in the reading order of their first cells."""
        while bits:
            component = self.flood(bits & -bits, bits)
            yield component
            bits ^= component


@lru_cache(maxsize=64)
def bit_grid(width: int, height: int) -> BitGrid:
    """Return the bit grid of this size. Recent ones are shared."""
    return BitGrid(width, height)
