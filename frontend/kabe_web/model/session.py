"""One puzzle with all that a player has done on it, and the record in which that is saved."""

from __future__ import annotations

from kabe_rules import read
from kabe_rules.model.errors import BadBoard
from kabe_rules.model.game import Game
from kabe_rules.model.report import SOLVED
from kabe_rules.text.message import Message
from kabe_web.model.addresses import code_address, play_address
from kabe_web.model.clock import Clock
from kabe_web.model.phrases import kind_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle


LONGEST_GAME = 30 * 24 * 3600
MOST_HINTS = 100_000
VERIFICATIONS = ("", "waiting", "verified", "refused")


def record_name(kind: str, code: str) -> str:
    """Return the name under which a puzzle's game is stored."""
    return f"game:{kind}/{code}"


def fingerprint(puzzle: Puzzle) -> str:
    """Return a hash of the puzzle. Unlike `hash`, it is the same in every browser and release."""
    value = puzzle.width
    for layer in puzzle.layers():
        for number in layer:
            value = (value * 509 + number + 2) % 8_796_093_022_151
    return f"{value:x}"


def progress(record: object) -> str:
    """Return what a saved record says of its puzzle: 'solved', 'started' or ''."""
    if not isinstance(record, dict):
        return ""
    return "solved" if record.get("result") is not None else "started" if record.get("started") else ""


class Session:
    """A puzzle with the player's game, time, hints and result."""

    def __init__(
        self, puzzle: Puzzle, start: Board | None = None, entry: dict[str, Any] | None = None
    ) -> None:
        self.puzzle = puzzle
        self.entry = entry
        """The API's entry, for a catalogue or daily puzzle."""
        self.code: str | None = entry["code"] if entry else None
        self.level: str | None = entry["level"] if entry else None
        self.game = Game(puzzle, start)
        self.report = puzzle.check(self.game.board)
        self.clock = Clock()
        self.hints = 0
        self._helped_on: Board | None = None
        self.result: int | None = None
        """The seconds that the last solve took."""
        self.verification = ""
        """How far that solve has got with the server: one of VERIFICATIONS."""
        self.address = code_address(puzzle.kind, self.code) if self.code else play_address(puzzle)
        self.fingerprint = fingerprint(puzzle)
        self.name = record_name(puzzle.kind, self.code or f"~{self.fingerprint}")

    @classmethod
    def of_entry(cls, entry: dict[str, Any]) -> Session:
        puzzle = read(entry["puzzle"])
        return cls(puzzle, puzzle.board_from_dict(entry["board"]) if entry.get("board") else None, entry)

    @property
    def title(self) -> Message:
        """The heading of the puzzle, such as 'Nurikabe 12', 'Nurikabe 2027-01-04' or 'Nurikabe'."""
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

    def recheck(self, earned: bool) -> bool:
        """Check the board after a change, and return True if the player has just solved it.

        `earned` says that the change was the player's own move, and not an undo, a link or the solution.
        """
        was_solved = self.is_solved
        self.report = self.puzzle.check(self.game.board)
        if not self.is_solved or was_solved:
            return False
        self.game.keep_trial()
        if earned:
            self.result, self.verification = int(self.clock.seconds), ""
        elif self.result is not None:
            # Undoing a restart brings the solve back, and with it the time that it took.
            self.clock.seconds = max(self.clock.seconds, self.result)
        return earned

    def note_help(self) -> bool:
        """Count a hint, and return True, unless this board has been helped with already."""
        if self.is_solved or self.game.board == self._helped_on:
            return False
        self._helped_on = self.game.board
        self.hints += 1
        return True

    def restart(self) -> bool:
        """Clear the board, and say whether that changed it. A second try at a solved puzzle is timed anew."""
        if self.is_solved:
            self.clock.seconds = 0
        return self.game.restart()

    def to_record(self) -> dict[str, Any]:
        return {
            "puzzle": self.fingerprint,
            "game": self.game.to_dict(),
            "started": self.game.moves_played > 0,
            "seconds": self.clock.seconds,
            "hints": self.hints,
            "result": self.result,
            "verification": self.verification,
        }

    def restore(self, record: object) -> None:
        """Take up a saved record. Raises BadBoard, and changes nothing, if it is of no use."""
        if not isinstance(record, dict) or record.get("puzzle") != self.fingerprint:
            raise BadBoard(Message("page.model.other-puzzle"))
        self.game = Game.from_dict(self.puzzle, record.get("game"))
        self.report = self.puzzle.check(self.game.board)
        self.clock.seconds = _amount(record.get("seconds"), LONGEST_GAME)
        self.hints = int(_amount(record.get("hints"), MOST_HINTS))
        self.result = None if record.get("result") is None else int(_amount(record["result"], LONGEST_GAME))
        self.verification = record["verification"] if record.get("verification") in VERIFICATIONS else ""


def _amount(value: object, most: int) -> float:
    return min(value, most) if isinstance(value, int | float) and value > 0 else 0
