"""What the page knows of each move beyond its marks: when it was made, and whether it was the player's."""

from __future__ import annotations

from kabe_rules.model.board import UNDECIDED
from kabe_web.model.saved_games import items_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.game import Game

MOST_UNDONE = 200
"""A game is saved after every move, so it keeps only its first undone moves."""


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
        self.in_trial: list[int] = items_of(record.get("trial_moves") if record else None, int)
        """The numbers of the moves that were made in a trial."""
        undone = items_of(record.get("undone_moves") if record else None, list)
        self.undone = [entry for entry in undone if entry and isinstance(entry[0], int)]
        """The moves that were undone and replaced, in the order played. Each is a list of: the number of the
        history's move that it came before, its own number, its time, the time of its undoing or None, whether
        it was copied or in a trial, and its saved text."""
        self._moves = game.history[:]
        self._played = game.moves_played
        self._undone_at: dict[int, int] = {}

    def follow(self, seconds: float, is_own: bool) -> bool:
        """Take note of the game's last move if it is new, and return True if it copied marks."""
        game, history, now = self._game, self._game.history, int(seconds * 1000)
        for number in range(game.moves_played, self._played):
            self._undone_at[number] = now
        self._played = game.moves_played
        if not history or (self._moves and history[-1] is self._moves[-1]):
            return False
        move, number = history[-1], len(history) - 1
        if number < len(self._moves):
            self.undone = self.undone_from(number)
            self.in_trial = [earlier for earlier in self.in_trial if earlier < number]
        if game.in_trial:
            self.in_trial.append(number)
        self._moves = history[:]
        del self.times[number:]
        self.times += [now] * (len(history) - len(self.times))
        self.copied = [earlier for earlier in self.copied if earlier < number]
        is_copied = not is_own and any(mark != UNDECIDED for _, mark in move.forward)
        if is_copied:
            self.copied.append(number)
        return is_copied

    def undone_from(self, first: int) -> list[list[Any]]:
        """Return `undone` as it would be if the history's moves from this one on were replaced too."""
        entries = [entry for entry in self.undone if entry[0] < first]
        for number in range(first, min(len(self._moves), first + MOST_UNDONE)):
            entries += [[first, *entry[1:]] for entry in self.undone if entry[0] == number]
            is_aside = number in self.in_trial or number in self.copied
            times = self.times[number], self._undone_at.get(number)
            entries.append([first, number, *times, is_aside, self._moves[number].text])
        return entries[:MOST_UNDONE]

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
