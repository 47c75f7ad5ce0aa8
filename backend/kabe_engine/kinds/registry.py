"""The registry of kinds."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any, Protocol

from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.protocol import Maker
from kabe_engine.logic.technique import Example, Position, Technique
from kabe_engine.solver.protocol import Search
from kabe_rules import Board
from kabe_rules.kinds.registry import puzzle_type_of

PACKAGES = {
    "nurikabe": "kabe_engine.kinds.nurikabe",
    "double-choco": "kabe_engine.kinds.double_choco",
}


class Solver(Protocol):
    """A kind's `solver` package."""

    start_search: Callable[[Any, Board, Deadline], Search]


class Teaching(Protocol):
    """A kind's `techniques` package."""

    POSITION: type[Position]
    TECHNIQUES: Sequence[Technique[Any]]
    EXAMPLES: Mapping[str, Example]


class Engine:
    """The parts of a kind's package, each imported when it is first needed."""

    def __init__(self, package: str) -> None:
        self._package = package

    @property
    def search(self) -> Callable[[Any, Board, Deadline], Search]:
        solver: Solver = import_module(f"{self._package}.solver")
        return solver.start_search

    @property
    def position(self) -> type[Position]:
        return self._teaching.POSITION

    @property
    def techniques(self) -> Sequence[Technique[Any]]:
        return self._teaching.TECHNIQUES

    @property
    def examples(self) -> Mapping[str, Example]:
        return self._teaching.EXAMPLES

    @property
    def maker(self) -> Maker:
        return import_module(f"{self._package}.generator")

    @property
    def _teaching(self) -> Teaching:
        return import_module(f"{self._package}.techniques")


def engine_of(kind: str) -> Engine:
    return Engine(PACKAGES[puzzle_type_of(kind).kind])
