"""The pictures of a step show what its sentences say. The steps are written in the API's shape."""

from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest

from kabe_rules import CLEARED, FILLED, DoubleChoco, Nurikabe
from kabe_rules.drawing.annotations import CONCLUSION, CONSEQUENCE, FAULT, REASON, SUPPOSED, Annotations
from kabe_rules.drawing.crop import crop_around
from kabe_rules.drawing.overlay import BADGE_RADIUS
from kabe_rules.drawing.steps import StepPictures
from kabe_rules.formats.svg import render_diagram

SVG = "{http://www.w3.org/2000/svg}"
PUZZLE = Nurikabe(12, 12, [{13: 3, 143: 7}.get(cell, 0) for cell in range(144)])


def sentence(filled=(), cleared=(), **fields):
    return {
        "text": "Words.",
        "named": [],
        "because": [],
        "filled": [*filled],
        "cleared": [*cleared],
        **fields,
    }


def case(*marks, **fields):
    return sentence(*marks, **{"links": [], "cases": [], "split": None, "breaks": None, **fields})


def step_with(*cases):
    return sentence([26], because=[[1, 1]], named=[[1, 1], [2, 2]], proof={"cases": cases})


BREAKS = {"text": "A pool.", "named": [[0, 0]], "cells": [[0, 0], [0, 1]]}
NESTED = step_with(
    case([], [14], links=[sentence([2]), sentence([3, 15], because=[[1, 2]])], breaks=BREAKS),
    case(
        [],
        [25],
        links=[sentence([24])],
        split={"text": "Two ways.", "named": [], "cells": [[2, 1]]},
        cases=[case([], [37], links=[sentence([26])]), case([], [26], breaks=BREAKS)],
    ),
)


def test_a_step_shows_its_reason_its_named_cells_and_its_conclusion():
    picture = StepPictures(PUZZLE, None, NESTED).annotations
    assert picture.tints == [(REASON, [13])]
    assert picture.rings == [(REASON, [13])], "the concluded cell has a box instead"
    assert picture.ghosts == [(CONCLUSION, [(26, FILLED)])]


def test_a_case_shows_its_shape_its_numbered_links_and_its_fault():
    first = StepPictures(PUZZLE, None, NESTED).cases[0]
    picture = first.annotations
    assert picture.outlines == [(SUPPOSED, [13, 14]), (FAULT, [0, 1])]
    assert [label[1:] for label in picture.labels] == [(14, "A"), (2, "1"), (3, "2"), (15, "2")]
    assert [frame.role for frame in first.frames] == [SUPPOSED, CONSEQUENCE, CONSEQUENCE, FAULT]
    assert [len(frame.annotations.ghosts) for frame in first.frames] == [1, 2, 3, 3]
    assert first.frames[2].annotations.tints == [(REASON, [14])]


def test_a_link_has_one_badge_on_a_slot_where_it_touches_no_other():
    puzzle = DoubleChoco(3, 2, [2, 0, 0, 0, 0, 0], [0, 0, 0, 1, 1, 1])
    edge = puzzle.grid.edge_between
    links = [sentence([edge(1, 4)]), sentence([edge(3, 4), edge(4, 5), edge(2, 5)])]
    step = step_with(case([edge(0, 3)], links=links)) | sentence([edge(0, 1)])
    picture = StepPictures(puzzle, None, step).cases[0].annotations
    root = ElementTree.fromstring(render_diagram(puzzle, None, picture, ""))
    labels = root.findall(f".//{SVG}text[@class='label']")
    assert [label.text for label in labels] == ["A", "1", "2"]
    places = [(int(label.get("x")), int(label.get("y"))) for label in labels]
    assert min(dist(*pair) for pair in combinations(places, 2)) >= 2 * BADGE_RADIUS


@pytest.mark.parametrize(
    ("rest", "shown"),
    [
        ({"links": [sentence([2])], "breaks": BREAKS}, [26]),
        ({"split": BREAKS}, [26]),
        ({"breaks": BREAKS}, [13, 26]),
    ],
)
def test_a_what_if_shows_its_ending_s_cells_only_if_it_fails_at_once(rest, shown):
    picture = StepPictures(PUZZLE, None, step_with(case([], [26], **rest))).annotations
    assert picture.cells(PUZZLE) == shown


