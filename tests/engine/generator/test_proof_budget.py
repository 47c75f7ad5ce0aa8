import pytest

from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.generate import first_fit
from kabe_engine.generator.proof_budget import excess_proofs
from kabe_engine.generator.protocol import PuzzleSpec
from kabe_rules import read

PLAIN, PROOF = [3], [4]


@pytest.mark.parametrize(
    ("tiers", "excess"),
    [
        ([], 0),
        ((PROOF + PLAIN) * 14, 0),
        ((PROOF + PLAIN) * 16, 2),
        (PROOF * 6 + PLAIN + PROOF * 6, 0),
        (PLAIN + PROOF * 6 + [5], 1),
    ],
)
def test_proofs_are_limited_in_all_and_in_a_row(tiers, excess):
    assert excess_proofs(tiers, 100) == excess


def test_a_candidate_is_passed_over_unless_it_has_one_solution_the_level_and_small_steps():
    ambiguous, easier, needs_search = read("3x3:d2d"), read("2x1:1a"), read("nurikabe/4/5/m8j8m")
    fit = read("nurikabe/4/5/n5han")
    candidates = [ambiguous, easier, needs_search] + [fit] * 10
    assert first_fit(iter(candidates), PuzzleSpec(4, 5, 5), Deadline())[0] == fit
