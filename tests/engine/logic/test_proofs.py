"""Proofs by cases, on random boards of both kinds, against brute force."""

import random
from collections import Counter
from functools import cache

import pytest

from kabe_engine import explain, grade, hint, solve
from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.registry import engine_of
from kabe_engine.logic.proof import LARGEST_HARD_PROOF
from kabe_engine.logic.proof_search import ProofSearch
from kabe_engine.logic.propagate import closure, marks_as_bits, position_of, up_to_tier
from kabe_engine.logic.technique import EVERYWHERE, MOST_CASES, Methods
from kabe_engine.logic.trial import WorkMeter, has_marks
from kabe_engine.teaching.guide import methods_of
from kabe_engine.teaching.narration import proof_step
from kabe_rules import KINDS, read
from kabe_rules.model.symmetry import SYMMETRIES
from kabe_server import catalogue
from tests.engine.kinds.double_choco.techniques.cases import sound_cases
from tests.engine.kinds.nurikabe.brute_force import all_solutions
from tests.engine.kinds.nurikabe.techniques.test_techniques import partly_marked, random_solved
from tests.engine.support import easiest

LOOSE = {"nurikabe": "5x5:e.a5c.c3a.a3c.c2a", "double-choco": "5x4:e.2d.a3c.e:f0.30.30.30"}
NEEDS_SPLITS = {"nurikabe": "6x6:f.e4.b3c.c6b.f.2e", "double-choco": "6x6:f.33d.f.b5c.f.e7:8c.cc.9c.bc.0c.00"}


@cache
def positions(kind):
    """List (position, the position of each solution that fits it)."""
    position_type = engine_of(kind).position
    if kind == "double-choco":
        return [
            (
                position_of(position_type, puzzle, board),
                [position_of(position_type, puzzle, s) for s in solutions],
            )
            for puzzle, board, solutions in sound_cases(1, 600)[:300]
        ]
    rng, found = random.Random(1), []
    for _ in range(150):
        start, sea = random_solved(rng, *rng.choice([(4, 4), (6, 3), (5, 3)]))
        solutions = [position_of(position_type, start.puzzle, board) for board in all_solutions(start.puzzle)]
        for position in (start, partly_marked(rng, start, sea)):
            found.append(
                (position, [s for s in solutions if has_marks(s, (position.filled, position.cleared))])
            )
    return found


def shared_marks(solutions):
    filled = cleared = EVERYWHERE
    for solution in solutions:
        filled &= solution.filled
        cleared &= solution.cleared
    return filled, cleared


def search(position, methods, target, **limits):
    found = ProofSearch(position, methods, target, WorkMeter(Deadline()))
    return found.smallest(found.wrong_guesses(), **limits)


@cache
def proofs(kind):
    """List (position, its solutions, a proof). With only the first tier's help, proofs are many and deep."""
    techniques, splitters = engine_of(kind).methods
    found = []
    for tier in (1, 3):
        methods = Methods(up_to_tier(techniques, tier), splitters)
        for start, solutions in positions(kind):
            position = closure(start, methods.techniques, Deadline())
            if proof := search(position, methods, shared_marks(solutions), nested_work=500):
                found.append((position, solutions, proof, methods))
    return found


def assert_case_replays(position, case, depth=1):
    position = position.after(*case.supposed)
    for technique, deduction in case.links:
        assert position.contradiction() is None
        assert deduction[:2] in [found[:2] for found in technique.find(position)]
        position = position.after(deduction.filled, deduction.cleared)
    broken = position.contradiction()
    assert (broken and broken.explain()) == (case.contradiction and case.contradiction.explain())
    if case.further:
        splitter, split, cases = case.further
        assert depth == 1
        assert split.cases in [found.cases for found in splitter.find(position, EVERYWHERE)]
        assert tuple(each.supposed for each in cases) == split.cases
        for each in cases:
            assert not each.survives
            assert_case_replays(position, each, depth + 1)


@pytest.mark.parametrize("kind", KINDS)
def test_every_solution_is_in_a_case_of_every_split(kind):
    splitters, fired = engine_of(kind).methods.splitters, Counter()
    for position, solutions in positions(kind):
        for splitter in splitters:
            for split in splitter.find(position, EVERYWHERE):
                fired[splitter.id] += 1
                assert 1 <= len(split.cases) <= MOST_CASES
                assert not any((filled | cleared) & ~position.undecided for filled, cleared in split.cases)
                assert split.explain().message.arguments["ways"] == len(split.cases)
                for solution in solutions:
                    assert any(has_marks(solution, case) for case in split.cases), (
                        splitter.id,
                        position.puzzle,
                    )
    assert min(fired[splitter.id] for splitter in splitters) >= 5


