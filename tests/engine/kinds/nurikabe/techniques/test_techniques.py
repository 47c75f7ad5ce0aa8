"""The techniques on random boards: sound, true in their words, and the same however a position arose."""

import random
import re
from collections import Counter

import pytest

from kabe_engine.core.bits import bit_grid, single_bits
from kabe_engine.core.deadline import Deadline
from kabe_engine.core.squares import squares_within
from kabe_engine.kinds.nurikabe.techniques import POSITION, TECHNIQUES
from kabe_engine.kinds.nurikabe.techniques.island import MAX_ROUTE
from kabe_engine.logic.propagate import board_of, closure, marks_as_bits, position_of, up_to_tier
from kabe_rules import NO_CLUE, UNKNOWN, Nurikabe, read
from kabe_rules.model.symmetry import SYMMETRIES
from tests.engine.kinds.nurikabe.brute_force import all_solutions
from tests.engine.reasons import arguments_of, assert_names_are_true, cells_named

BY_ID = {technique.id: technique for technique in TECHNIQUES}


def random_solved(rng, width, height):
    """The start of a puzzle, and the sea of one solution. Some have `?` clues, and a few have no sea."""
    grid = bit_grid(width, height)
    sea = 0
    for _ in range(0 if rng.random() < 0.03 else int(width * height * rng.uniform(0.3, 0.65))):
        shore = single_bits(grid.border(sea) if sea else grid.all)
        sea |= rng.choice([cell for cell in shore if not squares_within(grid, sea | cell)] or [0])
    clues = [NO_CLUE] * (width * height)
    for island in grid.components(grid.all ^ sea):
        clues[rng.choice(grid.cells(island))] = UNKNOWN if rng.random() < 0.08 else island.bit_count()
    return POSITION.start(Nurikabe(width, height, clues)), sea


def partly_marked(rng, start, sea):
    share = rng.choice([0, 0.1, 0.25, 0.5, 0.7])
    shown = sum(cell for cell in single_bits(start.undecided) if rng.random() < share)
    return start.after(shown & sea, shown & ~sea)


def all_finds(position):
    return [(technique.id, found) for technique in TECHNIQUES for found in technique.find(position)]


def assert_points_at_its_cells(position, reason, marks=0):
    """Each clue named is that clue and is highlighted; each place named is highlighted or marked."""
    puzzle, because = position.puzzle, set(reason.because)
    assert because
    assert re.fullmatch(r"[A-Z][^.]+\.( [A-Z][^.]+\.){0,2}", str(reason.message))
    assert_names_are_true(puzzle, reason.message, because | set(position.slots(marks)))
    for clue in arguments_of(reason.message, "cell.clue"):
        assert set(cells_named(puzzle, clue["place"])) <= because, reason.message


def assert_names_its_marks(position, found, message):
    marks = position.slots(found.filled | found.cleared)
    for given in arguments_of(message, "nurikabe.phrase.cells"):
        named = cells_named(position.puzzle, given["places"])
        assert set(named) < set(marks) if found.filled and found.cleared else named == marks, message
    for given in arguments_of(message, "nurikabe.phrase.marked-cells"):
        assert given["count"] == len(marks), message


def test_every_conclusion_holds_in_all_solutions():
    rng = random.Random(1)
    fired, cases = Counter(), Counter()
    for _ in range(550):
        start, sea = random_solved(rng, *rng.choice([(5, 1), (3, 3), (2, 6), (4, 4), (4, 4), (6, 3)]))
        seas = [marks_as_bits(start, board)[0] for board in all_solutions(start.puzzle)]
        assert sea in seas
        cases.update(several=len(seas) > 1, no_sea=not sea, unknown=UNKNOWN in start.puzzle.clues)
        for _ in range(5):
            position = partly_marked(rng, start, sea)
            fitting = [sea for sea in seas if not position.filled & ~sea and not position.cleared & sea]
            assert position.contradiction() is None
            for name, found in all_finds(position):
                fired[name] += 1
                marks = found.filled | found.cleared
                assert marks
                assert not marks & ~position.undecided
                assert all(sea & marks == found.filled for sea in fitting), (name, board_of(position))
    assert min(cases.values()) >= 5
    assert min(fired[name] for name in BY_ID) >= 5


def test_conclusions_hold_and_sentences_fit_on_larger_boards():
    rng = random.Random(2)
    for _ in range(150):
        start, sea = random_solved(rng, rng.randint(5, 9), rng.randint(5, 8))
        position = partly_marked(rng, start, sea)
        assert position.contradiction() is None
        for name, found in all_finds(position):
            marks = found.filled | found.cleared
            assert sea & marks == found.filled, (name, board_of(position))
            reason = found.explain()
            assert_points_at_its_cells(position, reason, marks)
            assert_names_its_marks(position, found, reason.message)


def test_a_full_board_has_a_contradiction_exactly_if_it_is_wrong():
    rng = random.Random(3)
    verdicts = Counter()
    for _ in range(600):
        start, sea = random_solved(rng, rng.randint(2, 5), rng.randint(2, 5))
        sea ^= sum(cell for cell in single_bits(start.undecided) if rng.random() < 0.1)
        position = start.after(sea, start.undecided ^ sea)
        is_solved = start.puzzle.check(board_of(position)).status == "solved"
        verdicts[is_solved] += 1
        contradiction = position.contradiction()
        assert (contradiction is None) == is_solved
        if contradiction:
            assert_points_at_its_cells(position, contradiction.explain())
    assert min(verdicts[True], verdicts[False]) > 100


