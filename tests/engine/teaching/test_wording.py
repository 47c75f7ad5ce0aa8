"""What a step says agrees with the marks that it makes, for every kind.

The checks read ids and arguments, so they hold whatever words the templates have.
"""

import random
import re
from functools import cache

import pytest

from kabe_engine import explain, grade, solve
from kabe_engine.core.bits import bit_grid
from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.techniques import POSITION
from kabe_engine.kinds.double_choco.techniques.connectivity import half_bottleneck
from kabe_engine.kinds.registry import engine_of
from kabe_engine.logic.proof import LARGEST_SMALL_PROOF
from kabe_engine.logic.propagate import position_of
from kabe_engine.logic.solve_path import Round, SolvePath
from kabe_engine.teaching.guide import guide
from kabe_engine.teaching.narration import steps_of
from kabe_rules import CLEARED, FILLED, KINDS, read
from kabe_server import catalogue
from tests.engine.reasons import arguments_of, assert_names_are_true, cells_named, edge_named, nested


def walked(puzzle):
    singles = [part for step in explain(puzzle).steps for part in step.parts or [step]]
    return [plain for step in singles for plain in (links_in(step.proof) if step.proof else [step])]


def links_in(proof):
    return [link for case in proof.cases for link in (*case.links, *links_in(case))]


def found_anywhere(puzzle, rng):
    """Every technique on a part of the solution. Deductions overlap far more there than on the path."""
    engine = engine_of(puzzle.kind)
    share = rng.choice([0.2, 0.4, 0.6])
    marks = [pair for pair in enumerate(solve(puzzle).solution.marks) if rng.random() < share]
    position = position_of(engine.position, puzzle, puzzle.start_board().after(marks))
    for technique in engine.methods.techniques:
        yield from steps_of(Round(position, position, technique, tuple(technique.find(position))))


def examples(kind):
    """The guide's examples, which show the techniques that the sampled puzzles seldom need."""
    engine = engine_of(kind)
    for example in engine.examples.values():
        puzzle = read(example.puzzle, kind)
        position = position_of(engine.position, puzzle, puzzle.board_from_dict(example.board))
        if found := next(SolvePath(position, engine.methods, Deadline()).technique_rounds(), None):
            yield puzzle, next(steps_of(found))


@cache
def sample(kind):
    rng = random.Random(1)
    # Experts are left out for their time, and have the same plain deductions as the rest.
    small = [e.puzzle for e in catalogue.entries(kind) if e.puzzle.grid.size <= 64 and e.level != "expert"]
    steps = [(puzzle, step) for puzzle in small[::8] for step in walked(puzzle)]
    steps += examples(kind)
    return steps + [(puzzle, step) for puzzle in small[::3] for step in found_anywhere(puzzle, rng)]


def marked(step, wanted):
    return [slot for slot, mark in step.move if mark == wanted]


def edges_marked(puzzle, step, wanted):
    return [set(puzzle.slot_cells(slot)) for slot in marked(step, wanted)]


def said(kind, *names):
    """List (puzzle, step, arguments) for every use of these messages in the sample, which must have some."""
    ids = [f"{kind}.{name}" for name in names]
    uses = [
        (puzzle, step, given) for puzzle, step in sample(kind) for given in arguments_of(step.message, *ids)
    ]
    assert uses
    return uses


def number_at(puzzle, name):
    return puzzle.clues[cells_named(puzzle, name)[0]]


@pytest.mark.parametrize("kind", KINDS)
def test_every_name_is_true_and_shown(kind):
    for puzzle, step in sample(kind):
        touched = [cell for slot, _ in step.move for cell in puzzle.slot_cells(slot)]
        assert_names_are_true(puzzle, step.message, [*step.because, *touched])


