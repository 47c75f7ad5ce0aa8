"""Reading what a player enters. It is stricter than the library, since a slip would replace their game."""

from __future__ import annotations

from kabe_rules import parse
from kabe_rules.formats.characters import cleaned, unfenced
from kabe_rules.formats.grids.words import is_title
from kabe_rules.formats.link import is_link
from kabe_rules.formats.starts import PAGE_ROUTE, WRAPPERS, puzzle_starts
from kabe_rules.kinds.registry import kind_name
from kabe_rules.model.errors import BadPuzzle, WrongKind
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.parsed import Parsed
    from kabe_rules.model.puzzle import Puzzle


LEAST_SIDE_IN_ONE_LINE = 3
"""Almost any short text, such as 1.5 or 12/25, is also a grid with a side shorter than this."""


def read_entry(source: object, kind: str) -> Parsed:
    """Read a text or decoded JSON as this kind if it can be, or else as its own. Raises KabeError."""
    try:
        parsed = parse(source, kind)
    except WrongKind as error:
        parsed = parse(source, error.found)
        parsed.add_note(Message("page.open-puzzle.other-kind", kind=kind_name(error.found)))
    if isinstance(source, str):
        _refuse_unlikely_grid(source, parsed.puzzle)
    return parsed


def _refuse_unlikely_grid(text: str, puzzle: Puzzle) -> None:
    lines = [line for line in unfenced(cleaned(text)).split("\n") if line.strip(" ")]
    if PAGE_ROUTE in text or puzzle_starts(lines) or any(is_link(line.strip(WRAPPERS)) for line in lines):
        return
    rows = [line for line in lines if not is_title(line)]
    is_small = min(puzzle.width, puzzle.height) < LEAST_SIDE_IN_ONE_LINE
    # A full stop among spaces is no slip: it is how a board of one row is exported.
    if len(rows) == 1 and is_small and "." not in rows[0].split():
        raise BadPuzzle(Message("page.open-puzzle.not-a-puzzle", text=quoted(rows[0].strip())))
    if not any(any(layer) for layer in puzzle.layers()):
        raise BadPuzzle(Message("page.open-puzzle.no-numbers"))
