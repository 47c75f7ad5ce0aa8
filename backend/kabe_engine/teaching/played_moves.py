"""Reading the moves of a played game, as a review is given them."""

import math
from itertools import pairwise
from typing import Any, NamedTuple

from kabe_rules import CLEARED, FILLED, UNDECIDED, BadBoard, Puzzle
from kabe_rules.model.tables import is_whole_number
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

MOST_MOVES = 20_000
MARK_FIELDS = {"filled": FILLED, "cleared": CLEARED, "erased": UNDECIDED}


class PlayedMove(NamedTuple):
    """The new marks of one move, and how long the player took over it, if that is known."""

    marks: dict[int, int]
    seconds: float | None


def read_moves(puzzle: Puzzle, moves: object) -> list[PlayedMove]:
    """Check a list of `{filled, cleared, erased, seconds}` against the puzzle. Raises BadBoard."""
    if not isinstance(moves, list | tuple):
        raise BadBoard(Message("review.not-a-list", value=quoted(moves)))
    if len(moves) > MOST_MOVES:
        raise BadBoard(Message("review.too-many-moves", most=MOST_MOVES, count=len(moves)))
    given = dict(puzzle.given_marks())
    marks = [_marks_of(move, index, puzzle.slot_count, given) for index, move in enumerate(moves)]
    times = _durations([_seconds_of(move, index) for index, move in enumerate(moves)])
    return [PlayedMove(*pair) for pair in zip(marks, times, strict=True)]


def _marks_of(move: object, index: int, slot_count: int, given: dict[int, int]) -> dict[int, int]:
    if not isinstance(move, dict) or not move.keys() <= {*MARK_FIELDS, "seconds"}:
        odd = (
            next(key for key in move if key not in {*MARK_FIELDS, "seconds"})
            if isinstance(move, dict)
            else move
        )
        raise BadBoard(Message("review.not-a-move", move=index, value=quoted(odd)))
    marks: dict[int, int] = {}
    for name, mark in MARK_FIELDS.items():
        slots = move.get(name, [])
        is_list = isinstance(slots, list | tuple)
        for slot in slots if is_list else [slots]:
            if not is_list or not is_whole_number(slot) or not 0 <= slot < slot_count:
                last, value = slot_count - 1, quoted(slot)
                raise BadBoard(Message("review.bad-slots", name=name, move=index, last=last, value=value))
            if marks.setdefault(slot, mark) != mark:
                raise BadBoard(Message("review.slot-twice", move=index, slot=slot))
            if mark not in (UNDECIDED, given.get(slot, mark)):
                raise BadBoard(Message("review.given-slot", move=index, slot=slot))
    return {slot: mark for slot, mark in marks.items() if slot not in given}


def _seconds_of(move: dict[str, Any], index: int) -> float | None:
    seconds = move.get("seconds")
    if seconds is None:
        return None
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not 0 <= seconds < math.inf:
        raise BadBoard(Message("review.bad-seconds", move=index, value=quoted(seconds)))
    return float(min(seconds, 10**9))


def _durations(times: list[float | None]) -> list[float | None]:
    """Turn the clock's readings into each move's own time. Times that ever fall are such times already."""
    known = [time for time in times if time is not None]
    if any(later < earlier for earlier, later in pairwise(known)):
        return times
    return [
        None if None in (start, end) else (end or 0) - (start or 0) for start, end in pairwise([0.0, *times])
    ]