def test_nurikabe_steps_name_and_count_just_their_new_cells():
    for puzzle, step in sample("nurikabe"):
        new = [slot for slot, _ in step.move]
        for message in nested(step.message):
            given = message.arguments
            if message.id == "nurikabe.phrase.cells":
                assert given["count"] == len(given["places"]), step.text
            elif "count" in given:
                assert given["count"] == len(new), step.text
            for name in given.keys() & {"cell", "cells", "exit", "slot"}:
                if given[name].id != "nurikabe.phrase.marked-cells":
                    assert cells_named(puzzle, given[name]) == new, step.text


def test_nurikabe_sizes_are_those_on_the_board():
    for puzzle, step, given in said("nurikabe", "reason.island-one-exit"):
        assert given["need"] == number_at(puzzle, given["clue"]) - len(step.because), step.text
    for _, step, given in said("nurikabe", "reason.too-big-to-join"):
        assert given["size"] == len(step.because) + 1, step.text
    for puzzle, step, given in said("nurikabe", "reason.island-fills-space"):
        assert given["size"] == number_at(puzzle, given["clue"]), step.text
    for puzzle, step, given in said("nurikabe", "reason.sea-must-grow"):
        assert given["total"] == solve(puzzle).solution.marks.count(FILLED), step.text
    for puzzle, step, given in said("nurikabe", "reason.island-bottleneck"):
        assert 0 <= given["space"] - len(step.because) < len(step.move), step.text
        assert given["space"] < number_at(puzzle, given["clue"]), step.text
    for puzzle, step, given in said("nurikabe", "reason.island-squeeze"):
        grid = bit_grid(puzzle.width, puzzle.height)
        space = grid.flood(grid.bits(cells_named(puzzle, given["clue"])), grid.bits(step.because))
        assert given["space"] == space.bit_count(), step.text
    for puzzle, step, given in said("nurikabe", "phrase.square"):
        rows, columns = (given["top"], given["bottom"]), (given["left"], given["right"])
        square = {(row - 1) * puzzle.width + column - 1 for row in rows for column in columns}
        assert len(square & set(step.because)) == 4, step.text


def test_double_choco_steps_name_and_count_just_their_new_edges():
    kind = "double-choco"
    for _, step, given in said(kind, "reason.marked-joins"):
        assert given["joins"] == len(marked(step, CLEARED)), step.text
    for puzzle, step, given in said(kind, "reason.one-join"):
        ends = set(cells_named(puzzle, [given["first"], given["second"]]))
        assert [ends] == edges_marked(puzzle, step, CLEARED), step.text
    for puzzle, step, given in said(kind, "reason.colour-balance"):
        edges = edges_marked(puzzle, step, FILLED if given["is_balanced"] else CLEARED)
        assert [edge_named(puzzle, given["gap"])] == edges, step.text


def test_a_double_choco_step_that_names_more_than_it_joins_says_what_is_new():
    names = "reason.one-way-out", "reason.half-one-exit", "reason.half-bottleneck"
    for puzzle, step, given in said("double-choco", *names):
        says_more = any(
            m.arguments.get("also") or m.arguments.get("brings_more") for m in nested(step.message)
        )
        if not says_more and given.get("way") != "block":
            named = cells_named(puzzle, given.get("exit") or given["cells"])
            assert set(named) <= set().union(*edges_marked(puzzle, step, CLEARED)), step.text


def test_a_double_choco_step_that_makes_walls_as_well_as_joins_says_so():
    about_walls = {
        "then-room-complete",
        "then-half-complete",
        "only-twin",
        "settled",
        "wall-on",
        "marked-walls",
    }
    for _, step in sample("double-choco"):
        if marked(step, FILLED) and marked(step, CLEARED):
            ids = {message.id.split(".")[-1] for message in nested(step.message)}
            assert ids & about_walls or step.message.arguments.get("made") == "both", step.text


