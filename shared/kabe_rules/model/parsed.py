"""The result of reading a puzzle."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle
    from kabe_rules.text.message import Message

LONGEST_CREDIT = 200


def one_line(text: object) -> str:
    """Make a title or an author's name fit to show: short, on one line, and with no control characters."""
    words = text[:LONGEST_CREDIT].split() if isinstance(text, str) else []
    return "".join([char for char in " ".join(words) if char.isprintable()])


class Parsed:
    """A puzzle, the marks that came with it (None if there were none), and notes for the user."""

    def __init__(
        self, puzzle: Puzzle, board: Board | None = None, title: object = "", author: object = ""
    ) -> None:
        board = puzzle.fitted(board)
        self.puzzle = puzzle
        self.board = None if board == puzzle.start_board() else board
        self.title = one_line(title)
        """The name that the source gives the puzzle, or "". It is a user's text, as `author` is."""
        self.author = one_line(author)
        self.notes: list[str] = []
        """Sentences in English about what the reader left out or had to assume."""
        self.note_messages: list[Message] = []
        """The same notes, for rendering in any language."""

    def add_note(self, note: Message) -> None:
        self.notes.append(note.render())
        self.note_messages.append(note)
