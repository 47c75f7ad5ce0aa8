"""The errors that Kabe raises for bad input. Each `code` is the one that the API reports."""

from __future__ import annotations

from kabe_rules.text.message import Message


class KabeError(ValueError):
    """Kabe cannot take the input. `str(error)` names the cause and the place, in English."""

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
    """The input holds more than one puzzle, and reading only the first would lose the rest."""

    def __init__(self, message: Message | str = "") -> None:
        super().__init__(message or Message("bad-puzzle.several"))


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
