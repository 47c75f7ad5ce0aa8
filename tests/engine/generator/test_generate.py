"""What every kind's generator promises."""

import os
import subprocess
import sys

import pytest

from kabe_engine import OutOfTime, generate, grade
from kabe_rules import KINDS, LEVELS, BadField
from tests.engine.support import is_symmetric
from tests.rules.causes import refusal

pytestmark = pytest.mark.parametrize("kind", KINDS)


# A small symmetric expert can take half a minute to find.
@pytest.mark.parametrize(
    ("width", "height", "symmetric", "level"),
    [*((6, 5, False, level) for level in LEVELS), *((6, 8, True, level) for level in LEVELS[:-1])],
)
def test_a_puzzle_is_what_was_asked_for(kind, width, height, symmetric, level):
    puzzle = generate(kind, width, height, level, seed=2, symmetric=symmetric).puzzle
    graded = grade(puzzle)
    assert (puzzle.width, puzzle.height, graded.status, graded.level) == (width, height, "unique", level)
    assert graded.hardest in {"hard": range(2, 7), "expert": range(7, 13)}.get(level, [1])
    assert is_symmetric(puzzle) or not symmetric


@pytest.mark.parametrize("level", LEVELS[:-1])
@pytest.mark.parametrize("symmetric", [False, True])
def test_the_smallest_board_has_every_level_below_expert(kind, level, symmetric):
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
    cause = ("generate.out-of-time", {"width": 30, "height": 30, "level": level, "seconds": "0.01"})
    assert refusal(OutOfTime, generate, kind, 30, 30, level, seed=0, time_limit=0.01) == cause


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ((3, 10, "easy"), ("generate.bad-side", {"least": 4, "most": 30, "value": "3"})),
        ((10, 31, "easy"), ("generate.bad-side", {"least": 4, "most": 30, "value": "31"})),
        ((10, 10, "evil"), ("generate.bad-level", {"levels": list(LEVELS), "value": "evil"})),
    ],
)
def test_an_impossible_size_or_level_is_refused_with_the_reason(kind, asked, cause):
    assert refusal(BadField, generate, kind, *asked) == cause


def test_progress_never_goes_back(kind):
    seen = []
    generate(kind, 8, 7, "medium", seed=1, progress=seen.append)
    assert seen == sorted(seen)
    assert 0 < seen[-1] < 1