def test_an_inner_case_goes_on_from_its_outer_case_and_not_from_its_neighbour():
    cases = StepPictures(PUZZLE, None, NESTED).all_cases()
    endings = [(case.name, case.frames[-1].role) for case in cases]
    assert endings == [("A", FAULT), ("B", REASON), ("Ba", CONCLUSION), ("Bb", FAULT)]
    assert [label[2] for label in cases[2].annotations.labels] == ["B", "1", "a", "2"]
    assert cases[2].annotations.highlights == [(CONCLUSION, [26])]
    assert [label[2] for label in cases[3].annotations.labels] == ["B", "1", "b"]


def test_a_supposed_half_is_outlined_whether_joins_or_walls_make_it():
    puzzle = DoubleChoco(3, 2, [2, 0, 0, 0, 0, 0], [0, 0, 0, 1, 1, 1])
    edge = puzzle.grid.edge_between
    board = puzzle.start_board().after([(edge(0, 1), CLEARED)])
    cases = [case([], [edge(1, 2)]), case([edge(1, 2), edge(1, 4)], named=[[0, 0]]), case([edge(1, 2)])]
    pictures = StepPictures(puzzle, board, sentence([0], proof={"cases": cases}))
    shapes = [case.annotations.outlines for case in pictures.cases]
    assert shapes == [[(SUPPOSED, [0, 1, 2])], [(SUPPOSED, [0, 1])], []]


def test_a_grouped_step_highlights_the_part_that_its_sentence_is_about():
    step = {"marks": {}, "parts": [sentence([1], because=[[1, 1]]), sentence([2], because=[[9, 9]])]}
    pictures = StepPictures(PUZZLE, None, step)
    assert pictures.move == [(1, FILLED), (2, FILLED)]
    assert pictures.annotations.highlights == [(CONCLUSION, [1])]
    assert pictures.annotations.cells(PUZZLE) == [1, 2, 13]


@pytest.mark.parametrize(
    ("cells", "sides"),
    [([], (0, 0, 12, 12)), ([0], (0, 0, 5, 5)), ([143], (7, 7, 12, 12)), ([63, 69], (3, 2, 8, 12))],
)
def test_a_crop_keeps_the_cells_with_their_neighbours(cells, sides):
    crop = crop_around(PUZZLE.grid, cells)
    assert (crop.top, crop.left, crop.bottom, crop.right) == sides


def test_a_cropped_picture_has_the_board_s_own_numbers_and_nothing_from_beyond():
    annotations = Annotations(crop_around(PUZZLE.grid, [143]), has_rulers=True)
    annotations.labels += [(CONSEQUENCE, 0, "1"), (CONSEQUENCE, 142, "<")]
    root = ElementTree.fromstring(render_diagram(PUZZLE, None, annotations, "a <b> & c"))
    texts = {group.get("class"): [t.text for t in group.iter(f"{SVG}text")] for group in root.iter(f"{SVG}g")}
    assert texts == {"annotations": ["<"], "clues": ["7"], "numbers": ["8", "9", "10", "11", "12"] * 2}
    assert root.find(f"{SVG}title").text == "a <b> & c"


def test_a_named_square_has_one_ring_even_where_a_cell_of_it_is_concluded():
    step = sentence([], [26], named=[[1, 1], [2, 2], [2, 3], [3, 2], [3, 3]])
    picture = StepPictures(PUZZLE, None, step).annotations
    assert picture.squares == [(REASON, [26, 27, 38, 39])]
    assert picture.rings == [(REASON, [13])]
    assert render_diagram(PUZZLE, None, picture, "").count('class="ring reason"') == 2


def test_named_cells_at_opposite_sides_of_the_board_are_no_square():
    step = sentence([], [26], named=[[0, 11], [1, 0], [1, 11], [2, 0]])
    assert StepPictures(PUZZLE, None, step).annotations.squares == []


def test_a_case_s_picture_leaves_out_what_only_a_link_rests_on():
    far_link = sentence([2], because=[[11, 11]])
    [only] = StepPictures(PUZZLE, None, step_with(case([], [14], links=[far_link], breaks=BREAKS))).cases
    assert only.frames[1].annotations.crop.holds(11, 11)
    assert (only.annotations.crop.bottom, only.annotations.crop.right) == (5, 5)
