"""Tiny boards with symmetric clues, which have so few puzzles that the search seldom meets a hard one."""

from collections.abc import Iterator

from kabe_engine.generator.protocol import GeneratorContext, PuzzleSpec
from kabe_rules.kinds.nurikabe.puzzle import Nurikabe

MOST_CELLS_FOR_RANDOM_CLUES = 20


def random_symmetric_clues(spec: PuzzleSpec, context: GeneratorContext) -> Iterator[Nurikabe]:
    """Yield boards with one or two pairs of random clues, without end. Most have no solution, or several."""
    area, random = spec.width * spec.height, context.random
    while True:
        context.deadline.check()
        pairs = random.randint(1, 2)
        clues = [0] * area
        for cell in random.sample(range(area // 2), pairs):
            clues[cell], clues[-1 - cell] = (random.randint(1, area // (2 * pairs) + 1) for _ in range(2))
        yield Nurikabe(spec.width, spec.height, clues)
