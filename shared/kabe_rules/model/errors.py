"""The errors that Kabe raises for bad input. Each `code` is the one that the API reports."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.text.message import Message


class KabeError(ValueError):
    """Input that Kabe cannot take. The message names the cause and the place."""

    code = "bad-request"

    def __init__(self, cause: Message | str = "", *details: object) -> None:
        super().__init__(str(cause), *details)
        self.cause = cause
        """What went wrong, for rendering in any language. A program may also give plain text."""


class BadPuzzle(KabeError):
    """The input is not a puzzle."""

    code = "bad-puzzle"


class WrongKind(BadPuzzle):
    """The input reads as a puzzle of kind `found`, but another kind was asked for."""

    def __init__(self, message: Message | str, found: str = "") -> None:
        super().__init__(message)
        self.found = found


class SeveralPuzzles(BadPuzzle):
    """The input holds more than one puzzle, and to read the first would drop the rest."""

    def __init__(self, message: str = "the text holds several puzzles; give one at a time") -> None:
        super().__init__(message)


class TooLarge(BadPuzzle):
    """The puzzle is past a size limit."""

    code = "too-large"


class BadBoard(KabeError):
    """The marks do not fit the puzzle."""

    code = "bad-board"


class BadField(KabeError):
    """An option, such as a kind or a format, has a value that makes no sense."""

    code = "bad-field"


class CannotExpress(KabeError):
    """The format has no way to write something that the puzzle or board holds."""

    code = "cannot-express"
