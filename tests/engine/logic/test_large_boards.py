"""The path through a large board, which looks only near new marks and takes independent parts one by one."""

from functools import cache

import pytest

from benchmarks.large.double_choco import build
from kabe_engine import explain, grade, hint, solve
from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.techniques.position import ChocoPosition
from kabe_engine.kinds.registry import engine_of
from kabe_engine.logic import solve_path
from kabe_engine.logic.propagate import move_of
from kabe_engine.teaching import grouping
from kabe_rules import KINDS, LEVELS, check_step
from tests.engine.support import easiest


@cache
def pieced():
    return build(24, 20, seed=1)


def count_every_board_as_large(monkeypatch):
    monkeypatch.setattr(solve_path, "MOST_CELLS_SEEN_WHOLE", 0)


def checked_board(puzzle, steps, checked=None):
    board = puzzle.start_board()
    for step in steps:
        if checked is None or step in checked:
            assert check_step(puzzle, board, step.to_dict(puzzle)).status == "accepted", step.text
        board = board.after(step.move)
    return board


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", KINDS)
def test_the_level_is_the_same_and_every_step_holds(kind, level, monkeypatch):
    puzzle = easiest(kind, level)
    count_every_board_as_large(monkeypatch)
    assert grade(puzzle).level == level
    assert checked_board(puzzle, explain(puzzle).steps) == solve(puzzle).solution


def test_proofs_in_parts_name_the_cells_and_slots_of_the_whole_board(monkeypatch):
    puzzle = pieced()
    count_every_board_as_large(monkeypatch)
    steps = explain(puzzle).steps
    proved = [step for step in steps if step.proof]
    assert len(proved) > 2
    assert checked_board(puzzle, steps, proved[-3:]) == solve(puzzle).solution
    for step in proved:
        assert any(puzzle.grid.distance(puzzle.slot_cells(step.move[0][0])[0], c) < 6 for c in step.because)


def test_parts_hold_each_undecided_slot_once_and_a_hint_takes_the_nearest(monkeypatch):
    puzzle = pieced()
    path = solve_path.SolvePath(ChocoPosition.start(puzzle), engine_of(puzzle.kind).methods, Deadline())
    stalled = list(path.technique_rounds())[-1].after
    parts = [part.slots(part.undecided) for part in stalled.parts()]
    assert len(parts) > 1
    assert sorted(slot for slots in parts for slot in slots) == stalled.slots(stalled.undecided)
    count_every_board_as_large(monkeypatch)
    board = puzzle.start_board().after(move_of(stalled, stalled.filled, stalled.cleared))
    for slots in parts:
        assert hint(puzzle, board, near=puzzle.slot_cells(slots[0])[0]).step.move[0][0] in slots


def test_techniques_look_at_far_fewer_blocks_than_on_the_whole_board(monkeypatch):
    puzzle, looks = pieced(), []
    full_half = ChocoPosition.full_half
    monkeypatch.setattr(ChocoPosition, "full_half", lambda *given: looks.append(1) or full_half(*given))
    explain(puzzle)
    whole = len(looks)
    count_every_board_as_large(monkeypatch)
    explain(puzzle)
    assert len(looks) - whole < whole / 2


def test_a_walkthrough_has_fewer_steps_where_each_carries_a_very_large_board(monkeypatch):
    usual = explain(pieced()).steps
    monkeypatch.setattr(grouping, "CELLS_OF_LONGEST_WALKTHROUGH", 240)
    assert len(explain(pieced()).steps) < len(usual) * 2 / 3