def test_a_position_knows_only_what_its_marks_say():
    """Positions reuse what earlier ones worked out, which must never show."""
    rng = random.Random(4)
    for _ in range(25):
        position, sea = random_solved(rng, 7, 6)
        while position.undecided:
            cells = list(single_bits(position.undecided))
            shown = sum(rng.sample(cells, min(len(cells), rng.randint(1, 4))))
            position = position.after(shown & sea, shown & ~sea)
            afresh = position_of(POSITION, position.puzzle, board_of(position))
            assert [(name, found[:2]) for name, found in all_finds(position)] == [
                (name, found[:2]) for name, found in all_finds(afresh)
            ]


@pytest.mark.parametrize("tier", [1, 2, 3])
def test_how_far_a_tier_gets_depends_on_neither_orientation_nor_order(tier):
    rng = random.Random(tier)
    techniques = up_to_tier(TECHNIQUES, tier)
    for _ in range(30):
        start, _ = random_solved(rng, 7, 6)
        left = closure(start, techniques, Deadline()).undecided
        turned = POSITION.start(start.puzzle.transformed(rng.choice(SYMMETRIES[1:])))
        assert closure(turned, techniques, Deadline()).undecided.bit_count() == left.bit_count()
        assert closure(start, rng.sample(techniques, len(techniques)), Deadline()).undecided == left


def test_an_island_too_far_off_to_trace_may_still_take_unclued_land():
    far = MAX_ROUTE + 5
    start = POSITION.start(Nurikabe(far + 7, 1, [UNKNOWN, *[NO_CLUE] * (far + 2), 4, *[NO_CLUE] * 3]))
    position = start.after(0, start.slot_bits([far]))
    assert position.contradiction() is None
    assert list(BY_ID["stray-route"].find(position)) == []


def position_from(puzzle, rows):
    puzzle = read(puzzle)
    return position_of(POSITION, puzzle, puzzle.board_from_dict({"cells": rows.split()}))


@pytest.mark.parametrize(
    ("technique", "puzzle", "rows"),
    [
        pytest.param("sea-one-exit", "3x1:2b", ".-#", id="a lone sea may be the whole sea"),
        pytest.param("sea-one-exit", "nurikabe/3/1/.h", ".-#", id="with a ? the sea has no total"),
        pytest.param("cut-off-from-sea", "3x1:1a1", ".-.", id="an enclosed cell may be the only sea"),
        pytest.param("island-one-exit", "nurikabe/3/1/.h", ".--", id="a ? need not grow"),
        pytest.param("island-complete", "nurikabe/3/1/.h", "..-", id="a ? is never complete"),
        pytest.param("sea-bridge", "nurikabe/4/1/i.", "#--.", id="a gap with sea on one side only"),
    ],
)
def test_unsound_look_alikes_give_nothing(technique, puzzle, rows):
    position = position_from(puzzle, rows)
    assert position.contradiction() is None
    assert list(BY_ID[technique].find(position)) == []


@pytest.mark.parametrize(
    ("puzzle", "rows"),
    [
        pytest.param("2x2:4c", ".. ..", id="a square of land"),
        pytest.param("3x3:1c1d", ".## #.# ###", id="a checkerboard"),
    ],
)
def test_legal_patterns_are_no_contradiction(puzzle, rows):
    assert position_from(puzzle, rows).contradiction() is None


@pytest.mark.parametrize(
    ("puzzle", "rows", "code", "text"),
    [
        (
            "nurikabe/3/2/.k",
            ".## -##",
            "pool",
            "The 2x2 square in rows 1-2, columns 2-3 is all sea, which makes a pool.",
        ),
        (
            "3x1:2a2",
            "...",
            "clues-joined",
            "The 2 at row 1, column 1 and the 2 at row 1, column 3 are on one island.",
        ),
        (
            "3x1:2b",
            "...",
            "island-too-large",
            "The island of the 2 at row 1, column 1 has 3 cells: too many.",
        ),
        ("3x1:3b", ".-#", "island-too-small", "The 3 at row 1, column 1 has room for only 2 cells."),
        ("3x1:a1a", "#.#", "sea-split", "Land cuts the sea at row 1, column 1 off from the rest of the sea."),
        (
            "4x1:2c",
            ".--.",
            "island-without-clue",
            "No island can take in the land at row 1, column 4: each is shut out from it, or is too small "
            "to get there and hold it all.",
        ),
        (
            "3x2:1e",
            ".-- ---",
            "pool-unavoidable",
            "No island can reach the 2x2 square in rows 1-2, columns 2-3, so it would be a pool.",
        ),
        ("5x1:3c3", ".---.", "sea-too-large", "The clues add up to more cells than the board has."),
        ("3x3:4g4", ".-# -#- --.", "sea-too-large", "The clues leave 1 cell for the sea, and it has 2."),
        (
            "7x2:3c3a1g",
            ".---.#. ##-###-",
            "islands-crowded",
            "The 3 at row 1, column 1 and the 3 at row 1, column 5 share a space of only 5 cells, but need 6 "
            "and at least 1 more to keep them apart.",
        ),
    ],
)
def test_each_contradiction_says_what_is_wrong(puzzle, rows, code, text):
    found = position_from(puzzle, rows).contradiction()
    assert (found.code, str(found.explain().message)) == (code, text)


def test_the_cells_of_one_passage_for_the_sea_are_one_deduction():
    position = position_from("5x3:a3c.e.a3c", "-...- #---# -...-")
    [found] = BY_ID["sea-bridge"].find(position)
    assert position.slots(found.filled) == [6, 7, 8]
    assert str(found.explain().message) == (
        "The 3 marked cells are sea: land on any of them would cut the sea at row 2, column 1 off from the "
        "rest."
    )
