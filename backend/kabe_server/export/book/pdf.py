"""Putting the pages of a book or a booklet in order, and writing them as a PDF."""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

from reportlab.lib.units import inch

from kabe_rules.text.message import Message, rendered
from kabe_server.export.book import front_pages, puzzle_pages, step_pages
from kabe_server.export.book.content import BookPuzzle, BookSettings, Chapter
from kabe_server.export.book.gray_canvas import GrayCanvas
from kabe_server.export.book.layout import Box, Pager
from kabe_server.export.book.page_format import PageFormat, page_format, read_trim
from kabe_server.export.book.typesetter import BODY, HEADING, LABEL, LEFT, RIGHT, STRONG_LABEL, Typesetter

FOOTER_DROP = 0.24 * inch

Contents = list[tuple[Message | str, int]]


class PrintedBook(NamedTuple):
    pdf: bytes
    page_count: int


def book_pdf(settings: BookSettings, chapters: Sequence[Chapter]) -> PrintedBook:
    """Lay out and write a whole book.

    The page count sets the gutter, the gutter moves the pages, and the contents name them. So the book is
    laid out until nothing changes, which is quick, since nothing is drawn before then.
    """
    typesetter = Typesetter(settings.language, settings.large_print)
    most_pages, contents = 0, Contents()
    while True:
        margins = page_format(settings.trim, most_pages)
        pager = Pager(margins, typesetter)
        found = _lay_out(pager, settings, chapters, contents)
        footers = _footers(pager)
        most_pages = max(most_pages, len(pager.pages))
        is_same = [page for _, page in found] == [page for _, page in contents]
        if not typesetter.load_fonts() and is_same and margins == page_format(settings.trim, most_pages):
            return PrintedBook(_written(pager, footers, margins, settings), len(pager.pages))
        contents = found


def booklet_pdf(puzzles: Sequence[BookPuzzle], paper: str, per_page: int) -> bytes:
    """Write loose sheets that have only the puzzles, and then their answers."""
    title = front_pages.kind_names(list(dict.fromkeys(item.puzzle.kind for item in puzzles))).render()
    settings = BookSettings(title, read_trim(paper), author="Kabe", per_page=per_page)
    margins = page_format(settings.trim, None)
    pager = Pager(margins, Typesetter(settings.language, is_large=False))
    numbered = list(enumerate(puzzles, 1))
    puzzle_pages.add_puzzles(pager, numbered, settings, footer="", heading=title)
    puzzle_pages.add_answers(pager, numbered)
    return _written(pager, _footers(pager), margins, settings)


def _lay_out(
    pager: Pager, settings: BookSettings, chapters: Sequence[Chapter], contents: Contents
) -> Contents:
    """Lay out the book with these contents, and return those that it turns out to have."""
    numbered = list(enumerate((item for chapter in chapters for item in chapter.puzzles), 1))
    kinds = list(dict.fromkeys(item.puzzle.kind for _, item in numbered))
    found = Contents()

    def begin(title: Message | str, shows_number: bool = True) -> None:
        pager.new_right_page(title if shows_number else None)
        found.append((title, len(pager.pages)))

    front_pages.add_title_page(pager, settings, kinds)
    front_pages.add_copyright_page(pager, settings, any(item.author for _, item in numbered))
    front_pages.add_contents(pager, contents)
    if settings.introduction:
        begin(Message("book.introduction"))
        pager.write(Message("book.introduction"), HEADING)
        pager.write_all(front_pages.paragraphs(settings.introduction), BODY)
    for kind in kinds:
        begin(title := Message("book.how-to-play", kind=front_pages.kind_names([kind])))
        step_pages.add_rules(pager, kind, title)
    done = 0
    for number, chapter in enumerate(chapters, 1):
        begin(name := front_pages.chapter_title(chapter), shows_number=False)
        front_pages.add_chapter_opening(pager, chapter, number, done + 1)
        puzzle_pages.add_puzzles(pager, numbered[done : done + len(chapter.puzzles)], settings, name)
        done += len(chapter.puzzles)
    if settings.hints:
        begin(Message("book.hints"))
        step_pages.add_hints(pager, numbered)
    # The answers begin overleaf from a right-hand page, or after a blank one, so that none faces a puzzle.
    if not len(pager.pages) % 2:
        pager.new_page(None)
    found.append((Message("book.answers"), len(pager.pages) + 1))
    puzzle_pages.add_answers(pager, numbered)
    if len(pager.pages) % 2:
        pager.new_page(None)
    return found


def _footers(pager: Pager) -> list[Box]:
    """Make each page's last line: its number at the outer edge, and the name of its section."""
    typesetter, footers = pager.typesetter, []
    indent = 3 * typesetter.size(LABEL)
    for number, page in enumerate(pager.pages, 1):
        footers.append(footer := Box(pager.width))
        if page.footer is not None:
            align = RIGHT if number % 2 else LEFT
            name = rendered(page.footer, typesetter.language)
            words = typesetter.paragraph(name, LABEL, pager.width - indent, align)
            footer.put(typesetter.paragraph(str(number), STRONG_LABEL, pager.width, align), 0, 0)
            if words.height < 1.5 * typesetter.line_height(LABEL):
                footer.put(
                    words,
                    indent if align == LEFT else 0,
                    typesetter.size(STRONG_LABEL) - typesetter.size(LABEL),
                )
    return footers


def _written(pager: Pager, footers: list[Box], margins: PageFormat, settings: BookSettings) -> bytes:
    canvas = GrayCanvas(content := BytesIO(), settings.trim, settings.language)
    canvas.setTitle(settings.title)
    canvas.setAuthor(settings.author)
    canvas.setSubject(settings.subtitle)
    for number, (page, footer) in enumerate(zip(pager.pages, footers, strict=True), 1):
        left = margins.left(number)
        page.box.drawOn(canvas, left, settings.trim.height - margins.top - page.box.height)
        footer.drawOn(canvas, left, margins.bottom - FOOTER_DROP - footer.height)
        canvas.showPage()
    canvas.save()
    return content.getvalue()
