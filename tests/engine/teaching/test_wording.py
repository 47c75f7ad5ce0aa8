"""What a step says agrees with the marks that it makes, for every kind."""

import random
import re
from functools import cache

import pytest

from kabe_engine import explain, solve
from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.registry import engine_of
from kabe_engine.logic.propagate import position_of, up_to_tier
from kabe_engine.logic.solve_path import Round
from kabe_engine.teaching.guide import guide
from kabe_engine.teaching.step import steps_of
from kabe_rules import CLEARED, FILLED, KINDS, read
from kabe_server import catalogue

PLACE = r"row (\d+), column (\d+)"
CELLS = r"the cells? at (row \d+, column \d+(?: and row \d+, column \d+)?)"
NAME = r"the \w+(?: cell)? at row \d+, column \d+"
EDGE = rf"the edge (right of|left of|below|above) {PLACE}"
SIDES = {"right of": (0, 1), "left of": (0, -1), "below": (1, 0), "above": (-1, 0)}
MOST_WAYS, MOST_LINKS = 8, 7


def walked(puzzle):
    singles = [part for step in explain(puzzle).steps for part in step.parts or [step]]
    return [*singles, *(link for step in singles for link in step.chain)]


def found_anywhere(puzzle, rng):
    """Every technique on a part of the solution. Deductions overlap far more there than on the path."""
    engine = engine_of(puzzle.kind)
    share = rng.choice([0.2, 0.4, 0.6])
    marks = [pair for pair in enumerate(solve(puzzle).solution.marks) if rng.random() < share]
    position = position_of(engine.position, puzzle, puzzle.start_board().after(marks))
    for technique in up_to_tier(engine.techniques, 4):
        yield from steps_of(Round(position, position, technique, list(technique.find(position))), Deadline())


@cache
def sample(kind):
    rng = random.Random(1)
    small = [entry.puzzle for entry in catalogue.entries(kind) if entry.puzzle.grid.size <= 64]
    steps = [(puzzle, step) for puzzle in small[::8] for step in walked(puzzle)]
    return steps + [(puzzle, step) for puzzle in small[::3] for step in found_anywhere(puzzle, rng)]


def cells_in(puzzle, text):
    return [(int(row) - 1) * puzzle.width + int(column) - 1 for row, column in re.findall(PLACE, text)]


def marked(step, wanted):
    return [slot for slot, mark in step.move if mark == wanted]


def test_nurikabe_steps_name_and_count_just_their_new_cells():
    for puzzle, step in sample("nurikabe"):
        if step.technique == "what-if":
            continue
        named = {cell for names in re.findall(CELLS, step.text, re.I) for cell in cells_in(puzzle, names)}
        new = {slot for slot, _ in step.move}
        assert named <= new, step.text
        if named and "marked as" not in step.text:
            assert named == new, step.text
        for count in re.findall(r"(\d+) marked cells", step.text):
            assert int(count) == len(new), step.text
        for count, what in re.findall(r"(\d+) cells marked as (\w+)", step.text):
            assert int(count) == len(marked(step, FILLED if what == "sea" else CLEARED)), step.text


def test_double_choco_steps_name_and_count_just_their_new_edges():
    for puzzle, step in sample("double-choco"):
        text = step.text
        walls, joins = ([set(puzzle.slot_cells(slot)) for slot in marked(step, m)] for m in (FILLED, CLEARED))
        for count, what in re.findall(r"(\d+) marked (walls|joins)", text):
            assert int(count) == len(walls if what == "walls" else joins), text
        for pair in re.findall(r"joins (row \d+, column \d+ to row \d+, column \d+)", text):
            assert [set(cells_in(puzzle, pair))] == joins, text
        for side, row, column in re.findall(EDGE, text) if step.move and "only at" not in text else ():
            cell = (int(row) - 1) * puzzle.width + int(column) - 1
            assert {cell, cell + SIDES[side][0] * puzzle.width + SIDES[side][1]} in walls + joins, text
        # Where a step names more than it newly joins, it must say what is new.
        if not re.search(r"already joined|That also", text):
            for names in re.findall(
                rf"(?:take in|, into|grow only into) ((?:{NAME} and )?{NAME}|{PLACE})", text
            ):
                assert set(cells_in(puzzle, names[0])) <= set().union(*joins), text
        if walls and joins and not re.search(r"settles|marked here", text):
            assert "wall" in text, text


@pytest.mark.parametrize("kind", KINDS)
def test_counts_are_digits_and_agree_with_their_nouns(kind):
    for _, step in sample(kind):
        assert not re.search(
            r"\b(two|three|four|five|six|seven|eight|nine|ten|one (more|of|would))\b", step.text
        )
        assert not re.search(r"\b1 (more |white |gray |marked )?(cell|wall|join|edge|way|place)s", step.text)
        assert not re.search(
            r"\b(?!1 )\d+ (more |white |gray |marked )?(cell|wall|join|edge|way)\b", step.text
        )


@pytest.mark.parametrize("kind", KINDS)
def test_no_link_of_a_chain_opens_with_its_own_name(kind):
    for link in guide(kind)[-1]["step"]["chain"]:
        assert not link["text"].startswith(link["name"])


def test_a_bottleneck_that_is_used_again_says_what_is_new():
    puzzle = read("dbchoco/8/8/1geho14fjuffoj2m7g1zg4p4s5h")
    first, second, *_ = (step.text for step in walked(puzzle) if step.technique == "half-bottleneck")
    assert first.endswith("That joins row 3, column 6 to row 4, column 6.")
    assert second == (
        "To make a connected half of 7 gray cells, the 7 at row 2, column 5 must take in the gray cell at "
        "row 3, column 6, with all that is already joined to it. "
        "That joins row 2, column 5 to row 2, column 6."
    )


@pytest.mark.parametrize("kind", KINDS)
def test_a_person_can_check_every_step_of_a_demo(kind):
    for entry in catalogue.entries(kind):
        for step in walked(entry.puzzle) if entry.demo else ():
            assert all(
                int(count) <= MOST_WAYS for count in re.findall(r"(\d+) (?:ways|places)", step.text)
            ), step.text
            assert len(step.chain) <= MOST_LINKS, step.text
