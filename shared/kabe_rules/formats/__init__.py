"""Reading and writing puzzles.

The text formats are imported only when they are first needed, because the page's start-up pays for every line
that it loads. It starts with just those that its addresses hold, and fetches the others on demand.
"""

from __future__ import annotations

from kabe_rules.formats.json_object import object_of_rows, read_object, write_json, wrong_kind
from kabe_rules.kinds.registry import puzzle_type_of
from kabe_rules.model.errors import BadField, BadPuzzle, CannotExpress
from kabe_rules.model.parsed import Parsed, one_line
from kabe_rules.model.puzzle import check_puzzle
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle

FORMATS = ("json", "descriptor", "puzzlink", "pzprv3", "text", "penpa")


def parse(source: object, kind: str | None = None) -> Parsed:
    """Read text in any format, a decoded JSON object or rows of clues, with the marks that it holds.

    Raises BadPuzzle, or its subclass WrongKind if the source is not of the `kind` asked for.
    """
    expected = None if kind is None else puzzle_type_of(kind)
    if isinstance(source, list):
        source = object_of_rows(source)
    if isinstance(source, dict):
        return read_object(source, expected)
    if not isinstance(source, str):
        raise BadPuzzle(Message("format.not-text", value=quoted(source)))
    from kabe_rules.formats.short_forms import is_short_form, read_short_form

    if is_short_form(source):
        return _checked_kind(read_short_form(source, expected), expected)
    from kabe_rules.formats.detection import read_text

    return _checked_kind(read_text(source, expected), expected)


def _checked_kind(parsed: Parsed, expected: type[Puzzle] | None) -> Parsed:
    if expected and parsed.puzzle.kind != expected.kind:
        raise wrong_kind(type(parsed.puzzle), expected)
    return parsed


def read(source: object, kind: str | None = None) -> Puzzle:
    """Read a puzzle as `parse` does, but leave out its marks and notes."""
    return parse(source, kind).puzzle


def write(puzzle: Puzzle, to: str, board: Board | None = None, *, title: str = "", author: str = "") -> str:
    """Write the puzzle, and the board's marks if there is one, in one of FORMATS.

    Raises CannotExpress rather than lose a clue or a mark. Only JSON and Penpa+ get the title and the author.
    """
    check_puzzle(puzzle)
    if to not in FORMATS:
        raise BadField(Message("format.unknown", formats=list(FORMATS), value=quoted(to)))
    if to == "json":
        return write_json(puzzle, puzzle.fitted(board), one_line(title), one_line(author))
    if to == "penpa":
        from kabe_rules.formats.penpa.writing import write_penpa

        return write_penpa(puzzle, puzzle.fitted(board), title, author)
    return _writer(to)(puzzle, puzzle.fitted(board))


def play_address(puzzle: Puzzle) -> str:
    """Return the address within the page that holds the whole puzzle: its descriptor, or else its link."""
    try:
        text = write(puzzle, "descriptor")
    except CannotExpress:
        text = write(puzzle, "puzzlink")
    return "#/play/" + "".join([c if c.isalnum() or c in "-._" else f"%{ord(c):02X}" for c in text])


def _writer(to: str) -> Callable[[Puzzle, Board], str]:
    if to == "descriptor":
        from kabe_rules.formats.descriptor import write_descriptor

        return write_descriptor
    if to == "puzzlink":
        from kabe_rules.formats.link import write_link

        return write_link
    if to == "pzprv3":
        from kabe_rules.formats.pzprv3 import write_file

        return write_file
    from kabe_rules.formats.grids.writing import write_grid

    return write_grid
