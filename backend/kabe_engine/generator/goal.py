"""What one attempt aims at, and how far a solved draft is from it."""

import math
from dataclasses import dataclass, replace
from typing import Self

from kabe_engine.generator.deduction_log import DeductionLog
from kabe_engine.generator.pacing import pacing_of
from kabe_engine.generator.protocol import D, PuzzleSpec
from kabe_engine.logic.proof import EXPERT_TIER

ROUNDS_AT_10X10 = {1: 0, 2: 5, 3: 4, 4: 3, 5: 0}
"""By tier, how often a 10x10 puzzle must need that tier. The number grows with the side of the board."""
CELLS_PER_TOLERATED_FAULT = 40
EXPERT_TOLERANCE = 4
FAULTS_PER_FLAW = 2
"""A flaw in the pacing counts as this many faults of style."""


@dataclass(frozen=True)
class Goal:
    """A draft meets the goal if it fits its theme, is near its style, and is finished at `tier`."""

    tier: int
    tolerance: int
    """How many faults of style and pacing a finished puzzle may have."""
    rounds: int = 0
    """How often the tier must be needed, so that the level is no accident."""
    technique: str | None = None

    @classmethod
    def of(cls, spec: PuzzleSpec, failures: int, draft: D) -> Self:
        """Set a goal. It asks less after each failed attempt, since a tiny board has few puzzles."""
        rounds = max(1, ROUNDS_AT_10X10[spec.tier] * math.isqrt(spec.area) // 10 - failures // 2)
        tolerance = (1 + spec.area // CELLS_PER_TOLERATED_FAULT) * (2 + failures) // 2
        # The faults that the first draft kept are seldom mended by a search that has to solve each try.
        tolerance = max(tolerance, draft.faults() + 1) + (EXPERT_TOLERANCE if spec.tier == EXPERT_TIER else 0)
        return cls(spec.tier, tolerance, rounds if spec.has_level else 0, spec.theme.technique)

    def more_tolerant(self) -> Self:
        """Return the goal with about a tenth more faults allowed."""
        return replace(self, tolerance=self.tolerance + 1 + self.tolerance // 10)

    def lacks_technique(self, log: DeductionLog[D]) -> bool:
        return bool(self.technique) and all(entry.method != self.technique for entry in log.rounds)

    def missing_rounds(self, log: DeductionLog[D]) -> int:
        return max(0, self.rounds - log.count_rounds(self.tier))

    def faults(self, log: DeductionLog[D]) -> int:
        """Count the faults of style and, once the techniques finish the draft, of pacing."""
        return log.draft.faults() + (0 if log.undecided else FAULTS_PER_FLAW * pacing_of(log).flaws)
