"""The pages of puzzles and of answers."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from reportlab.lib.units import mm

from kabe_rules import BadField, Board, Puzzle
from kabe_rules.drawing.painter import CELL, MARGIN
from kabe_rules.formats import play_address
from kabe_rules.formats.svg import render_svg
from kabe_rules.text.message import Message
from kabe_server.export.book.content import BookPuzzle, BookSettings
from kabe_server.export.book.layout import Box, Pager
from kabe_server.export.book.page_format import MOST_PAGES, page_format
from kabe_server.export.book.pictures import BoardPicture, LevelMarks, QrCode
from kabe_server.export.book.typesetter import (
    CREDIT,
    HEADING,
    LABEL,
    NUMBER,
    RIGHT,
    STRONG_LABEL,
    Typesetter,
)

GAP = 7 * mm
SPACE = 1.6 * mm
NARROWEST_CAPTION = 24 * mm
SMALLEST_CELL = 3.6 * mm
"""A clue of two digits is printed at 7 points in a cell of this side."""
MOST_PER_PAGE = 6
LONGEST_CREDIT = 80
LONGEST_QR_TEXT = 600
"""A longer address would need a code too large for a caption."""


class CellSizes(NamedTuple):
    """A page takes as many boards as keep their cells at `wanted`, and none has cells above `largest`."""

    wanted: float
    largest: float


PUZZLE_CELLS = {False: CellSizes(8 * mm, 13 * mm), True: CellSizes(11.5 * mm, 18 * mm)}
ANSWER_CELLS = {False: CellSizes(4.5 * mm, 6 * mm), True: CellSizes(9.1 * mm, 10 * mm)}
"""Each has its sizes for ordinary print, and then for large print."""

Numbered = tuple[int, BookPuzzle]


class Figure(NamedTuple):
    """A board with its caption, and the side of its cells."""

    box: Box
    cell: float


def add_puzzles(
    pager: Pager,
    puzzles: Sequence[Numbered],
    settings: BookSettings,
    footer: Message | str,
    heading: str = "",
) -> None:
    counts = (settings.per_page,) if settings.per_page else (MOST_PER_PAGE, 4, 2, 1)
    figure = partial(_puzzle_figure, pager.typesetter, settings.site)
    while puzzles:
        _begin_page(pager, footer, heading)
        wanted = PUZZLE_CELLS[settings.large_print].wanted
        puzzles = puzzles[_fill_page(pager, puzzles, figure, counts, wanted) :]


def add_answers(pager: Pager, puzzles: Sequence[Numbered]) -> None:
    """Add the answers. Each page is headed, so that nobody comes on them unawares."""
    figure = partial(_answer_figure, pager.typesetter)
    while puzzles:
        _begin_page(pager, Message("book.answers"), Message("book.answers"))
        wanted = ANSWER_CELLS[pager.typesetter.is_large].wanted
        puzzles = puzzles[_fill_page(pager, puzzles, figure, (20, 12, 9, 6, 4, 2, 1), wanted) :]


def check_fit(width: int, height: int, settings: BookSettings) -> None:
    """Raise BadField if a board of this size could not be read in the book, however thick that is."""
    margins, count = page_format(settings.trim, MOST_PAGES), settings.per_page or 1
    cells = (
        min(margins.width / columns / width, (margins.height / -(-count // columns) - 3 * GAP) / height)
        for columns in range(1, count + 1)
    )
    if max(cells) < SMALLEST_CELL:
        raise BadField(Message("book.too-large", width=width, height=height))


def cell_within(puzzle: Puzzle, width: float, height: float) -> float:
    """Return the side of the largest cells with which a puzzle fits into this much room."""
    border = 2 * MARGIN / CELL
    return min(width / (puzzle.width + border), height / (puzzle.height + border))


def answer_picture(puzzle: Puzzle, solution: Board | None, cell: float) -> BoardPicture:
    return BoardPicture(render_svg(puzzle, solution and solution.filled_only()), cell)


def _begin_page(pager: Pager, footer: Message | str, heading: Message | str) -> None:
    pager.new_page(footer)
    if heading:
        pager.write(heading, HEADING)
        pager.box.height += GAP / 2


def _fill_page(
    pager: Pager,
    puzzles: Sequence[Numbered],
    figure: Callable[[Numbered, float, float], Figure],
    counts: Sequence[int],
    wanted_cell: float,
) -> int:
    """Put on the page the first of the counts that keeps cells large enough, and return that count."""
    for count in counts:
        choices = []
        for columns in range(1, count + 1):
            rows = -(-count // columns)
            width, height = (pager.width + GAP) / columns - GAP, (pager.room + GAP) / rows - GAP
            if rows * columns <= count + 1 and (columns == 1 or width > NARROWEST_CAPTION):
                figures = [figure(numbered, width, height) for numbered in puzzles[:count]]
                choices.append((min(each.cell for each in figures), columns, width, height, figures))
        cell, columns, width, height, figures = max(choices, key=lambda choice: choice[0])
        if cell >= wanted_cell:
            break
    top, left = pager.box.height, max(columns - len(figures), 0) * (width + GAP) / 2
    for place, (box, _) in enumerate(figures):
        row, column = divmod(place, columns)
        y = top + row * (height + GAP) + (0 if top else (height - box.height) / 3)
        pager.box.put(box, left + column * (width + GAP) + (width - box.width) / 2, y)
    return count


def _puzzle_figure(
    typesetter: Typesetter, site: str, numbered: Numbered, width: float, height: float
) -> Figure:
    """Set the caption above the board or beside it, whichever leaves larger cells."""
    number, item = numbered
    largest = PUZZLE_CELLS[typesetter.is_large].largest
    address = f"{site.rstrip('/')}/{play_address(item.puzzle)}" if site else ""
    code = QrCode(address) if 0 < len(address) <= LONGEST_QR_TEXT else Box(0)
    beside_width = max(NARROWEST_CAPTION * typesetter.size(LABEL) / LABEL.size, code.width) + GAP / 2
    cell_beside = min(cell_within(item.puzzle, width - beside_width, height), largest)
    caption_height = _caption_above(typesetter, numbered, code, width).height + SPACE
    cell = min(cell_within(item.puzzle, width, height - caption_height), largest)
    picture = BoardPicture(render_svg(item.puzzle), max(cell, cell_beside, 1))
    if cell_beside > cell:
        caption = Box(min(width - picture.width, 1.6 * beside_width) - GAP / 2)
        caption.append(typesetter.paragraph(str(number), NUMBER, caption.width))
        caption.append(typesetter.paragraph(_level(item), LABEL, caption.width), SPACE)
        caption.append(LevelMarks(item.level, typesetter.size(LABEL) / 2), SPACE)
        caption.append(_credit(typesetter, item, caption.width), 2 * SPACE)
        caption.put(code, 0, max(caption.height + 2 * SPACE, picture.height - code.height - 1))
        if caption.height <= height:
            box = Box(caption.width + GAP / 2 + picture.width).put(caption, 0, 0)
            return Figure(box.put(picture, caption.width + GAP / 2, 0), cell_beside)
        picture = BoardPicture(render_svg(item.puzzle), max(cell, 1))
    caption = _caption_above(typesetter, numbered, code, max(picture.width, min(width, 2 * beside_width)))
    if caption.height + SPACE > caption_height:
        caption = _caption_above(typesetter, numbered, code, width)
    return Figure(Box(caption.width).append(caption).append(picture, SPACE), cell)


def _caption_above(typesetter: Typesetter, numbered: Numbered, code: Box, width: float) -> Box:
    number, item = numbered
    words = Box(max(width - code.width - (GAP / 2 if code.width else 1), NARROWEST_CAPTION))
    words.append(typesetter.paragraph(str(number), NUMBER, words.width))
    level = Box(words.width).append(typesetter.paragraph(_level(item), LABEL, words.width, RIGHT))
    level.append(LevelMarks(item.level, typesetter.size(LABEL) / 2), SPACE / 2, RIGHT)
    words.put(level, 0, max(words.height - level.height - 1, 0)).append(
        _credit(typesetter, item, words.width)
    )
    caption = Box(width).put(code, width - code.width - 1, 0)
    return caption.put(words, 0, max(code.height + SPACE / 2 - words.height, 0))


def _credit(typesetter: Typesetter, item: BookPuzzle, width: float) -> Box:
    title, author, source = (
        text if len(text) <= LONGEST_CREDIT else text[: LONGEST_CREDIT - 1] + "\N{HORIZONTAL ELLIPSIS}"
        for text in (item.title, item.author, item.source)
    )
    box = Box(width)
    for words, style in (
        (title, STRONG_LABEL),
        (author and Message("book.by", author=author), CREDIT),
        (source, CREDIT),
    ):
        if words:
            box.append(typesetter.paragraph(words, style, width))
    return box


def _level(item: BookPuzzle) -> Message:
    return Message("book.level", level=item.level)


def _answer_figure(typesetter: Typesetter, numbered: Numbered, width: float, height: float) -> Figure:
    number, item = numbered
    label = typesetter.paragraph(str(number), STRONG_LABEL, width)
    largest = ANSWER_CELLS[typesetter.is_large].largest
    cell = min(cell_within(item.puzzle, width, height - label.height), largest)
    picture = answer_picture(item.puzzle, item.solution, max(cell, 1))
    return Figure(Box(picture.width).put(label, 1, 0).append(picture), cell)
