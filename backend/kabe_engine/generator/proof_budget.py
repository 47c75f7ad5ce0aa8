"""The proofs that a generated puzzle may need: how large, and how many."""

import math
from collections.abc import Sequence
from itertools import groupby

from kabe_engine.logic.proof import LARGEST_SMALL_PROOF
from kabe_engine.logic.solve_path import SEARCH, Round
from kabe_engine.logic.technique import HARD_TIER

PROOFS_ON_ANY_BOARD = 12
PROOFS_BEYOND_SIDE = 4
MOST_PROOFS_IN_A_ROW = 6
"""A longer run of proofs, with no plain step between them, feels like trial and error."""


def most_proofs(area: int) -> int:
    """Say how many proofs a puzzle may need: a few more than the board's side, but at least a dozen."""
    return max(PROOFS_ON_ANY_BOARD, math.isqrt(area) + PROOFS_BEYOND_SIDE)


def has_small_steps(rounds: Sequence[Round]) -> bool:
    """Tell whether a person can check every step of a path."""
    return all(found.method.id != SEARCH.id and found.size <= LARGEST_SMALL_PROOF for found in rounds)


def excess_proofs(tiers: Sequence[int], area: int) -> int:
    """Count how many proofs a path has too many, in all or in a row, given the tier of each round."""
    runs = [len(list(run)) for is_proof, run in groupby(tier >= HARD_TIER for tier in tiers) if is_proof]
    return max(0, sum(runs) - most_proofs(area), max(runs, default=0) - MOST_PROOFS_IN_A_ROW)
