"""The checker accepts the engine's steps, and rejects them once they are spoilt."""

from copy import deepcopy
from functools import cache
from itertools import islice
from random import Random

import pytest

from benchmarks.check_proofs import random_hints, tally, walkthrough_steps
from kabe_engine import hint
from kabe_engine.kinds.registry import engine_of
from kabe_rules import (
    CLEARED,
    FILLED,
    KINDS,
    NO_CLUE,
    UNDECIDED,
    UNKNOWN,
    BadBoard,
    BadPuzzle,
    Board,
    Nurikabe,
    check_step,
    read,
)
from kabe_server import catalogue
from tests.rules.proof.test_lemmas import SPLITS
from tests.toy_kind.rules import registered

WITH_LARGER_PROOFS = {
    "nurikabe": "5x5:2c4.e.a4c.e.c5a",
    "double-choco": "6x6:f.33d.f.b5c.f.e7:8c.cc.9c.bc.0c.00",
}


@cache
def played(kind):
    """Steps as (puzzle, board, step): some walkthroughs, and hints on random positions."""
    entries = [entry for entry in catalogue.entries(kind) if entry.puzzle.grid.size <= 49]
    hard = Random(0).sample([entry.puzzle for entry in entries if entry.level == "hard"], 3)
    puzzles = [*hard, read(WITH_LARGER_PROOFS[kind], kind)]
    steps = [step for puzzle in puzzles for step in walkthrough_steps(puzzle, None)]
    small = [entry.puzzle for entry in entries if entry.puzzle.grid.size <= 36]
    return steps + guide_steps(kind) + list(islice(random_hints(small, Random(0), None), 40))


def guide_steps(kind):
    """The guide's examples have every sort of proof, which a few walkthroughs may lack."""
    steps = []
    for example in engine_of(kind).examples.values():
        puzzle = read(example.puzzle, kind)
        board = puzzle.board_from_dict(example.board)
        steps.append((puzzle, board, hint(puzzle, board).step))
    return steps


def proofs(kind):
    """Fresh JSON for each step that has a proof."""
    return [(puzzle, board, step.to_dict(puzzle)) for puzzle, board, step in played(kind) if step.proof]


def all_cases(holder):
    for case in holder["cases"]:
        yield case
        yield from all_cases(case)


def fault(puzzle, board, step):
    answer = check_step(puzzle, board, step)
    assert (answer.status == "accepted") == (answer.reason is None)
    return answer.reason and answer.reason.id.removeprefix("proof-check.")


def as_marks(puzzle, move):
    return puzzle.board_to_dict(Board([UNDECIDED] * puzzle.slot_count).after(move))


@pytest.mark.parametrize("kind", KINDS)
def test_the_engines_steps_are_accepted(kind):
    counts = tally(played(kind))
    assert counts[kind, "rejected"] == 0
    assert counts[kind, "plain"] > 50
    assert counts[kind, "proof"] > 10
    assert any(UNKNOWN in puzzle.clues for puzzle, _, _ in played(kind))


@pytest.mark.parametrize("kind", KINDS)
def test_each_split_of_the_engine_is_known(kind):
    assert {splitter.id for splitter in engine_of(kind).methods.splitters} <= {"either-way", *SPLITS[kind]}


@pytest.mark.parametrize("kind", KINDS)
def test_a_plain_step_with_the_opposite_mark_is_rejected(kind):
    for puzzle, board, step in played(kind)[::3]:
        slot, mark = step.move[0]
        wrong = {"technique": "any", "marks": as_marks(puzzle, [(slot, FILLED + CLEARED - mark)])}
        assert fault(puzzle, board, wrong) == "not-plain"


@pytest.mark.parametrize("kind", KINDS)
def test_a_true_mark_that_needs_a_proof_cannot_pass_as_plain(kind):
    long_ones = [(puzzle, board, step) for puzzle, board, step in proofs(kind) if step["proof"]["size"] > 4]
    assert long_ones
    for puzzle, board, step in long_ones:
        assert fault(puzzle, board, {**step, "proof": None}) == "not-plain"


