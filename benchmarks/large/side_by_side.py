"""A large board of 10x10 puzzles, side by side. Their islands and fields run together."""

from collections.abc import Sequence
from random import Random

from kabe_rules import Puzzle
from kabe_rules.model.symmetry import SYMMETRIES

SIDE = 10


def build(stock: Sequence[Puzzle], side: int, seed: int, *, staggered: bool = False) -> Puzzle:
    """Each puzzle is one of the stock's 10x10s, turned at random. `side` is a multiple of 10.

    If `staggered`, each row of Double Choco puzzles starts at a column of its own, and 1s fill its two ends.
    """
    random = Random(seed)
    fitting = [puzzle for puzzle in stock if puzzle.width == puzzle.height == SIDE]
    cells: list[tuple[int, ...]] = []
    for _ in range(side // SIDE):
        indent = random.randrange(0, SIDE, 2) if staggered else 0
        chosen = random.choices(fitting, k=(side - indent) // SIDE)
        tiles = [puzzle.transformed(random.choice(SYMMETRIES)).layers() for puzzle in chosen]
        for start in range(0, SIDE**2, SIDE):
            cells += _ones(indent)
            for layers in tiles:
                cells += zip(*[layer[start : start + SIDE] for layer in layers], strict=True)
            cells += _ones(-indent % SIDE)
    return type(fitting[0])(side, side, *zip(*cells, strict=True))


def _ones(count: int) -> list[tuple[int, ...]]:
    return [(1, column % 2) for column in range(count)]
