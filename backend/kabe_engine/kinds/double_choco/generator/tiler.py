"""Covering empty cells with random rooms in a style."""

import math
from collections.abc import Iterator
from random import Random

from kabe_engine.core.bits import single_bits
from kabe_engine.generator.clue_plan import random_cell
from kabe_engine.kinds.double_choco.generator.gray_plan import GrayPlan
from kabe_engine.kinds.double_choco.generator.style import Style
from kabe_engine.kinds.double_choco.techniques.edges import EdgeGrid
from kabe_engine.kinds.double_choco.techniques.twins import placements

HALVES_KEPT = 10
"""Halves grow a cell at a time, and only this many of each size go on."""
HALVES_PER_SIZE = 5
WORK = 60
"""One tiler seeks twins for this many halves, and then gives up."""

Halves = tuple[int, int]
"""A room's white half and its gray half."""


class Tiler:
    """A tiler serves one try. It searches depth first, in a random order, until its work is spent."""

    def __init__(self, style: Style, random: Random) -> None:
        self._style = style
        self._grid = style.grid
        self._random = random
        self._work = WORK

    def cover(self, empty: int, colours: GrayPlan, most_ones: float = math.inf) -> list[Halves] | None:
        """Find rooms that cover just these cells, with at most so many rooms of 1s."""
        if not empty:
            return []
        for white, gray, then in self.rooms_at(self.anchor(empty), empty, colours):
            ones_left = most_ones - (white.bit_count() == 1)
            if ones_left >= 0 and (rest := self.cover(empty ^ white ^ gray, then, ones_left)) is not None:
                return [(white, gray), *rest]
        return None

    def anchor(self, empty: int) -> int:
        """Choose the cell to cover next: one with a given number, or else one in a corner of the space."""
        numbers, stride = self._style.plan.numbers, self._grid.stride
        if given := [cell for cell in numbers if cell & empty]:
            return max(given, key=numbers.__getitem__)
        left, right, up, down = empty << 1, empty >> 1, empty << stride, empty >> stride
        dead_ends = empty & ~(left & right | up & down | (left | right) & (up | down))
        return random_cell(dead_ends or empty & ~(left & right) & ~(up & down), self._random)

    def rooms_at(self, anchor: int, empty: int, colours: GrayPlan) -> Iterator[tuple[int, int, GrayPlan]]:
        """Yield rooms over the anchor that leave the rest a chance, each with the colours after it."""
        is_gray = bool(anchor & colours.gray or (not anchor & colours.white and self._random.getrandbits(1)))
        space = self._grid.flood(anchor, empty)
        own, other = (space & ~colours.gray, space & ~colours.white)[:: -1 if is_gray else 1]
        for half, barred in self._halves(anchor, own, space.bit_count() // 2):
            self._work -= 1
            if self._work < 0:
                return
            twins = list(placements(self._grid, half, other & ~half & ~barred, self._grid.grow(half)))
            self._random.shuffle(twins)
            twins.sort(key=lambda twin: self._grid.around(space ^ half ^ twin).bit_count() // 3)
            for twin in twins[:3]:
                white, gray = (twin, half) if is_gray else (half, twin)
                then = colours.with_colours(white, gray) if colours.symmetries else colours
                if not then.white & then.gray and self._may_be_covered(space ^ half ^ twin, then):
                    yield white, gray, then

    def _halves(self, anchor: int, within: int, most: int) -> Iterator[tuple[int, int]]:
        """Yield halves over the anchor, each with the cells that its room must avoid.

        The size is drawn first, because small rooms fit so easily that they would always win.
        """
        style, random = self._style, self._random
        if style.shape and random.random() < 0.9:
            barred = style.barred_cells(style.shape.bit_count())
            copies = list(placements(self._grid, style.shape, within & ~barred, anchor))
            yield from ((half, barred) for half in random.sample(copies, len(copies)))
        weights = {style.plan.numbers[anchor]: 1.0} if anchor in style.plan.numbers else style.sizes
        sizes = sorted(
            (size for size in weights if size <= most), key=lambda size: random.expovariate(weights[size])
        )
        by_size = [[anchor]]
        for size in sizes:
            while len(by_size) < size:
                by_size.append(self._grown(by_size[-1], within))
            barred = style.barred_cells(size)
            halves = [half for half in by_size[size - 1] if not half & barred]
            yield from ((half, barred) for half in halves[: None if size == most else HALVES_PER_SIZE])

    def _grown(self, halves: list[int], within: int) -> list[int]:
        """Add a cell to the halves in every way, and keep a few, with neat ones more likely."""
        grid, neatness, chance = self._grid, self._style.neatness, self._random.random
        grown = {half | cell: None for half in halves for cell in single_bits(grid.border(half) & within)}
        return sorted(grown, key=lambda half: neatness * _corners(grid, half) / 4 + 2 * chance())[
            :HALVES_KEPT
        ]

    def _may_be_covered(self, empty: int, colours: GrayPlan) -> bool:
        """Tell whether each part of the space can still have as many white cells as gray ones."""
        for part in self._grid.components(empty):
            half, odd = divmod(part.bit_count(), 2)
            if odd or (part & colours.white).bit_count() > half or (part & colours.gray).bit_count() > half:
                return False
        return True


def _corners(grid: EdgeGrid, shape: int) -> int:
    """Count the corners of a shape's outline. A bar and a box have the fewest."""
    pairs = shape ^ shape << 1
    return (pairs ^ pairs << grid.stride).bit_count()
