"""Going over a played game, to find the few moments that a player can learn from."""

import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from kabe_engine.core.deadline import Deadline, OutOfTime
from kabe_engine.kinds.registry import engine_of
from kabe_engine.logic.proof import LARGEST_HARD_PROOF, opposite
from kabe_engine.logic.proof_search import ProofSearch
from kabe_engine.logic.propagate import marks_as_bits, move_of, up_to_tier
from kabe_engine.logic.solve_path import SolvePath
from kabe_engine.logic.technique import Marks, Position
from kabe_engine.logic.trial import ROUND_WORK, WorkMeter
from kabe_engine.solver.solve import Verdict, solve_until
from kabe_engine.teaching.hint import with_finished_regions
from kabe_engine.teaching.narration import proof_step, steps_of
from kabe_engine.teaching.played_moves import PlayedMove, read_moves
from kabe_engine.teaching.refutation import refuting_step, smallest_refutation
from kabe_engine.teaching.step import Step
from kabe_rules import CLEARED, FILLED, UNDECIDED, Board, Puzzle
from kabe_rules.model.puzzle import check_puzzle
from kabe_rules.text.catalogue import ENGLISH

MOST_LEAPS = MOST_STALLS = 2
LEAP_SIZE = 5
"""A mark is a leap if its smallest proof is larger by this much than the step that was on offer."""
LEAP_WORK = 10_000
"""The search for leaps ends after this much work, so that a long game is still reviewed quickly."""
SHORTEST_STALL_SECONDS = 20
STALL_FACTOR = 4
"""A stall is also this many times longer than the player's median move."""


@dataclass(frozen=True)
class Moment:
    """A move worth a second look, counted from 0, with a step from the board as it was before that move."""

    move: int
    type: Literal["mistake", "leap", "stall"]
    step: Step


@dataclass(frozen=True)
class ReviewResult:
    """The moments of a game in order, with the verdict on its puzzle."""

    puzzle: Puzzle
    status: Verdict
    moments: tuple[Moment, ...] = ()

    def to_dict(self, language: str = ENGLISH) -> dict[str, Any]:
        """Return the reply of `/review`."""
        moments = [
            {"move": moment.move, "type": moment.type, "step": moment.step.to_dict(self.puzzle, language)}
            for moment in self.moments
        ]
        return {"status": self.status, "moments": moments}


def review(
    puzzle: Puzzle, moves: Sequence[Mapping[str, Any]], *, time_limit: float | None = None
) -> ReviewResult:
    """Find a game's first mistake, leaps and stalls. A move is `{filled, cleared, erased, seconds}`."""
    check_puzzle(puzzle)
    played, deadline = read_moves(puzzle, moves), Deadline(time_limit)
    solved = solve_until(deadline, puzzle, certain=True)
    if not solved.certain:
        return ReviewResult(puzzle, "none" if solved.status == "none" else "timeout")
    moments: list[Moment] = []
    status = solved.status
    try:
        for moment in _Reviewer(puzzle, solved.certain, deadline).moments(played):
            moments.append(moment)
    except OutOfTime:
        status = "timeout"
    return ReviewResult(puzzle, status, tuple(sorted(moments, key=lambda moment: moment.move)))


class _Turn(NamedTuple):
    """A move that was made on a board with no wrong mark."""

    move: int
    before: Marks
    made: Marks
    """These are the move's marks, on slots that did not have them."""
    near: int
    """The player had last marked at this cell."""


