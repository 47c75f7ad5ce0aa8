"""Remembering which suppositions led nowhere, so that the next search on a large board can pass them by."""

from collections.abc import Iterable
from typing import NamedTuple

from kabe_engine.logic.technique import Marks, Position
from kabe_engine.logic.trial import Trial


class _DeadEnd(NamedTuple):
    rounds: int
    slots: int
    """A new mark on one of these may change what follows."""


class DeadEnds:
    """Guesses and splits that gave no proof within some rounds, and near which nothing has been marked since.

    A distant mark can matter too, so this is a good guess and no more. It can make a search miss a proof,
    but never find a false one.
    """

    def __init__(self) -> None:
        self._known: dict[tuple[Marks, ...], _DeadEnd] = {}

    def __bool__(self) -> bool:
        return bool(self._known)

    def has(self, cases: tuple[Marks, ...], rounds: int) -> bool:
        known = self._known.get(cases)
        return known is not None and rounds <= known.rounds

    def add(self, start: Position, cases: tuple[Marks, ...], rounds: int, trials: Iterable[Trial]) -> None:
        marked = 0
        for trial in trials:
            marked |= start.undecided ^ trial.positions[-1].undecided
        self._known[cases] = _DeadEnd(rounds, start.slots_near(marked))

    def forget_near(self, slots: int) -> None:
        self._known = {cases: known for cases, known in self._known.items() if not known.slots & slots}
