"""The way through a puzzle, as a stream of rounds. Hints, walkthroughs and grades all read it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from kabe_engine.core.deadline import Deadline
from kabe_engine.logic.propagate import applied, closure, marks_as_bits, up_to_tier
from kabe_engine.logic.reason import Reason
from kabe_engine.logic.technique import LISTING_TIER, Deduction, Method, Position, Technique, shared_method
from kabe_engine.logic.what_if import Refutation, refute
from kabe_rules import Board
from kabe_rules.text.message import Message

WHAT_IF = shared_method("what-if", 5)
SEARCH = shared_method("search", 6)

MATCHES_TO_CHOOSE_FROM = 3
"""From the listing tier up, a round looks at this many and takes one."""
SEARCH_MARKS_TO_TRY = 24


@dataclass(frozen=True)
class Round:
    """A round is one method applied to one position, with all the deductions that it makes there."""

    before: Position
    after: Position
    method: Method
    deductions: list[Deduction]
    ways: int = 1
    """The method was seen to apply in this many places."""
    refutation: Refutation | None = None


class SolvePath:
    """A path goes forward from a position, always by the easiest method and near the last mark."""

    def __init__(
        self, position: Position, techniques: Sequence[Technique[Any]], deadline: Deadline, near: int = 0
    ) -> None:
        self.position = position
        self._techniques = list(techniques)
        self._deadline = deadline
        self._near = near
        self._last: Technique[Any] | None = None

    def technique_rounds(self) -> Iterator[Round]:
        """Yield rounds until the kind's techniques stall, or show that no solution fits."""
        while (
            self.position.undecided
            and not self.position.contradiction()
            and (found := self._technique_round())
        ):
            yield self._advance(found)

    def rounds(self, target: Board) -> Iterator[Round]:
        """Yield rounds until every mark of `target` is made. All solutions must share those marks."""
        filled, cleared = marks_as_bits(self.position, target)
        while self.position.undecided & (filled | cleared):
            yield self._advance(
                self._technique_round() or self._what_if_round() or self._search_round(filled, cleared)
            )

    def _advance(self, found: Round) -> Round:
        self.position = found.after
        self._near = self._cell_of(found.deductions[-1])
        return found

    def _technique_round(self) -> Round | None:
        """Apply the first technique that finds anything, starting with the nearest place."""
        for technique in self._techniques_in_turn():
            self._deadline.check()
            is_costly = technique.tier >= LISTING_TIER
            matches = list(
                islice(technique.find(self.position), MATCHES_TO_CHOOSE_FROM if is_costly else None)
            )
            if matches:
                self._last = technique
                matches.sort(key=self._distance)
                return self._round(technique, matches[:1] if is_costly else matches, len(matches))
        return None

    def _techniques_in_turn(self) -> list[Technique[Any]]:
        """Order the techniques so that those of the first tier take turns, and each finds more at once."""
        first_tier = up_to_tier(self._techniques, 1)
        turn = first_tier.index(self._last) if self._last in first_tier else 0
        return first_tier[turn:] + first_tier[:turn] + self._techniques[len(first_tier) :]

    def _what_if_round(self) -> Round | None:
        refutation = refute(self.position, self._techniques, self._deadline)
        if not refutation:
            return None
        opposite = Deduction(refutation.cleared, refutation.filled, refutation.contradiction.explain)
        return self._round(WHAT_IF, [opposite], refutation=refutation)

    def _search_round(self, filled: int, cleared: int) -> Round:
        """Take from the solution the mark that lets the easy techniques go furthest."""
        position = self.position
        open_slots = position.undecided & (filled | cleared)
        guessed = [bit for guess in position.guesses() if (bit := (guess[0] | guess[1]) & open_slots)]
        candidates = list(dict.fromkeys(guessed))[:SEARCH_MARKS_TO_TRY] or [open_slots & -open_slots]
        easy = up_to_tier(self._techniques, 2)

        def left_after(bit: int) -> int:
            reached: Position = closure(position.after(bit & filled, bit & cleared), easy, self._deadline)
            return reached.undecided.bit_count()

        best = min(candidates, key=left_after)
        marks = best & filled, best & cleared
        return self._round(SEARCH, [Deduction(*marks, partial(_search_reason, position, *marks))])

    def _round(
        self, method: Method, deductions: list[Deduction], ways: int = 1, refutation: Refutation | None = None
    ) -> Round:
        return Round(self.position, applied(self.position, deductions), method, deductions, ways, refutation)

    def _cell_of(self, deduction: Deduction) -> int:
        """Return a cell at the deduction's first mark."""
        marks = deduction.filled | deduction.cleared
        return self.position.puzzle.slot_cells(self.position.slots(marks & -marks)[0])[0]

    def _distance(self, deduction: Deduction) -> int:
        """Count the rows and columns from the last mark to the deduction."""
        width = self.position.puzzle.width
        (row, column), (near_row, near_column) = (
            divmod(self._cell_of(deduction), width),
            divmod(self._near, width),
        )
        return abs(row - near_row) + abs(column - near_column)


def _search_reason(position: Position, filled: int, cleared: int) -> Reason:
    slot, mark = position.slot_name(filled | cleared), position.mark_name(bool(filled))
    return Reason(Message("search.reason", slot=slot, mark=mark), ())
