import pytest

from kabe_engine import explain, solve
from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.registry import engine_of
from kabe_engine.logic.propagate import position_of
from kabe_engine.solver.clashing_clues import clashing_clues
from kabe_engine.teaching import conflict
from kabe_engine.teaching.walkthrough import explain_stages
from kabe_rules import KINDS, UNKNOWN, check_step, read
from kabe_rules.model.editing import with_clues
from tests.engine.setting.drafts import all_solutions, small_drafts
from tests.engine.support import Countdown, easiest


def unsolvable(kind):
    """Return small drafts, and puzzles with each of their numbers raised, where those have no solution."""
    puzzles = [easiest(kind, level) for level in ("easy", "medium", "hard")]
    raised = [with_clues(each, {cell: each.clues[cell] + 1}) for each in puzzles for cell in each.clue_cells]
    small = [draft for draft, solutions in small_drafts(kind) if not solutions]
    return small + [draft for draft in raised if solve(draft).status == "none"]


def test_two_ones_on_a_diagonal_split_the_sea_in_one_step():
    result = explain(read("2x2:1b1"))
    assert (result.status, result.conflict.code, len(result.steps)) == ("none", "sea-split", 1)
    assert result.to_dict()["conflict"]["cells"] == [[0, 1]]


def test_steps_that_do_not_lead_to_the_broken_rule_are_left_out():
    result = explain(with_clues(read("6x3:1a1b1.a1d.f"), {15: UNKNOWN}))
    assert result.conflict.code == "sea-split"
    assert sum(len(step.parts) or 1 for step in result.steps) == 1


@pytest.mark.parametrize("kind", KINDS)
def test_the_steps_pass_the_checker_and_end_in_the_broken_rule(kind):
    with_steps = 0
    for draft in unsolvable(kind):
        result, board = explain(draft), draft.start_board()
        assert result.conflict.cells
        for step in [part for each in result.steps for part in each.parts or [each]]:
            assert check_step(draft, board, step.to_dict(draft)).status != "rejected"
            board = board.after(step.move)
        if result.steps:
            with_steps += 1
            broken = position_of(engine_of(kind).position, draft, board).contradiction()
            assert broken.code == result.conflict.code
    assert with_steps > 3


@pytest.mark.parametrize("kind", KINDS)
def test_clashing_clues_clash_and_each_is_needed(kind):
    def is_solvable(draft, kept):
        return all_solutions(
            with_clues(draft, {cell: UNKNOWN for cell in draft.clue_cells if cell not in kept})
        )

    for draft in [draft for draft, solutions in small_drafts(kind) if not solutions]:
        *_, cells = clashing_clues(draft, Deadline())
        assert not is_solvable(draft, cells)
        assert all(is_solvable(draft, set(cells) - {cell}) for cell in cells)


def test_clues_are_given_where_no_steps_are_found(monkeypatch):
    monkeypatch.setattr(conflict, "WORK_FOR_STEPS", 0)
    result = explain(read("2x2:1b1"))
    assert (result.steps, result.conflict.message.id) == ((), "conflict.no-numbers-fit")
    assert result.conflict.cells == (0, 3)


def test_running_out_of_time_for_the_reason_keeps_the_verdict():
    puzzle = read("2x2:1b1")
    results = [list(explain_stages(puzzle, Countdown(looks)))[-1] for looks in range(60)]
    statuses = [result.status for result in results]
    assert statuses[statuses.index("none") :] == ["none"] * statuses.count("none")
    assert all(result.conflict for result in results if result.status == "none")
