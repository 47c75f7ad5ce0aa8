"""The ways to a puzzle: addresses, the entry box, files and the catalogue."""

import json

from playwright.sync_api import expect

from kabe_rules import read, write
from kabe_server import catalogue
from tests.browser.driver import play_address
from tests.browser.replies import hold

SMALL = read("3x2:2e")
CHOCO = read("4x2:2c.b11:d.2")
MARKUP = '<img src="x" id="injected">'
DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "dropped.txt"));
  document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


def enter(tab, text):
    tab("#entry").fill(text)
    tab.press("Enter")


def shows(tab, puzzle):
    expect(tab("#size")).to_have_text(f"{puzzle.width} \N{MULTIPLICATION SIGN} {puzzle.height}")
    expect(tab("#title")).to_contain_text(puzzle.title)
    return read(tab.python("session.puzzle.to_dict()")) == puzzle


def test_the_entry_box_takes_a_code_and_every_format(visit):
    tab = visit("#/play")
    expect(tab("#codes")).to_have_text(f"(0 to {len(catalogue.entries('nurikabe')) - 1})")
    enter(tab, " 0 ")
    expect(tab("#title")).to_have_text("Nurikabe 0")
    for to in ("descriptor", "puzzlink", "pzprv3", "json"):
        enter(tab, write(CHOCO, to))
        assert shows(tab, CHOCO), to
        enter(tab, write(SMALL, "puzzlink"))
        assert shows(tab, SMALL)
    enter(tab, "\t2\t\n\t\t\n\t\t1")
    assert shows(tab, read("3x3:a2a.c.b1"))
    enter(tab, "https://elsewhere.example/kabe/" + play_address("3x2:2e") + "?marks=1tn")
    assert (shows(tab, SMALL), tab.marks) == (True, ".-####")


def test_a_bad_entry_shows_its_cause_and_leaves_the_game(visit):
    tab = visit(play_address("3x2:2e"))
    tab.click(2.5, 0.5)
    address = tab.page.url
    for text, cause in [
        ("3x2:2d", "5 cells, and 3x2 needs 6"),
        ("99999", "codes run from 0 to"),
        ("", "Type a code"),
        ("xxx", "not a code or a puzzle"),
        ("12/25", "12/25"),
        ("9999x9999:z", "200 cells on a side"),
        ('{"clues": [[1,', "JSON is broken"),
        (json.dumps({"kind": MARKUP[:20], "clues": [[1]]}), MARKUP[:20]),
    ]:
        enter(tab, text)
        expect(tab("#entry-error")).to_contain_text(cause)
        expect(tab("#entry")).to_have_value(text)
    assert (tab.marks, tab.page.url, tab("#entry-error *").count()) == (".-#---", address, 0)


def test_the_other_kind_and_a_full_width_code_open_at_once(visit):
    tab = visit("#/double-choco")
    enter(tab, "3x2:2e")
    expect(tab("#toast")).to_have_text("This is a Nurikabe puzzle.")
    assert shows(tab, SMALL)
    enter(tab, "\uff11\uff12\t")
    expect(tab("#title")).to_have_text("Nurikabe 12")


def test_files_are_opened_or_dropped(visit):
    tab = visit("#/play")
    files = [
        (read("2x2:1c"), "1,\r\n,\r\n".encode("utf-8-sig")),
        (read("2x3:1e"), "1\t\r\n\t\r\n\t\r\n".encode("utf-16")),
        (read("2x4:1g"), "2x4:1g\r\n".encode("utf-16-be")),
        (SMALL, json.dumps({"puzzle": SMALL.to_dict()}, indent=2).encode("utf-16")),
        (CHOCO, write(CHOCO, "pzprv3").replace("\n", "\r\n").encode()),
    ]

    def choose(content):
        with tab.page.expect_file_chooser() as chooser:
            tab.use('[data-action="choose-file"]:not([data-arg])')
        chooser.value.set_files({"name": MARKUP, "mimeType": "text/plain", "buffer": content})

    for puzzle, content in files:
        choose(content)
        assert shows(tab, puzzle)
    for content, cause in [
        (b"PK\x03\x04", "as CSV"),
        (b"\x89PNG", "not UTF-8"),
        (b" " * 2**21, "A file may have"),
    ]:
        choose(content)
        expect(tab("#entry-error")).to_contain_text(cause)
    tab.go("#/about").page.evaluate(DROP, write(SMALL, "pzprv3"))
    assert shows(tab, SMALL)
    expect(tab("#board")).to_be_visible()


