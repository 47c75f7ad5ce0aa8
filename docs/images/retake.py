"""Retake the screenshots in this folder from the real page: python -m docs.images.retake"""

import io
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from kabe_engine import explain, solve
from kabe_rules import FILLED, UNDECIDED, Board
from kabe_server import catalogue
from kabe_web.model.addresses import code_address, with_marks
from tests.browser.driver import PHONE, Tab, launch
from tests.live_server import LiveServer

DESKTOP = {"viewport": {"width": 1280, "height": 800}, "device_scale_factor": 1.5}
SHOTS = {
    "nurikabe": ("nurikabe", 2, DESKTOP),
    "double-choco-dark": ("double-choco", 1, {**DESKTOP, "color_scheme": "dark"}),
    "phone": ("double-choco", 0, PHONE),
}
"""By file name: the kind, the assist mode and the screen."""


def game_under_way(kind: str) -> str:
    """The address of a medium 10x10, or the nearest thing, solved from its top left corner to halfway."""
    entries = [entry for entry in catalogue.entries(kind)[1:] if not entry.demo]
    entry = min(entries, key=lambda entry: (abs(entry.puzzle.grid.size - 100), entry.level != "medium"))
    puzzle, solution = entry.puzzle, solve(entry.puzzle).solution
    assert solution is not None

    def mark_at(slot: int, mark: int) -> int:
        cells = puzzle.slot_cells(slot)
        is_reached = sum(divmod(cells[0], puzzle.width)) < (puzzle.width + puzzle.height) / 2
        # Players note every white cell, but only some joins.
        return mark if is_reached and (mark == FILLED or len(cells) == 1 or slot % 5 == 0) else UNDECIDED

    return with_marks(
        code_address(kind, entry.code), Board(map(mark_at, range(puzzle.slot_count), solution.marks))
    )


def step_with_cases(kind: str) -> tuple[str, dict[str, Any]]:
    """The address of the first position in the hard puzzles whose step has several cases, and that step."""
    for entry in catalogue.entries(kind):
        if entry.level in ("hard", "expert") and not entry.demo:
            board = entry.puzzle.start_board()
            for step in explain(entry.puzzle).steps:
                if step.proof and len(step.proof.cases) > 1 and not step.parts:
                    return with_marks(code_address(kind, entry.code), board), step.to_dict(entry.puzzle)
                board = board.after(step.move)
    raise LookupError(f"no hard {kind} has a step with several cases")


def save(page: Page, name: str) -> None:
    page.wait_for_load_state("networkidle")
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture.save(Path(__file__).with_name(f"{name}.png"), optimize=True)


def main() -> None:
    with LiveServer() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for name, (kind, mode, screen) in SHOTS.items():
            page = browser.new_context(**screen).new_page()
            Tab(page, server.url + "/").open(game_under_way(kind)).press(*"a" * mode)
            save(page, name)
        address, step = step_with_cases("nurikabe")
        page = browser.new_context(**DESKTOP).new_page()
        page.route("**/hint", lambda route: route.fulfill(json={"status": "step", "step": step}))
        tab = Tab(page, server.url + "/").open(address)
        tab.press("h")
        page.wait_for_selector("#board .annotations")
        tab.press("h")
        save(page, "proof")


if __name__ == "__main__":
    main()
