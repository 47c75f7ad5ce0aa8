"""The printed book, read back from its PDF, against the printer's rules."""

import dataclasses
import re
from functools import cache
from io import BytesIO
from urllib.parse import unquote

import cv2
import pypdfium2
import pytest
from pypdf import PdfReader
from pypdf.generic import ContentStream

from kabe_engine import hint, solve
from kabe_rules import BadField, read
from kabe_server.export.book.content import BookPuzzle, BookSettings, Chapter, Hint
from kabe_server.export.book.front_pages import add_title_page
from kabe_server.export.book.layout import Pager
from kabe_server.export.book.page_format import page_format, read_trim
from kabe_server.export.book.pdf import book_pdf, booklet_pdf
from kabe_server.export.book.typesetter import BODY, Typesetter

INCH = 72
NURIKABE, CHOCO = read("5x5:2c4.e.a4c.e.c5a"), read("4x2:2c.b11:d.2")
MARKUP = "<b>Tom</b> & (Jerry) \\"
SETTINGS = BookSettings(
    MARKUP, read_trim("6x9in"), author="Zoë 山田", year=2026, hints=True, site="https://puzzles.example/"
)
VARIANTS = {
    "6x9": {},
    "large Japanese A5": {"trim": read_trim("A5"), "large_print": True, "language": "ja"},
}


def item(puzzle, level, **credit):
    first = Hint(puzzle.start_board(), hint(puzzle).step)
    return BookPuzzle(puzzle, level, solve(puzzle).solution, hint=first, **credit)


def chapters():
    credited = item(NURIKABE, "expert", title="冬の海", author=MARKUP, source="A blog")
    return [Chapter([item(NURIKABE, "easy")] * 2), Chapter([credited], "Deep & dark", "One.\n\nTwo.")]


@cache
def book(variant):
    return book_pdf(dataclasses.replace(SETTINGS, **VARIANTS[variant]), chapters()).pdf


def texts(pdf):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(pdf)]


@cache
def operations(variant):
    """Each operator with its operands, and the scale at which it is drawn."""
    reader, found = PdfReader(BytesIO(book(variant))), []
    for page in reader.pages:
        scales = [1]
        for operands, operator in ContentStream(page.get_contents(), reader).operations:
            if operator == b"q":
                scales.append(scales[-1])
            elif operator == b"Q":
                scales.pop()
            elif operator == b"cm":
                scales[-1] *= abs(float(operands[0]))
            found.append((operator.decode(), operands, scales[-1]))
    return found


def test_the_contents_name_the_pages_on_which_the_parts_begin():
    pages = texts(book("6x9"))
    contents = dict(re.findall(r"(\D+?) (\d+) ?", pages[2].removeprefix("Contents ")))
    assert list(contents) == ["How to play Nurikabe", "Nurikabe: Easy", "Deep & dark", "Hints", "Answers"]
    assert all(title in pages[int(number) - 1] for title, number in contents.items())
    assert len(pages) % 2 == 0


def test_users_words_are_printed_as_they_stand():
    pages = texts(book("6x9"))
    assert pages[0].startswith(MARKUP)
    assert "Copyright © 2026 Zoë 山田." in pages[1]
    assert any(page.startswith(f"3 Expert 冬の海 by {MARKUP} A blog") for page in pages)
    assert PdfReader(BytesIO(book("6x9"))).metadata.title == MARKUP


