"""Proofs for one puzzle, which come out the same however the puzzle is turned or mirrored."""

from collections.abc import Sequence
from functools import cached_property

from kabe_engine.core.deadline import Deadline
from kabe_engine.logic.dead_ends import DeadEnds
from kabe_engine.logic.proof import LARGEST_HARD_PROOF, LARGEST_PROOF, LARGEST_SMALL_PROOF, Cases, Proof
from kabe_engine.logic.proof_search import NESTED_WORK, ProofSearch
from kabe_engine.logic.replay import replayed, replayed_split
from kabe_engine.logic.technique import EVERYWHERE, Marks, Methods, Position
from kabe_engine.logic.trial import WorkMeter
from kabe_rules.model.symmetry import SYMMETRIES, source_cells

USUAL_CELLS = 100
"""On a larger board each position costs more, so a search may build fewer."""
MOST_CELLS_SEARCHED_AFRESH = 144
"""On a larger board, a search passes by the dead ends of the searches before it."""
WORK_AFTER_FAILURE = 1_500
"""Once a path has needed a long proof or a search, a thorough look at each step would only make it slow."""


class Prover:
    """Searches the puzzle's canonical form, and replays what it finds on the puzzle as it was given.

    A search takes the first of equal proofs and stops after a fixed amount of work, so its result would
    otherwise depend on the orientation. This way a walkthrough's proofs are those that the grade counts.
    A part of a board is searched as it lies.
    """

    def __init__(self, start: Position, methods: Methods, deadline: Deadline, near: int | None) -> None:
        """The first proof is as close as may be to the cell `near`, and each later one to the one before."""
        self._start = start
        self._methods = methods
        self._meter = WorkMeter(deadline)
        puzzle = start.puzzle
        self._is_part = start.cell_count < puzzle.grid.size
        self._form = start
        self._sources: Sequence[int] = range(puzzle.grid.size)
        if not self._is_part:
            form = puzzle.canonical()
            symmetry = next(each for each in SYMMETRIES if puzzle.transformed(each) == form)
            self._form = start.start(form)
            self._sources = source_cells(puzzle.grid, symmetry)
        self._near = 0 if near is None else self._sources.index(near)
        self._nested_work = NESTED_WORK * USUAL_CELLS // max(USUAL_CELLS, start.cell_count)
        self._dead_ends = DeadEnds()
        self._hardest = 0

    def smallest(self, position: Position, target: Marks) -> Proof | None:
        """Find the smallest proof of any of the target's marks, on a position where nothing plain applies."""
        new = tuple(
            self._to_form(marks) & self._form.undecided for marks in (position.filled, position.cleared)
        )
        form = self._form = self._form.after(*new)
        is_large = form.cell_count > MOST_CELLS_SEARCHED_AFRESH
        self._dead_ends.forget_near(new[0] | new[1] if is_large else EVERYWHERE)
        form_target = self._to_form(target[0]), self._to_form(target[1])
        has_passed_by = bool(self._dead_ends)
        proof = self._search(form_target, LARGEST_PROOF)
        if has_passed_by and _class_of(proof) > self._hardest:
            # This step would raise the level, or spoil the path, so it gets a full search.
            self._dead_ends.forget_near(EVERYWHERE)
            proof = self._search(form_target, proof.size if proof else LARGEST_PROOF) or proof
        self._hardest = max(self._hardest, _class_of(proof))
        if self._hardest > LARGEST_SMALL_PROOF:
            self._nested_work = min(self._nested_work, WORK_AFTER_FAILURE)
        if not proof:
            return None
        conclusion = proof.conclusion(form)
        self._near = form.cell_at(conclusion[0] | conclusion[1])
        if self._is_part:
            return proof
        if again := self._replayed(position, proof, conclusion):
            return again
        # A few deductions depend on which cell they start from, and so may not be found again.
        search = ProofSearch(position, self._methods, target, self._meter)
        return search.smallest(search.wrong_guesses(), nested_work=self._nested_work)

    def _search(self, target: Marks, most: int) -> Proof | None:
        search = ProofSearch(self._form, self._methods, target, self._meter, self._dead_ends)
        return search.smallest(sorted(search.wrong_guesses(), key=self._distance), most, self._nested_work)

    def _replayed(self, position: Position, proof: Proof, conclusion: Marks) -> Proof | None:
        cases = tuple(case.converted(self._from_form) for case in proof.cases)
        if proof.splitter and proof.split:
            goal = self._from_form(conclusion[0]), self._from_form(conclusion[1])
            again = replayed_split(position, Cases(proof.splitter, proof.split, cases), goal, self._meter)
            return again and Proof(again.cases, again.splitter, again.split)
        case = replayed(position.after(*cases[0].supposed), cases[0], None, self._meter)
        return Proof((case,)) if case else None

    def _distance(self, guess: Marks) -> int:
        return self._form.puzzle.grid.distance(self._near, self._form.cell_at(guess[0] | guess[1]))

    @cached_property
    def _slot_sources(self) -> list[int]:
        """For each slot of the canonical form, this gives the puzzle's slot that lands on it."""
        puzzle, form = self._start.puzzle, self._form.puzzle
        slot_at = {frozenset(puzzle.slot_cells(slot)): slot for slot in range(puzzle.slot_count)}
        return [
            slot_at[frozenset(self._sources[cell] for cell in form.slot_cells(slot))]
            for slot in range(form.slot_count)
        ]

    @cached_property
    def _form_slots(self) -> dict[int, int]:
        return {source: slot for slot, source in enumerate(self._slot_sources)}

    def _to_form(self, bits: int) -> int:
        if self._is_part:
            return bits
        return self._form.slot_bits(self._form_slots[slot] for slot in self._start.slots(bits))

    def _from_form(self, bits: int) -> int:
        return self._start.slot_bits(self._slot_sources[slot] for slot in self._form.slots(bits))


def _class_of(proof: Proof | None) -> int:
    """Round a proof's size up to the next one at which a level, or the promise of small steps, ends."""
    limits = 1, LARGEST_HARD_PROOF, LARGEST_SMALL_PROOF
    return next((limit for limit in limits if proof and proof.size <= limit), LARGEST_PROOF)
