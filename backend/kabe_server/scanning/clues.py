"""Deciding which glyphs are printed clues. Clues share one size and one ink, and pencil marks do not."""

import math
from dataclasses import dataclass

import numpy as np

from kabe_rules import NO_CLUE, UNKNOWN
from kabe_server.scanning.cells import Cells
from kabe_server.scanning.classifier import MARK, QUESTION, SMUDGE
from kabe_server.scanning.glyphs import Glyph
from kabe_server.scanning.readings import CLUES, Alternative, cost_of

SHORTEST = 0.22
"""No clue is lower than this share of its cell."""
LEFT_OUT_COST = 1.0
HANDWRITING_COST = 7.0
"""The cost of supposing that a clear number in a photo was written by hand."""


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
        if print_style.is_typical(cells.glyphs[cell]):  # so a plain 1 is not taken for a stray line
            costs[NO_CLUE] += 3
        costs[NO_CLUE] = min(costs[NO_CLUE], 12 if cells.is_screenshot else HANDWRITING_COST)
        (values[cell], least), *others = sorted(costs.items(), key=lambda item: item[1])
        # A number that is left out is always a doubt, because a puzzle may be sound without one of its clues.
        most = LEFT_OUT_COST if cell in numbers and values[cell] == NO_CLUE else math.inf
        alternatives.append(Alternative(min(others[0][1] - least, most), cell, CLUES, others[0][0]))
        alternatives += [Alternative(cost - least, cell, CLUES, value) for value, cost in others[1:]]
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
        self.numbers = [cells.glyphs[cell] for cell in numbers]
        self.strengths = np.array([glyph.strength for glyph in self.numbers] or [0.5])
        self.backgrounds = np.array([glyph.background for glyph in self.numbers] or [0])
        strength = np.percentile(self.strengths, 75)
        heights = [glyph.height for glyph in self.numbers if glyph.strength > 0.75 * strength]
        self.height = float(np.median(heights or [0.5]))
        # On a screen, a clue may be grayed out or coloured to show that it is done.
        self.faintest = 0.4 if cells.is_screenshot else 0.72
        marks = [cells.glyphs[cell] for cell, guesses in cells.guesses.items() if guesses[0][0] == MARK]
        if len(marks) > 1 and not cells.is_screenshot:
            pencil = float(np.percentile([self._relative_strength(glyph) for glyph in marks], 80))
            self.faintest = min(max(self.faintest, pencil + 0.25), 0.9)

    def oddness(self, glyph: Glyph, label: str) -> float:
        """Give the cost of taking a glyph for print. Longer numbers are often set smaller."""
        lowest = 0.82 if len(label) == 1 else 0.7 / max(1, len(label) - 1) ** 0.5
        ratio = glyph.height / self.height
        size = 60 * max(0, lowest - ratio) + 15 * max(0, ratio - 1.25)
        return size + 60 * max(0, self.faintest - self._relative_strength(glyph))

    def is_typical(self, glyph: Glyph) -> bool:
        return abs(glyph.height / self.height - 1) < 0.12 and self._relative_strength(glyph) > 0.85

    def _relative_strength(self, glyph: Glyph) -> float:
        """Print is weaker on gray and in shadow, so compare with the numbers on a like background."""
        alike = self.strengths[np.abs(self.backgrounds - glyph.background) < 0.15 * glyph.background]
        compared = np.sort(alike if len(alike) > 3 else self.strengths)
        return glyph.strength / float(compared[len(compared) * 3 // 4])
