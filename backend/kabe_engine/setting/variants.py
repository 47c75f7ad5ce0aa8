"""The drafts that are one small change away from another, the likeliest to help first."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product, zip_longest

from kabe_engine.kinds.registry import engine_of
from kabe_engine.setting.constraints import Constraints
from kabe_engine.setting.variant_solver import VariantSolver
from kabe_engine.solver.solve import SolveResult
from kabe_engine.teaching.conflict import broken_cells
from kabe_rules import NO_CLUE, UNDECIDED, UNKNOWN, Puzzle
from kabe_rules.model.editing import repainted, with_clues

SLIPS = (1, -1, 2, -2)
"""A wrong number is most often off by one of these."""
CELLS_AT_ONCE = 30
"""This many cells are tried with small numbers, which solve quickly, before any gets a large one."""
MOST_NUMBERED_TOGETHER = 2
"""Every choice of numbers is tried for up to this many new clues. More take theirs from a solution."""


def loose_cells(solved: SolveResult) -> list[int]:
    """List the cells in which the solutions that are known differ."""
    if not (solved.solution and solved.other_solution):
        return []
    shared = solved.certain or solved.solution.shared_with(solved.other_solution)
    slots = [slot for slot, mark in enumerate(shared.marks) if mark == UNDECIDED]
    return sorted({cell for slot in slots for cell in solved.puzzle.slot_cells(slot)})


class Variants:
    """The variants of one solved draft. They may break the constraints, which the caller checks."""

    def __init__(self, solved: SolveResult, constraints: Constraints, solver: VariantSolver) -> None:
        self._solved = solved
        self._puzzle = puzzle = solved.puzzle
        self._constraints = constraints
        self._solver = solver
        self._edits = engine_of(puzzle.kind).edits
        trouble = loose_cells(solved) if solved.other_solution else broken_cells(puzzle, solver.deadline)
        self._distances = _distances(puzzle, trouble)
        self.clue_cells = self._nearest_first(puzzle.clue_cells)
        """These are the unlocked clues, the nearest to the trouble first."""
        self.empty_cells = self._nearest_first(self._edits.new_clue_cells(puzzle, solved.status != "none"))

    def of_one_clue(self) -> Iterator[Puzzle]:
        """Yield every change of one clue or cell. A clue comes and goes together with its partners."""
        puzzle = self._puzzle
        if missing := self._constraints.missing_partners(puzzle):
            yield from self._numbered(missing)
            yield with_clues(puzzle, {each: NO_CLUE for cell in missing for each in self._partners(cell)})
            return
        yield from self._repainted(1)
        for slip, cell in product(SLIPS, self.clue_cells):
            if min(puzzle.clues[cell], puzzle.clues[cell] + slip) > 0:
                yield with_clues(puzzle, {cell: puzzle.clues[cell] + slip})
        yield from self._pinned()
        for cell in self.clue_cells:
            yield with_clues(puzzle, dict.fromkeys(self._partners(cell), NO_CLUE))
        cells = self._nearest_first(self.clue_cells + self.empty_cells)
        for start in range(0, len(cells), CELLS_AT_ONCE):
            choices = [
                self._numbered([cell] if puzzle.clues[cell] else self._partners(cell))
                for cell in cells[start : start + CELLS_AT_ONCE]
            ]
            for variants in zip_longest(*choices):
                yield from filter(None, variants)

    def of_two_cells(self) -> Iterator[Puzzle]:
        """Yield the mends of two common slips: a clue in the wrong cell, and a misplaced colour."""
        puzzle = self._puzzle
        for cell in self.clue_cells:
            neighbours = puzzle.grid.neighbours
            for target in sorted({far for near in neighbours[cell] for far in (near, *neighbours[near])}):
                yield from self._moved(cell, target)
        yield from self._repainted(2)

    def keeping_solution(self) -> Iterator[Puzzle]:
        """Yield the changes that keep the first solution, and rule out the second."""
        solution = self._solved.solution
        assert solution
        yield from self._pinned()
        for cell, target in self._edits.clue_moves(self._puzzle, solution):
            if not self._distances[target]:
                yield from self._moved(cell, target)

    def numbered_by_solutions(self, cells: Sequence[int], effort: int) -> Iterator[Puzzle]:
        """Solve with a `?` in each of these cells, and yield the drafts that have the numbers found."""
        return self._with_numbers_of(self._opened(cells, effort), cells)

    def _opened(self, cells: Sequence[int], effort: int) -> SolveResult:
        return self._solver.solved(with_clues(self._puzzle, dict.fromkeys(cells, UNKNOWN)), effort)

    def _with_numbers_of(self, opened: SolveResult, cells: Sequence[int]) -> Iterator[Puzzle]:
        for solution in filter(None, (opened.solution, opened.other_solution)):
            numbers = self._edits.numbers_in(opened.puzzle, solution)
            yield with_clues(self._puzzle, {cell: numbers[cell] for cell in cells})

    def _numbered(self, cells: Sequence[int]) -> Iterator[Puzzle]:
        """Yield the draft with each choice of numbers in these cells, unless no numbers could do."""
        opened = self._opened(cells, 1)
        yield from self._with_numbers_of(opened, cells)
        if opened.status in ("multiple", "timeout") and len(cells) <= MOST_NUMBERED_TOGETHER:
            numbers = range(1, self._edits.largest_number(self._puzzle) + 1)
            for choice in sorted(product(numbers, repeat=len(cells)), key=sum):
                yield with_clues(self._puzzle, dict(zip(cells, choice, strict=True)))

    def _pinned(self) -> Iterator[Puzzle]:
        """Yield the draft with a number that tells its two solutions apart, wherever a clue can."""
        puzzle, solution, other = self._puzzle, self._solved.solution, self._solved.other_solution
        if not (solution and other):
            return
        first, second = (self._edits.numbers_in(puzzle, each) for each in (solution, other))
        for cell in self._nearest_first(self.clue_cells + self.empty_cells):
            if first[cell] != second[cell]:
                cells = [cell] if puzzle.clues[cell] else self._partners(cell)
                for board, numbers in ((solution, first), (other, second)):
                    variant = with_clues(puzzle, {each: numbers[each] for each in cells})
                    if numbers[cell] and not variant.check(board).errors:
                        yield variant

    def _moved(self, cell: int, target: int) -> Iterator[Puzzle]:
        clues, sources, targets = self._puzzle.clues, self._partners(cell), self._partners(target)
        if len(sources) == len(targets) and not any(clues[each] for each in targets):
            moved = {to: clues[source] for source, to in zip(sources, targets, strict=True)}
            yield with_clues(self._puzzle, dict.fromkeys(sources, NO_CLUE) | moved)

    def _repainted(self, count: int) -> Iterator[Puzzle]:
        choices = self._edits.repaintings(self._puzzle) if self._solved.status == "none" else ()
        for cells in sorted(choices, key=lambda cells: self._distances[cells[0]]):
            if len(cells) == count:
                yield repainted(self._puzzle, self._constraints.paint_partners(cells))

    def _partners(self, cell: int) -> list[int]:
        return self._constraints.partners(cell)

    def _nearest_first(self, cells: Iterable[int]) -> list[int]:
        unlocked = (cell for cell in cells if cell not in self._constraints.locked)
        return sorted(unlocked, key=self._distances.__getitem__)


def _distances(puzzle: Puzzle, cells: Sequence[int]) -> list[int]:
    """For each cell of the board, count the moves to the nearest of these cells."""
    distances = [puzzle.grid.size] * puzzle.grid.size
    queue = list(cells)
    for cell in cells:
        distances[cell] = 0
    for cell in queue:
        for other in puzzle.grid.neighbours[cell]:
            if distances[other] > distances[cell] + 1:
                distances[other] = distances[cell] + 1
                queue.append(other)
    return distances
