"""The drafts that this browser keeps, each in a record of its own, so that two tabs lose nothing."""

from __future__ import annotations

from browser import window

from kabe_rules import read
from kabe_rules.model.errors import KabeError
from kabe_rules.text.words import counted
from kabe_web.board.shapes import picture
from kabe_web.platform import dom, storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.puzzle import Puzzle


def names(kind: str) -> list[str]:
    """The newest first."""
    return storage.names(f"draft:{kind}/")[::-1]


def new_name(kind: str) -> str:
    return f"draft:{kind}/{int(window.Date.now())}"


def load(kind: str, name: str) -> Puzzle | None:
    """None if there is no such draft, or it is damaged."""
    record = storage.load(name)
    try:
        return read(record.get("puzzle"), kind) if isinstance(record, dict) else None
    except KabeError:
        return None


def save(name: str, puzzle: Puzzle) -> bool:
    return storage.save(name, {"puzzle": puzzle.to_dict()})


def card(name: str, puzzle: Puzzle, is_open: bool) -> str:
    size = f"{puzzle.width} &times; {puzzle.height}"
    numbers = counted(len(puzzle.clue_cells), "number")
    return (
        f'<li><button class="card" data-action="draft-open" data-arg="{dom.escape(name)}" '
        f'aria-pressed="{str(is_open).lower()}"><span class="thumbnail">{picture(puzzle)}</span>'
        f'<span class="card-facts">{size}<span class="unseen">, {numbers}</span></span></button></li>'
    )
