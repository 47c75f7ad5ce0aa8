"""Walkthroughs, on the engine's real replies."""

import pytest

from kabe_engine import explain, solve
from kabe_rules import KINDS, read
from kabe_web.features.walkthrough.walkthrough_cursor import CHAIN, PARTS, Tour
from tests.web.positions import NO_SOLUTION, PUZZLES, SEVERAL_SOLUTIONS, grouped_what_if


def tour_of(text):
    puzzle = read(text)
    return puzzle, Tour(puzzle, explain(puzzle).to_dict())


@pytest.mark.parametrize("kind", KINDS)
def test_a_tour_leads_from_the_empty_board_to_the_solution_and_highlights_each_change(kind):
    puzzle, tour = tour_of(PUZZLES[kind])
    board = tour.scene().board
    assert (board, tour.counter(), tour.can_go_back) == (puzzle.start_board(), "Start", False)
    while tour.place < tour.last - 1:
        tour.go_on()
        scene = tour.scene()
        changed = [slot for slot, mark in enumerate(scene.board.marks) if mark != board.marks[slot]]
        assert sorted(scene.slots["conclusion"] + [slot for slot, _ in scene.likewise]) == changed != []
        parts = tour.inside(PARTS)
        assert not parts or (scene.fresh, scene.cells["premise"]) == (parts[0].move, parts[0].because)
        assert scene.cells["premise"]
        board = scene.board
    tour.go_on()
    assert (tour.scene().board, tour.counter(), tour.can_go_on) == (solve(puzzle).solution, "End", False)
    tour.go_to(-5)
    assert tour.place == 0


@pytest.mark.parametrize("kind", KINDS)
def test_the_parts_of_a_step_add_up_to_it_and_lead_on_to_the_next(kind):
    _, tour = tour_of(PUZZLES[kind])
    while not tour.inside(PARTS):
        assert tour.can_go_on
        tour.go_on()
    number, whole = tour.number, tour.scene().board
    tour.open(PARTS)
    assert tour.counter() == f"Step {number}, part 1 of {tour.last}"
    assert tour.scene().board != whole
    tour.go_back()
    assert (tour.opened, tour.number) == ("", number)
    tour.open(PARTS)
    tour.go_to(tour.last)
    assert tour.scene().board == whole
    tour.go_on()
    assert (tour.opened, tour.number) == ("", number + 1)


@pytest.mark.parametrize("kind", KINDS)
def test_a_chain_supposes_the_opposite_breaks_a_rule_and_comes_back_to_its_step(kind):
    puzzle, reply = grouped_what_if(kind)
    tour = Tour(puzzle, reply)
    tour.go_to(2)
    assert len(tour.inside(PARTS)) == 2
    conclusion = tour.scene().board
    tour.open(CHAIN)
    (slot,) = tour.scene().supposed
    assert {tour.scene().board.marks[slot], conclusion.marks[slot]} == {1, 2}
    tour.go_to(tour.last)
    assert list(tour.scene().cells) == ["fault"]
    assert len(tour.scene().supposed) > 1
    tour.go_on()
    assert (tour.number, tour.scene().board, tour.scene().supposed) == (2, conclusion, [])


def test_a_tour_says_plainly_where_there_is_no_single_solution():
    _, tour = tour_of(NO_SOLUTION)
    assert (tour.scene().text, tour.can_go_on) == ("This puzzle has no solution.", False)
    _, tour = tour_of(SEVERAL_SOLUTIONS)
    assert "several solutions" in tour.scene().text
    tour.go_to(tour.last)
    assert str(tour.scene().board) == "#-#-.-#-#"
    assert "differ from here on" in tour.scene().text


def test_a_tour_that_ran_out_of_time_has_its_opening():
    puzzle = read(PUZZLES["nurikabe"])
    steps = explain(puzzle).to_dict()["steps"]
    tour = Tour(puzzle, {"status": "timeout", "steps": steps[:2]})
    assert tour.scene().text.startswith("Time ran out after 2 steps")
    tour.go_to(3)
    assert tour.scene().title == "Out of time"
    assert "before the first step" in Tour(puzzle, {"status": "timeout", "steps": []}).scene().text