def test_a_bad_address_says_why_and_still_gives_a_board(visit):
    tab = visit(play_address(MARKUP))
    expect(tab("#entry-error")).not_to_be_empty()
    address = tab.page.url
    for bad, cause in [
        ("#/sudoku/1", "no address"),
        ("#/nurikabe/..%2Fdocs", "not the code"),
        ("#/play/3x2:%", ""),
    ]:
        tab.go(bad)
        expect(tab("#entry-error")).to_contain_text(cause)
        assert tab.page.url == address
    assert not tab("#injected").count()
    tab.go(play_address("3x2:2e") + "?marks=1a")
    assert shows(tab, SMALL)
    expect(tab("#toast")).to_contain_text("may have been cut")


def test_back_and_forward_pass_through_puzzles_and_tabs(visit):
    tab = visit(play_address("3x2:2e"))
    tab.click(2.5, 0.5)
    enter(tab, write(CHOCO, "puzzlink"))
    assert shows(tab, CHOCO)
    tab.page.get_by_role("link", name="Rules").click()
    expect(tab("h1:visible")).to_have_text("How to play Double Choco")
    expect(tab(".example.wrong:visible .fault.wash")).to_have_count(4)
    tab.go("#/nurikabe")
    expect(tab("#tab-rules")).to_contain_text("maze", use_inner_text=True)
    for heading in ("How to play Double Choco", "Double Choco", "Nurikabe"):
        tab.page.go_back()
        expect(tab("h1:visible")).to_have_text(heading)
    assert tab.marks == ".-#---"
    tab.page.go_forward()
    assert shows(tab, CHOCO)


def test_a_slow_puzzle_does_not_land_on_top_of_a_later_one(visit):
    tab = visit(play_address("2x2:1c"))
    request = hold(tab, "**/puzzles/nurikabe/0")
    tab.page.evaluate("location.hash = '#/nurikabe/0'")
    slow = request()
    assert tab.status is None, "the old board takes no input meanwhile"
    tab.go(play_address("3x2:2e"))
    with tab.page.expect_request_finished():
        slow.continue_()
    tab.page.wait_for_function("() => caches.match('puzzles/nurikabe/0')")
    assert shows(tab, SMALL)


