"""What the page knows of each move beyond its marks: when it was made, and whether it was the player's."""

from __future__ import annotations

from kabe_rules.model.board import UNDECIDED
from kabe_web.model.saved_games import items_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.game import Game


class MoveLog:
    """The log follows a game's history, in which a new move replaces those that were undone."""

    def __init__(self, game: Game, record: dict[str, Any] | None = None) -> None:
        self._game = game
        count = len(game.history)
        stored = record.get("times") if record else None
        times = stored if isinstance(stored, list) and len(stored) == count else [None] * count
        self.times: list[int | None] = [time if isinstance(time, int) else None for time in times]
        """For each move of the history, the clock's milliseconds, or None if it was saved without them."""
        self.copied: list[int] = items_of(record.get("copied_moves") if record else None, int)
        """The numbers of the moves whose marks came from elsewhere, such as a link or the solution."""
        self._last_move = game.history[-1] if count else None

    def follow(self, seconds: float, is_own: bool) -> bool:
        """Take note of the game's last move if it is new, and return True if it copied marks."""
        history = self._game.history
        if not history or history[-1] is self._last_move:
            return False
        move = self._last_move = history[-1]
        number = len(history) - 1
        del self.times[number:]
        self.times += [int(seconds * 1000)] * (len(history) - len(self.times))
        self.copied = [earlier for earlier in self.copied if earlier < number]
        is_copied = not is_own and any(mark != UNDECIDED for _, mark in move.forward)
        if is_copied:
            self.copied.append(number)
        return is_copied

    def rests_on_copied_marks(self) -> bool:
        """Whether a copied move has been played, and neither undone nor wiped off the board since."""
        game = self._game
        if not self.copied:
            return False
        blank, board, rests = game.puzzle.start_board(), game.start, False
        for number, move in enumerate(game.history[: game.moves_played]):
            board = board.after(move.forward)
            rests = (rests or number in self.copied) and board != blank
        return rests
