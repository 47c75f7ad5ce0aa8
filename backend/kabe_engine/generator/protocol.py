"""What each kind's generator is given, and what it must offer."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Protocol

from kabe_engine.core.deadline import Deadline
from kabe_rules import Puzzle
from kabe_rules.text.message import Message


@dataclass(frozen=True)
class PuzzleSpec:
    """The puzzle that a generator is asked for."""

    width: int
    height: int
    tier: int
    """The puzzle must need this tier, and no higher one: 1 for beginner to 5 for expert."""
    symmetric: bool = False
    """Whether turning the board by 180 degrees must put the clues' cells onto each other."""


@dataclass(frozen=True)
class GeneratorContext:
    """The randomness, time limit and progress callback of one run of a generator."""

    random: Random
    """The only source of chance. Nothing may depend on the clock, or a seed would not fix its puzzle."""
    deadline: Deadline
    progress: Callable[[float], None]
    """The generator calls this with how near its present attempt is to the end, from 0 to 1."""


class Generator(Protocol):
    """What a kind's `generator` package must offer."""

    def refusal(self, spec: PuzzleSpec) -> Message | None:
        """Say why no such puzzle can be made, or return None if one can."""

    def candidates(self, spec: PuzzleSpec, context: GeneratorContext) -> Iterator[Puzzle]:
        """Yield puzzles that should fit the spec, without end. The caller proves and grades each."""
