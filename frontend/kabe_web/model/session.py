"""One puzzle with all that a player has done on it, and the record in which that is saved."""

from __future__ import annotations

from kabe_rules import read
from kabe_rules.formats import play_address
from kabe_rules.kinds.registry import LEVELS, kind_name
from kabe_rules.model.board import UNDECIDED
from kabe_rules.model.errors import BadBoard
from kabe_rules.model.game import Game
from kabe_rules.model.parsed import one_line
from kabe_rules.model.report import INCOMPLETE, SOLVED
from kabe_rules.text.message import Message
from kabe_web.model.addresses import code_address
from kabe_web.model.clock import Clock
from kabe_web.model.move_log import MoveLog
from kabe_web.model.saved_games import NO_CODE, amount, items_of, record_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle
    from kabe_rules.model.report import Report


LONGEST_GAME = 30 * 24 * 3600
MOST_HINTS = 100_000
LATEST_TIME = 8.64e15
"""This is the last millisecond that the browser's Date can hold."""
VERIFICATIONS = ("", "waiting", "verified", "refused")


def fingerprint(puzzle: Puzzle) -> str:
    """Return a hash of the puzzle. Unlike `hash`, it is the same in every browser and release."""
    return _digest(puzzle.width, [number for layer in puzzle.layers() for number in layer])


