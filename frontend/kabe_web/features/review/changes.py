"""Reading a saved game as the changes that its board went through, with the moves that were undone."""

from __future__ import annotations

from kabe_rules.model.board import SYMBOLS
from kabe_rules.model.report import SOLVED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.board import Board
    from kabe_web.model.session import Session

OWN, UNDO, TRIAL, COPIED = "own", "undo", "trial", "copied"


class Change:
    """New marks by slot, with the clock's milliseconds if they are known, and where the marks came from."""

    def __init__(self, marks: dict[int, int], time: int | None, source: str) -> None:
        self.marks = marks
        self.time = time
        self.source = source


class Attempt:
    """A run of changes from one board. `end_time` is when the player stopped, if that is known."""

    def __init__(self, start: Board, start_time: int | None) -> None:
        self.start = start
        self.start_time = start_time
        self.end_time: int | None = None
        self.changes: list[Change] = []


def last_attempt(session: Session) -> Attempt:
    """Return the player's latest attempt that has a move.

    One begins with marks from elsewhere, such as a link or the solution, and with Restart after a solve.
    """
    puzzle, board = session.puzzle, session.game.start
    attempts, blank, clock = [Attempt(board, 0)], puzzle.start_board(), 0
    for change in _changes(session):
        before, board = board, board.after(list(change.marks.items()))
        is_clock_reset = change.time is not None and change.time < clock
        is_restart = board == blank and change.source == OWN and puzzle.check(before).status == SOLVED
        clock = clock if change.time is None else change.time
        if change.source == COPIED or is_restart or (is_clock_reset and board == blank):
            attempts[-1].end_time = change.time
            attempts.append(Attempt(board, change.time))
        else:
            attempts[-1].changes.append(change)
    attempts[-1].end_time = int(session.clock.seconds * 1000)
    return ([attempt for attempt in attempts if attempt.changes] or attempts)[-1]


def _changes(session: Session) -> list[Change]:
    """List every change in order. A trial that is still running is left out, since it may be discarded."""
    game, log = session.game, session.moves
    count = game.moves_played if game.trial_start is None else game.trial_start
    undone = log.undone_from(game.moves_played)
    # A trial that Restart or Go back ended was never kept, so it and that move count as one.
    in_trial = {*log.in_trial, *[number for number, _ in game.to_dict().get("ended_trials", [])]}
    marks, changes = list(game.start.marks), []
    for number in range(count + 1):
        time = log.times[number] if number < count else int(session.clock.seconds * 1000)
        changes += _detour([entry for entry in undone if entry[0] == number], marks, time)
        if number < count:
            source = COPIED if number in log.copied else TRIAL if number in in_trial else OWN
            changes.append(Change(dict(game.history[number].forward), time, source))
            for slot, mark in game.history[number].forward:
                marks[slot] = mark
    return changes


def _detour(entries: list[list[Any]], marks: list[int], next_time: int | None) -> list[Change]:
    """Play and take back the undone moves that came before one of the history's. `marks` end unchanged."""
    changes: list[Change] = []
    undos: list[tuple[int, Change]] = []

    def make(change: Change) -> None:
        changes.append(change)
        for slot, mark in change.marks.items():
            marks[slot] = mark

    def undo_to(number: int, latest: int | None) -> None:
        while undos and undos[-1][0] >= number:
            undo = undos.pop()[1]
            undo.time = latest if undo.time is None else undo.time
            make(undo)

    for entry in entries:
        move = _read_move(entry, len(marks))
        if move is None:
            break
        _, number, time, undone_at, is_aside, _ = entry
        undo_to(number, time)
        backward = {slot: marks[slot] for slot in move}
        undos.append((number, Change(backward, undone_at, TRIAL if is_aside else UNDO)))
        make(Change(move, time, TRIAL if is_aside else OWN))
    undo_to(0, next_time)
    return changes


def _read_move(entry: list[Any], slot_count: int) -> dict[int, int] | None:
    """Return the marks of an entry of `MoveLog.undone`, or None if it is damaged."""
    try:
        _, number, time, undone_at, _, text = entry
        move = {int(word[:-1]): SYMBOLS.index(word[-1]) for word in text.split(" ")}
    except (ValueError, IndexError, AttributeError):
        return None
    are_numbers = all(isinstance(value, int) and value >= 0 for value in (number, time or 0, undone_at or 0))
    return move if are_numbers and all(0 <= slot < slot_count for slot in move) else None
