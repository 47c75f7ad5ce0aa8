"""A puzzle that is being played, with its moves, undo, redo and trials.

A trial is a run of tentative moves, which the player later keeps or discards as a whole.
"""

from __future__ import annotations

from kabe_rules.model.board import SYMBOLS, Board, checked_move
from kabe_rules.model.errors import BadBoard
from kabe_rules.model.puzzle import check_puzzle
from kabe_rules.model.tables import is_whole_number
from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.board import Move
    from kabe_rules.model.puzzle import Puzzle


class PlayedMove:
    """A move that was played, with the move that takes it back."""

    def __init__(self, forward: list[tuple[int, int]], backward: list[tuple[int, int]]) -> None:
        self.forward = forward
        self.backward = backward
        # A game is saved after every move, so each move's saved form is built only once.
        self.text = " ".join([f"{slot}{SYMBOLS[mark]}" for slot, mark in forward])


class Game:
    """A game is a board with its history.

    The first `moves_played` moves of `history` lead from `start` to `board`. The others can be redone.
    """

    def __init__(self, puzzle: Puzzle, start: Board | None = None) -> None:
        check_puzzle(puzzle)
        self.puzzle = puzzle
        self.start = puzzle.fitted(start).after(puzzle.given_marks())
        self.board = self.start
        self.history: list[PlayedMove] = []
        self.moves_played = 0
        self.trial_start: int | None = None
        """How many moves had been played when the running trial began. It is None outside a trial."""
        self._ended_trials: dict[int, int] = {}
        """For each move that ended a trial, by its place in the history, where that trial began."""
        self._start_text = str(self.start)
        self._given = {slot for slot, _ in puzzle.given_marks()}

    def play(self, move: Move) -> bool:
        """Make the move, so that one undo takes it back. Returns False if it changes nothing."""
        played = self._played_move(checked_move(move, len(self.board.marks)), self.board.marks)
        if not played.forward:
            return False
        del self.history[self.moves_played :]
        self._ended_trials = {n: start for n, start in self._ended_trials.items() if n < self.moves_played}
        self.history.append(played)
        return self.redo()

    def jump_to(self, board: Board) -> bool:
        """Change to the given board in a single move. A running trial ends, until that move is undone."""
        move, trial_start = list(enumerate(self.puzzle.fitted(board).marks)), self.trial_start
        self.keep_trial()
        has_changed = self.play(move)
        if has_changed and trial_start is not None:
            self._ended_trials[self.moves_played - 1] = trial_start
        return has_changed

    def restart(self) -> bool:
        """Take away every mark, in a move that can be undone."""
        return self.jump_to(self.puzzle.start_board())

    @property
    def can_undo(self) -> bool:
        """Undo stops at the start of a trial, so that discarding it always has one meaning."""
        return self.moves_played > (self.trial_start or 0)

    @property
    def can_redo(self) -> bool:
        return self.moves_played < len(self.history)

    def undo(self) -> bool:
        if not self.can_undo:
            return False
        self.moves_played -= 1
        self.board = self.board.after(self.history[self.moves_played].backward)
        if self.trial_start is None:
            self.trial_start = self._ended_trials.get(self.moves_played)
        return True

    def redo(self) -> bool:
        if not self.can_redo:
            return False
        self.board = self.board.after(self.history[self.moves_played].forward)
        if self.moves_played in self._ended_trials:
            self.keep_trial()
        self.moves_played += 1
        return True

    @property
    def in_trial(self) -> bool:
        return self.trial_start is not None

    def start_trial(self) -> None:
        if self.trial_start is None:
            self.trial_start = self.moves_played

    def keep_trial(self) -> None:
        self.trial_start = None

    def discard_trial(self) -> None:
        """Take back the whole trial. Its moves stay there to be redone."""
        if self.in_trial:
            while self.can_undo:
                self.undo()
            self.trial_start = None

    def trial_slots(self) -> list[int]:
        """List the slots whose marks have changed since the trial began."""
        if self.trial_start is None:
            return []
        trial = self.history[self.trial_start : self.moves_played]
        before = {slot: mark for played in trial[::-1] for slot, mark in played.backward}
        return sorted([slot for slot, mark in before.items() if self.board.marks[slot] != mark])

    def to_dict(self) -> dict[str, Any]:
        """Return the game's saved form, which `from_dict` reads."""
        saved: dict[str, Any] = {
            "start": self._start_text,
            "moves": ",".join([played.text for played in self.history]),
            "position": self.moves_played,
            "trial": self.trial_start,
        }
        if self._ended_trials:
            saved["ended_trials"] = [[number, start] for number, start in self._ended_trials.items()]
        return saved

    @classmethod
    def from_dict(cls, puzzle: Puzzle, data: object) -> Game:
        """Restore a game that `to_dict` saved. Raises BadBoard if the data does not fit the puzzle."""
        if not isinstance(data, dict) or not all(isinstance(data.get(k), str) for k in ("start", "moves")):
            raise BadBoard(Message("saved-game.incomplete"))
        game = cls(puzzle, Board([_read_mark(symbol) for symbol in data["start"]]))
        texts = data["moves"].split(",") if data["moves"] else []
        game.moves_played = _checked_number(data.get("position"), len(texts))
        if data.get("trial") is not None:
            game.trial_start = _checked_number(data["trial"], game.moves_played)
        game._ended_trials = _read_ended_trials(data.get("ended_trials", []), len(texts))
        marks = list(game.start.marks)
        for text in texts:
            played = game._played_move([_read_change(word, len(marks)) for word in text.split(" ")], marks)
            game.history.append(played)
            for slot, mark in played.forward:
                marks[slot] = mark
            if len(game.history) == game.moves_played:
                game.board = Board(marks)
        return game

    def _played_move(self, move: Move, marks: tuple[int, ...] | list[int]) -> PlayedMove:
        """Keep the part of a move that changes these marks. The puzzle's given marks never change."""
        forward = [(s, mark) for s, mark in dict(move).items() if marks[s] != mark and s not in self._given]
        return PlayedMove(forward, [(slot, marks[slot]) for slot, _ in forward])


def _read_ended_trials(pairs: object, move_count: int) -> dict[int, int]:
    if not isinstance(pairs, list) or not all(isinstance(pair, list) and len(pair) == 2 for pair in pairs):
        raise BadBoard(Message("saved-game.incomplete"))
    ended = {}
    for number, start in pairs:
        place = _checked_number(number, move_count - 1)
        ended[place] = _checked_number(start, place)
    return ended


def _read_mark(symbol: str) -> int:
    if not symbol or symbol not in SYMBOLS:
        raise BadBoard(Message("saved-game.unknown-mark"))
    return SYMBOLS.index(symbol)


def _read_change(word: str, slot_count: int) -> tuple[int, int]:
    """Read a slot and its new mark from their saved form, such as "12#"."""
    digits = word[:-1]
    slot = int(digits) if digits.isascii() and digits.isdigit() and len(digits) < 10 else None
    return _checked_number(slot, slot_count - 1), _read_mark(word[-1:])


def _checked_number(value: Any, highest: int) -> int:
    if not is_whole_number(value) or not 0 <= value <= highest:
        raise BadBoard(Message("saved-game.out-of-range"))
    return int(value)
