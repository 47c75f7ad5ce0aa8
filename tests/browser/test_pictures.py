"""Opening a puzzle from a picture."""

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from kabe_rules import Board
from tests.server.scanning.pictures import DOUBLE_CHOCO, NURIKABE, corners_of, drawn, encoded

PASTE = """bytes => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", {type: "image/png"}));
    document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""
ON_SCREEN = """([name, x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(document.getElementById(name).getScreenCTM());
    return [point.x, point.y];
}"""


def reaches(tab, stage):
    tab.page.wait_for_selector(f'#picture-dialog[open][data-stage="{stage}"]')


def choose(tab, name, media_type, data):
    with tab.page.expect_file_chooser() as chooser:
        tab.act("choose-file", "picture")
    chooser.value.set_files({"name": name, "mimeType": media_type, "buffer": data})


def test_a_pasted_screenshot_is_mended_and_played_with_its_marks(visit):
    board = NURIKABE.fitted(Board([1] * 4 + [0] * 32))
    tab = visit()
    tab.page.evaluate(PASTE, list(encoded(drawn(NURIKABE, board))))
    reaches(tab, "checking")
    tab.page.mouse.click(*tab.page.evaluate(ON_SCREEN, ["picture-grid", 20, 220]))
    tab.act("picture-key", "9")
    tab.act("picture", "play")
    assert tab.python("list(session.puzzle.clues)") == [*NURIKABE.clues[:30], 9, *NURIKABE.clues[31:]]
    assert tab.marks == str(board.after([(30, 2)]))


def test_with_no_grid_found_the_corners_are_dragged_and_the_picture_is_traced(visit):
    tab = visit(expected_errors=["422"])
    choose(tab, "photo.heic", "", b"\0\0\0\x18ftypheic")
    expect(tab("#entry-error")).to_contain_text("HEIC")

    choose(tab, "blank.png", "image/png", encoded(Image.new("RGB", drawn(DOUBLE_CHOCO).size, "white")))
    reaches(tab, "corners")
    for corner in corners_of(DOUBLE_CHOCO):
        handle = tab(f'[data-corner="{corners_of(DOUBLE_CHOCO).index(corner)}"]')
        handle.hover()
        tab.page.mouse.down()
        tab.page.mouse.move(*tab.page.evaluate(ON_SCREEN, ["picture-whole", *corner]))
        tab.page.mouse.up()
    placed = [point.split(",") for point in tab("#picture-whole polygon").get_attribute("points").split()]
    assert np.abs(np.array(placed, float) - corners_of(DOUBLE_CHOCO)).max() <= 2

    tab("#picture-width").fill("6")
    tab("#picture-height").fill("4")
    tab.act("picture-kind", "double-choco")
    tab.act("picture", "read")
    reaches(tab, "checking")
    tab.act("picture", "corners")
    tab.act("picture", "trace")
    expect(tab("#draft.double-choco .traced")).to_be_visible()
    expect(tab("#draft-height")).to_have_value("4")
