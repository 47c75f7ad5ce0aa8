"""What the proof checker knows of Double Choco."""

from __future__ import annotations

from kabe_rules.kinds.double_choco.lemmas.blocks import Blocks
from kabe_rules.kinds.double_choco.lemmas.breaks import LEMMAS
from kabe_rules.kinds.double_choco.lemmas.splits import SPLITS
from kabe_rules.kinds.double_choco.puzzle import DoubleChoco
from kabe_rules.proof.lemmas import Lemmas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from kabe_rules.model.board import Move
    from kabe_rules.proof.lemmas import Break


class DoubleChocoLemmas(Lemmas):
    """The breaks and splits of a Double Choco board."""

    puzzle: DoubleChoco

    def breaks(self, near: int) -> Iterator[Break]:
        blocks = Blocks(self.puzzle, self.marks, near)
        for lemma in LEMMAS:
            yield from lemma(blocks)

    def listings(self, code: str, cells: set[int]) -> Iterator[Iterable[Move]]:
        if code in SPLITS:
            yield from SPLITS[code](Blocks(self.puzzle, self.marks), cells)
