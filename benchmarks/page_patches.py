"""What each speed patch in `brython_patches.js` is worth.

    python -m benchmarks.page_patches [--runs N]

The page runs with all the patches, and then without each one in turn. A figure is the least CPU time
of the page's main thread over the runs, so other work on the machine disturbs it little.
"""

import re
from typing import Any

import click
from playwright.sync_api import Browser, sync_playwright

from benchmarks.common import print_table
from kabe_rules import FILLED, KINDS
from kabe_web.model.addresses import play_address, with_marks
from tests.browser.boards import PATTERNS, upper_half
from tests.browser.driver import Tab, launch, middle_of
from tests.browser.replies import NO_NETWORK
from tests.live_server import LiveServer

PATCH = re.compile(r"^  (\$B\.[\w$]+|str\.\$factory) = ", re.MULTILINE)
SPEED_SECTION = "// Brython takes its slow"
SIDE = 20
GUIDED = """localStorage["kabe:assist"] = '{"version": 1, "value": 2}'"""
CLICK_ALL = """(points) => points.forEach(([clientX, clientY]) => {
  for (const type of ["pointerdown", "pointerup"]) {
    const event = new PointerEvent(type, {pointerId: 1, pointerType: "mouse", clientX, clientY});
    document.getElementById("board").dispatchEvent(event);
  }
})"""


def without(script: str, patch: str) -> str:
    """The page's script, with that patch assigned to a name that nothing reads."""
    return script.replace(f"\n  {patch} = ", "\n  $B.unused = ")


def cpu_seconds(browser: Browser, url: str, script: str) -> list[float]:
    """The time to load a half-solved board and make its other moves, for each kind."""
    context = browser.new_context(service_workers="block")
    context.add_init_script(GUIDED)
    context.route("**/app.*.js", lambda route: route.fulfill(body=script, content_type="text/javascript"))
    context.route("**/grade", lambda route: route.abort())
    tab = Tab(context.new_page(), url + "/")
    tab.expected_errors = NO_NETWORK
    tab.open(play_address(PATTERNS[KINDS[0]](5, 4)[0]))
    devtools: Any = context.new_cdp_session(tab.page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def spent() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return float(next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))

    seconds = []
    for kind in KINDS:
        puzzle, solution = PATTERNS[kind](SIDE, SIDE)
        board, start = upper_half(puzzle, solution), spent()
        tab.go(with_marks(play_address(puzzle), board))
        missing = [slot for slot, mark in enumerate(solution.marks) if mark == FILLED != board.marks[slot]]
        tab.page.evaluate(CLICK_ALL, tab.pixels(*[middle_of(puzzle, slot) for slot in missing[:-1]]))
        seconds.append(spent() - start)
    context.close()
    return seconds


@click.command(help=__doc__)
@click.option("--runs", type=click.IntRange(1), default=7, show_default=True, help="Runs of each variant.")
def main(runs: int) -> None:
    with sync_playwright() as playwright, LiveServer() as server:
        browser = launch(playwright)
        requests = browser.new_context().request
        (path,) = re.findall(r"assets/app\.\w+\.js", requests.get(server.url).text())
        script = requests.get(f"{server.url}/{path}").text()
        patches = PATCH.findall(script.partition(SPEED_SECTION)[2])
        variants = {"nothing": script} | {patch: without(script, patch) for patch in patches}
        rounds = [[cpu_seconds(browser, server.url, each) for each in variants.values()] for _ in range(runs)]
    least = [[min(times) for times in zip(*variant, strict=True)] for variant in zip(*rounds, strict=True)]
    rows = [
        [
            name,
            *[
                f"{time * 1000:.0f} ({time / usual - 1:+.0%})"
                for time, usual in zip(times, least[0], strict=True)
            ],
        ]
        for name, times in zip(variants, least, strict=True)
    ]
    print_table(["Left out", *[f"{kind}, ms" for kind in KINDS]], rows)


if __name__ == "__main__":
    main()
