"""The parts that every kind's techniques are made of.

Hints, walkthroughs and grades know a kind only through these types.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Self, TypeVar

from kabe_engine.logic.reason import LazyReason
from kabe_rules import Puzzle
from kabe_rules.text.message import Message

LISTING_TIER = 4
"""Techniques of this tier list shapes, which is costly to run and to read. A what-if uses none harder."""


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
    def guesses(self) -> Iterable[tuple[int, int]]:
        """List the one-slot (filled, cleared) assumptions that are worth trying, the most promising first."""

    @abstractmethod
    def slot_name(self, slot: int) -> Message:
        """Name the one slot of a bit set, as in "the cell at row 2, column 5"."""

    @abstractmethod
    def mark_name(self, is_filled: bool) -> Message:
        """Name what a slot with this mark is, as in "sea" or "a wall"."""


P = TypeVar("P", bound=Position)


@dataclass(frozen=True)
class Method:
    """What a step is credited to: a technique, a what-if or search."""

    id: str
    tier: int
    name: Message
    summary: Message
    """The guide shows this sentence, so it must be true wherever the method applies."""


@dataclass(frozen=True)
class Technique(Method, Generic[P]):
    """A pattern that people know, with the function that finds it. A kind lists them by tier, from 1 to 5."""

    find: Callable[[P], Iterator[Deduction]]
    """This yields every place where the technique applies. It never sees a position with a contradiction."""


def shared_method(id: str, tier: int) -> Method:
    """Make a method that belongs to no one kind. Its words are in the table `method` of the templates."""
    return Method(id, tier, Message(f"method.{id}.name"), Message(f"method.{id}.summary"))


class Example(NamedTuple):
    """A small position for the guide, on which a technique is the one to use."""

    puzzle: str
    board: dict[str, list[str]]
