"""The Puzzles tab: the catalogue, and how to write a puzzle down."""

from __future__ import annotations

from kabe_rules import read, write
from kabe_rules.model.errors import CannotExpress
from kabe_rules.text.words import counted
from kabe_web import catalogue
from kabe_web.board.shapes import picture
from kabe_web.kinds.registry import CONTROLS
from kabe_web.model.addresses import code_address
from kabe_web.platform import api, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.app import App

CARDS_ON_A_PAGE = 24
SIZES = (("small", 64), ("medium", 144), ("large", 10_000))
"""Each size, with its most cells."""

_filters = {"level": "", "size": "", "progress": ""}
_pages: dict[str, int] = {}


async def show(app: App, _: str) -> None:
    puzzle = app.player.session.puzzle
    _explain_descriptor(puzzle)
    await _show_cards(app)


async def set_filter(app: App, choice: str) -> None:
    name, _, value = choice.partition(":")
    _filters[name] = value
    for button in dom.select(f'[data-action="filter"][data-arg^="{name}:"]'):
        button.setAttribute("aria-pressed", "true" if button.getAttribute("data-arg") == choice else "false")
    _pages.clear()
    await _show_cards(app)


async def turn_page(app: App, number: str) -> None:
    _pages[app.player.session.puzzle.kind] = int(number) - 1
    await _show_cards(app)
    for link in dom.select("#cards a")[:1]:  # the button that had the focus is gone
        link.focus({"preventScroll": True})
    dom.element("catalogue").scrollIntoView({"block": "start"})


def card(entry: dict[str, Any], title: str = "") -> str:
    """A list item that opens an entry, with its picture, size, level and progress."""
    puzzle = read(entry["puzzle"])
    board = puzzle.board_from_dict(entry["board"]) if entry.get("board") else None
    state = catalogue.progress_of(puzzle.kind, entry["code"])
    tag = state or ("example" if board else "demo" if entry["demo"] else "")
    address = dom.escape(code_address(puzzle.kind, entry["code"]))
    return (
        f'<li><a class="card" href="{address}"><span class="thumbnail">{picture(puzzle, board)}</span>'
        f'<span class="card-title"><b>{dom.escape(title or entry["code"])}</b> '
        + (f'<span class="tag {tag}">{tag}</span>' if tag else "")
        + f'</span> <span class="card-facts">{puzzle.width} &times; {puzzle.height} &middot; '
        f"{dom.escape(entry['level'])}</span></a></li>"
    )


async def _show_cards(app: App) -> None:
    kind = app.player.session.puzzle.kind
    cards = dom.element("cards")
    if cards.getAttribute("data-shown") != kind:
        cards.innerHTML = ""
        dom.set_text("catalogue-count", "Fetching the catalogue…")
    try:
        entries = await catalogue.entries(kind)
    except api.ApiError as error:
        dom.set_text("catalogue-count", f"The catalogue is not at hand: {error}.")
        return
    if kind != app.player.session.puzzle.kind:
        return
    chosen = [entry for entry in entries if _passes(entry)]
    last = max(0, len(chosen) - 1) // CARDS_ON_A_PAGE
    page = _pages[kind] = max(0, min(_pages.get(kind, 0), last))
    cards.innerHTML = "".join([card(entry) for entry in chosen[page * CARDS_ON_A_PAGE :][:CARDS_ON_A_PAGE]])
    cards.setAttribute("data-shown", kind)
    dom.set_text(
        "catalogue-count", counted(len(chosen), "puzzle") if chosen else "No puzzle fits these choices."
    )
    dom.element("pager").hidden = last == 0
    dom.element("pager").innerHTML = "".join(
        [f'<button data-action="catalogue-page" data-arg="{n}">{n}</button>' for n in range(1, last + 2)]
    )
    dom.press("catalogue-page", page + 1)


def _passes(entry: dict[str, Any]) -> bool:
    level, size, progress = _filters["level"], _filters["size"], _filters["progress"]
    cells = entry["puzzle"]["width"] * entry["puzzle"]["height"]
    return (
        level in ("", entry["level"])
        and (not size or size == next(name for name, most in SIZES if cells <= most))
        and (not progress or progress == (catalogue.progress_of(entry["kind"], entry["code"]) or "new"))
    )


def _explain_descriptor(puzzle: Puzzle) -> None:
    try:
        text = write(puzzle, "descriptor")
        lead = "This is the descriptor of the puzzle that you have open:"
    except CannotExpress as error:
        text = CONTROLS[puzzle.kind].spare_puzzle
        puzzle = read(text)
        lead = f"The puzzle that you have open has no descriptor: {error}. Here is another:"
    dom.set_text("descriptor-lead", lead)
    dom.element("descriptor-picture").innerHTML = picture(puzzle)
    fields = text.split(":")
    spans = [f'<span class="field-{number}">{field}</span>' for number, field in enumerate(fields)]
    dom.element("descriptor").innerHTML = ":".join(spans)
    for node in dom.select("[data-field]"):
        number = int(node.getAttribute("data-field"))
        node.textContent = fields[number].split(".")[0] if number < len(fields) else ""
