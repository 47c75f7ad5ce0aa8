"""The position that Nurikabe's techniques work on."""

from collections.abc import Iterator

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.nurikabe.techniques import phrases
from kabe_engine.kinds.nurikabe.techniques.analysis import NurikabeAnalysis
from kabe_engine.kinds.nurikabe.techniques.contradictions import first_contradiction
from kabe_engine.kinds.nurikabe.techniques.geometry import surroundings
from kabe_engine.logic.technique import Contradiction
from kabe_rules.text.message import Message


class NurikabePosition(NurikabeAnalysis):
    """An analysis of the marks that can also find a contradiction, suggest guesses and name its cells."""

    def contradiction(self) -> Contradiction | None:
        return first_contradiction(self)

    def guesses(self) -> Iterator[tuple[int, int]]:
        """Yield the exits of islands, those nearest to completion first, then other cells beside a mark."""
        fringes = [island.neighbourhood for island in sorted(self.islands, key=lambda island: island.need)]
        fringes += [self.unclued_land_borders, surroundings(self.grid, self.filled | self.cleared)]
        untried = self.undecided
        for fringe in fringes:
            for cell in single_bits(fringe & untried):
                yield 0, cell
                yield cell, 0
            untried &= ~fringe

    def slots_near(self, slots: int) -> int:
        return surroundings(self.grid, self.grid.grow(slots))

    def slot_name(self, slot: int) -> Message:
        return phrases.cells(self, slot)

    def mark_name(self, is_filled: bool) -> Message:
        return Message("nurikabe.phrase.sea" if is_filled else "nurikabe.phrase.land")