def test_the_puzzles_tab_lists_the_catalogue_with_progress_and_explains_the_descriptor(visit):
    entries = catalogue.entries("nurikabe")
    entry = next(entry for entry in entries[1:] if not entry.demo)
    tab = visit(f"#/nurikabe/{entry.code}")
    free = entry.puzzle.clues.index(0)
    tab.click(free % entry.puzzle.width + 0.5, free // entry.puzzle.width + 0.5)
    tab("#menu").click()
    tab.page.get_by_role("link", name="Puzzles", exact=True).click()
    expect(tab("#descriptor")).to_have_text(write(entry.puzzle, "descriptor"))
    # Demos have their own shelf, and no puzzle is shown twice.
    expect(tab("#catalogue-count")).to_have_text(f"{sum(not entry.demo for entry in entries)} puzzles")
    tab.act("filter", "progress:started")
    card = tab("#cards .card")
    expect(card).to_have_count(1)
    expect(card).to_contain_text(f"{entry.code} started {entry.traits[0]} {entry.puzzle.width}")
    expect(card).to_contain_text(entry.level)
    assert card.locator("svg text").count() == len(entry.puzzle.clue_cells)
    card.click()
    expect(tab("#board")).to_be_visible()
    tab.go(play_address("nurikabe/2/1/.g")).go("#/puzzles")
    expect(tab("#descriptor-lead")).to_contain_text("has no descriptor")


def test_a_long_catalogue_has_pages_and_filters(visit):
    levels = ["easy"] * 220 + ["hard"] * 30
    entries = [
        {"kind": "nurikabe", "code": str(code), "level": level, "demo": False, "puzzle": SMALL.to_dict()}
        for code, level in enumerate(levels)
    ]
    tab = visit(play_address("3x2:2e"))
    for page in (1, 2):
        reply = {"puzzles": entries[200 * (page - 1) : 200 * page], "total": 250}
        tab.page.route(
            f"**/puzzles?*page={page}&page_size=200", lambda route, _, r=reply: route.fulfill(json=r)
        )
    tab.go("#/puzzles")
    expect(tab("#pager button")).to_have_count(11)
    tab.act("filter", "level:hard")
    tab.act("catalogue-page", 2)
    expect(tab('#pager [aria-pressed="true"]')).to_have_text("2")
    expect(tab("#cards b")).to_have_text([str(code) for code in range(244, 250)])
    tab.act("filter", "size:large")
    expect(tab("#catalogue-count")).to_have_text("No puzzle fits these choices.")


def test_a_puzzle_that_the_server_cannot_give_says_why(visit):
    nothing_kept = "caches.match = async () => undefined"
    tab = visit(play_address("3x2:2e"), script=nothing_kept, expected_errors=("Failed to load resource",))
    enter(tab, "2999-01-01")
    expect(tab("#entry-error")).to_contain_text("2999-01-01 is not out yet")
    tab.page.route("**/puzzles/nurikabe/*", lambda route: route.fulfill(status=502, body="<h1>Bad gateway"))
    enter(tab, "0")
    expect(tab("#entry-error")).to_have_text("The server cannot be reached.")


def test_many_navigations_leave_nothing_on_pythons_stack(visit):
    tab = visit("#/nurikabe/0").go("#/double-choco/0")
    tab.page.wait_for_function("() => __BRYTHON__.count_frames() === 0")
    assert tab.go("#/nurikabe/0").status == "solved"


def test_a_code_may_be_typed_loosely_and_back_closes_a_dialog(visit):
    tab = visit("#/nurikabe/9")
    expect(tab("#detail")).to_contain_text("Read the Rules")
    tab("#entry").fill("Double Choco #12")
    tab.press("Enter")
    expect(tab("#title")).to_have_text("Double Choco 12")
    tab.act("share")
    expect(tab("#share-dialog")).to_be_visible()
    tab.page.go_back()
    expect(tab("#title")).to_have_text("Nurikabe 9")
    expect(tab("#share-dialog")).to_be_hidden()


def test_the_daily_is_followed_by_a_puzzle_of_its_level(visit):
    tab = visit("#/nurikabe/daily")
    level = tab.python("session.level")
    entries = catalogue.suggested(catalogue.entries("nurikabe"))
    code = next(entry.code for entry in entries if entry.level == level)
    expect(tab("#next")).to_have_attribute("href", f"#/nurikabe/{code}")


def test_the_next_puzzle_follows_the_servers_suggestions_and_goes_round(visit):
    tab = visit(play_address("3x2:2e"))
    reply = {"puzzles": [], "total": 50, "suggested": ["30", "20", "40"]}
    tab.page.route("**/puzzles?kind=double-choco*", lambda route: route.fulfill(json=reply))
    for code, following in (("30", "20"), ("20", "40"), ("40", "30"), ("21", "30")):
        tab.go(f"#/double-choco/{code}")
        expect(tab("#next")).to_have_attribute("href", f"#/double-choco/{following}")
