"""What is settled about a draft's colours before its rooms are laid."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from kabe_engine.core.bits import single_bits


class GraySymmetry(NamedTuple):
    """A motion that must keep every cell's colour, or else swap it."""

    images: Mapping[int, tuple[int, ...]]
    """For each cell, this holds the cell itself and then its image."""
    swaps: bool

    def image(self, white: int, gray: int) -> tuple[int, int]:
        """Return the cells that must be white and those that must be gray, if these are."""
        first, second = (
            sum([self.images[cell][1] for cell in single_bits(cells)]) for cells in (white, gray)
        )
        return (second, first) if self.swaps else (first, second)


@dataclass(frozen=True)
class GrayPlan:
    """Some cells have a fixed colour. The rooms may colour the others as they like, within the symmetries."""

    white: int = 0
    gray: int = 0
    symmetries: tuple[GraySymmetry, ...] = ()

    def with_colours(self, white: int, gray: int) -> "GrayPlan":
        """Fix more colours, and those that follow by symmetry."""
        for symmetry in self.symmetries:
            more_white, more_gray = symmetry.image(white, gray)
            white, gray = white | more_white, gray | more_gray
        return GrayPlan(self.white | white, self.gray | gray, self.symmetries)
