"""What each kind's techniques are made of. Hints, walkthroughs, grades and the generator use only this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Self, TypeVar

from kabe_rules import Puzzle

LISTING_TIER = 4
"""Its techniques list shapes, which is costly to run and to read. A what-if uses none harder."""


class Reason(NamedTuple):
    text: str
    """One or two plain sentences about this very board."""
    because: Iterable[int]
    """The cells that the sentences rest on, numbered as in `kabe_rules`."""


Account = Callable[[], Reason]
"""Words on demand: most deductions are made in what-ifs and the generator, and are never shown."""


class Deduction(NamedTuple):
    """Marks that hold in every solution that fits a position: at least one, and all undecided so far."""

    filled: int
    cleared: int
    account: Account


class Position(ABC):
    """A puzzle and its marks, as bit sets of slots.

    It never changes, and knows only what follows from its marks, so a hint from a player's board
    and a step of a walkthrough are the same thing.
    """

    puzzle: Puzzle
    filled: int
    cleared: int
    undecided: int

    @classmethod
    @abstractmethod
    def start(cls, puzzle: Any) -> Self:
        """The position before any move."""

    @abstractmethod
    def after(self, filled: int, cleared: int) -> Self:
        """The position with more marks: two disjoint sets of undecided slots."""

    @abstractmethod
    def slot_bits(self, slots: Iterable[int]) -> int:
        """The bit set of slots that are numbered as in `kabe_rules`."""

    @abstractmethod
    def slots(self, bits: int) -> list[int]:
        """The reverse of `slot_bits`."""

    @abstractmethod
    def contradiction(self) -> Account | None:
        """Why no solution fits these marks, if that is plain. A full board that is wrong always has one."""

    @abstractmethod
    def guesses(self) -> Iterable[tuple[int, int]]:
        """The one-slot (filled, cleared) assumptions worth a what-if, the most promising first."""

    @abstractmethod
    def phrase(self, filled: int, cleared: int) -> str:
        """One mark as a clause: 'the cell at row 2, column 5 is sea'."""


P = TypeVar("P", bound=Position)


@dataclass(frozen=True)
class Method:
    """What a step is credited to: a technique, a what-if or search."""

    id: str
    tier: int
    name: str
    summary: str
    """The idea in a sentence that is true wherever it applies, for the guide."""


@dataclass(frozen=True)
class Technique(Method, Generic[P]):
    """A row of a kind's table. The table is in order of tier, from 1 to 5."""

    find: Callable[[P], Iterator[Deduction]]
    """Every place where it applies. Only called on a position without a `contradiction`."""


class Example(NamedTuple):
    """A small position on which a technique is the one to use, for the guide."""

    puzzle: str
    board: dict[str, list[str]]
