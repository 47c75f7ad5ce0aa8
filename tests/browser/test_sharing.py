import pytest
from PIL import Image
from playwright.sync_api import expect

from kabe_rules import KINDS, formats, parse, write
from kabe_rules.formats.svg import render_svg
from kabe_web.model import addresses
from tests.browser import boards
from tests.browser.driver import play_address

GAME = "3x2:2_*.c"


def downloaded(tab, to):
    tab.act("share-format", to)
    with tab.page.expect_download() as download:
        tab.act("share-download")
    return download.value


@pytest.mark.parametrize("kind", KINDS)
def test_a_half_solved_31x45_survives_a_shared_link(visit, kind):
    puzzle, solution = boards.PATTERNS[kind](31, 45)
    sender = visit(addresses.with_marks(formats.play_address(puzzle), boards.upper_half(puzzle, solution)))
    sender.drag((2.5, 41.5), (9.5, 41.5))
    sender.act("share")
    expect(sender("#share-dialog")).to_be_visible()
    plain = sender("#share-text").input_value()
    sender.act("share-progress")
    receiver = visit(sender("#share-text").input_value().removeprefix(sender.url))
    assert receiver.python("session.puzzle.to_dict()") == puzzle.to_dict()
    assert receiver.marks == sender.marks != str(boards.upper_half(puzzle, solution))
    assert receiver.page.url == plain


def test_a_link_with_progress_does_not_cost_the_receiver_their_own(visit):
    tab = visit(play_address("3x2:2e"))
    tab.click(0.5, 1.5)
    assert tab.go(play_address(GAME)).marks == "..#---"
    tab.act("undo")
    assert tab.reload().marks == ".--#--"


def test_every_export(visit):
    game = parse(GAME)
    tab = visit(play_address(GAME), permissions=["clipboard-read", "clipboard-write"])
    tab.press("s")
    for to in ("descriptor", "puzzlink", "pzprv3", "text", "json"):
        tab.act("share-format", to)
        expect(tab("#share-text")).to_have_value(write(game.puzzle, to))
    tab.act("share-progress")
    tab.act("share-format", "descriptor")
    tab.act("share-copy")
    expect(tab("#share-note")).to_have_text("Copied.")
    assert tab.page.evaluate("navigator.clipboard.readText()") == GAME
    assert downloaded(tab, "svg").path().read_text() == render_svg(game.puzzle, game.board)
    png = downloaded(tab, "png")
    assert png.suggested_filename == "nurikabe-3x2.png"
    with Image.open(png.path()) as image:
        gray = image.convert("L")
        black, white, clue = gray.getpixel((208, 48)), gray.getpixel((208, 128)), gray.crop((30, 30, 66, 66))
        assert (image.size, black < 50, white, clue.getextrema()[0] < 50) == ((256, 176), True, 255, True)


def test_a_format_that_cannot_hold_the_puzzle_says_so(visit):
    tab = visit(play_address("nurikabe/3/1/.h"))
    tab.act("share")
    tab.act("share-format", "descriptor")
    expect(tab("#share-note")).to_contain_text("only the clues 1 to 35")
    expect(tab("#share-copy")).to_be_disabled()


def test_printing_gives_one_clean_sheet(visit):
    puzzle, solution = boards.nurikabe(20, 31)
    tab = visit(addresses.with_marks(formats.play_address(puzzle), solution), color_scheme="dark")
    assert tab.page.pdf().count(b"/Type /Page\n") == 1
    tab.page.emulate_media(media="print")
    expect(tab("#sheet svg")).to_be_visible()
    expect(tab("#sheet-rules")).to_contain_text("island")
    assert (tab("button:visible").count(), tab("#sheet .filled").count()) == (0, 0)


def test_a_penpa_link_keeps_its_title_and_marks_through_a_reload_and_an_export(visit):
    game = parse(GAME)
    link = write(game.puzzle, "penpa", game.board, title="<b>壁</b>", author="Ana")
    tab = visit(play_address(link)).reload()
    expect(tab("#title")).to_have_text("<b>壁</b>")
    expect(tab("#author")).to_have_text("by Ana")
    assert tab('script[src*="formats"], script[src*="penpa"]').count() == 0  # The reload needed no reader.
    tab.press("s")
    tab.act("share-format", "penpa")
    tab.act("share-progress")
    expect(tab("#share-text")).to_have_value(link)
