from types import SimpleNamespace

import pytest

from kabe_engine.core.bits import bit_grid
from kabe_engine.generator.deduction_log import LoggedRound
from kabe_engine.generator.pacing import Pacing, pacing_of

GRID = bit_grid(10, 10)


def log_of(tiers, rows):
    """A solve that decides one row of a 10x10 board in each round."""
    rounds = [
        LoggedRound("", int(tier), GRID.bits(range(10 * row, 10 * row + 10)))
        for tier, row in zip(tiers, rows, strict=True)
    ]
    return SimpleNamespace(rounds=rounds, side=10, draft=SimpleNamespace(grid=GRID, cells_at=int))


@pytest.mark.parametrize(
    ("tiers", "rows", "expected"),
    [
        ("1121321111", range(10), Pacing(True, True, True)),
        ("3121311111", range(10), Pacing(False, True, True)),
        ("1121211113", range(10), Pacing(True, False, True)),
        ("1121321111", (0, 9, 1, 8, 2, 7, 3, 6, 4, 5), Pacing(True, True, False)),
    ],
)
def test_each_flaw_is_seen_alone(tiers, rows, expected):
    assert pacing_of(log_of(tiers, rows)) == expected
