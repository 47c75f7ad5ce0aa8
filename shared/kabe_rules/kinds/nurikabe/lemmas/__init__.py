"""What the proof checker knows of Nurikabe."""

from __future__ import annotations

from kabe_rules.kinds.nurikabe.lemmas.breaks import LEMMAS
from kabe_rules.kinds.nurikabe.lemmas.land import Land
from kabe_rules.kinds.nurikabe.lemmas.splits import SPLITS
from kabe_rules.proof.lemmas import Lemmas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from kabe_rules.model.board import Move
    from kabe_rules.proof.lemmas import Break


class NurikabeLemmas(Lemmas):
    """The breaks and splits of a Nurikabe board."""

    def breaks(self, near: int) -> Iterator[Break]:
        land = Land(self.puzzle, self.marks, near)
        for lemma in LEMMAS:
            yield from lemma(land)

    def listings(self, code: str, cells: set[int]) -> Iterator[Iterable[Move]]:
        if code in SPLITS:
            yield from SPLITS[code](Land(self.puzzle, self.marks), cells)
