from io import BytesIO

from PIL import Image

from kabe_rules import parse, read
from kabe_server.export.png import render_png


def picture_of(text):
    parsed = parse(text)
    return Image.open(BytesIO(render_png(parsed.puzzle, parsed.board))).convert("L")


def middle_of(picture, row, column):
    left, top = 8 + 80 * column, 8 + 80 * row
    return picture.crop((left + 12, top + 12, left + 68, top + 68)).getextrema()


def test_clues_marks_and_gray_are_drawn_in_their_cells():
    picture = picture_of("3x2:2a*.c")
    assert picture.size == (256, 176)
    clue, empty, black = (middle_of(picture, 0, column) for column in range(3))
    assert (clue[0] < 50, clue[1], empty, black[1] < 50) == (True, 255, (255, 255), True)
    assert middle_of(picture_of("2x1:b:4"), 0, 1) == (204, 204)


def test_a_picture_is_no_larger_than_asked():
    assert Image.open(BytesIO(render_png(read("20x1:1s"), longest_side=600))).width == 600
