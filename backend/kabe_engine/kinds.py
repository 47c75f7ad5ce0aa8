"""The registry of kinds."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any

from kabe_engine.deadline import Deadline
from kabe_engine.making import Maker
from kabe_engine.reasoning import Example, Position, Technique
from kabe_engine.search import Search
from kabe_rules import Board
from kabe_rules.kinds import puzzle_type_of

PACKAGES = {
    "nurikabe": "kabe_engine.nurikabe",
    "double-choco": "kabe_engine.double_choco",
}


class Engine:
    """The parts of a kind's package."""

    def __init__(self, package: str) -> None:
        self._package = package

    def _part(self, module: str, name: str) -> Any:
        return getattr(import_module(f"{self._package}.{module}"), name)

    @property
    def search(self) -> Callable[[Any, Board, Deadline], Search]:
        return self._part("solver", "start_search")

    @property
    def position(self) -> type[Position]:
        return self._part("techniques", "POSITION")

    @property
    def techniques(self) -> Sequence[Technique[Any]]:
        return self._part("techniques", "TECHNIQUES")

    @property
    def examples(self) -> Mapping[str, Example]:
        return self._part("techniques", "EXAMPLES")

    @property
    def maker(self) -> Maker:
        return import_module(f"{self._package}.generator")


def engine_of(kind: str) -> Engine:
    return Engine(PACKAGES[puzzle_type_of(kind).kind])
