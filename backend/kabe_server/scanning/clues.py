"""Deciding which glyphs are printed clues. Clues share one size and one ink, and pencil marks do not."""

from dataclasses import dataclass

import numpy as np

from kabe_rules import NO_CLUE, UNKNOWN
from kabe_server.scanning.cells import Cells
from kabe_server.scanning.classifier import MARK, QUESTION, SMUDGE
from kabe_server.scanning.glyphs import Glyph
from kabe_server.scanning.readings import CLUES, Alternative, cost_of

SHORTEST = 0.22
"""No clue is lower than this share of its cell."""


@dataclass(frozen=True)
class Clues:
    values: list[int]
    alternatives: list[Alternative]
    marked: set[int]
    """The cells that hold a dot, a ring or a cross."""
    clarity: float
    """How many glyphs are surely numbers, less those that are not. It is low for a grid on its side."""


def read_clues(cells: Cells) -> Clues:
    values, alternatives, marked = [NO_CLUE] * cells.tones.size, [], set()
    numbers = [
        cell
        for cell, ((label, chance), *_) in cells.guesses.items()
        if label.isdigit() and chance > 0.6 and cells.glyphs[cell].height > SHORTEST
    ]
    print_style = _PrintStyle(cells, numbers)
    for cell, guesses in cells.guesses.items():
        costs = {NO_CLUE: cost_of(sum(chance for label, chance in guesses if label in (MARK, SMUDGE)))}
        for label, chance in guesses:
            if label not in (MARK, SMUDGE):
                value = UNKNOWN if label == QUESTION else int(label)
                oddness = print_style.oddness(cells.glyphs[cell], label)
                costs[value] = cost_of(chance) + oddness + (6 if value > len(values) else 0)
        costs[NO_CLUE] = min(costs[NO_CLUE], 12)
        (values[cell], least), *others = sorted(costs.items(), key=lambda item: item[1])
        alternatives += [Alternative(cost - least, cell, CLUES, value) for value, cost in others]
        if values[cell] == NO_CLUE and guesses[0][0] == MARK:
            marked.add(cell)
    smudges = sum(
        guesses[0][0] == SMUDGE and print_style.oddness(cells.glyphs[cell], "") < 3
        for cell, guesses in cells.guesses.items()
    )
    return Clues(values, alternatives, marked, sum(values[cell] != NO_CLUE for cell in numbers) - smudges)


class _PrintStyle:
    """The usual height and strength of the clues, taken from the strongest of the clear numbers."""

    def __init__(self, cells: Cells, numbers: list[int]) -> None:
        self.is_screenshot = cells.is_screenshot
        glyphs = [cells.glyphs[cell] for cell in numbers]
        self.strength = float(np.percentile([_strength(glyph) for glyph in glyphs] or [0.5], 75))
        heights = [glyph.height for glyph in glyphs if _strength(glyph) > 0.75 * self.strength]
        self.height = float(np.median(heights or [0.5]))

    def oddness(self, glyph: Glyph, label: str) -> float:
        """Give the cost of taking a glyph for print. Longer numbers are often set smaller."""
        lowest = 0.82 if len(label) == 1 else 0.7 / max(1, len(label) - 1) ** 0.5
        ratio = glyph.height / self.height
        size = 60 * max(0, lowest - ratio) + 15 * max(0, ratio - 1.25)
        # On a screen, a clue may be grayed out or coloured to show that it is done.
        faintest = 0.3 if self.is_screenshot else 0.68
        return size + 60 * max(0, faintest - _strength(glyph) / self.strength)


def _strength(glyph: Glyph) -> float:
    """Give the ink's contrast as a share of the lighter of ink and paper, which a shadow does not change."""
    return abs(glyph.contrast) / max(glyph.background, glyph.background + glyph.contrast, 1)