@pytest.mark.parametrize("kind", KINDS)
def test_a_proof_replays_and_its_conclusion_holds_in_every_solution(kind):
    sorts = Counter()
    for position, solutions, proof, _ in proofs(kind):
        conclusion = proof.conclusion(position)
        assert conclusion != (0, 0)
        assert all(has_marks(solution, conclusion) for solution in solutions)
        for case in proof.cases:
            assert_case_replays(position, case)
        sorts["split" if proof.split else "nested" if proof.cases[0].further else "what-if"] += 1
    assert sorts.keys() == {"split", "nested", "what-if"}


@pytest.mark.parametrize("kind", KINDS)
def test_asking_for_a_smaller_proof_finds_none(kind):
    for position, solutions, proof, methods in proofs(kind)[::3]:
        assert search(position, methods, shared_marks(solutions), most=proof.size - 1, nested_work=0) is None


@pytest.mark.parametrize("kind", KINDS)
def test_a_step_counts_just_what_its_proof_shows(kind):
    def size(cases):
        return sum(1 + len(case["links"]) + size(case["cases"]) for case in cases)

    for position, _, proof, _ in proofs(kind):
        step = proof_step(position, proof)
        shown, given = step.to_dict(position.puzzle)["proof"], step.message.arguments
        assert shown["size"] == size(shown["cases"])
        assert step.tier == (3 if shown["size"] == 1 else 4 if shown["size"] <= LARGEST_HARD_PROOF else 5)
        if shown["long"]:
            given = given["first"].arguments
        if shown["split"]:
            failed = sum(bool(case["breaks"]) for case in shown["cases"])
            assert (given["failed"], given["kept"]) == (failed, len(shown["cases"]) - failed)
            assert not step.chain
        else:
            [case] = shown["cases"]
            assert (given["links"], given["cases"]) == (len(case["links"]), len(case["cases"]))
            assert len(step.chain) == len(case["links"]) + 2


@pytest.mark.parametrize("level", ["hard", "with splits"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_walkthrough_has_the_proofs_that_the_grade_counts_in_every_orientation(kind, level):
    puzzle = easiest(kind, level) if level == "hard" else read(NEEDS_SPLITS[kind])
    sizes = [
        [step.proof.size for step in explain(puzzle.transformed(symmetry)).steps if step.proof]
        for symmetry in SYMMETRIES
    ]
    assert sizes == [sizes[0]] * 8
    assert max(sizes[0], default=1) == grade(puzzle).hardest


@pytest.mark.parametrize("kind", KINDS)
def test_passing_by_dead_ends_does_not_change_the_level(kind, monkeypatch):
    puzzles = [e.puzzle for e in catalogue.entries(kind) if e.level == "hard" and e.puzzle.grid.size <= 64][
        :4
    ]
    afresh = [grade(puzzle).level for puzzle in puzzles]
    monkeypatch.setattr("kabe_engine.logic.prover.MOST_CELLS_SEARCHED_AFRESH", 0)
    assert [grade(puzzle).level for puzzle in puzzles] == afresh


@pytest.mark.parametrize("kind", KINDS)
def test_on_a_loose_draft_only_forced_marks_are_tried(kind):
    puzzle = read(LOOSE[kind])
    certain = solve(puzzle, certain=True).certain
    position = engine_of(kind).position.start(puzzle)
    filled, cleared = target = marks_as_bits(position, certain)
    guesses = ProofSearch(position, engine_of(kind).methods, target, WorkMeter(Deadline())).wrong_guesses()
    assert position.undecided != filled | cleared
    assert guesses
    assert all(guess[0] & cleared or guess[1] & filled for guess in guesses)


@pytest.mark.parametrize("kind", KINDS)
def test_a_long_proof_says_that_it_is_long(kind, monkeypatch):
    monkeypatch.setattr("kabe_engine.teaching.narration.LARGEST_SMALL_PROOF", 1)
    example = engine_of(kind).examples[methods_of(kind)[-1].id]
    puzzle = read(example.puzzle)
    step = hint(puzzle, puzzle.board_from_dict(example.board)).step
    assert step.proof.is_long
    assert step.message.arguments["second"].id == "step.long"
