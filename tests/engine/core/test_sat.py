"""The SAT wrapper's two ways of giving up."""

import pytest

from kabe_engine.core.deadline import Deadline, OutOfTime
from kabe_engine.core.sat import OutOfConflicts, Sat


def crowded_loft(holes, deadline):
    """One pigeon too many: false, and exponentially hard to refute."""
    sat = Sat(deadline)
    pigeons = [[sat.variable() for _ in range(holes)] for _ in range(holes + 1)]
    for choices in pigeons:
        sat.add(choices)
    for rivals in zip(*pigeons, strict=True):
        sat.at_most(rivals, 1)
    return sat


def test_goes_on_from_where_its_conflicts_ran_out():
    sat = crowded_loft(6, Deadline())
    with pytest.raises(OutOfConflicts):
        sat.solve(10)
    assert sat.solve(10**9) is None


def test_the_deadline_interrupts_a_hopeless_search():
    with pytest.raises(OutOfTime):
        crowded_loft(20, Deadline(0.1)).solve(10**9)