@pytest.mark.parametrize("kind", KINDS)
def test_a_wrong_size_is_rejected(kind):
    for puzzle, board, step in proofs(kind):
        step["proof"]["size"] -= 1
        assert fault(puzzle, board, step) == "wrong-size"


@pytest.mark.parametrize("kind", KINDS)
def test_a_wrong_conclusion_is_rejected(kind):
    for puzzle, board, step in played(kind):
        if step.proof:
            marks = as_marks(puzzle, [(slot, FILLED + CLEARED - mark) for slot, mark in step.move])
            assert fault(puzzle, board, {**step.to_dict(puzzle), "marks": marks}) == "wrong-conclusion"


@pytest.mark.parametrize("kind", KINDS)
def test_a_split_without_its_surviving_cases_is_rejected(kind):
    splits = [(puzzle, board, step) for puzzle, board, step in proofs(kind) if step["proof"]["split"]]
    assert splits
    for puzzle, board, step in splits:
        step["proof"]["cases"] = [case for case in step["proof"]["cases"] if case["breaks"] or case["cases"]]
        assert fault(puzzle, board, step) == "case-missing"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("change", [{"code": "no-such-rule"}, {"cells": []}])
def test_a_break_of_another_code_or_place_is_rejected(kind, change):
    for puzzle, board, step in proofs(kind):
        if broken := [case for case in all_cases(step["proof"]) if case["breaks"]]:
            broken[-1]["breaks"].update(change)
            assert fault(puzzle, board, step) == "false-break"


# The 2 grows right or down, and either way the cell that touches both exits is sea.
PUZZLE = Nurikabe(3, 3, [2, *[NO_CLUE] * 7, UNKNOWN])


def case(filled=(), cleared=(), links=(), breaks=None, split=None, cases=()):
    marks = {"filled": list(filled), "cleared": list(cleared)}
    return {**marks, "links": list(links), "breaks": breaks, "split": split, "cases": list(cases)}


def link(filled=(), cleared=()):
    return {"technique": "any", "filled": list(filled), "cleared": list(cleared), "proof": None}


def two_ways():
    split = {"code": "land-exits", "cells": [[0, 0], [0, 1], [1, 0]]}
    cases = [case(cleared=[1], links=[link([2, 3, 4])]), case(cleared=[3], links=[link([1, 4, 6])])]
    return {**link([4]), "proof": {"size": 4, "split": split, "cases": cases}}


def what_if():
    failing = case(cleared=[4], links=[link([1, 3])], breaks={"code": "island-too-small", "cells": [[0, 0]]})
    return {**link([4]), "proof": {"size": 2, "split": None, "cases": [failing]}}


def nested_what_if():
    too_large = [{"code": "island-too-large", "cells": [[0, 0], exit, [1, 1]]} for exit in ([0, 1], [1, 0])]
    cases = [case(cleared=[1], breaks=too_large[0]), case(cleared=[3], breaks=too_large[1])]
    failing = case(cleared=[4], split={"code": "land-exits", "cells": [[0, 0]]}, cases=cases)
    return {**link([4]), "proof": {"size": 3, "split": None, "cases": [failing]}}


def first_case(step):
    return step["proof"]["cases"][0]


