"""A puzzle being made: its cursor, its edits and their history.

A layer is the clues (0) or one of the kind's tables of flags (from 1), as in `Puzzle.layers`.
"""

from __future__ import annotations

from kabe_rules.model.editing import with_values
from kabe_rules.model.grid import check_size
from kabe_rules.model.parsed import one_line
from kabe_rules.model.puzzle import NO_CLUE, UNKNOWN, clue_text
from kabe_rules.model.symmetry import source_cells
from kabe_rules.text.message import Message
from kabe_web.board.controls import ARROWS, clamp
from kabe_web.features.editor.draft_record import DraftRecord

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.puzzle import Puzzle

    Moment = tuple[Puzzle, int, list[int]]
    """A step of the history has the puzzle, the cursor's cell and the locked cells."""


CLUES = 0
ERASERS = ("Backspace", "Delete")
TWO_DIGITS = 99
DIGIT_SECONDS = 1.2
"""A digit that comes later than this after the last starts a new number."""


def blank(puzzle_type: type[Puzzle], width: int, height: int) -> Puzzle:
    return puzzle_type(width, height, *[[0] * (width * height) for _ in range(len(puzzle_type.flags) + 1)])


def is_blank(puzzle: Puzzle) -> bool:
    return not any(any(layer) for layer in puzzle.layers())


class Draft:
    """A puzzle that can be edited, with undo and redo."""

    def __init__(self, puzzle: Puzzle, locked: list[int] | None = None) -> None:
        self.puzzle = puzzle
        self.cell = 0
        self.title = ""
        self.author = ""
        self.locked = locked or []
        """The cells that a repair must leave as they are. The list is replaced, and never changed."""
        self._typed = 0
        """The number so far, while another digit would add to it."""
        self._typed_at = 0.0
        self._untyped = puzzle
        """The puzzle before that number's first digit."""
        self._past: list[Moment] = []
        self._future: list[Moment] = []

    @property
    def credits(self) -> tuple[str, str]:
        """The title and the author, tidied for showing. As stored, they are what was typed."""
        return one_line(self.title), one_line(self.author)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def edit_count(self) -> int:
        return len(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def undo(self) -> None:
        self._move_in_history(self._past, self._future)

    def redo(self) -> None:
        self._move_in_history(self._future, self._past)

    def record(self) -> DraftRecord:
        return DraftRecord(self.puzzle, self.title, self.author, self.locked)

    def restore(self, record: DraftRecord) -> None:
        self.title, self.author = record.title, record.author
        self.replace(record.puzzle, record.locked)

    def toggle_lock(self) -> None:
        self.replace(self.puzzle, sorted(set(self.locked) ^ {self.cell}))

    def replace(self, puzzle: Puzzle, locked: list[int] | None = None) -> None:
        """Change to this puzzle, as one step of the history. The cursor stays where it is if it can."""
        row, column = divmod(self.cell, self.puzzle.width)
        if locked is None:
            places = [divmod(cell, self.puzzle.width) for cell in self.locked]
            locked = [r * puzzle.width + c for r, c in places if r < puzzle.height and c < puzzle.width]
        if puzzle != self.puzzle or locked != self.locked:
            self._past.append((self.puzzle, self.cell, self.locked))
            self._future = []
            self.puzzle, self.locked = puzzle, locked
        self._go_to(column, row)

    def select(self, cell: int) -> None:
        self.cell, self._typed = cell, 0

    def paint(self, layer: int, values: dict[int, int]) -> None:
        self.replace(with_values(self.puzzle, layer, values))

    def resize(self, width: int, height: int) -> Message | None:
        """Add or remove rows and columns at the bottom and the right. Raises KabeError for a bad size.

        Returns a notice if that cuts off a number or a painted cell.
        """
        check_size(width, height)
        old = self.puzzle
        places = [(row, column) for row in range(height) for column in range(width)]
        layers = [
            [layer[r * old.width + c] if r < old.height and c < old.width else 0 for r, c in places]
            for layer in old.layers()
        ]
        self.replace(type(old)(width, height, *layers))
        numbers = len(old.clue_cells) - len(self.puzzle.clue_cells)
        if numbers:
            return Message("page.editor.numbers-cut", count=numbers)
        for flag in old.flags:
            if sum(getattr(old, flag)) > sum(getattr(self.puzzle, flag)):
                return Message("page.editor.flags-cut", flag=Message(f"page.flag.{flag}"))
        return None

    def transform(self, symmetry: int) -> None:
        sources, was_locked = source_cells(self.puzzle.grid, symmetry), set(self.locked)
        cell = sources.index(self.cell)
        locked = [each for each, source in enumerate(sources) if source in was_locked]
        self.replace(self.puzzle.transformed(symmetry), locked)
        self.select(cell)

    def key(self, name: str, layer: int = CLUES, seconds: float = 0) -> bool:
        """Act on a key that was pressed at this time, and say whether it was used.

        Space and Shift paint `layer` or the first flag.
        """
        arrow = name.removeprefix("Shift+")
        flag = (layer or 1) if self.puzzle.flags else None
        if arrow in ARROWS:
            self._step(*ARROWS[arrow], carried=None if arrow == name else flag)
        elif name == "Space" and flag:
            self.paint(flag, {self.cell: 1 - self.puzzle.layers()[flag][self.cell]})
        elif len(name) == 1 and name in "0123456789":
            self._type(int(name), seconds)
        elif name == "?" or name in ERASERS:
            self.paint(CLUES, {self.cell: UNKNOWN if name == "?" else NO_CLUE})
        elif name == "Enter":
            self.select(self.cell)
        else:
            return False
        return True

    def describe_cursor(self) -> Message:
        """Describe the selected cell, for a screen reader."""
        puzzle, cell = self.puzzle, self.cell
        clue = puzzle.clues[cell]
        content = (
            Message("page.editor.number", clue=clue_text(clue)) if clue else Message("page.editor.no-number")
        )
        for flag in puzzle.flags:
            if getattr(puzzle, flag)[cell]:
                content = Message("page.editor.with-flag", content=content, flag=Message(f"page.flag.{flag}"))
        if cell in self.locked:
            content = Message("page.editor.with-flag", content=content, flag=Message("page.editor.locked"))
        return Message("page.editor.at-cell", place=puzzle.grid.place(cell), content=content)

    def _type(self, digit: int, seconds: float) -> None:
        """Digits in a row make one number and one step, until that number could not fit the board."""
        number = self._typed * 10 + digit
        is_soon = seconds - self._typed_at <= DIGIT_SECONDS
        if self._typed and is_soon and number <= max(TWO_DIGITS, self.puzzle.grid.size):
            if self.puzzle is not self._untyped:
                self.puzzle = self._past.pop()[0]
        else:
            number, self._untyped = digit, self.puzzle
        self.paint(CLUES, {self.cell: number})
        self._typed, self._typed_at = number, seconds

    def _step(self, across: int, down: int, carried: int | None) -> None:
        start = self.cell
        self._go_to(start % self.puzzle.width + across, start // self.puzzle.width + down)
        if carried:
            self.paint(carried, {self.cell: self.puzzle.layers()[carried][start]})

    def _go_to(self, column: int, row: int) -> None:
        puzzle = self.puzzle
        self.select(clamp(row, puzzle.height - 1) * puzzle.width + clamp(column, puzzle.width - 1))

    def _move_in_history(self, source: list[Moment], target: list[Moment]) -> None:
        if source:
            target.append((self.puzzle, self.cell, self.locked))
            self.puzzle, cell, self.locked = source.pop()
            self.select(cell)
