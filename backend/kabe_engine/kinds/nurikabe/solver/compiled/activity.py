"""Which islands have been failing lately. SAT solvers keep the same measure for their variables."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

FADING: Final = 1.05
LARGEST: Final = 1e100


@final
class Activity:
    """A score for each island. Rather than old failures counting ever less, new ones count ever more."""

    def __init__(self, islands: i64) -> None:
        self.scores: Final = vec[float]([1.0] * islands)
        self._weight = 1.0

    def blame(self, island: i64) -> None:
        self.scores[island] += self._weight

    def is_recent(self, island: i64) -> bool:
        return self.scores[island] > self._weight / 2

    def fade(self) -> None:
        self._weight *= FADING
        if self._weight > LARGEST:
            self._weight /= LARGEST
            for island in range(len(self.scores)):
                self.scores[island] = (self.scores[island] + 1) / LARGEST
