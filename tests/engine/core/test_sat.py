"""The SAT wrappers' counts, and their ways of giving up."""

import operator
import signal
import subprocess
import sys
import time
from itertools import product
from random import Random

import pytest

from kabe_engine.core.deadline import Deadline, OutOfTime
from kabe_engine.core.sat import OutOfConflicts, Sat
from kabe_engine.core.thorough_sat import ThoroughSat

SOLVERS = {"quick": Sat, "thorough": ThoroughSat}
UNTIL_INTERRUPTED = """
import signal, sys
from kabe_engine.core import sat
from tests.engine.core.test_sat import SOLVERS, Deadline, crowded_loft

signal.signal(signal.SIGINT, signal.default_int_handler)
sat.QUICK_PROPAGATIONS = 10**7
loft = crowded_loft(20, Deadline(), SOLVERS[sys.argv[1]])
for _ in range(3):
    try:
        print("solving", flush=True)
        while True:
            try:
                loft.solve(loft.conflicts + 2000)
            except sat.OutOfConflicts:
                pass
    except KeyboardInterrupt:
        pass
"""


def crowded_loft(holes, deadline, solver):
    """One pigeon too many: false, and exponentially hard to refute."""
    sat = solver(deadline)
    pigeons = [[sat.variable() for _ in range(holes)] for _ in range(holes + 1)]
    for choices in pigeons:
        sat.add(choices)
    for rivals in zip(*pigeons, strict=True):
        sat.at_most(rivals, 1)
    return sat


@pytest.mark.parametrize("solver", SOLVERS)
def test_goes_on_from_where_its_conflicts_ran_out(solver):
    sat = crowded_loft(6, Deadline(), SOLVERS[solver])
    with pytest.raises(OutOfConflicts):
        sat.solve(10)
    assert sat.solve(10**9) is None


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(("constraint", "holds"), [("at_most", operator.le), ("exactly", operator.eq)])
@pytest.mark.parametrize("length", [1, 2, 5, 9])
def test_a_count_allows_just_the_right_sums(solver, constraint, holds, length):
    random = Random(length)
    for bound, true_count in product(range(-1, length + 2), range(length + 1)):
        sat = SOLVERS[solver](Deadline())
        literals = [random.choice([1, -1]) * sat.variable() for _ in range(length)]
        getattr(sat, constraint)(literals, bound)
        for place, literal in enumerate(random.sample(literals, length)):
            sat.add([literal if place < true_count else -literal])
        assert (sat.solve(1000) is not None) == holds(true_count, bound), (bound, true_count)


@pytest.mark.parametrize("solver", SOLVERS)
def test_the_deadline_interrupts_a_hopeless_search(solver):
    with pytest.raises(OutOfTime):
        crowded_loft(20, Deadline(0.1), SOLVERS[solver]).solve(10**9)


@pytest.mark.parametrize("solver", SOLVERS)
def test_ctrl_c_is_a_keyboard_interrupt_each_time(solver):
    with subprocess.Popen([sys.executable, "-c", UNTIL_INTERRUPTED, solver], stdout=subprocess.PIPE) as child:
        for _ in range(3):
            assert child.stdout.readline() == b"solving\n"
            time.sleep(0.02)  # Any moment must do, but nearly all later ones are inside the solver.
            child.send_signal(signal.SIGINT)
    assert child.returncode == 0
