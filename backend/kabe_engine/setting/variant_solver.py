"""Solving very many variants of one draft, where the solutions of one are often those of the next."""

from collections import defaultdict, deque
from itertools import islice

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.registry import engine_of
from kabe_engine.solver.probe import probe
from kabe_engine.solver.solve import SolveResult
from kabe_rules import UNKNOWN, Board, Puzzle
from kabe_rules.model.editing import changed_cells
from kabe_rules.model.report import SOLVED

REMEMBERED_PER_CLUE = 6


class VariantSolver:
    """It remembers the solutions that it finds. A variant that two of them fit needs no search."""

    def __init__(self, draft: SolveResult, deadline: Deadline) -> None:
        self.deadline = deadline
        self._draft = draft.puzzle
        self._edits = engine_of(draft.puzzle.kind).edits
        self._known: set[tuple[int, ...]] = set()
        self._by_clue: dict[tuple[int, int], deque[Board]] = defaultdict(
            lambda: deque(maxlen=REMEMBERED_PER_CLUE)
        )
        """For each cell and clue, these are the latest solutions in which the clue would be right."""
        self._remember(draft)

    def solved(self, variant: Puzzle, effort: float) -> SolveResult:
        """Give what `probe` would, or a better verdict."""
        new_clues = [cell for cell in changed_cells(self._draft, variant) if variant.clues[cell]]
        boards = self._by_clue.get((new_clues[0], variant.clues[new_clues[0]]), ()) if new_clues else ()
        fitting = list(islice((each for each in boards if variant.check(each).status == SOLVED), 2))
        if len(fitting) == 2:
            return SolveResult(variant, "multiple", fitting[0], fitting[1])
        result = probe(variant, effort, self.deadline)
        self._remember(result)
        return result

    def _remember(self, result: SolveResult) -> None:
        for solution in filter(None, (result.solution, result.other_solution)):
            if (marks := tuple(solution.marks)) not in self._known:
                self._known.add(marks)
                for cell, number in enumerate(self._edits.numbers_in(result.puzzle, solution)):
                    for clue in (number, UNKNOWN) if number else ():
                        self._by_clue[cell, clue].appendleft(solution)
