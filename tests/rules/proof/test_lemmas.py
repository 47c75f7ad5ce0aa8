"""Each lemma and listing is compared with every solution of small boards, found by plain enumeration."""

from functools import cache
from random import Random

import pytest

from benchmarks.check_proofs import loosened, random_part
from kabe_engine import solve
from kabe_rules import CLEARED, KINDS, NO_CLUE, UNKNOWN, Board, DoubleChoco, Nurikabe
from kabe_rules.kinds.double_choco.lemmas import splits as choco_splits
from kabe_rules.kinds.nurikabe.lemmas import splits as nurikabe_splits
from kabe_rules.kinds.registry import kind_named
from kabe_rules.model.board import SYMBOLS
from kabe_rules.proof import shapes
from kabe_server import catalogue
from tests.engine.kinds.double_choco import boards as choco_boards
from tests.engine.kinds.double_choco import brute_force as choco_brute_force
from tests.engine.kinds.nurikabe import brute_force as nurikabe_brute_force

SPLITS = {"nurikabe": nurikabe_splits.SPLITS, "double-choco": choco_splits.SPLITS}


def small_nurikabe(rng):
    width, height = rng.choice([(1, 6), (5, 2), (3, 3), (4, 3), (3, 5)])
    solved = nurikabe_brute_force.solved_boards(width, height)
    _, islands = rng.choice(solved[rng.choice(sorted(solved))])
    clues = [NO_CLUE] * (width * height)
    for island in islands:
        clues[rng.choice(sorted(island))] = UNKNOWN if rng.random() < 0.2 else len(island)
    puzzle = Nurikabe(width, height, clues)
    return puzzle, nurikabe_brute_force.all_solutions(puzzle)


def small_double_choco(rng):
    puzzle, _ = choco_boards.random_case(rng)
    return puzzle, choco_brute_force.all_solutions(puzzle)


@cache
def positions(kind):
    """Each is a puzzle, a solution and a part of it. The first 400 are of small puzzles."""
    rng, found = Random(0), []
    while len(found) < 400:
        puzzle, solutions = (small_nurikabe if kind == "nurikabe" else small_double_choco)(rng)
        found += [(puzzle, solution) for solution in rng.sample(solutions, min(3, len(solutions)))]
    for entry in rng.sample([entry for entry in catalogue.entries(kind) if entry.puzzle.grid.size <= 64], 20):
        solution = solve(entry.puzzle).solution
        found += [(loosened(entry.puzzle, solution, rng), solution) for _ in range(10)]
    return [(puzzle, solution, random_part(puzzle, solution, rng)) for puzzle, solution in found]


def lemmas_of(puzzle, board):
    return kind_named(puzzle.kind).load_lemmas()(puzzle, list(board.marks))


@pytest.mark.parametrize("kind", KINDS)
def test_no_lemma_fires_on_a_solution_or_part_of_one(kind):
    for puzzle, solution, board in positions(kind):
        assert list(lemmas_of(puzzle, board).breaks(0)) == [], (puzzle.to_dict(), board)
        assert list(lemmas_of(puzzle, solution).breaks(0)) == [], (puzzle.to_dict(), solution)


@pytest.mark.parametrize(
    ("rows", "code"),
    [
        ("2.2", "clues-joined"),
        ("1.", "island-too-large"),
        ("1## -##", "pool"),
        ("#1#", "sea-split"),
        ("4-# -##", "sea-too-large"),
        ("#1-", "sea-too-small"),
        ("2# #-", "island-too-small"),
        ("2--.", "island-without-clue"),
        ("1-- ---", "pool-unavoidable"),
        ("2--2", "islands-crowded"),
        (".--4--.", "targets-too-far-apart"),
    ],
)
def test_a_nurikabe_lemma_fires(rows, code):
    cells, height = rows.replace(" ", ""), len(rows.split())
    puzzle = Nurikabe(len(cells) // height, height, [int(c) if c.isdigit() else NO_CLUE for c in cells])
    board = Board(CLEARED if cell.isdigit() else SYMBOLS.index(cell) for cell in cells)
    assert next(lemmas_of(puzzle, board).breaks(0))[0] == code


def test_a_cell_between_two_pieces_of_land_brings_both():
    """The 4 could take the gap with either piece, but all of them make 5 cells."""
    puzzle = Nurikabe(3, 3, [NO_CLUE, 4, *[NO_CLUE] * 7])
    board = Board(map(SYMBOLS.index, "#.#.-..##"))
    assert ("island-too-small", [1]) in lemmas_of(puzzle, board).breaks(0)


@pytest.mark.parametrize(
    ("colours", "clues", "edges", "code"),
    [
        ("wg wg", {}, "#...", "wall-inside-room"),
        ("wwgg wwgg", {0: 3, 1: 3}, "#---------", "wall-inside-room"),
        ("wg", {0: 1, 1: 2}, ".", "wrong-size"),
        ("wwgg", {0: 3}, "---", "wrong-size"),
        ("wg", {}, "#", "unbalanced"),
        ("wg", {}, "#", "field-without-contact"),
        ("wgwg", {}, "..-", "half-split"),
        ("wwg wwg", {}, "#--#---", "half-without-contact"),
        ("wwgg", {0: 2}, ".-#", "half-without-twin"),
        ("wggw", {}, "-.-", "gap-crossed"),
        ("wwgg wwgg", {0: 4}, "-------#--", "bottlenecks-clash"),
    ],
)
def test_a_double_choco_lemma_fires(colours, clues, edges, code):
    gray, height = [colour == "g" for colour in colours.replace(" ", "")], len(colours.split())
    numbers = [clues.get(cell, NO_CLUE) for cell in range(len(gray))]
    puzzle = DoubleChoco(len(gray) // height, height, numbers, gray)
    assert code in dict(lemmas_of(puzzle, Board(map(SYMBOLS.index, edges))).breaks(0))


@pytest.mark.parametrize(("kind", "code"), [(kind, code) for kind in KINDS for code in SPLITS[kind]])
def test_a_solution_makes_a_move_of_every_listing(kind, code):
    count = 0
    for puzzle, solution, board in positions(kind)[:400:2]:
        for listing in lemmas_of(puzzle, board).listings(code, set(range(puzzle.grid.size))):
            count += 1
            assert any(solution.after(move) == solution for move in listing), (puzzle.to_dict(), board)
    assert count > 50


def shapes_from_corner():
    grid = Nurikabe(2, 2, [NO_CLUE] * 4).grid

    def exits(shape):
        return [other for cell in shape for other in grid.neighbours[cell]]

    return sorted(map(sorted, shapes.grown_shapes({0}, exits, lambda cell: [cell], lambda shape: True)))


def test_each_shape_is_listed_once():
    assert shapes_from_corner() == [[0], [0, 1], [0, 1, 2], [0, 1, 2, 3], [0, 1, 3], [0, 2], [0, 2, 3]]


def test_a_listing_that_reaches_its_limit_is_given_up(monkeypatch):
    monkeypatch.setattr(shapes, "MOST_PARTIAL_SHAPES", 6)
    with pytest.raises(shapes.TooManyShapes):
        shapes_from_corner()
