"""From a picture to its puzzle. `benchmarks/scan.py` measures how often that is right."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from benchmarks.photograph import photograph
from kabe_rules import BadField, BadPuzzle, Board, read
from kabe_server.scanning.scan import scan
from tests.server.scanning.pictures import DOUBLE_CHOCO, NURIKABE, OBLONG, corner, corners_of, drawn, encoded

STYLES = {
    "plain": {},
    "dashed": {"dash": 5},
    "dotted": {"dash": 2},
    "outlined": {"outline": 2},
    "dark": {"paper": "#181818", "ink": "#eee", "gray": "#555"},
}


def board_of(marks):
    return Board(["-#.".index(mark) for mark in marks.replace(" ", "")])


def note_ids(result):
    return [warning.id for warning in result.warnings]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("puzzle", [OBLONG, DOUBLE_CHOCO], ids=lambda puzzle: puzzle.kind)
def test_a_screenshot_is_read(puzzle, style):
    result = scan(encoded(drawn(puzzle, **STYLES[style])))
    assert (result.puzzle, result.board) == (puzzle, None)
    assert np.abs(np.array(result.corners) - corners_of(puzzle)).max() < 3


@pytest.mark.parametrize("undecided", [None, "#e0e0e0"])
def test_a_players_cells_are_read_and_gray_may_mean_undecided(undecided):
    board = NURIKABE.fitted(board_of("####.. #...#. #####- ------ ------ ------"))
    result = scan(encoded(drawn(NURIKABE, board, undecided=undecided)))
    assert (result.puzzle, result.board, result.doubts) == (NURIKABE, board, [])


def test_a_players_walls_and_joins_are_read():
    board = board_of("-#.#- .---- --#-- ----. #-.--- ---#-- -.---#")
    assert scan(encoded(drawn(DOUBLE_CHOCO, board, dash=4))).board == board


@pytest.mark.parametrize("puzzle", [NURIKABE, DOUBLE_CHOCO], ids=lambda puzzle: puzzle.kind)
def test_a_photo_is_read_without_its_pencil_marks(puzzle):
    page = drawn(puzzle)
    for cell, text in ((7, "2"), (8, "x"), (20, "1")):
        x, y = corner(puzzle, cell)
        ImageDraw.Draw(page).text((x + 20, y + 20), text, "#888", ImageFont.load_default(20), "mm")
    photo = Image.fromarray(photograph(np.asarray(page), np.random.default_rng(3)))
    result = scan(encoded(photo, "JPEG"))
    assert (result.puzzle, result.board) == (puzzle, None)


def test_corners_are_those_of_the_picture_as_exif_turns_it():
    exif = Image.Exif()
    exif[274] = 6
    result = scan(encoded(drawn(OBLONG).rotate(90, expand=True), "JPEG", exif=exif))
    assert result.puzzle == OBLONG
    assert np.abs(np.array(result.corners) - corners_of(OBLONG)).max() < 3


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_picture_that_is_not_upright_is_turned(angle):
    assert scan(encoded(drawn(NURIKABE).rotate(angle, expand=True))).puzzle == NURIKABE


def test_other_encodings_and_a_tight_crop_are_read():
    page = drawn(OBLONG)
    ink_alone = Image.new("RGBA", page.size)
    ink_alone.putalpha(page.convert("L").point(lambda level: 255 - level))
    deep = Image.fromarray(np.asarray(page.convert("L")).astype(np.uint16) * 257)
    (left, top), _, (right, bottom), _ = corners_of(OBLONG)
    cropped = page.crop((left + 2, top + 2, right - 1, bottom - 1))
    for data in (encoded(ink_alone), encoded(deep), encoded(page, "WEBP"), encoded(cropped)):
        assert scan(data).puzzle == OBLONG


def test_a_clear_puzzle_with_no_solution_is_not_corrected():
    flawed = read("nurikabe/6/6/k4i3p3g2n7j")
    result = scan(encoded(drawn(flawed)))
    assert (result.puzzle, note_ids(result)) == (flawed, ["scanning.note.no-solution"])
    assert result.doubts


def test_a_grid_that_is_cut_off_gets_a_note():
    page = drawn(NURIKABE)
    result = scan(encoded(page.crop((0, 0, page.width, corners_of(NURIKABE)[2][1] - 15))))
    assert "scanning.note.cut-off" in note_ids(result)
    assert result.doubts


def test_of_two_puzzles_the_larger_is_read():
    page = Image.new("RGB", (800, 420), "white")
    page.paste(drawn(DOUBLE_CHOCO), (0, 0))
    page.paste(drawn(NURIKABE), (400, 0))
    result = scan(encoded(page))
    assert (result.puzzle, note_ids(result)) == (NURIKABE, ["scanning.note.several-grids"])


def test_the_kind_that_is_given_wins():
    assert scan(encoded(drawn(DOUBLE_CHOCO)), "nurikabe").puzzle.kind == "nurikabe"


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (300, 200)])
def test_a_picture_with_no_grid_is_refused(size):
    noise = np.random.default_rng(1).integers(0, 256, size, np.uint8)
    with pytest.raises(BadPuzzle) as caught:
        scan(encoded(Image.fromarray(noise)))
    assert caught.value.cause.id == "scanning.no-grid"


@pytest.mark.parametrize("size", [None, (7, 5)])
def test_roughly_placed_corners_are_enough(size):
    rough = np.array(corners_of(OBLONG)) + np.array([(5, -4), (-3, 5), (6, 3), (-4, -5)])
    assert scan(encoded(drawn(OBLONG)), corners=rough.tolist(), size=size).puzzle == OBLONG


@pytest.mark.parametrize("size", [(1, 1), (1, 3), (3, 1)])
def test_a_grid_may_be_one_cell_wide(size):
    result = scan(encoded(drawn(DOUBLE_CHOCO)), corners=corners_of(DOUBLE_CHOCO), size=size)
    assert (result.puzzle.width, result.puzzle.height) == size


@pytest.mark.parametrize("order", [(0, 3, 2, 1), (0, 2, 1, 3), (0, 0, 0, 0)])
def test_corners_out_of_order_are_refused(order):
    with pytest.raises(BadField):
        scan(encoded(drawn(OBLONG)), corners=[corners_of(OBLONG)[index] for index in order])
