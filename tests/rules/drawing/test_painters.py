from xml.etree import ElementTree

import pytest

from kabe_rules import BadBoard, Board, parse, read
from kabe_rules.formats.svg import render_svg


def drawn(text, board=None):
    parsed = parse(text)
    board = parsed.puzzle.board_from_dict(board) if board else parsed.board
    return ElementTree.fromstring(render_svg(parsed.puzzle, board))


def paths(svg):
    return {node.get("class"): node.get("d") for node in svg.iterfind(".//{*}path")}


def test_nurikabe_has_black_squares_and_circles_but_no_circle_on_a_clue():
    shapes = paths(drawn("3x2:2_*.*b"))
    assert shapes["filled"] == "M80 0h40v40h-40zM0 40h40v40h-40z"
    assert shapes["cleared"].count("M") == 1
    assert shapes["cleared"].startswith("M55 20a")


def test_double_choco_has_gray_cells_walls_along_edges_and_stitches_across_them():
    shapes = paths(drawn("3x2:1e:8.0", {"right": ["-#", ".-"], "down": ["#-."]}))
    assert shapes["gray"] == "M0 0h40v40h-40z"
    assert shapes["filled"] == "M80 0v40M0 40h40"
    assert shapes["cleared"] == "M34 60h12M100 34v12"


def test_clues_are_centred_and_long_ones_are_smaller():
    texts = drawn("nurikabe/3/1/.-10+100").findall(".//{*}text")
    assert [(text.text, text.get("x")) for text in texts] == [("?", "20"), ("16", "60"), ("256", "100")]
    sizes = [int(text.get("font-size")) for text in texts]
    assert sizes[0] > sizes[1] > sizes[2]


@pytest.mark.parametrize("text", ["3x2:2_*.*b", "2x2:1c:4.4:0.0:8.8", "1x1:1", "1x1:a:0"])
def test_the_picture_needs_no_stylesheet(text):
    svg = drawn(text)
    assert {node.tag.partition("}")[2] for node in svg.iter()} <= {
        "svg",
        "title",
        "g",
        "rect",
        "path",
        "text",
    }
    shapes = [*svg.iterfind(".//{*}path"), *svg.iterfind(".//{*}rect")]
    assert all(node.get("fill") and "style" not in node.attrib for node in shapes)


def test_an_oblong_board_keeps_its_shape():
    assert drawn("3x2:2e").get("viewBox") == "-4 -4 128 88"


def test_another_puzzles_board_is_refused():
    with pytest.raises(BadBoard):
        render_svg(read("3x2:2e"), Board([0]))
