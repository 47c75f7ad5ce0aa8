"""What each speed patch in `brython_patches.js` is worth.

    python -m benchmarks.page_patches [--pairs N]

The same work is done with a patch and without it, back to back and many times over. It is timed in CPU time
from Chromium's trace, so other work on the machine disturbs it little. A figure is the median of how much
longer the work took without the patch. The first row changes nothing, and so shows the noise.
"""

import json
import re
import statistics
from typing import Any

import click
from playwright.sync_api import Browser, sync_playwright

from benchmarks.common import print_table
from kabe_rules import FILLED, KINDS
from kabe_rules.formats import play_address
from kabe_rules.text.files import package_folder
from kabe_web.model.addresses import with_marks
from tests.browser.boards import PATTERNS, upper_half
from tests.browser.driver import Tab, launch, middle_of
from tests.live_server import LiveServer

PATCH = re.compile(r"^  (?:\$B\.([\w$]+)|str\.(\$factory)) = ", re.MULTILINE)
SPEED_SECTION = "// Brython takes its slow"
SIDE = 20
PATCHED, ORIGINAL = 0, 1
KEEP_ORIGINALS = "\n;window.originals = {...__BRYTHON__, $factory: __BRYTHON__.builtins.str.$factory};"
TIME_PAIRS = """async ([name, work, points]) => {
  const board = document.getElementById("board");
  const owner = name === "$factory" ? __BRYTHON__.builtins.str : __BRYTHON__;
  const versions = [owner[name], originals[name]];
  const move = ([clientX, clientY]) => {
    for (const type of ["pointerdown", "pointerup"]) {
      board.dispatchEvent(new PointerEvent(type, {pointerId: 1, pointerType: "mouse", clientX, clientY}));
    }
    document.getElementById("undo").click();
  };
  const draw = () => document.querySelector('[data-action="share-format"][data-arg="svg"]').click();
  for (const [index, point] of points.entries()) {
    for (const version of index % 2 ? [0, 1] : [1, 0]) {
      await new Promise((resolve) => setTimeout(resolve));
      owner[name] = versions[version];
      console.timeStamp(`start ${version}`);
      (work === "move" ? move : draw)(point);
      console.timeStamp(`end ${version}`);
    }
  }
  owner[name] = versions[0];
}"""


def cpu_times(trace: list[dict[str, Any]], version: int) -> list[int]:
    """Return the thread's time between each start and end that the script stamped for this version."""
    stamps = [
        (event["args"]["data"]["message"], event["tts"]) for event in trace if event["name"] == "TimeStamp"
    ]
    starts, ends = [
        sorted(at for label, at in stamps if label == f"{end} {version}") for end in ("start", "end")
    ]
    return [end - start for start, end in zip(starts, ends, strict=True)]


def slowdowns(browser: Browser, url: str, kind: str, patches: list[str], pairs: int) -> list[list[str]]:
    """For each patch, the cost of doing without it: in a move with its undo, and in drawing a picture."""
    brython = (package_folder("brython") / "data" / "brython.js").read_text("utf-8") + KEEP_ORIGINALS
    context = browser.new_context(service_workers="block")
    context.route(
        "**/brython.*.js", lambda route: route.fulfill(body=brython, content_type="text/javascript")
    )
    puzzle, solution = PATTERNS[kind](SIDE, SIDE)
    board = upper_half(puzzle, solution)
    tab = Tab(context.new_page(), url + "/").open(with_marks(play_address(puzzle), board))
    tab.act("assist", 2)
    missing = [slot for slot, mark in enumerate(solution.marks) if mark == FILLED != board.marks[slot]]
    points = tab.pixels(*[middle_of(puzzle, missing[index % len(missing)]) for index in range(pairs)])

    def slowdown(patch: str, work: str) -> str:
        browser.start_tracing(page=tab.page, categories=["devtools.timeline"])
        tab.page.evaluate(TIME_PAIRS, [patch, work, points])
        trace = json.loads(browser.stop_tracing())["traceEvents"]
        pairs = zip(cpu_times(trace, PATCHED), cpu_times(trace, ORIGINAL), strict=True)
        return f"{statistics.median(original / patched for patched, original in pairs) - 1:+.0%}"

    moves = [slowdown(patch, "move") for patch in patches]
    tab.act("share")
    rows = [[move, slowdown(patch, "draw")] for patch, move in zip(patches, moves, strict=True)]
    context.close()
    return rows


@click.command(help=__doc__)
@click.option("--pairs", type=click.IntRange(1), default=60, show_default=True, help="Timings of each patch.")
def main(pairs: int) -> None:
    script = (package_folder("kabe_web") / "static" / "brython_patches.js").read_text("utf-8")
    patches = ["nothing", *["".join(match) for match in PATCH.findall(script.partition(SPEED_SECTION)[2])]]
    with sync_playwright() as playwright, LiveServer() as server:
        browser = launch(playwright)
        by_kind = [slowdowns(browser, server.url, kind, patches, pairs) for kind in KINDS]
    rows = [[patch, *[cell for rows in by_kind for cell in rows[at]]] for at, patch in enumerate(patches)]
    print_table(["Left out", *[f"{kind} {work}" for kind in KINDS for work in ("move", "picture")]], rows)


if __name__ == "__main__":
    main()
