"""A puzzle being played: moves, undo, redo and trials."""

from __future__ import annotations

from kabe_rules.model.board import SYMBOLS, Board, checked_move
from kabe_rules.model.errors import BadBoard
from kabe_rules.model.puzzle import check_puzzle
from kabe_rules.model.tables import is_whole_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.board import Move
    from kabe_rules.model.puzzle import Puzzle


class Turn:
    """A move that was played, with the move that takes it back."""

    def __init__(self, forward: list[tuple[int, int]], backward: list[tuple[int, int]]) -> None:
        self.forward = forward
        self.backward = backward
        # Spelled once, as a game is saved after every move.
        self.text = " ".join([f"{slot}{SYMBOLS[mark]}" for slot, mark in forward])


class Game:
    """The first `position` of `turns` lead from `start` to `board`; the others can be redone."""

    def __init__(self, puzzle: Puzzle, start: Board | None = None) -> None:
        check_puzzle(puzzle)
        self.puzzle = puzzle
        self.start = puzzle.fitted(start).after(puzzle.given_marks())
        self.board = self.start
        self.turns: list[Turn] = []
        self.position = 0
        self.trial_start: int | None = None
        """The position at which the running trial began."""
        self._start_text = str(self.start)
        self._given = {slot for slot, _ in puzzle.given_marks()}

    def play(self, move: Move) -> bool:
        """Make the move as one step of the history. False if it changes nothing."""
        turn = self._turn(checked_move(move, len(self.board.marks)), self.board.marks)
        if not turn.forward:
            return False
        del self.turns[self.position :]
        self.turns.append(turn)
        return self.redo()

    def jump_to(self, board: Board) -> bool:
        """Reach any board in one move, which ends a trial."""
        self.keep_trial()
        return self.play(list(enumerate(self.puzzle.fitted(board).marks)))

    def restart(self) -> bool:
        return self.jump_to(self.puzzle.start_board())

    @property
    def can_undo(self) -> bool:
        """Undo stops at the start of a trial, so that discarding it always has one meaning."""
        return self.position > (self.trial_start or 0)

    @property
    def can_redo(self) -> bool:
        return self.position < len(self.turns)

    def undo(self) -> bool:
        if not self.can_undo:
            return False
        self.position -= 1
        self.board = self.board.after(self.turns[self.position].backward)
        return True

    def redo(self) -> bool:
        if not self.can_redo:
            return False
        self.board = self.board.after(self.turns[self.position].forward)
        self.position += 1
        return True

    @property
    def in_trial(self) -> bool:
        return self.trial_start is not None

    def start_trial(self) -> None:
        if self.trial_start is None:
            self.trial_start = self.position

    def keep_trial(self) -> None:
        self.trial_start = None

    def discard_trial(self) -> None:
        """Take back the whole trial. Its moves stay there to be redone."""
        if self.in_trial:
            while self.can_undo:
                self.undo()
            self.trial_start = None

    def trial_slots(self) -> list[int]:
        """The slots whose marks differ from those before the trial."""
        if self.trial_start is None:
            return []
        turns = self.turns[self.trial_start : self.position]
        before = {slot: mark for turn in turns[::-1] for slot, mark in turn.backward}
        return sorted([slot for slot, mark in before.items() if self.board.marks[slot] != mark])

    def to_dict(self) -> dict[str, Any]:
        return {
            "start": self._start_text,
            "moves": ",".join([turn.text for turn in self.turns]),
            "position": self.position,
            "trial": self.trial_start,
        }

    @classmethod
    def from_dict(cls, puzzle: Puzzle, data: object) -> Game:
        """The game that `to_dict` wrote. Raises BadBoard if the data is damaged or another puzzle's."""
        if not isinstance(data, dict) or not all(isinstance(data.get(k), str) for k in ("start", "moves")):
            raise BadBoard('a saved game needs "start" and "moves"')
        game = cls(puzzle, Board([_mark(symbol) for symbol in data["start"]]))
        texts = data["moves"].split(",") if data["moves"] else []
        game.position = _count(data.get("position"), len(texts))
        if data.get("trial") is not None:
            game.trial_start = _count(data["trial"], game.position)
        marks = list(game.start.marks)
        for text in texts:
            turn = game._turn([_change(word, len(marks)) for word in text.split(" ")], marks)
            game.turns.append(turn)
            for slot, mark in turn.forward:
                marks[slot] = mark
            if len(game.turns) == game.position:
                game.board = Board(marks)
        return game

    def _turn(self, move: Move, marks: tuple[int, ...] | list[int]) -> Turn:
        forward = [(s, mark) for s, mark in dict(move).items() if marks[s] != mark and s not in self._given]
        return Turn(forward, [(slot, marks[slot]) for slot, _ in forward])


def _mark(symbol: str) -> int:
    if not symbol or symbol not in SYMBOLS:
        raise BadBoard("a saved game has an unknown mark")
    return SYMBOLS.index(symbol)


def _change(word: str, slot_count: int) -> tuple[int, int]:
    digits = word[:-1]
    slot = int(digits) if digits.isascii() and digits.isdigit() and len(digits) < 10 else None
    return _count(slot, slot_count - 1), _mark(word[-1:])


def _count(value: Any, highest: int) -> int:
    if not is_whole_number(value) or not 0 <= value <= highest:
        raise BadBoard("a saved game points outside its board or its history")
    return int(value)
