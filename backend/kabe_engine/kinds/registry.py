"""The registry of kinds. Shared code reaches the solver, techniques and generator of a kind only here."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from importlib import import_module
from typing import Any, Protocol

from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.protocol import Generator
from kabe_engine.logic.technique import Course, Example, Methods, Position, Splitter, Technique
from kabe_engine.setting.protocol import Edits
from kabe_engine.solver.protocol import Search
from kabe_rules import Board
from kabe_rules.kinds.registry import puzzle_type_of
from kabe_rules.text.catalogue import add_package

_packages = {
    "nurikabe": "kabe_engine.kinds.nurikabe",
    "double-choco": "kabe_engine.kinds.double_choco",
}


class Solver(Protocol):
    """What a kind's `solver` package must offer."""

    start_search: Callable[[Any, Board, Deadline], Search]


class Techniques(Protocol):
    """What a kind's `techniques` package must offer."""

    POSITION: type[Position]
    TECHNIQUES: Sequence[Technique[Any]]
    SPLITTERS: Sequence[Splitter[Any]]
    EXAMPLES: Mapping[str, Example]


class Engine:
    """The parts of a kind's package, each imported when it is first needed."""

    def __init__(self, package: str) -> None:
        self._package = package

    @cached_property
    def search(self) -> Callable[[Any, Board, Deadline], Search]:
        solver: Solver = import_module(f"{self._package}.solver")
        return solver.start_search

    @property
    def position(self) -> type[Position]:
        return self._techniques_module.POSITION

    @property
    def methods(self) -> Methods:
        return Methods(self._techniques_module.TECHNIQUES, self._techniques_module.SPLITTERS)

    @property
    def techniques(self) -> Sequence[Technique[Any]]:
        return self._techniques_module.TECHNIQUES

    @property
    def course(self) -> Course:
        course: Course = import_module(f"{self._package}.course").COURSE
        return course

    @property
    def examples(self) -> Mapping[str, Example]:
        return self._techniques_module.EXAMPLES

    @property
    def generator(self) -> Generator:
        return import_module(f"{self._package}.generator")

    @property
    def edits(self) -> Edits:
        return import_module(f"{self._package}.edits")

    @property
    def _techniques_module(self) -> Techniques:
        return import_module(f"{self._package}.techniques")


def register_engine(kind: str, package: str) -> None:
    """Name the package that holds a kind's `solver`, `techniques`, `generator`, `edits` and templates.

    Each of the four is imported only when it is needed, so a kind may leave out one that it never uses.
    """
    if _packages.setdefault(kind, package) != package:
        raise ValueError(f"the kind {kind} already has its engine in {_packages[kind]}")
    add_package(package)


def engine_of(kind: str) -> Engine:
    """Find the engine of a kind that the rules know."""
    package = _packages.get(puzzle_type_of(kind).kind)
    if package is None:
        raise LookupError(f"the kind {kind} has rules but no engine; call register_engine for it")
    return _engine_in(package)


@cache
def _engine_in(package: str) -> Engine:
    """Engines are kept, since even a repeated import takes a tenth as long as solving a small board."""
    return Engine(package)