POOL = {"code": "pool", "cells": [[0, 1], [0, 2], [1, 1], [1, 2]]}
SPOILT = [
    (two_ways, lambda step: step["proof"]["cases"].pop(), "case-missing"),
    (nested_what_if, lambda step: first_case(step)["cases"].pop(), "case-missing"),
    (two_ways, lambda step: first_case(step).update(filled=[7]), "case-missing"),
    (two_ways, lambda step: step["proof"]["split"].update(cells=[[2, 2]]), "false-split"),
    (two_ways, lambda step: step["proof"]["split"].update(code="sea-exits"), "false-split"),
    (two_ways, lambda step: first_case(step).update(links=[link([2, 3, 4, 7])]), "not-plain"),
    (two_ways, lambda step: first_case(step).update(links=[link([1])]), "marked-already"),
    (two_ways, lambda step: first_case(step).update(links=[link()]), "no-marks"),
    (two_ways, lambda step: first_case(step).update(breaks=POOL), "false-break"),
    (two_ways, lambda step: step.update(filled=[2, 4]), "wrong-conclusion"),
    (two_ways, lambda step: step["proof"].update(split=None), "not-a-what-if"),
    (two_ways, lambda step: first_case(step).update(links=[two_ways()]), "malformed"),
    (what_if, lambda step: first_case(step).update(filled=[7]), "not-a-what-if"),
    (what_if, lambda step: first_case(step).update(breaks=None), "what-if-survives"),
    (nested_what_if, lambda step: first_case(step)["cases"][1].update(breaks=None), "what-if-survives"),
    (what_if, lambda step: step.update(filled=[4, 7]), "wrong-conclusion"),
    (what_if, lambda step: step.update(proof=None, filled=[4, 7], parts=[link([4])]), "parts-differ"),
    (what_if, lambda step: step.update(proof=None, filled=[4, 7], parts=[link([4]), link([7])]), "not-plain"),
]


@pytest.mark.parametrize(("make", "spoil", "expected"), SPOILT)
def test_a_spoilt_proof_is_rejected_for_its_fault(make, spoil, expected):
    step = make()
    assert fault(PUZZLE, None, step) is None
    spoil(step)
    assert fault(PUZZLE, None, step) == expected


def test_a_rejection_says_where_the_fault_is():
    step = two_ways()
    step["proof"]["cases"][1]["links"].append(link([5]))
    assert str(check_step(PUZZLE, None, step).reason) == (
        "Link 2 in case 2 of the step marks the cell at row 2, column 3, "
        "but the opposite mark there breaks no rule at once."
    )


def places(value):
    """Each (container, key) in decoded JSON."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("junk", [-1, 1.5, True, [[]], [99], [[3, 0]], {"a": 1}])
@pytest.mark.parametrize("make", [two_ways, nested_what_if])
def test_junk_in_any_field_is_rejected(make, junk):
    step = make()
    for container, key in list(places(step)):
        kept, container[key] = container[key], deepcopy(junk)
        assert check_step(PUZZLE, None, step).status == "rejected", (key, kept)
        container[key] = kept


def test_other_bad_input_is_refused():
    assert fault(PUZZLE, None, "a step") == "not-an-object"
    assert fault(PUZZLE, None, {"technique": "any", "marks": {"cells": ["#"]}}) == "malformed"
    endless = nested_what_if()
    first_case(endless)["cases"] = [first_case(endless)]
    assert fault(PUZZLE, None, endless) == "malformed"
    with pytest.raises(BadPuzzle):
        check_step("3x3:2h", None, what_if())
    with pytest.raises(BadBoard):
        check_step(PUZZLE, Board([FILLED]), what_if())


def test_a_search_and_a_broken_board_are_uncheckable():
    search = check_step(PUZZLE, None, {**link([4]), "technique": "search"})
    broken = check_step(PUZZLE, PUZZLE.start_board().after([(1, FILLED), (3, FILLED)]), link([4]))
    assert (search.status, search.reason.id) == ("uncheckable", "proof-check.search")
    assert (broken.status, broken.reason.id) == ("uncheckable", "proof-check.broken-board")


def test_a_kind_without_lemmas_has_its_own_check():
    with registered():
        puzzle = read("4x1:a2b", "lamps")
        assert fault(puzzle, None, link([0, 2], [3])) is None
        assert fault(read("4x1:a1b", "lamps"), None, link([0])) == "not-plain"
