"""The card that stands for a catalogue or daily puzzle in a list."""

from __future__ import annotations

from kabe_rules import read
from kabe_rules.text.message import Message
from kabe_web.board.shapes import picture
from kabe_web.model.addresses import code_address
from kabe_web.model.phrases import level_name, size_name
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.catalogue import Catalogue


def entry_card(catalogue: Catalogue, entry: dict[str, Any]) -> str:
    """Return the markup of a list item that opens an entry, with its picture, theme, level and progress."""
    puzzle = read(entry["puzzle"])
    board = puzzle.board_from_dict(entry["board"]) if entry.get("board") else None
    tag = catalogue.progress_of(puzzle.kind, entry["code"]) or (
        "example" if board else "demo" if entry["demo"] else ""
    )
    tag_name = Message("page.browse.tag", tag=tag)
    facts = Message("page.model.size-and-level", size=size_name(puzzle), level=level_name(entry["level"]))
    warning = ""
    if entry.get("small_steps") is False:
        warning = f'<span class="card-facts long">{dom.escape(Message("page.browse.long-steps"))}</span> '
    # A list that an older page cached has no themes.
    theme = "".join(
        [
            f'<span class="card-theme">{dom.escape(each["text"])}</span> '
            for each in entry.get("theme", ())[:1]
        ]
    )
    if entry.get("title") or entry.get("author"):
        credit = " · ".join([entry[name] for name in ("title", "author") if entry[name]])
        theme = f'<span class="card-theme">{dom.escape(credit)}</span> '
    address = dom.escape(code_address(puzzle.kind, entry["code"]))
    return (
        f'<li><a class="card" href="{address}"><span class="thumbnail">{picture(puzzle, board)}</span>'
        f'<span class="card-title"><b>{dom.escape(entry["code"])}</b> '
        + (f'<span class="tag {tag}">{dom.escape(tag_name)}</span>' if tag else "")
        + f'</span> {theme}<span class="card-facts">{dom.escape(facts)}</span> {warning}'
        f'<span class="card-facts" data-rated="{puzzle.kind}/{dom.escape(entry["code"])}"></span></a></li>'
    )
