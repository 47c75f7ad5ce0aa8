"""The moves of a game as a review shows and sends them: what the player meant, without the slips."""

from __future__ import annotations

from kabe_rules.model.board import CLEARED, FILLED, UNDECIDED
from kabe_rules.model.report import SOLVED
from kabe_web.features.review.changes import TRIAL, Change, last_attempt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.board import Board
    from kabe_web.model.session import Session

SLIP_MS = 2000
"""A mark that is changed again this soon was a slip, or a stop on the way to another mark."""
MOST_MOVES = 20_000
"""The API takes no more."""
FIELDS = (("filled", FILLED), ("cleared", CLEARED), ("erased", UNDECIDED))


class Replay:
    """The player's last attempt. It only reads the session, so a review can never alter the game."""

    def __init__(self, session: Session) -> None:
        attempt = last_attempt(session)
        self.puzzle = session.puzzle
        self.start = attempt.start
        self.moves: list[Change] = []
        self._backward: list[dict[int, int]] = []
        self._start_time = attempt.start_time or 0
        self._end_time = attempt.end_time
        self._shown = 0, self.start
        self._keep_real_changes(_without_slips(_with_trials_as_one(attempt.changes)))
        self.is_solved = self.puzzle.check(self.board_after(len(self.moves))).status == SOLVED

    def board_after(self, count: int) -> Board:
        """Return the board after this many moves. It is reached from the last one that was asked for."""
        shown, board = self._shown
        steps = [move.marks for move in self.moves[shown:count]] + self._backward[count:shown][::-1]
        self._shown = count, board.after([mark for marks in steps for mark in marks.items()])
        return self._shown[1]

    def time_after(self, count: int) -> int | None:
        """Return the clock's milliseconds after this many moves. Past the last, it is when play stopped."""
        if count > len(self.moves):
            return self._end_time
        return self.moves[count - 1].time if count else self._start_time

    def request_moves(self) -> list[dict[str, Any]]:
        """Return the moves for `/review`. The first sets up the start, so `moves[n]` is the API's n + 1."""
        blank = self.puzzle.start_board().marks
        opening = {slot: mark for slot, mark in enumerate(self.start.marks) if mark != blank[slot]}
        sent = [opening] + [move.marks for move in self.moves] + ([] if self.is_solved else [{}])
        moves, clock = [], self._start_time
        for count, marks in enumerate(sent[:MOST_MOVES]):
            slots = [(name, [s for s, mark in marks.items() if mark == wanted]) for name, wanted in FIELDS]
            move: dict[str, Any] = {name: each for name, each in slots if each}
            time = self.time_after(count)
            if time is not None:
                clock = max(clock, time)  # The API would read times that fall as lengths of time.
                move["seconds"] = (clock - self._start_time) / 1000
            moves.append(move)
        return moves

    def _keep_real_changes(self, changes: list[Change]) -> None:
        marks = list(self.start.marks)
        for change in changes:
            change.marks = {slot: mark for slot, mark in change.marks.items() if marks[slot] != mark}
            if change.marks:
                self.moves.append(change)
                self._backward.append({slot: marks[slot] for slot in change.marks})
                for slot, mark in change.marks.items():
                    marks[slot] = mark


def _with_trials_as_one(changes: list[Change]) -> list[Change]:
    """Make each trial one move, of what was kept. Nothing is left of one that was discarded."""
    joined: list[Change] = []
    for change in changes:
        if change.source == TRIAL and joined and joined[-1].source == TRIAL:
            joined[-1].marks.update(change.marks)
            joined[-1].time = change.time
        else:
            joined.append(change)
    return joined


def _without_slips(changes: list[Change]) -> list[Change]:
    """Take out each mark that was changed at once. With no times, that means by the very next move."""
    last_change: dict[int, int] = {}
    for number, change in enumerate(changes):
        for slot in change.marks:
            if slot in last_change:
                earlier = changes[last_change[slot]]
                if earlier.time is None or change.time is None:
                    is_slip = last_change[slot] == number - 1
                else:
                    is_slip = change.time - earlier.time <= SLIP_MS
                if is_slip:
                    del earlier.marks[slot]
            last_change[slot] = number
    return changes
