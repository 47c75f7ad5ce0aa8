"""The way through a puzzle, as a stream of rounds. Hints, walkthroughs and grades all read it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from kabe_engine.core.deadline import Deadline
from kabe_engine.logic.changed_views import ChangedViews
from kabe_engine.logic.proof import Proof
from kabe_engine.logic.propagate import applied, closure, marks_as_bits, up_to_tier
from kabe_engine.logic.prover import Prover
from kabe_engine.logic.reason import Reason
from kabe_engine.logic.technique import Deduction, Marks, Method, Methods, Position, Technique, shared_method
from kabe_rules import Board
from kabe_rules.text.message import Message

SEARCH = shared_method("search", 6)

SEARCH_MARKS_TO_TRY = 24
MOST_CELLS_SEEN_WHOLE = 2_500
"""On a larger board, techniques look only near new marks, and each independent part gets its own path."""


@dataclass(frozen=True)
class Round:
    """A round is one method applied to one position. It makes some deductions, or else one proof."""

    before: Position
    after: Position
    method: Method
    deductions: tuple[Deduction, ...] = ()
    proof: Proof | None = None

    @property
    def step_count(self) -> int:
        return len(self.deductions) or 1

    @property
    def size(self) -> int:
        """This is the size of the proof. A plain deduction counts as 1."""
        return self.proof.size if self.proof else 1


class SolvePath:
    """A path goes forward from a position, always by the step that is smallest to check.

    Of equally small steps it takes the one of lowest tier, and then the one nearest to the last mark.
    """

    def __init__(
        self, position: Position, methods: Methods, deadline: Deadline, near: int | None = None
    ) -> None:
        """`near` is the cell where a player has just been working, if there is one."""
        self.position = position
        self._methods = methods
        self._techniques = list(methods.techniques)
        self._deadline = deadline
        self._first_near = near
        self._near = near or 0
        self._last: Technique[Any] | None = None
        self._views = ChangedViews(self._techniques) if position.cell_count > MOST_CELLS_SEEN_WHOLE else None

    def technique_rounds(self) -> Iterator[Round]:
        """Yield rounds until the plain techniques stall, or show that no solution fits."""
        view = self.position
        while view.undecided and not view.contradiction() and (found := self._technique_round()):
            yield self._advance(found)
            view = found.after
            if self._views:
                view = self._views.for_tier(1, view).narrowed(found.before.undecided ^ view.undecided)

    def proved_rounds(self, aim: Board) -> Iterator[Round]:
        """Yield rounds until techniques and proofs stall. There must be a solution with the marks of `aim`.

        A proof stands on its own, so the marks only say what is worth trying to prove.
        """
        marks = marks_as_bits(self.position, aim)
        while self.position.undecided and (found := self._technique_round() or self._proof_round(marks)):
            yield self._advance(found)

    def rounds(self, target: Board) -> Iterator[Round]:
        """Yield rounds until every mark of `target` is made. All solutions must share those marks."""
        filled, cleared = marks = marks_as_bits(self.position, target)
        while self.position.undecided & (filled | cleared):
            found = self._technique_round()
            if not found and self._views and (parts := self.position.parts()):
                yield from self._rounds_of_parts(parts, target)
                self.position = self.position.after(*marks_as_bits(self.position, target))
            else:
                yield self._advance(found or self._proof_round(marks) or self._search_round(*marks))

    def _rounds_of_parts(self, parts: Sequence[Position], target: Board) -> Iterator[Round]:
        """Finish one part after another, the nearest first."""
        near = self._near
        for part in sorted(parts, key=lambda part: self._distance(part, part.undecided)):
            yield from SolvePath(part, self._methods, self._deadline, near).rounds(target)

    def _advance(self, found: Round) -> Round:
        last = (
            found.deductions[-1][:2]
            if found.deductions
            else (found.before.undecided ^ found.after.undecided, 0)
        )
        self.position = found.after
        self._near = found.after.cell_at(last[0] | last[1])
        return found

    def _technique_round(self) -> Round | None:
        """Apply the first technique that finds anything, starting with the nearest place."""
        found = self._first_round_in_view()
        if not found and self._views:
            self._views.forget()  # A distant mark can matter too.
            found = self._first_round_in_view()
        return found

    def _first_round_in_view(self) -> Round | None:
        position = self.position
        for technique in self._techniques_in_turn():
            self._deadline.check()
            view = self._views.next_for(technique, position) if self._views else position
            if deductions := list(technique.find(view)):
                deductions.sort(key=lambda each: self._distance(position, each.filled | each.cleared))
                self._last = technique
                return self._round(technique, deductions)
        return None

    def _techniques_in_turn(self) -> list[Technique[Any]]:
        """Order the techniques so that those of the first tier take turns, and each finds more at once.

        A round costs more on a large board, so there the rest of the last round's tier always goes first.
        """
        if self._views and self._last:
            later = self._techniques[self._techniques.index(self._last) + 1 :]
            rest = up_to_tier(later, self._last.tier)
            return rest + [technique for technique in self._techniques if technique not in rest]
        first_tier = up_to_tier(self._techniques, 1)
        turn = first_tier.index(self._last) if self._last in first_tier else 0
        return first_tier[turn:] + first_tier[:turn] + self._techniques[len(first_tier) :]

    @cached_property
    def _prover(self) -> Prover:
        return Prover(self.position, self._methods, self._deadline, self._first_near)

    def _proof_round(self, target: Marks) -> Round | None:
        position = self.position
        proof = self._prover.smallest(position, target)
        return proof and Round(
            position, position.after(*proof.conclusion(position)), proof.method, proof=proof
        )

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
        return self._round(SEARCH, [search_deduction(position, (best & filled, best & cleared))])

    def _round(self, method: Method, deductions: list[Deduction]) -> Round:
        return Round(self.position, applied(self.position, deductions), method, tuple(deductions))

    def _distance(self, position: Position, slots: int) -> int:
        return position.puzzle.grid.distance(self._near, position.cell_at(slots))


def search_deduction(position: Position, mark: Marks) -> Deduction:
    """Make the deduction of one mark that only the exact solver vouches for."""
    return Deduction(*mark, partial(_search_reason, position, *mark))


def _search_reason(position: Position, filled: int, cleared: int) -> Reason:
    slot, mark = position.slot_name(filled | cleared), position.mark_name(bool(filled))
    return Reason(Message("search.reason", slot=slot, mark=mark), ())