def test_double_choco_sizes_are_those_on_the_board():
    def shown(puzzle, step, amount):
        is_gray = amount["colour"].id == "double-choco.phrase.gray"
        return sum(puzzle.gray[cell] == is_gray for cell in step.because)

    kind = "double-choco"
    numbered = "half-complete", "half-fills-space", "half-bottleneck", "half-one-exit"
    for puzzle, step, given in said(kind, *(f"reason.{name}" for name in numbered)):
        if given.get("is_exact", True):
            assert given["amount"].arguments["count"] == number_at(puzzle, given["block"]), step.text
    for puzzle, step, given in said(kind, "reason.too-many-to-join", "reason.colour-balance"):
        for amount in arguments_of(list(given.values()), "double-choco.phrase.amount"):
            assert amount["count"] == shown(puzzle, step, amount), step.text
    for puzzle, step, given in said(kind, "reason.field-too-small"):
        amount = given["amount"].arguments
        assert given["space"] < amount["count"], step.text
        assert given["space"] <= shown(puzzle, step, amount), step.text
    for _, step, given in said(kind, "reason.room-complete"):
        assert 2 * given["size"] == len(step.because), step.text
    for _, step, given in said(kind, "reason.one-way-out"):
        if given["is_lone"] and given["further"]:
            assert given["further"] == len(step.because) - 2, step.text


@pytest.mark.parametrize("kind", KINDS)
def test_a_grouped_step_counts_its_parts(kind):
    steps = explain(next(e.puzzle for e in catalogue.entries(kind) if e.puzzle.grid.size >= 100)).steps
    assert any(step.parts for step in steps)
    for step in steps:
        counts = [
            given["more"] for given in arguments_of(step.message, "step.more-places", "step.more-moves")
        ]
        assert counts == ([len(step.parts) - 1] if step.parts else [])


@pytest.mark.parametrize("kind", KINDS)
def test_english_counts_are_digits_and_agree_with_their_nouns(kind):
    noun = r"(more |white |gray |marked )?(cell|wall|join|edge|way|place)"
    for _, step in sample(kind):
        assert not re.search(
            r"\b(two|three|four|five|six|seven|eight|nine|ten|one (more|of|would))\b", step.text
        )
        assert not re.search(rf"\b1 {noun}s|\b(?!1 )\d+ {noun}\b", step.text)


@pytest.mark.parametrize("kind", KINDS)
def test_no_link_of_a_chain_opens_with_its_own_name(kind):
    for link in [link for entry in guide(kind) for link in entry["step"]["chain"]]:
        assert not link["text"].startswith(link["name"])


def test_a_bottleneck_that_is_used_again_says_what_is_new():
    puzzle = read("dbchoco/8/8/1geho14fjuffoj2m7g1zg4p4s5h")
    right = "---#... -----#. -----#. -----#. -----#. ----##. ----#.. ----.#."
    down = "----#### -----.## -----... ------.. -----#.. -----.## -----#.."
    later = puzzle.board_from_dict({"right": right.split(), "down": down.split()})
    path = SolvePath(POSITION.start(puzzle), engine_of(puzzle.kind).methods, Deadline())
    opening = (step for found in path.technique_rounds() for step in steps_of(found))
    first = next(step.message for step in opening if step.technique == "half-bottleneck")
    second = next(half_bottleneck(position_of(POSITION, puzzle, later))).explain().message
    for message, brings_more, ends in ((first, False, [21, 29]), (second, True, [12, 13])):
        [reason] = arguments_of(message, "double-choco.reason.half-bottleneck")
        [join] = arguments_of(message, "double-choco.reason.one-join")
        assert reason["brings_more"] == brings_more
        assert cells_named(puzzle, [join["first"], join["second"]]) == ends
    assert cells_named(puzzle, [reason["block"], reason["cells"]]) == [12, 21]


@pytest.mark.parametrize("kind", KINDS)
def test_a_person_can_check_every_step_of_a_demo(kind):
    for entry in catalogue.entries(kind):
        if entry.demo:
            assert grade(entry.puzzle).hardest <= LARGEST_SMALL_PROOF
