"""A proof as data: cases, the plain deductions that follow in each, and the rules that break."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from kabe_engine.logic.technique import (
    HARD_TIER,
    MEDIUM_TIER,
    Contradiction,
    Deduction,
    Marks,
    Method,
    Position,
    Split,
    Splitter,
    Technique,
    shared_method,
)

LARGEST_HARD_PROOF = 6
"""A puzzle that needs a larger proof than this is for experts."""
LARGEST_SMALL_PROOF = 12
"""People can check a proof of up to this size. Every generated puzzle keeps within it."""
LARGEST_PROOF = 30
"""A longer proof would tell a player no more than "a search shows it" does."""
EXPERT_TIER = HARD_TIER + 1

WHAT_IF = shared_method("what-if", MEDIUM_TIER)


class Link(NamedTuple):
    """One plain deduction inside a case."""

    technique: Technique[Any]
    deduction: Deduction


class Cases(NamedTuple):
    """A split, with what follows in each of its cases."""

    splitter: Splitter[Any]
    split: Split
    cases: tuple["Case", ...]


@dataclass(frozen=True)
class Case:
    """Some supposed marks, and the links that follow from them.

    A case ends in a contradiction, or in a further split whose cases all do, or else it survives.
    """

    supposed: Marks
    links: tuple[Link, ...] = ()
    contradiction: Contradiction | None = None
    further: Cases | None = None

    @property
    def size(self) -> int:
        return 1 + len(self.links) + (size_of(self.further.cases) if self.further else 0)

    @property
    def survives(self) -> bool:
        return not (self.contradiction or self.further)

    def converted(self, convert: Callable[[int], int]) -> "Case":
        """Return the case with other bits for its slots. Its reasons hold again only after a replay."""
        links = tuple(
            Link(technique, Deduction(convert(filled), convert(cleared), explain))
            for technique, (filled, cleared, explain) in self.links
        )
        further = self.further and self.further._replace(
            cases=tuple(case.converted(convert) for case in self.further.cases)
        )
        supposed = convert(self.supposed[0]), convert(self.supposed[1])
        return replace(self, supposed=supposed, links=links, further=further)


class Proof(NamedTuple):
    """Cases that settle some marks.

    A what-if has one case, which fails, and no split. Otherwise the split's cases cover every solution,
    and the marks are those that all the surviving cases make.
    """

    cases: tuple[Case, ...]
    splitter: Splitter[Any] | None = None
    split: Split | None = None

    @property
    def size(self) -> int:
        return size_of(self.cases)

    @property
    def tier(self) -> int:
        """A mark that breaks a rule at once is seen in one picture, so it counts as a plain deduction."""
        if self.size == 1:
            return MEDIUM_TIER
        return HARD_TIER if self.size <= LARGEST_HARD_PROOF else EXPERT_TIER

    @property
    def method(self) -> Method:
        """A what-if that splits is credited to its split, which is the idea that a player must have."""
        further = self.cases[0].further
        method = self.splitter or (further.splitter if further else WHAT_IF)
        return Method(method.id, self.tier, method.name, method.summary)

    def conclusion(self, position: Position) -> Marks:
        if not self.splitter:
            return opposite(self.cases[0].supposed)
        filled = cleared = position.undecided
        for case in self.cases:
            if case.survives:
                made_filled, made_cleared = case.supposed
                for _, deduction in case.links:
                    made_filled |= deduction.filled
                    made_cleared |= deduction.cleared
                filled &= made_filled
                cleared &= made_cleared
        return filled, cleared


def size_of(cases: Iterable[Case]) -> int:
    """Count what a person must look at: the cases and the links, at all depths."""
    return sum(case.size for case in cases)


def opposite(marks: Marks) -> Marks:
    return marks[1], marks[0]