class Session:
    """A puzzle with the player's game, their present attempt at it, and their first solve.

    An attempt has a clock and a count of hints. It ends with a solve, and only Restart begins another.
    The first solve stands whatever follows, since after it the player knows the solution.
    """

    def __init__(
        self, puzzle: Puzzle, start: Board | None = None, entry: dict[str, Any] | None = None
    ) -> None:
        self.puzzle = puzzle
        self.entry = entry
        """The API's entry, for a catalogue or daily puzzle."""
        self.code: str | None = entry["code"] if entry else None
        self.level: str | None = entry["level"] if entry else None
        self.own_title: str = (entry and entry.get("title")) or ""
        """The title that came with the puzzle, if any did. So did `author`."""
        self.author: str = (entry and entry.get("author")) or ""
        self.game = Game(puzzle, start)
        self.moves = MoveLog(self.game)
        self.report = self._check()
        self.changed_at: int | None = None
        """When the board last changed, in milliseconds since 1970."""

        self.clock = Clock()
        self.hints = 0
        self.is_finished = False
        """Whether this attempt has ended. It has even if a slip has since spoiled the board."""
        self._helped_on: list[str] = []
        self._saw_solution = self.is_solved

        self.result: int | None = None
        """The seconds that the first solve took."""
        self.result_hints = 0
        self.result_copied = False
        """Whether that solve rested on marks from elsewhere, and so gives no streak and no public time."""
        self.solved_at: int | None = None
        self.verification = ""
        """How far that solve has got with the server: one of VERIFICATIONS."""

        self.address = code_address(puzzle.kind, self.code) if self.code else play_address(puzzle)
        self.fingerprint = fingerprint(puzzle)
        self.name = record_name(puzzle.kind, self.code or NO_CODE + self.fingerprint)

    @classmethod
    def of_entry(cls, entry: dict[str, Any]) -> Session:
        puzzle = read(entry["puzzle"])
        return cls(puzzle, puzzle.board_from_dict(entry["board"]) if entry.get("board") else None, entry)

    @property
    def title(self) -> Message:
        """The puzzle's full name, with its own title and its author if it has them."""
        if self.own_title or self.author:
            title = self.own_title or self.title_by_code
            return Message("page.model.credited", title=title, author=self.author, known=bool(self.author))
        return self.title_by_code

    @property
    def title_by_code(self) -> Message:
        """The name that needs no credit, such as 'Nurikabe 12', 'Nurikabe 2027-01-04' or 'Nurikabe'."""
        name = kind_name(self.puzzle.kind)
        return Message("page.model.title", kind=name, code=self.code) if self.code else name

    @property
    def is_example(self) -> bool:
        """Whether this is the catalogue's finished example, which comes with its solution."""
        return bool(self.entry and self.entry.get("board"))

    @property
    def is_demo(self) -> bool:
        return bool(self.entry and self.entry.get("demo"))

    @property
    def is_solved(self) -> bool:
        return self.report.status == SOLVED

    @property
    def is_first_solve(self) -> bool:
        """Whether the attempt that has ended is the one that gave the result."""
        return self.is_finished and (int(self.clock.seconds), self.hints) == (self.result, self.result_hints)

    def recheck(self, earned: bool, now: int | None = None) -> bool:
        """Check the board after a change, and return True if the player has just ended an attempt.

        `earned` says that the change was the player's own move, and not an undo, a link or the solution.
        """
        was_solved = self.is_solved
        self.report, self.changed_at = self._check(), now
        if self.moves.follow(self.clock.seconds, earned) and self.is_solved:
            self._saw_solution = True
        if not self.is_solved or was_solved:
            return False
        self.game.keep_trial()
        if self.is_finished:
            return False
        if earned:
            self._finish(now)
        elif self.result is not None:  # Undoing a restart brings the first solve back.
            self.clock.seconds, self.hints, self.is_finished = self.result, self.result_hints, True
        return earned

    def note_help(self) -> bool:
        """Count a hint, and return True, unless this attempt has had help with this board already."""
        board = _digest(0, self.game.board.marks)
        if self.is_solved or self.is_finished or board in self._helped_on:
            return False
        self._helped_on.append(board)
        self.hints += 1
        return True

    def restart(self) -> bool:
        """Clear the board, and say whether that changed it. After a solve, this begins a new attempt."""
        if self.is_finished:
            self.clock.seconds, self.hints, self._helped_on, self.is_finished = 0, 0, [], False
        return self.game.restart()

    def to_record(self) -> dict[str, Any]:
        return {
            "puzzle": self.fingerprint,
            "address": self.address,
            "size": [self.puzzle.width, self.puzzle.height],
            "level": self.level,
            "title": self.own_title,
            "author": self.author,
            "game": self.game.to_dict(),
            "times": self.moves.times,
            "copied_moves": self.moves.copied,
            "trial_moves": self.moves.in_trial,
            "undone_moves": self.moves.undone,
            "started": self.game.moves_played > 0,
            "changed_at": self.changed_at,
            "seconds": self.clock.seconds,
            "hints": self.hints,
            "finished": self.is_finished,
            "helped_on": self._helped_on,
            "saw_solution": self._saw_solution,
            "result": self.result,
            "result_hints": self.result_hints,
            "result_copied": self.result_copied,
            "solved_at": self.solved_at,
            "verification": self.verification,
        }

    def restore(self, record: object) -> None:
        """Take up a record in today's form. Raises BadBoard, and changes nothing, if it is of no use."""
        if not isinstance(record, dict) or record.get("puzzle") != self.fingerprint:
            raise BadBoard(Message("page.model.other-puzzle"))
        self.game = Game.from_dict(self.puzzle, record.get("game"))
        self.moves = MoveLog(self.game, record)
        self.report = self._check()
        self.level = self.level or (record["level"] if record.get("level") in LEVELS else None)
        self.own_title = self.own_title or one_line(record.get("title"))
        self.author = self.author or one_line(record.get("author"))
        self.changed_at = int(amount(record.get("changed_at"), LATEST_TIME)) or None
        self.clock.seconds = amount(record.get("seconds"), LONGEST_GAME)
        self.hints = int(amount(record.get("hints"), MOST_HINTS))
        self._helped_on = items_of(record.get("helped_on"), str)
        self.result = None if record.get("result") is None else int(amount(record["result"], LONGEST_GAME))
        # A board that is solved with no result was filled in, which version 1 did not note.
        self._saw_solution |= record.get("saw_solution") is True or (self.is_solved and self.result is None)
        self.is_finished = self.result is not None and record.get("finished") is True
        self.result_hints = int(amount(record.get("result_hints"), MOST_HINTS))
        self.result_copied = record.get("result_copied") is True
        self.solved_at = int(amount(record.get("solved_at"), LATEST_TIME)) or None
        self.verification = record["verification"] if record.get("verification") in VERIFICATIONS else ""

    def _finish(self, now: int | None) -> None:
        self.is_finished = True
        self.clock.stop()
        if self.result is None:
            self.result, self.result_hints, self.solved_at = int(self.clock.seconds), self.hints, now
            self.result_copied = self._saw_solution or self.moves.rests_on_copied_marks()

    def _check(self) -> Report:
        """Check the board. One with no marks may keep every rule, but nobody has solved it yet."""
        board = self.game.board
        report = self.puzzle.check(board)
        if report.status == SOLVED and UNDECIDED in board.marks and board == self.puzzle.start_board():
            report.status = INCOMPLETE
        return report


def _digest(value: int, numbers: Iterable[int]) -> str:
    for number in numbers:
        value = (value * 509 + number + 2) % 8_796_093_022_151
    return f"{value:x}"
