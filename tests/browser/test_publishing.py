"""A puzzle in another site's frame, a link with a preview, and a sheet of several puzzles."""

import re

from playwright.sync_api import expect

from tests.browser.driver import play_address
from tests.browser.test_hosting import host  # noqa: F401

NO_STORAGE = """for (const name of ["localStorage", "indexedDB", "caches"])
    Object.defineProperty(window, name, { get() { throw new DOMException("blocked", "SecurityError") } })"""


def test_a_shared_snippet_plays_on_another_origin_with_no_storage(visit, server, host):  # noqa: F811
    tab = visit(play_address("3x2:2e"), script=NO_STORAGE)
    tab.act("share")
    snippets = []
    for name in ("embed", "embed-daily"):
        tab.act("share-format", name)
        snippets.append(tab("#share-text").input_value())
    whole_site = f'<iframe src="{server.url}/"></iframe>'
    host.folder.mkdir(parents=True)
    (host.folder / "post.html").write_text("<body style='margin:0'>" + "".join(snippets) + whole_site)
    tab.expected_errors = ("frame-ancestors", "favicon", "404")
    tab.page.set_viewport_size({"width": 320, "height": 1500})
    tab.page.goto(host.url + "post.html")
    pasted, daily, refused = (tab.page.frame_locator("iframe").nth(index) for index in range(3))

    pasted.locator("#board[data-status]").click()
    expect(pasted.locator("#undo")).to_be_enabled()
    pasted.locator("#undo").click()
    expect(pasted.locator("#undo")).to_be_disabled()
    pasted.locator("#hint").click()
    expect(pasted.locator("#panel-hint")).to_contain_text("Where to look")
    expect(pasted.locator("#embed-home")).to_have_attribute("href", "../" + play_address("3x2:2b.c"))
    assert pasted.locator("html").evaluate("page => page.scrollWidth") == 320
    expect(daily.locator("#title")).to_have_text(re.compile(r"Nurikabe \d{4}-\d\d-\d\d"))
    expect(refused.locator("#board")).to_have_count(0)


def test_a_shared_link_has_a_preview_and_opens_its_puzzle_and_a_frame_shows_no_other_screen(visit, server):
    tab = visit("p/nurikabe/12")
    expect(tab("#title")).to_have_text("Nurikabe 12")
    tab.act("share")
    expect(tab("#share-text")).to_have_value(f"{server.url}/p/nurikabe/12")
    preview = server.get("/p/nurikabe/12", headers={"Host": "evil.example"}).body.decode()
    assert f'<meta property="og:url" content="{server.url}/p/nurikabe/12">' in preview
    tab.open("embed/double-choco/12").go("#/record")
    expect(tab("#title")).to_have_text("Double Choco 12")
    expect(tab("#tab-record")).to_be_hidden()


def test_chosen_puzzles_are_printed_with_their_answers(visit):
    tab = visit("#/puzzles/nurikabe?size=small", script="window.print = () => { window.printed = true }")
    tab.act("print-several")
    expect(tab("#choice-bar")).to_be_visible()
    for index in (1, 2, 3, 2):
        tab("#cards .card").nth(index).click()
    expect(tab("#choice-count")).to_have_text("2 puzzles, with their answers")
    tab.act("print-chosen")
    tab.page.wait_for_function("() => window.printed")
    tab.page.emulate_media(media="print")
    expect(tab("#tab-puzzles")).to_be_hidden()
    expect(tab("#several-sheet figure:visible")).to_have_count(4)
    expect(tab("#several-sheet .answers .filled")).to_have_count(2)
    expect(tab("#several-sheet .filled")).to_have_count(2)
