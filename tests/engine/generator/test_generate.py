"""What every kind's generator promises."""

import os
import subprocess
import sys

import pytest

from kabe_engine import OutOfTime, generate, grade
from kabe_rules import KINDS, LEVELS, BadField
from tests.engine.support import is_symmetric

pytestmark = pytest.mark.parametrize("kind", KINDS)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("width", "height", "symmetric"), [(6, 5, False), (6, 8, True)])
def test_a_puzzle_fits_its_order(kind, width, height, symmetric, level):
    puzzle = generate(kind, width, height, level, seed=2, symmetric=symmetric).puzzle
    graded = grade(puzzle)
    assert (puzzle.width, puzzle.height, graded.status, graded.level) == (width, height, "unique", level)
    assert "search" not in graded.techniques
    assert is_symmetric(puzzle) or not symmetric


@pytest.mark.parametrize("level", LEVELS[:-1])
@pytest.mark.parametrize("symmetric", [False, True])
def test_the_smallest_board_has_every_level_but_expert(kind, level, symmetric):
    assert grade(generate(kind, 4, 4, level, seed=0, symmetric=symmetric).puzzle).level == level


def test_a_seed_gives_the_same_puzzle_in_another_process(kind):
    script = f"import kabe_engine; print(kabe_engine.generate('{kind}', 6, 6, 'hard', seed=5).to_dict())"
    environment = {**os.environ, "PYTHONHASHSEED": "123"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    same, other = (generate(kind, 6, 6, "hard", seed=seed) for seed in (5, 6))
    assert printed.strip() == str(same.to_dict())
    assert same.puzzle != other.puzzle


@pytest.mark.parametrize("level", ["beginner", "expert"])
def test_running_out_of_time_says_so(kind, level):
    with pytest.raises(OutOfTime, match=f"30x30 {level}"):
        generate(kind, 30, 30, level, seed=0, time_limit=0.01)


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ((3, 10, "easy"), "from 4 to 30, not 3"),
        ((10, 31, "easy"), "from 4 to 30, not 31"),
        ((10, 10, "evil"), "hard or expert"),
        ((4, 4, "expert"), "4x4 is too small"),
    ],
)
def test_impossible_orders_are_refused_with_the_reason(kind, order, message):
    with pytest.raises(BadField, match=message):
        generate(kind, *order)


def test_progress_never_goes_back(kind):
    seen = []
    generate(kind, 8, 7, "medium", seed=1, progress=seen.append)
    assert seen == sorted(seen)
    assert 0 < seen[-1] < 1
