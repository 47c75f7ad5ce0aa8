"""A draft's record and locks, the map of its solve, and what the editor says of suggestions."""

import pytest

from kabe_engine import explain, grade, solve
from kabe_rules import KINDS, LEVELS, read
from kabe_rules.model.editing import with_clues
from kabe_rules.model.symmetry import MIRROR
from kabe_web.features.editor.draft import Draft
from kabe_web.features.editor.draft_record import DraftRecord, read_record
from kabe_web.features.editor.solution_cursor import SolutionCursor
from kabe_web.features.editor.solve_map import SolveMap
from kabe_web.features.editor.suggestions import can_be_thinned, edits_summary, symmetry_of
from tests.engine.support import easiest
from tests.web.positions import PUZZLES, SEVERAL_SOLUTIONS

PUZZLE = read("3x2:2e")


def test_a_record_of_either_version_opens_and_damage_costs_only_what_it_touches():
    whole = DraftRecord(PUZZLE, "Title", "Author", [4])
    assert read_record(whole.to_value(), "nurikabe") == whole != DraftRecord(PUZZLE)
    assert read_record({"puzzle": PUZZLE.to_dict()}, "nurikabe") == DraftRecord(PUZZLE)
    damaged = {**whole.to_value(), "title": 7, "locked": [4, 6, -1, "x"]}
    assert read_record(damaged, "nurikabe") == DraftRecord(PUZZLE, "", "Author", [4])
    assert read_record({**damaged, "puzzle": []}, "nurikabe") is None


def test_a_lock_follows_its_cell_and_comes_back_with_undo():
    draft = Draft(PUZZLE)
    draft.select(3)
    draft.toggle_lock()
    draft.transform(MIRROR)
    assert draft.locked == [5]
    draft.resize(4, 2)
    assert draft.locked == [6]
    draft.resize(2, 2)
    assert draft.locked == []
    draft.undo()
    assert draft.locked == [6]


@pytest.mark.parametrize("kind", KINDS)
def test_the_map_has_each_cell_and_the_hardest_step_that_the_grade_counts(kind):
    puzzle = easiest(kind, "hard")
    reply, graded = explain(puzzle).to_dict(), grade(puzzle)
    solve_map = SolveMap(puzzle, reply)
    assert all(number or clue for number, clue in zip(solve_map.order, puzzle.clues, strict=True))
    assert (solve_map.open_cells, max(solve_map.order)) == ([], len(reply["steps"]))
    assert LEVELS[max(solve_map.tiers) - 1] == graded.level
    assert reply["steps"][solve_map.hardest - 1]["proof"]["size"] == graded.hardest


def test_the_map_of_a_loose_draft_says_where_it_stalls():
    puzzle = read(SEVERAL_SOLUTIONS)
    solve_map = SolveMap(puzzle, explain(puzzle).to_dict())
    assert solve_map.open_cells == [1, 3, 5, 7]
    assert solve_map.summary().arguments["first"].arguments["cells"] == 4


def test_paging_outlines_what_differs_from_the_solution_before():
    puzzle = read(SEVERAL_SOLUTIONS)
    result = solve(puzzle, count=3)
    cursor = SolutionCursor(puzzle, result.to_dict(with_solutions=True))
    assert cursor.scene().title.arguments == {"count": 3, "is_all": False}
    cursor.go_to(99)
    scene = cursor.scene()
    assert (scene.board, cursor.can_go_on) == (result.solutions[2], False)
    assert len(scene.annotations.outlines[0][1]) == 2


@pytest.mark.parametrize(
    ("cells", "symmetry"),
    [
        ([0, 2, 6, 8], "both"),
        ([0, 4, 8], "turn"),
        ([0, 2, 7], "mirror"),
        ([0, 1, 8], "none"),
        ([0, 8], "none"),
    ],
)
def test_a_drafts_symmetry_is_noticed(cells, symmetry):
    assert symmetry_of(with_clues(read("3x3:i"), dict.fromkeys(cells, 1))) == symmetry


def test_only_double_choco_can_be_thinned():
    puzzles = {kind: read(text) for kind, text in PUZZLES.items()}
    thinnable = [kind for kind, puzzle in puzzles.items() if can_be_thinned(puzzle, solve(puzzle).solution)]
    assert thinnable == ["double-choco"]


def test_many_edits_are_counted_and_not_named():
    full = with_clues(PUZZLE, dict.fromkeys(range(6), 2))
    assert edits_summary(full, PUZZLE).arguments == {"count": 5, "left": 1}
    assert edits_summary(PUZZLE, full).id == "page.editor.cells-changed"