def test_the_worked_example_has_a_proof_and_every_puzzle_a_hint():
    words = " ".join(texts(book("6x9")))
    assert re.search(r"Step \d+: What if Suppose that", words)
    assert re.findall(r"Puzzle (\d): ", words) == ["1", "2", "3"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_font_is_embedded_and_has_its_characters(variant):
    for page in PdfReader(BytesIO(book(variant))).pages:
        assert all("/FontFile2" in font["/FontDescriptor"] for font in page["/Resources"]["/Font"].values())
    assert not re.search("[\0\ufffd\ufffe]", "".join(texts(book(variant))))


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_ink_is_opaque_gray_with_no_hairline_and_no_tiny_type(variant):
    used = {operator for operator, _, _ in operations(variant)}
    assert "g" in used
    assert not used & {"rg", "RG", "k", "K", "sc", "scn", "SCN", "gs", "Do"}
    width = size = 1
    for operator, operands, scale in operations(variant):
        width = float(operands[0]) if operator == "w" else width
        size = float(operands[1]) if operator == "Tf" else size
        assert operator not in ("S", "s", "B", "B*", "b", "b*") or width * scale >= 0.75
        assert operator != "Tj" or size * scale >= 7


@pytest.mark.parametrize("variant", VARIANTS)
def test_nothing_is_printed_in_the_mirrored_margins(variant):
    for number, page in enumerate(pypdfium2.PdfDocument(book(variant)), 1):
        ink = page.render(grayscale=True).to_numpy().squeeze() < 255
        inside, outside = (ink, ink[:, ::-1])[:: 1 if number % 2 else -1]
        assert not inside[:, : int(0.65 * INCH)].any()
        assert not outside[:, : int(0.4 * INCH)].any()
        assert not ink[: int(0.4 * INCH)].any()
        assert not ink[-int(0.25 * INCH) :].any()


def test_a_qr_code_opens_its_puzzle():
    number = next(number for number, page in enumerate(texts(book("6x9"))) if page.startswith("3 Expert"))
    picture = pypdfium2.PdfDocument(book("6x9"))[number].render(scale=5, grayscale=True).to_numpy()
    site, _, text = cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0].partition("#/play/")
    assert (site, read(unquote(text))) == ("https://puzzles.example/", NURIKABE)


def test_the_same_content_gives_the_same_bytes():
    assert book_pdf(SETTINGS, chapters()).pdf == book("6x9")


@pytest.mark.parametrize(
    ("pages", "least"), [(24, 0.375), (151, 0.5), (301, 0.625), (501, 0.75), (701, 0.875)]
)
def test_the_gutter_grows_with_the_page_count(pages, least):
    trim = read_trim("5x8in")
    assert page_format(trim, pages).inside == pytest.approx((least + 0.3) * INCH)


@pytest.mark.parametrize("text", ["6x9in", "6 X 9 in", '6" \N{MULTIPLICATION SIGN} 9"', "152.4x228,6mm"])
def test_a_trim_size_reads_as_people_write_it(text):
    assert read_trim(text) == pytest.approx((6 * INCH, 9 * INCH))


@pytest.mark.parametrize(("text", "cause"), [("6x9", "unknown"), ("A9", "unknown"), ("6x9mm", "range")])
def test_a_bad_trim_size_is_refused(text, cause):
    with pytest.raises(BadField) as raised:
        read_trim(text)
    assert raised.value.cause.id == f"book.trim.{cause}"


@pytest.mark.parametrize(("per_page", "puzzle_pages"), [(1, 7), (2, 4), (3, 3), (6, 2)])
def test_a_booklet_has_numbered_puzzles_and_then_their_answers(per_page, puzzle_pages):
    pages = texts(booklet_pdf([item(CHOCO, "easy")] * 7, "a4", per_page))
    assert [page.split()[0] for page in pages] == ["Double"] * puzzle_pages + ["Answers"]
    assert pages[0].count("Easy") == per_page
    assert "7 Easy" in pages[puzzle_pages - 1]


@pytest.mark.parametrize("sentence", ["Some more words here. ", "ここに長い文章が入ります。"])
def test_paragraphs_of_any_length_flow_over_pages_and_stay_within_them(sentence):
    typesetter = Typesetter("en", is_large=True)
    typesetter.paragraph(sentence, BODY, 100)
    typesetter.load_fonts()
    pager = Pager(page_format(read_trim("4x6in"), 24), typesetter)
    pager.new_page(None)
    pager.write_all([sentence * count for count in (60, *range(1, 9))], BODY)
    assert all(0 < page.box.height <= pager.height for page in pager.pages)
    parts = [part for page in pager.pages for part, _, _ in page.box.placed]
    assert len(parts) > 10


def test_a_long_title_is_set_smaller_to_stay_on_its_page():
    settings = BookSettings("Very long title " * 7, read_trim("4x6in"), author="Ann", large_print=True)
    pager = Pager(page_format(settings.trim, 24), Typesetter("en", is_large=True))
    add_title_page(pager, settings, ["nurikabe"])
    assert len(pager.pages) == 1
