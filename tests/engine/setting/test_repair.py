import pytest

from kabe_engine import grade, repair, solve
from kabe_engine.core.deadline import Deadline
from kabe_engine.setting import search
from kabe_engine.setting.constraints import Constraints
from kabe_engine.setting.level import level_of
from kabe_engine.setting.repair import repair_stages
from kabe_rules import KINDS, LEVELS, NO_CLUE, BadField, DoubleChoco, read
from kabe_rules.model.editing import changed_cells, repainted, with_clues
from tests.engine.setting.drafts import all_solutions, small_drafts
from tests.engine.support import Countdown, easiest, is_symmetric


def faulty(kind, count):
    return [draft for draft, solutions in small_drafts(kind) if len(solutions) != 1][:count]


def fully_clued():
    puzzle = easiest("double-choco", "beginner")
    rooms = [room for row in puzzle.board_to_dict(solve(puzzle).solution)["rooms"] for room in row]
    return with_clues(puzzle, {cell: rooms.count(room) // 2 for cell, room in enumerate(rooms)})


@pytest.mark.parametrize("kind", KINDS)
def test_suggestions_are_unique_and_take_one_edit_whenever_one_will_do(kind):
    for draft in faulty(kind, 8):
        suggestions = repair(draft).suggestions
        for each in suggestions:
            assert len(all_solutions(each.puzzle)) == 1
            assert list(each.edits) == changed_cells(draft, each.puzzle)
            assert each.level == grade(each.puzzle).level
        counts = [len(each.edits) for each in suggestions]
        assert counts == sorted(counts)
        singles = (with_clues(draft, {cell: clue}) for cell in range(draft.grid.size) for clue in range(9))
        if counts[:1] != [1]:
            assert not any(solve(each).status == "unique" for each in singles)


@pytest.mark.parametrize("kind", KINDS)
def test_a_number_that_is_off_by_one_is_put_right_when_the_rest_is_locked(kind):
    puzzle = easiest(kind, "medium")
    drafts = [(c, with_clues(puzzle, {c: puzzle.clues[c] + by})) for by in (1, -1) for c in puzzle.clue_cells]
    cell, draft = next((cell, draft) for cell, draft in drafts if solve(draft).status != "unique")
    result = repair(draft, locked=set(range(puzzle.grid.size)) - {cell})
    assert [each.edits for each in result.suggestions] == [(cell,)]


@pytest.mark.parametrize("kind", KINDS)
def test_locks_and_symmetry_are_kept(kind):
    repaired = 0
    for draft in faulty(kind, 12):
        locked = draft.clue_cells[:1]
        for each in repair(draft, locked=locked, symmetry="turn").suggestions:
            assert is_symmetric(each.puzzle)
            assert not set(locked) & set(each.edits)
            assert len(all_solutions(each.puzzle)) == 1
            repaired += 1
    assert repaired >= 3


def test_a_cell_of_the_wrong_colour_is_repainted():
    puzzle = easiest("double-choco", "easy")
    assert puzzle in [each.puzzle for each in repair(repainted(puzzle, [0])).suggestions]


def test_a_wrongly_painted_pair_of_a_symmetric_gray_is_repainted():
    draft = read("6x6:e5.d2a.a2a2b.b1a2a.a4d.2e:78.38.20.10.70.78")
    assert (0, 35) in [each.edits for each in repair(draft, symmetry="turn").suggestions]


def test_a_draft_that_lacks_many_clues_gets_them(monkeypatch):
    monkeypatch.setattr(search, "WORK_FOR_FEWER_EDITS", 1_000)
    stripes = DoubleChoco(4, 4, [NO_CLUE] * 16, [cell % 2 for cell in range(16)])
    best = repair(stripes).suggestions[0]
    assert solve(best.puzzle).status == "unique"
    assert best.puzzle.gray == stripes.gray


def test_a_unique_draft_needs_no_repair_and_a_faulty_one_cannot_be_thinned():
    assert repair(read("3x2:2e")).to_dict() == {"status": "unique", "suggestions": [], "timed_out": False}
    assert repair(read("3x3:d2d"), goal="sparse").suggestions == ()


def test_thinning_keeps_the_solution_and_ends_where_every_unlocked_clue_is_needed():
    puzzle = fully_clued()
    suggestions = repair(puzzle, goal="sparse", locked=[0]).suggestions
    assert LEVELS.index(suggestions[0].level) <= LEVELS.index(grade(puzzle).level)
    for each in suggestions:
        solved = solve(each.puzzle)
        assert (solved.status, solved.solution) == ("unique", solve(puzzle).solution)
        assert each.puzzle.clues[0]
    thinnest = suggestions[-1].puzzle
    assert all(
        solve(with_clues(thinnest, {c: NO_CLUE})).status == "multiple" for c in thinnest.clue_cells[1:]
    )


def test_thinning_keeps_symmetry():
    suggestions = repair(fully_clued(), goal="sparse", symmetry="turn").suggestions
    assert suggestions
    assert all(is_symmetric(each.puzzle) for each in suggestions)


def test_no_nurikabe_clue_is_needless():
    assert repair(easiest("nurikabe", "easy"), goal="sparse").suggestions == ()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("level", ["easy", "hard"])
def test_the_quick_level_is_that_of_the_grade(kind, level):
    puzzle = easiest(kind, level)
    assert level_of(puzzle, Deadline()) == grade(puzzle).level


def test_running_out_of_time_keeps_the_suggestions_found():
    draft = read("3x3:d2d")
    full = Countdown(10**6)
    list(repair_stages(draft, Constraints(draft), "unique", full))
    needed = 10**6 - full.looks
    results = [
        list(repair_stages(draft, Constraints(draft), "unique", Countdown(looks)))[-1]
        for looks in (0, needed - 1, needed)
    ]
    assert [(result.status, result.timed_out, bool(result.suggestions)) for result in results] == [
        ("timeout", True, False),
        ("multiple", True, True),
        ("multiple", False, True),
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"goal": "dense"}, "repair.bad-goal"),
        ({"symmetry": ["turn"]}, "repair.bad-symmetry"),
        ({"locked": [9]}, "repair.bad-lock"),
        ({"locked": [[0, 1]]}, "repair.bad-lock"),
        ({"locked": 3}, "repair.bad-lock"),
    ],
)
def test_bad_arguments_are_refused(options, cause):
    with pytest.raises(BadField) as caught:
        repair(read("3x3:d2d"), **options)
    assert caught.value.cause.id == cause