class _Reviewer:
    """The judge of one puzzle's games. A mark is right if every solution has it, and wrong if none does."""

    def __init__(self, puzzle: Puzzle, certain: Board, deadline: Deadline) -> None:
        engine = engine_of(puzzle.kind)
        self._puzzle, self._certain, self._deadline = puzzle, certain, deadline
        self._methods = engine.methods
        self._start = engine.position.start(puzzle)
        self._right = marks_as_bits(self._start, certain)
        self._meter = WorkMeter(deadline)

    def moments(self, played: list[PlayedMove]) -> Iterator[Moment]:
        turns = list(self._turns(played))
        mistake = next((turn for turn in turns if any(self._wrong(turn.made))), None)
        if mistake:
            yield self._mistake(mistake)
        others = [turn for turn in turns if turn is not mistake]
        stalls = list(self._stalls(others, played))
        yield from stalls
        stalled = {moment.move for moment in stalls}
        yield from self._leaps([t for t in others if t.move not in stalled and not any(self._wrong(t.made))])

    def _turns(self, played: list[PlayedMove]) -> Iterator[_Turn]:
        filled = cleared = near = 0
        for index, (marks, _) in enumerate(played):
            self._deadline.check()
            fills, clears, erases = (
                self._start.slot_bits(slot for slot, mark in marks.items() if mark == wanted)
                for wanted in (FILLED, CLEARED, UNDECIDED)
            )
            if not any(self._wrong((filled, cleared))):
                yield _Turn(index, (filled, cleared), (fills & ~filled, clears & ~cleared), near)
            filled, cleared = filled & ~(clears | erases) | fills, cleared & ~(fills | erases) | clears
            near = self._start.cell_at(fills | clears) if fills | clears else near

    def _wrong(self, marks: Marks) -> Marks:
        return marks[0] & self._right[1], marks[1] & self._right[0]

    def _mistake(self, turn: _Turn) -> Moment:
        wrong = self._wrong(turn.made)
        # The move may have overwritten the right mark, which is no help in showing why that mark was right.
        position = self._start.after(turn.before[0] & ~wrong[1], turn.before[1] & ~wrong[0])
        return Moment(turn.move, "mistake", refuting_step(position, self._methods, wrong, self._meter))

    def _stalls(self, turns: list[_Turn], played: list[PlayedMove]) -> Iterator[Moment]:
        times = [seconds for _, seconds in played if seconds is not None]
        shortest = max(SHORTEST_STALL_SECONDS, STALL_FACTOR * statistics.median_low(times or [0]))
        waits = sorted(((played[turn.move].seconds or 0, turn) for turn in turns), key=lambda pair: -pair[0])
        for seconds, turn in waits[:MOST_STALLS]:
            if seconds >= shortest:
                path = SolvePath(self._as_seen(turn), self._methods, self._deadline, turn.near)
                if found := next(path.rounds(self._certain), None):
                    yield Moment(turn.move, "stall", next(steps_of(found)))

    def _leaps(self, turns: list[_Turn]) -> Iterator[Moment]:
        limit, count = self._meter.spent + LEAP_WORK, 0
        for turn in turns:
            if count == MOST_LEAPS or self._meter.spent > limit:
                return
            if step := self._easier_step(turn):
                count += 1
                yield Moment(turn.move, "leap", step)

    def _easier_step(self, turn: _Turn) -> Step | None:
        """Return the step that was on offer, if each of the turn's marks was far harder to prove."""
        made = turn.made[0] & self._right[0], turn.made[1] & self._right[1]
        position = self._with_unwritten_marks(self._start.after(*turn.before), made) if any(made) else None
        if not position or self._is_provable(position, made, LEAP_SIZE):
            return None
        seen = self._as_seen(turn)
        if found := next(SolvePath(seen, self._methods, self._deadline, turn.near).technique_rounds(), None):
            return next(steps_of(found))
        search = ProofSearch(seen, self._methods, self._right, self._meter)
        proof = search.smallest(search.wrong_guesses(), LARGEST_HARD_PROOF, nested_work=0)
        if proof and not self._is_provable(
            position, made, proof.size + LEAP_SIZE - 1, nested_work=LEAP_WORK // 20
        ):
            return proof_step(seen, proof)
        return None

    def _with_unwritten_marks(self, position: Position, made: Marks) -> Position | None:
        """Add the obvious cleared marks, which many players keep in their heads.

        Return None if a plain technique gives one of the marks made, which is then no leap.
        """
        techniques = self._methods.techniques
        while not position.contradiction():
            self._meter.spend(ROUND_WORK)
            if any(f & made[0] or c & made[1] for each in techniques for f, c, _ in each.find(position)):
                break
            unwritten = 0
            for technique in up_to_tier(techniques, 1):
                for deduction in technique.find(position):
                    unwritten |= deduction.cleared
            if not unwritten:
                return position
            position = position.after(0, unwritten)
        return None

    def _is_provable(self, position: Position, marks: Marks, most: int, nested_work: int = 0) -> bool:
        wrong = opposite((marks[0] & position.undecided, marks[1] & position.undecided))
        return bool(smallest_refutation(position, self._methods, wrong, self._meter, most, nested_work))

    def _as_seen(self, turn: _Turn) -> Position:
        """Return the position before a turn, on which a hint would have been given."""
        start, puzzle = self._start, self._puzzle
        board = puzzle.start_board().after(move_of(start, *turn.before))
        board = with_finished_regions(puzzle, board, puzzle.check(board), self._certain)
        return start.after(*marks_as_bits(start, board))
