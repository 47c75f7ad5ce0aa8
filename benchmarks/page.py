"""The page in Chromium, against a local server: cold load, moves and drags.

    python -m benchmarks.page [--runs N]

A move is timed from its pointer events to the end of the layout that they cause; painting is not
included. A drag's frames include everything.
"""

import os
import statistics
import tempfile
from typing import Any
from unittest import mock

import click
from playwright.sync_api import Browser, sync_playwright

from benchmarks.common import SPREAD_HEADINGS, print_table, spread
from kabe_rules import FILLED, KINDS
from kabe_rules.formats import play_address
from kabe_web.model.addresses import with_marks
from tests.browser.boards import PATTERNS, upper_half
from tests.browser.driver import Tab, find_chromium, launch, middle_of
from tests.live_server import LiveServer

MOVES = 40
DRAG_FRAMES = 180
SETTLING_MS = 1500
"""On a blank tab, while Chromium finishes making this profile and removing the last."""

NOTE_READY = """
new MutationObserver(() => (window.readyAt ??= performance.now()))
  .observe(document, {subtree: true, attributeFilter: ["data-status"]});
"""
BYTES_SENT = "() => performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
TIME_MOVES = """() => {
  window.moves = [];
  let start, spent = 0;
  for (const type of ["pointerdown", "pointerup"]) {
    addEventListener(type, () => (start = performance.now()), true);
    addEventListener(type, () => {
      document.getElementById("grid").getBoundingClientRect();
      spent += performance.now() - start;
      if (type === "pointerup") { moves.push(spent / 1000); spent = 0; }
    });
  }
}"""
DRAG_BY_FRAME = """async (points) => {
  const board = document.getElementById("board"), times = [];
  for (const [clientX, clientY] of points) {
    times.push(await new Promise(requestAnimationFrame));
    board.dispatchEvent(new PointerEvent("pointermove", {pointerId: 1, clientX, clientY, bubbles: true}));
  }
  return times.slice(1).map((time, index) => (time - times[index]) / 1000);
}"""


def open_tab(browser: Browser, url: str, address: str) -> Any:
    context = browser.new_context(viewport={"width": 1920, "height": 1080})
    context.add_init_script(NOTE_READY)
    page = context.new_page()
    page.wait_for_timeout(SETTLING_MS)
    return Tab(page, url + "/").open(address)


def cold_load(browser: Browser, server: Any, runs: int) -> list[str]:
    """Each run has a fresh profile. The server has built the page before the first."""
    server.get("/")
    seconds, sent = [], 0
    for _ in range(runs):
        tab = open_tab(browser, server.url, "#/play")
        seconds.append(tab.page.evaluate("() => readyAt") / 1000)
        tab.page.wait_for_load_state("networkidle")
        sent = tab.page.evaluate(BYTES_SENT)
        tab.page.context.close()
    return [*spread(seconds), f"{sent / 1000:.0f}"]


def half_solved(browser: Browser, url: str, kind: str, side: int) -> tuple[Any, list[tuple[float, float]]]:
    """A tab in assist mode 2, and the places of the marks that are still missing."""
    puzzle, solution = PATTERNS[kind](side, side)
    board = upper_half(puzzle, solution)
    tab = open_tab(browser, url, "#/play")
    tab.act("assist", 2)
    # The page has a pasted puzzle graded, which must not share the machine with the measurement.
    with tab.page.expect_response("**/grade"):
        tab.go(with_marks(play_address(puzzle), board))
    missing = [slot for slot, mark in enumerate(solution.marks) if mark == FILLED != board.marks[slot]]
    return tab, [middle_of(puzzle, slot) for slot in missing]


def moves(browser: Browser, url: str, kind: str, side: int) -> list[str]:
    tab, places = half_solved(browser, url, kind, side)
    tab.page.evaluate(TIME_MOVES)
    for place in places[:-1][:MOVES]:
        tab.click(*place)
    seconds = tab.page.evaluate("() => moves")
    tab.page.context.close()
    return spread(seconds)


def drag(browser: Browser, url: str, kind: str) -> list[str]:
    """To and fro over the unmarked half, one cell each frame."""
    tab, _ = half_solved(browser, url, kind, 50)
    rows = [[(x + 0.1, y + 0.2) for x in range(2, 48)] for y in range(30, 48, 2)]
    snake = [place for number, row in enumerate(rows) for place in (row[::-1] if number % 2 else row)]
    first, *rest = tab.pixels(*snake[:DRAG_FRAMES])
    before = tab.marks
    tab.page.mouse.move(*first)
    tab.page.mouse.down()
    seconds = tab.page.evaluate(DRAG_BY_FRAME, rest)
    tab.page.mouse.up()
    marked = sum(old != new for old, new in zip(before, tab.marks, strict=True))
    tab.page.context.close()
    return [f"{1 / statistics.mean(seconds):.1f}", spread(seconds)[-1], str(marked)]


@click.command(help=__doc__)
@click.option(
    "--runs", type=click.IntRange(1), default=9, show_default=True, help="Cold loads of each build."
)
def main(runs: int) -> None:
    if find_chromium() is None:
        raise click.ClickException("this benchmark needs Chromium on PATH")
    with sync_playwright() as playwright:
        browser = launch(playwright)
        with tempfile.TemporaryDirectory() as empty, mock.patch.dict(os.environ, PATH=empty):
            without_node = LiveServer(site_cache=empty)
            with without_node as server:
                from_source = cold_load(browser, server, runs)
        with LiveServer() as server:
            loads = [["precompiled, if Node is here", *cold_load(browser, server, runs)]]
            print_table(["Cold load", *SPREAD_HEADINGS, "kB sent"], [*loads, ["from source", *from_source]])
            sizes = [(kind, side) for kind in KINDS for side in (10, 20, 50)]
            timings = [[kind, f"{n}x{n}", *moves(browser, server.url, kind, n)] for kind, n in sizes]
            print_table(["Move in mode 2", "Size", *SPREAD_HEADINGS], timings)
            drags = [[kind, *drag(browser, server.url, kind)] for kind in KINDS]
            print_table(["Drag at 50x50", "Frames a second", "Worst frame ms", "Marks made"], drags)


if __name__ == "__main__":
    main()
