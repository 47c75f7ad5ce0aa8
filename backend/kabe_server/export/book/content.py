"""What goes into a book, apart from how it is laid out."""

from dataclasses import dataclass
from typing import NamedTuple

from kabe_engine import Step
from kabe_rules import Board, Puzzle
from kabe_rules.text.catalogue import ENGLISH
from kabe_server.export.book.page_format import Trim


class Hint(NamedTuple):
    """A puzzle's first hard step, and the board just before it."""

    board: Board
    step: Step


class BookPuzzle(NamedTuple):
    """A puzzle to print, with its level, its answer and its credit."""

    puzzle: Puzzle
    level: str
    solution: Board | None
    title: str = ""
    author: str = ""
    source: str = ""
    hint: Hint | None = None


class Chapter(NamedTuple):
    """Puzzles in their printed order. Without a title, a chapter is named for its kind and level."""

    puzzles: list[BookPuzzle]
    title: str = ""
    text: str = ""


@dataclass(frozen=True)
class BookSettings:
    """The words and choices that hold for a whole book. The texts are a user's, and any may be empty."""

    title: str
    trim: Trim
    subtitle: str = ""
    author: str = ""
    publisher: str = ""
    year: int | None = None
    isbn: str = ""
    copyright: str = ""
    introduction: str = ""
    language: str = ENGLISH
    large_print: bool = False
    per_page: int | None = None
    """Without a number, a page has as many puzzles as leave room for a pencil."""
    hints: bool = False
    site: str = ""
    """With a site's address, each puzzle has a QR code that opens it there."""
