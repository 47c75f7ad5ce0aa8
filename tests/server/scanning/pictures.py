"""Drawing test pictures. Pillow's own font is not among those that the classifier was trained on."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from kabe_rules import CLEARED, FILLED, read

NURIKABE = read("nurikabe/6/6/k4i3p3g2n1j")
OBLONG = read("7x5:Cf.g.c2c.g.1e7")
DOUBLE_CHOCO = read("6x4:3b2b.f.b1b3.a4d:e4.a4.14.d8")
CELL, LEFT, TOP = 40, 70, 90


def corners_of(puzzle):
    right, bottom = LEFT + CELL * puzzle.width, TOP + CELL * puzzle.height
    return [[LEFT, TOP], [right, TOP], [right, bottom], [LEFT, bottom]]


def drawn(puzzle, board=None, paper="white", ink="black", gray="#ccc", undecided=None, dash=None, outline=0):
    """Draw a page with a title, the puzzle and a line of text. `dash` is the length of a line's dashes."""
    page = Image.new("RGB", (2 * LEFT + CELL * puzzle.width, 2 * TOP + CELL * puzzle.height), paper)
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(26)
    pen.text((LEFT, 30), "Puzzle 27", ink, font)
    pen.text((10, page.height - 70), "Solved by 3,481 people in 12 days", ink, ImageFont.load_default(16))
    marks = puzzle.fitted(board).marks
    for cell, clue in enumerate(puzzle.clues):
        x, y = corner(puzzle, cell)
        if puzzle.flags:
            fill = gray if puzzle.gray[cell] else paper
        else:
            fill = {FILLED: "#333", CLEARED: paper}.get(marks[cell], undecided or paper)
        pen.rectangle((x, y, x + CELL, y + CELL), fill)
        if clue:
            text, colour = "?" if clue < 0 else str(clue), paper if outline else ink
            pen.text((x + 20, y + 20), text, colour, font, "mm", stroke_width=outline, stroke_fill=ink)
        elif not puzzle.flags and marks[cell] == CLEARED and not undecided:
            pen.ellipse((x + 17, y + 17, x + 23, y + 23), ink)
    for edge, (first, second) in enumerate(puzzle.grid.edge_cells):
        _draw_edge(pen, corner(puzzle, second), second == first + 1, puzzle.flags and marks[edge], ink, dash)
    pen.rectangle((LEFT - 1, TOP - 1, *[end + 1 for end in corners_of(puzzle)[2]]), outline=ink, width=3)
    return page


def corner(puzzle, cell):
    return LEFT + CELL * (cell % puzzle.width), TOP + CELL * (cell // puzzle.width)


def _draw_edge(pen, start, is_upright, mark, ink, dash):
    def at(along, across=0):
        return (start[0] + across, start[1] + along) if is_upright else (start[0] + along, start[1] + across)

    for along in range(0, CELL, dash + 3) if dash else [0]:
        pen.line([at(along), at(along + (dash or CELL) - 1)], ink)
    if mark == FILLED:
        pen.line([at(0), at(CELL)], ink, 5)
    elif mark == CLEARED:
        pen.line([at(20, -8), at(20, 8)], "green", 2)


def encoded(image, file_format="PNG", **options):
    file = BytesIO()
    image.save(file, file_format, **options)
    return file.getvalue()
