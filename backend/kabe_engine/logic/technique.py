"""The parts that every kind's techniques are made of.

Hints, walkthroughs and grades know a kind only through these types.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, Self, TypeVar

from kabe_engine.logic.reason import LazyReason
from kabe_rules import Puzzle
from kabe_rules.text.message import Message

MEDIUM_TIER = 3
"""No plain technique has a higher tier."""
HARD_TIER = 4
"""From this tier up, a step needs a proof by cases."""
MOST_CASES = 6
"""No split has more, since a person must look at them side by side."""
MOST_PARTIAL_SHAPES = 80
"""A list of shapes is no split if it takes more tries than this to see that the list is complete."""
EVERYWHERE = -1
"""This bit set holds every slot."""

Marks = tuple[int, int]
"""Two bit sets of slots: the filled ones and the cleared ones."""


class Deduction(NamedTuple):
    """Marks that hold in every solution that fits a position. There is at least one, and all are new."""

    filled: int
    cleared: int
    explain: LazyReason


class Contradiction(NamedTuple):
    """A plain sign that no solution fits a position."""

    code: str
    """A stable name for what is wrong, such as `pool`. Where the rules' check has one, it is the same."""
    explain: LazyReason


class Position(ABC):
    """The engine's view of a board: a puzzle and its marks, as bit sets of slots.

    A position never changes, and knows only what follows from its marks. So a hint from a player's
    board and a step of a walkthrough are the same thing.
    """

    puzzle: Puzzle
    filled: int
    cleared: int
    undecided: int

    @classmethod
    @abstractmethod
    def start(cls, puzzle: Any) -> Self:
        """Return the position before any move."""

    @abstractmethod
    def after(self, filled: int, cleared: int) -> Self:
        """Return the position with more marks, which are two disjoint sets of undecided slots."""

    @abstractmethod
    def slot_bits(self, slots: Iterable[int]) -> int:
        """Turn slots that are numbered as in `kabe_rules` into a bit set."""

    @abstractmethod
    def slots(self, bits: int) -> list[int]:
        """Turn a bit set into slots that are numbered as in `kabe_rules`."""

    @abstractmethod
    def contradiction(self) -> Contradiction | None:
        """Say why no solution fits these marks, if that is plain. On a full, wrong board it always is."""

    @abstractmethod
    def guesses(self) -> Iterable[Marks]:
        """List the single marks that are worth trying, the most promising first."""

    @abstractmethod
    def slot_name(self, slot: int) -> Message:
        """Name the one slot of a bit set, as in "the cell at row 2, column 5"."""

    @abstractmethod
    def mark_name(self, is_filled: bool) -> Message:
        """Name what a slot with this mark is, as in "sea" or "a wall"."""

    def slots_near(self, slots: int) -> int:
        """Return the slots on which marks at these may bear at once. A kind can narrow this to save time."""
        return EVERYWHERE

    def narrowed(self, slots: int) -> Self:
        """Return a view on which techniques and contradictions may overlook what is far from these slots.

        The view serves only for looking, so `after` is never called on it. A kind need not narrow anything.
        """
        return self

    def parts(self) -> Sequence[Self]:
        """Split the undecided slots into positions that have no bearing on each other, if that is possible.

        Each part has bit sets of its own. A kind need not split anything.
        """
        return ()

    @property
    def cell_count(self) -> int:
        """This is the size of the board, or of the part."""
        return self.puzzle.grid.size

    def cell_at(self, slots: int) -> int:
        """Return a cell at the first of the slots, numbered as in `kabe_rules`."""
        return self.puzzle.slot_cells(self.slots(slots & -slots)[0])[0]


P = TypeVar("P", bound=Position)


@dataclass(frozen=True)
class Method:
    """What a step is credited to: a technique, a split, a what-if or search."""

    id: str
    tier: int
    name: Message
    summary: Message
    """The guide shows this sentence, so it must be true wherever the method applies."""


@dataclass(frozen=True)
class Technique(Method, Generic[P]):
    """A plain deduction, which a player can confirm from one picture by counting. Its tier is 1, 2 or 3."""

    find: Callable[[P], Iterator[Deduction]]
    """This yields every place where the technique applies. It never sees a position with a contradiction."""


class Split(NamedTuple):
    """A few cases of which at least one holds in every solution that fits a position."""

    cases: tuple[Marks, ...]
    """Each case supposes some undecided marks."""
    explain: LazyReason
    """This says why there are no other cases."""
    describe: Callable[[Marks], Message]
    """This says what one of the cases supposes."""


@dataclass(frozen=True)
class Splitter(Method, Generic[P]):
    """A way to divide a position into cases, with the function that finds where it applies."""

    find: Callable[[P, int], Iterator[Split]]
    """This yields the splits of a position, or at least those that are near a bit set of slots."""


class Methods(NamedTuple):
    """All that a kind reasons with. Its techniques are in order of tier."""

    techniques: Sequence[Technique[Any]]
    splitters: Sequence[Splitter[Any]] = ()


def shared_method(id: str, tier: int) -> Method:
    """Make a method that belongs to no one kind. Its words are in the table `method` of the templates."""
    return Method(id, tier, Message(f"method.{id}.name"), Message(f"method.{id}.summary"))


class Example(NamedTuple):
    """A small position for the guide, on which a technique is the one to use."""

    puzzle: str
    board: dict[str, list[str]]


class Course(NamedTuple):
    """A kind's lessons. Their words are in the table `lesson.KIND` of the templates."""

    lessons: Mapping[str, tuple[str, ...]]
    """For each lesson's id, in order, these are the ids of the methods that it teaches."""
    exercises: Path
    """This file holds the exercises, and the puzzle that ends each lesson."""
