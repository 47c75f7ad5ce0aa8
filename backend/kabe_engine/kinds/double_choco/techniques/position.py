"""The position that Double Choco's techniques work on."""

from collections.abc import Iterator
from typing import Self

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.double_choco.techniques import phrases
from kabe_engine.kinds.double_choco.techniques.analysis import ChocoAnalysis
from kabe_engine.kinds.double_choco.techniques.contradictions import first_contradiction
from kabe_engine.kinds.double_choco.techniques.givens import Givens
from kabe_engine.kinds.double_choco.techniques.regions import READING_ORDER
from kabe_engine.logic.technique import Contradiction
from kabe_rules.text.message import Message

LARGEST_SMALL_FIELD = 8


class ChocoPosition(ChocoAnalysis):
    """An analysis of the marks that can also find a contradiction, suggest guesses and name its edges."""

    def contradiction(self) -> Contradiction | None:
        return first_contradiction(self)

    def guesses(self) -> Iterator[tuple[int, int]]:
        """Blocks with the fewest ways to grow come first, and one edge stands for all between two blocks."""
        untried = self.undecided
        blocks = sorted(self.blocks.values(), key=lambda block: (block.around & self.undecided).bit_count())
        for block in blocks:
            for other in self.blocks_at(self.exits(block)):
                if edges := block.around & other.around & untried:
                    untried ^= edges
                    yield 0, edges & -edges
                    yield edges & -edges, 0
        beside_marks = self.grid.touching(self.grid.ends(self.filled))
        for edges in (untried & beside_marks, untried & ~beside_marks):
            for edge in single_bits(edges):
                yield 0, edge
                yield edge, 0

    def slots_near(self, slots: int) -> int:
        return self.grid.touching(self.grid.grow(self.grid.ends(slots)))

    def narrowed(self, slots: int) -> Self:
        grid = self.grid
        near = grid.grow(self.joins.flood(grid.ends(slots & grid.edges)))
        view = object.__new__(type(self))
        view.__dict__.update(self.__dict__)
        view.in_view = near
        view.fields = [field for field in self.fields if field.cells & near]
        # A twin may lie some way off, and a small field bears on every block that is in it or beside it.
        for field in view.fields:
            if field.count <= LARGEST_SMALL_FIELD:
                near |= field.cells
        near = grid.grow(near)
        reaches = sorted([reach for reach in self.reaches.values() if reach.cells & near], key=READING_ORDER)
        view.reaches = {reach.block.key: reach for reach in reaches}
        view.blocks = {key: reach.block for key, reach in view.reaches.items()}
        return view

    @property
    def cell_count(self) -> int:
        return self.givens.cells.bit_count()

    def parts(self) -> list[Self]:
        areas = list(self.areas())
        return [] if areas == [self.givens.cells] else [self._part(area) for area in areas]

    def _part(self, area: int) -> Self:
        """Return the position of one area, on a grid just large enough for it, with walls everywhere else."""
        givens = Givens(self.givens.puzzle, self.grid.cells(area))
        grid, inside = givens.grid, self.grid.inside(area)
        filled, cleared = (
            grid.slot_bits(self.slots(marks & inside)) for marks in (self.filled, self.cleared)
        )
        return self.unmarked(givens).after(filled, cleared)

    def slot_name(self, slot: int) -> Message:
        return phrases.edge(self.givens, slot)

    def mark_name(self, is_filled: bool) -> Message:
        return Message("double-choco.phrase.wall" if is_filled else "double-choco.phrase.joined")
