"""Searching for unique puzzles near a draft.

Every change of one clue is tried first. Failing that, the search takes a nearby draft that has solutions,
and changes one clue after another so that fewer and fewer cells are loose.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, combinations, islice

from kabe_engine.core.allowance import Allowance, AllowanceSpent
from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.registry import engine_of
from kabe_engine.setting.constraints import Constraints
from kabe_engine.setting.variant_solver import VariantSolver
from kabe_engine.setting.variants import Variants, loose_cells
from kabe_engine.solver.probe import probe
from kabe_engine.solver.solve import SolveResult
from kabe_rules import UNKNOWN, Puzzle
from kabe_rules.model.editing import changed_cells, with_clues

# Work is counted in checks of the deadline, of which about 30,000 take a second on a 10x10.
MOST_WORK = 400_000
WORK_FOR_ALTERNATIVES = 3_000
"""Once there is a repair of one edit, the search goes on for this long."""
WORK_FOR_FEWER_EDITS = 50_000
"""Once there is a longer one, it goes on for this long."""
TIME_FOR_GRADING = 0.6
"""Once there is a repair, this share of any time limit that remains is kept for finding levels."""
WORK_FOR_ONE_PASS = 60_000
"""On a large board, one sort of change could otherwise take all the work."""
SECOND_EFFORT = 2
THOROUGH = 15
"""The effort for a draft that is promising, or that a first look left undecided."""
TRIED_PER_STEP = 400
SOLVABLE_PER_STEP = 12
"""A step of tightening chooses among this many drafts that have solutions."""
MOST_STEPS_WITHOUT_GAIN = 3


class RepairSearch:
    """One search, from a draft whose verdict is known."""

    def __init__(self, solved: SolveResult, constraints: Constraints, deadline: Deadline) -> None:
        self._solved = solved
        self._draft = solved.puzzle
        self._constraints = constraints
        self._work = Allowance(deadline, MOST_WORK)
        self._solver = VariantSolver(solved, self._work)
        self._tried = {solved.puzzle}
        self._tried_as_steps = {solved.puzzle}
        self._undecided: list[Puzzle] = []
        self._solvable: list[SolveResult] = []
        """These variants have several solutions."""

    def repairs(self) -> Iterator[Puzzle]:
        """Yield unique puzzles within the constraints, roughly the nearest to the draft first."""
        is_one_enough = False
        with suppress(AllowanceSpent):
            for repairs in self._passes():
                for puzzle in repairs:
                    is_one_enough = is_one_enough or len(changed_cells(self._draft, puzzle)) == 1
                    more = WORK_FOR_ALTERNATIVES if is_one_enough else WORK_FOR_FEWER_EDITS
                    self._work.left = min(self._work.left, more)
                    self._work.leave_time(TIME_FOR_GRADING)
                    yield puzzle
                if is_one_enough:
                    return

    def _passes(self) -> Iterator[Iterator[Puzzle]]:
        variants = Variants(self._solved, self._constraints, self._solver)
        is_loose = self._solved.status == "multiple" and self._constraints.allow(self._draft)
        edits = engine_of(self._draft.kind).edits
        first_effort, singles = edits.FIRST_EFFORT, variants.of_one_clue()
        if is_loose:
            # Tightening nearly always finds a repair, so it must not wait for a long pass.
            yield self._unique_among(singles, first_effort, edits.WORK_BEFORE_TIGHTENING)
            yield self._tightened(self._draft)
        yield self._unique_among(singles, first_effort)
        for effort in (SECOND_EFFORT, THOROUGH):
            undecided, self._undecided = self._undecided, []
            self._tried.difference_update(undecided)
            yield self._unique_among(undecided, effort)
        yield self._unique_among(variants.of_two_cells(), 1)
        if not is_loose:
            yield self._unique_among(self._renumbered(variants), THOROUGH)
        for start in sorted(self._solvable, key=lambda solved: len(loose_cells(solved))):
            yield self._tightened(start.puzzle)

    def _unique_among(
        self, puzzles: Iterable[Puzzle], effort: float, work: int = WORK_FOR_ONE_PASS
    ) -> Iterator[Puzzle]:
        stop = self._work.left - work
        for puzzle in self._new(puzzles, self._tried):
            solved = self._solver.solved(puzzle, effort)
            if solved.status == "unique":
                yield puzzle
            elif solved.status == "multiple":
                self._solvable.append(solved)
            elif solved.status == "timeout":
                self._undecided.append(puzzle)
            if self._work.left < stop:
                return

    def _new(self, puzzles: Iterable[Puzzle], tried: set[Puzzle]) -> Iterator[Puzzle]:
        for puzzle in puzzles:
            self._work.check()
            if puzzle not in tried and self._constraints.allow(puzzle):
                tried.add(puzzle)
                yield puzzle

    def _renumbered(self, variants: Variants) -> Iterator[Puzzle]:
        """Yield drafts that have solutions, by giving several cells whatever numbers then fit."""
        needed = self._constraints.missing_partners(self._draft)
        # Free every number, and then put back each one that leaves a solution, the furthest first.
        free = list(variants.clue_cells)
        for cell in reversed(variants.clue_cells):
            fewer = [each for each in free if each != cell]
            opened = with_clues(self._draft, dict.fromkeys(needed + fewer, UNKNOWN))
            if probe(opened, 4, self._work).solution:
                free = fewer
        yield from variants.numbered_by_solutions(needed + free, THOROUGH)
        stop = self._work.left - WORK_FOR_ONE_PASS
        for pair in chain(
            combinations(variants.clue_cells, 2),
            ((clue, empty) for empty in variants.empty_cells for clue in variants.clue_cells),
            combinations(variants.empty_cells, 2),
        ):
            yield from variants.numbered_by_solutions([*needed, *pair], 1)
            if self._work.left < stop:
                return

    def _tightened(self, start: Puzzle) -> Iterator[Puzzle]:
        """Take the change that leaves the fewest loose cells, again and again, until none is left."""
        solved = probe(start, THOROUGH, self._work, certain=True)
        least, steps_without_gain = _looseness(solved), 0
        while solved.status == "multiple" and steps_without_gain < MOST_STEPS_WITHOUT_GAIN:
            solved = min(self._next_steps(solved), key=self._cost, default=SolveResult(start, "none"))
            is_gain = _looseness(solved) < least or not solved.certain
            steps_without_gain = 0 if is_gain else steps_without_gain + 1
            least = min(least, _looseness(solved))
        if solved.status == "unique":
            yield solved.puzzle
            yield from self._without_needless_edits(solved.puzzle)

    def _next_steps(self, solved: SolveResult) -> Iterator[SolveResult]:
        variants = Variants(solved, self._constraints, self._solver)
        puzzles = self._new(chain(variants.keeping_solution(), variants.of_one_clue()), self._tried_as_steps)
        # While the loose cells are too many to find, the steps cannot be compared.
        wanted = SOLVABLE_PER_STEP if solved.certain else 1
        for puzzle in islice(puzzles, TRIED_PER_STEP):
            step = probe(puzzle, THOROUGH if wanted == 1 else THOROUGH // 3, self._work, certain=True)
            if step.status in ("unique", "multiple"):
                yield step
                wanted -= 1
                if step.status == "unique" or not wanted:
                    return

    def _cost(self, solved: SolveResult) -> tuple[int, int]:
        return _looseness(solved), len(changed_cells(self._draft, solved.puzzle))

    def _without_needless_edits(self, puzzle: Puzzle) -> Iterator[Puzzle]:
        """Take back each edit that later ones have made needless."""
        fewer = puzzle
        for cell in changed_cells(self._draft, puzzle):
            old = {each: self._draft.clues[each] for each in self._constraints.partners(cell)}
            back = with_clues(fewer, old)
            if self._constraints.allow(back) and probe(back, THOROUGH, self._work).status == "unique":
                fewer = back
        if fewer != puzzle:
            yield fewer


def _looseness(solved: SolveResult) -> int:
    """Count the loose cells. If they are not all known, every cell counts."""
    if solved.status == "unique":
        return 0
    return len(loose_cells(solved)) if solved.certain and solved.solution else solved.puzzle.grid.size + 1
