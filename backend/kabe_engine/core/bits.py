"""Sets of cells as integers. Each row is followed by a spare bit, so shifts cannot wrap."""

from collections.abc import Iterable, Iterator
from functools import lru_cache


def single_bits(bits: int) -> Iterator[int]:
    """Each member as a set of its own, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest
        bits ^= lowest


def bit_indices(bits: int) -> list[int]:
    """The positions of the members, lowest first, in time linear in the length of the set."""
    digits = bin(bits)[:1:-1]
    indices = []
    index = digits.find("1")
    while index >= 0:
        indices.append(index)
        index = digits.find("1", index + 1)
    return indices


class BitGrid:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.stride = width + 1
        self.all = sum(((1 << width) - 1) << row * self.stride for row in range(height))

    def bit(self, cell: int) -> int:
        """The set of one cell, numbered as in `kabe_rules`."""
        return 1 << cell + cell // self.width

    def bits(self, cells: Iterable[int]) -> int:
        bits = 0
        for cell in cells:
            bits |= 1 << cell + cell // self.width
        return bits

    def cells(self, bits: int) -> list[int]:
        """The members in reading order, numbered as in `kabe_rules`."""
        return [index - index // self.stride for index in bit_indices(bits)]

    def grow(self, bits: int) -> int:
        """The set and every cell that touches it."""
        stride = self.stride
        return (bits | bits << 1 | bits >> 1 | bits << stride | bits >> stride) & self.all

    def border(self, bits: int) -> int:
        """The cells outside the set that touch it."""
        return self.grow(bits) ^ bits

    def flood(self, seed: int, within: int) -> int:
        """The seed and all of `within` that it connects to."""
        stride = self.stride
        while True:
            grown = seed | (seed << 1 | seed >> 1 | seed << stride | seed >> stride) & within
            if grown == seed:
                return seed
            seed = grown

    def components(self, bits: int) -> Iterator[int]:
        while bits:
            component = self.flood(bits & -bits, bits)
            yield component
            bits ^= component


@lru_cache(maxsize=64)
def bit_grid(width: int, height: int) -> BitGrid:
    return BitGrid(width, height)
