"""What each kind's generator is given, and the measure that it works by."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol

from kabe_engine.core.deadline import Deadline
from kabe_engine.logic.propagate import closure, up_to_tier
from kabe_engine.logic.solve_path import WHAT_IF
from kabe_engine.logic.technique import P, Technique
from kabe_engine.logic.what_if import refute
from kabe_rules import Puzzle


@dataclass(frozen=True)
class Order:
    width: int
    height: int
    tier: int
    """The puzzle must need this tier, and no higher one: 1 for beginner to 5 for expert."""
    symmetric: bool = False
    """Whether a half turn must map the clues' cells onto each other."""


@dataclass(frozen=True)
class Workshop:
    random: Random
    """The only source of chance. Nothing may depend on the clock, or a seed would not fix its puzzle."""
    deadline: Deadline
    progress: Callable[[float], None]
    """Takes how near the present attempt is to its end, from 0 to 1."""


class Maker(Protocol):
    """A kind's `generator` package."""

    def refusal(self, order: Order) -> str | None:
        """Why no such puzzle can be made, if none can."""

    def candidates(self, order: Order, workshop: Workshop) -> Iterator[Puzzle]:
        """Puzzles that should fit the order, without end. The caller proves and grades each."""


def reach(position: P, techniques: Sequence[Technique[Any]], tier: int, deadline: Deadline) -> P:
    """All that reasoning up to this tier can mark on a position that is known to have a solution."""
    usable = up_to_tier(techniques, tier)
    position = closure(position, usable, deadline)
    while tier >= WHAT_IF.tier and position.undecided and (refuted := refute(position, usable, deadline)):
        position = closure(position.after(refuted.cleared, refuted.filled), usable, deadline)
    return position
