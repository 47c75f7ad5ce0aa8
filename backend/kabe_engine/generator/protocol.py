"""What each kind's generator is given, and what it must offer."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from random import Random
from typing import Protocol, Self, TypeVar

from kabe_engine.core.bits import BitGrid
from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.theme import Theme
from kabe_engine.logic.technique import Marks, Methods, Position
from kabe_engine.solver.protocol import Search
from kabe_rules import Board, Puzzle
from kabe_rules.text.message import Message

MOST_CELLS_OF_TINY_BOARD = 30
"""A board this small has so few puzzles that there may be none with what is asked for."""
FEWEST_CELLS_FOR_IDEAS = 36
"""A smaller board has no room for a style's ideas to show."""


@dataclass(frozen=True)
class PuzzleSpec:
    """The puzzle that a generator is asked for."""

    width: int
    height: int
    tier: int
    """The tier to aim at: 1 for beginner to 5 for expert."""
    theme: Theme = field(default_factory=Theme)
    has_level: bool = True
    """If so, the puzzle must need that tier and no higher one. If not, any level will do."""

    @property
    def area(self) -> int:
        return self.width * self.height


@dataclass(frozen=True)
class GeneratorContext:
    """The randomness, time limit and progress callback of one run of a generator."""

    random: Random
    """The only source of chance. Nothing may depend on the clock, or a seed would not fix its puzzle."""
    deadline: Deadline
    progress: Callable[[float], None]
    """The generator calls this with how near its present attempt is to the end, from 0 to 1."""

    def part(self, start: float, end: float) -> Self:
        """Return a context for one part of an attempt, whose progress runs from `start` to `end`."""
        return replace(self, progress=lambda done: self.progress(start + (end - start) * done))


class Draft(Protocol):
    """A puzzle in the making, held with a solution. The shared search knows a kind only through this."""

    @property
    def grid(self) -> BitGrid: ...

    @property
    def methods(self) -> Methods: ...

    @property
    def solution(self) -> Marks: ...

    def puzzle(self) -> Puzzle: ...

    def position(self, known: int) -> Position:
        """Return the position with the solution's marks on these slots."""

    def search(self, board: Board, deadline: Deadline) -> Search:
        """Start the exact solver on the puzzle."""

    def misfit(self) -> int:
        """Measure how far the draft is from its theme. A finished puzzle has 0."""

    def faults(self) -> int:
        """Measure how far it is from the look of its style. A finished puzzle may have a few."""

    def edited(self, cells: int, random: Random) -> Self | None:
        """Return a copy with a random edit at or next to one of the cells, or None if this try failed."""

    def is_plainly_ambiguous(self, earlier: Self) -> bool:
        """Tell whether a second solution shows without solving, where the draft differs from `earlier`."""

    def cells_at(self, slots: int) -> int:
        """Return the cells that the slots lie on or between."""

    def work_left(self, slots: int) -> int:
        """Measure how far a solve that left these slots undecided is from its end, in cells."""

    def slots_near_changes(self, earlier: Self) -> int:
        """Return the slots whose marks differ from those of `earlier`, or may no longer follow."""

    def slots_resting_on(self, slots: int) -> int:
        """Return the slots whose deduction may have used the marks on these."""


D = TypeVar("D", bound=Draft)


class Generator(Protocol):
    """What a kind's `generator` package must offer."""

    def refusal(self, spec: PuzzleSpec) -> Message | None:
        """Say why no such puzzle can be made, if that shows without a search."""

    def candidates(self, spec: PuzzleSpec, context: GeneratorContext) -> Iterator[Puzzle]:
        """Yield puzzles that should fit the spec. The caller proves and grades each.

        It never ends, except by raising BadField if the theme turns out to be impossible or hopeless.
        """

    def traits(self, puzzle: Puzzle) -> list[Message]:
        """Name what stands out in a puzzle's look, of the things that only this kind has."""
