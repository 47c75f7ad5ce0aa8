"""Checking one step: its plain marks, and its proof's links, breaks, splits and conclusion."""

from __future__ import annotations

from kabe_rules.model.board import CLEARED, FILLED, UNDECIDED
from kabe_rules.proof.claims import Rejected, Step
from kabe_rules.proof.shapes import TooManyShapes
from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from kabe_rules.model.board import Board, Move
    from kabe_rules.model.puzzle import Puzzle
    from kabe_rules.proof.claims import Case, Proof, Remark
    from kabe_rules.proof.lemmas import Lemmas

ACCEPTED = "accepted"
REJECTED = "rejected"
UNCHECKABLE = "uncheckable"

OPPOSITE = {FILLED: CLEARED, CLEARED: FILLED}


class StepCheck:
    """The checker's answer. `reason` says why a step is not accepted, and is None if it is."""

    def __init__(self, status: str, reason: Message | None = None) -> None:
        self.status = status
        self.reason = reason

    def __repr__(self) -> str:
        return f"<StepCheck {self.status}: {self.reason}>" if self.reason else f"<StepCheck {self.status}>"


class Checker:
    """Checks steps on one puzzle. Its private methods raise `Rejected` at the first fault."""

    def __init__(self, puzzle: Puzzle, lemmas: type[Lemmas]) -> None:
        self._puzzle = puzzle
        self._lemmas = lemmas

    def check(self, board: Board, data: object) -> StepCheck:
        """Judge a step, given in the API's shape, as the next one on this board."""
        marks = list(board.marks)
        try:
            step = Step(self._puzzle, data, Message("proof-check.step"))
            if "search" in [each.technique for each in [step, *step.parts]]:
                return StepCheck(UNCHECKABLE, Message("proof-check.search"))
            # Anything would follow from marks that break a rule already.
            if self._is_broken(marks, 0):
                return StepCheck(UNCHECKABLE, Message("proof-check.broken-board"))
            try:
                self._check_step(marks, step)
            except Rejected:
                finished = self._with_finished_regions(board, step.move)
                if finished == marks:
                    raise
                self._check_step(finished, step)
        except Rejected as rejection:
            return StepCheck(REJECTED, rejection.reason)
        return StepCheck(ACCEPTED)

    def _with_finished_regions(self, board: Board, move: Move) -> list[int]:
        """Clear what a lemma confirms inside finished regions. Players leave it blank; hints assume it."""
        cells = {cell for region in self._puzzle.check(board).finished for cell in region.cells}
        marks, moved = list(board.marks), dict(move)
        blank = [slot for slot, mark in enumerate(marks) if mark == UNDECIDED and slot not in moved]
        self._confirm(marks, [(slot, CLEARED) for slot in blank if self._cell_of(slot) in cells])
        return marks

    def _check_step(self, marks: list[int], step: Step) -> list[int]:
        """Return the marks after the step."""
        after = self._after(marks, step.move, step.where)
        if step.proof:
            self._check_proof(marks, step, step.proof)
        elif step.parts:
            for part in step.parts:
                marks = self._check_step(marks, part)
            if marks != after:
                raise Rejected(Message("proof-check.parts-differ"))
        else:
            self._check_plain(marks, step.move, step.where)
        return after

    def _check_plain(self, marks: list[int], move: Move, where: Message) -> None:
        unconfirmed = self._confirm(list(marks), move)
        if unconfirmed:
            raise Rejected(Message("proof-check.not-plain", where=where, slot=self._name(unconfirmed[0][0])))

    def _confirm(self, marks: list[int], move: Move) -> Move:
        """Add to `marks` each mark whose opposite breaks a rule at once, and return the others."""
        while True:
            left = []
            for slot, mark in move:
                marks[slot] = OPPOSITE[mark]
                if self._is_broken(marks, self._cell_of(slot)):
                    marks[slot] = mark
                else:
                    marks[slot] = UNDECIDED
                    left.append((slot, mark))
            if len(left) in (0, len(move)):
                return left
            # Marks often follow each other along a line, and its direction is not known.
            move = left[::-1]

    def _check_proof(self, marks: list[int], step: Step, proof: Proof) -> None:
        where = step.where
        if proof.split:
            survivors = self._survivors_of_split(marks, proof.split, proof.cases, where)
            if not survivors:
                raise Rejected(Message("proof-check.no-survivor", where=where))
            shown = [(slot, mark) for slot, mark in step.move if all(s[slot] == mark for s in survivors)]
        else:
            if len(proof.cases) != 1 or len(proof.cases[0].move) != 1:
                raise Rejected(Message("proof-check.not-a-what-if", where=where))
            if self._survivors(marks, proof.cases[0]):
                raise Rejected(Message("proof-check.what-if-survives", where=where))
            shown = [(slot, OPPOSITE[mark]) for slot, mark in proof.cases[0].move]
        for slot, mark in step.move:
            if (slot, mark) not in shown:
                raise Rejected(Message("proof-check.wrong-conclusion", where=where, slot=self._name(slot)))
        size = sum([case.size for case in proof.cases])
        if proof.size != size:
            raise Rejected(Message("proof-check.wrong-size", where=where, claimed=proof.size, size=size))

    def _survivors(self, marks: list[int], case: Case) -> list[list[int]]:
        """Check a case, and return the marks at each of its ends that breaks no rule."""
        marks = self._after(marks, case.move, case.where, may_be_empty=True)
        for link in case.links:
            after = self._after(marks, link.move, link.where)
            self._check_plain(marks, link.move, link.where)
            marks = after
        if case.split:
            return self._survivors_of_split(marks, case.split, case.cases, case.where)
        if not case.breaks:
            return [marks]
        claimed = case.breaks
        for code, cells in self._lemmas(self._puzzle, marks).breaks(min(claimed.cells, default=0)):
            if code == claimed.code and claimed.cells.issuperset(cells):
                return []
        raise Rejected(Message("proof-check.false-break", where=case.where, code=claimed.code))

    def _survivors_of_split(
        self, marks: list[int], split: Remark, cases: list[Case], where: Message
    ) -> list[list[int]]:
        is_known = False
        for listing in self._listings(marks, split):
            if _is_covered(listing, cases):
                return [survivor for case in cases for survivor in self._survivors(marks, case)]
            is_known = True
        if is_known:
            raise Rejected(Message("proof-check.case-missing", where=where, code=split.code))
        raise Rejected(Message("proof-check.false-split", where=where, code=split.code))

    def _listings(self, marks: list[int], split: Remark) -> Iterator[Iterable[Move]]:
        if split.code != "either-way":
            yield from self._lemmas(self._puzzle, marks).listings(split.code, split.cells)
            return
        for slot in range(len(marks)):
            if split.cells.issuperset(self._puzzle.slot_cells(slot)):
                yield [[(slot, FILLED)], [(slot, CLEARED)]]

    def _after(self, marks: list[int], move: Move, where: Message, may_be_empty: bool = False) -> list[int]:
        if not move and not may_be_empty:
            raise Rejected(Message("proof-check.no-marks", where=where))
        after = list(marks)
        for slot, mark in move:
            if marks[slot] != UNDECIDED:
                raise Rejected(Message("proof-check.marked-already", where=where, slot=self._name(slot)))
            after[slot] = mark
        return after

    def _is_broken(self, marks: list[int], near: int) -> bool:
        return any(True for _ in self._lemmas(self._puzzle, marks).breaks(near))

    def _cell_of(self, slot: int) -> int:
        return self._puzzle.slot_cells(slot)[0]

    def _name(self, slot: int) -> Message:
        places = [self._puzzle.grid.place(cell) for cell in self._puzzle.slot_cells(slot)]
        return Message("proof-check.slot", count=len(places), places=places)


def _is_covered(listing: Iterable[Move], cases: list[Case]) -> bool:
    """Tell whether each move of the listing makes all the marks that one of the cases supposes."""
    supposed = [set(case.move) for case in cases]
    try:
        return all(any(marks.issubset(move) for marks in supposed) for move in listing)
    except TooManyShapes:
        return False
