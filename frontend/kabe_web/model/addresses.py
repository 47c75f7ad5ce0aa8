"""Reading and writing the page's addresses, such as `#/nurikabe/12`, `#/play/PUZZLE` and `#/rules`."""

from __future__ import annotations

from kabe_rules.model.board import Board
from kabe_rules.model.errors import BadBoard
from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.puzzle import Puzzle


PLAY = "play"
MAKE = "make"
HOME = "home"
INTRO = "intro"
"""The names of the play screen, the editor, Home and the introduction."""
MARKS = "?marks="
MARKS_VERSION = "1"
TRIPLES = "abcdefghijklmnopqrstuvwxyz0"
"""One character for each three marks, as a number in base 3 with the first mark highest."""


class Route:
    """The parts of `#/NAME/ARGUMENT?marks=MARKS`. Each is as it stands there, and '' if it is left out.

    The bare address names Home. A tab's address may end in a query, such as `?level=hard&page=2`.
    """

    def __init__(self, address: str) -> None:
        path, _, self.marks = address.partition("#")[2].partition(MARKS)
        path, query = path.removeprefix("/"), ""
        if not path.startswith(f"{PLAY}/"):  # A puzz.link link has a question mark of its own.
            path, _, query = path.partition("?")
        self.name, _, self.argument = (path or HOME).partition("/")
        self.query = {pair.partition("=")[0]: pair.partition("=")[2] for pair in query.split("&") if pair}


def code_address(kind: str, code: str) -> str:
    return f"#/{kind}/{code}"


def with_marks(address: str, board: Board) -> str:
    """Return the address with the board's marks added, so that a link can carry progress."""
    marks = [*board.marks, 0, 0]
    triples = [marks[at] * 9 + marks[at + 1] * 3 + marks[at + 2] for at in range(0, len(board.marks), 3)]
    return address + MARKS + MARKS_VERSION + "".join([TRIPLES[triple] for triple in triples])


def read_marks(puzzle: Puzzle, text: str) -> Board:
    """Return the board that `with_marks` wrote. Raises BadBoard."""
    if not text.startswith(MARKS_VERSION):
        raise BadBoard(Message("page.model.link-version"))
    triples = [TRIPLES.find(character) for character in text[1 : puzzle.slot_count + 3]]
    if len(triples) != (puzzle.slot_count + 2) // 3 or -1 in triples:
        raise BadBoard(Message("page.model.link-cut"))
    marks = [mark for triple in triples for mark in (triple // 9, triple // 3 % 3, triple % 3)]
    return Board(marks[: puzzle.slot_count])
