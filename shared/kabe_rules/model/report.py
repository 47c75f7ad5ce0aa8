"""The result of checking a board."""

from __future__ import annotations

from kabe_rules.text.catalogue import ENGLISH
from kabe_rules.text.message import Message, rendered

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from kabe_rules.model.grid import Grid

SOLVED = "solved"
INCOMPLETE = "incomplete"
INVALID = "invalid"


class Finding:
    """One fact about a board: a stable code, a sentence, and the cells that it concerns."""

    def __init__(self, code: str, message: Message | str, cells: list[int]) -> None:
        self.code = code
        self.cells = list(cells)
        self._sentence = message

    @property
    def sentence(self) -> Message | str:
        """What was found, for rendering in any language. A program may also give plain text."""
        return self._sentence

    @property
    def message(self) -> str:
        """The sentence in English."""
        return str(self.sentence)

    def __repr__(self) -> str:
        return f"<Finding {self.code}: {self.message}>"


class CellFinding(Finding):
    """A finding whose sentence names one cell. Its template takes that name as the argument `cell`.

    The page checks the board after every move, gets such a finding for every clue, and shows few of them.
    So the message is built only when it is read. `name_cell` is `Puzzle.clue_at` or `Grid.place`, and
    `more` holds the template's other arguments.
    """

    def __init__(
        self,
        code: str,
        message_id: str,
        name_cell: Callable[[int], Message],
        cell: int,
        cells: list[int],
        more: dict[str, Any] | None = None,
    ) -> None:
        self.code = code
        self.cells = list(cells)
        self._message_id = message_id
        self._name_cell = name_cell
        self._cell = cell
        self._more = more

    @property
    def sentence(self) -> Message:
        return Message(self._message_id, cell=self._name_cell(self._cell), **(self._more or {}))


class Report:
    """A report says what is wrong on a board, what is still unfinished and what is finished.

    Only a fault that no further mark can mend counts as an error.
    """

    def __init__(
        self,
        grid: Grid,
        errors: list[Finding],
        unfinished: list[Finding],
        finished: list[Finding],
        obstacles: Sequence[Finding] = (),
    ) -> None:
        self.obstacles = list(obstacles)
        """What is not yet an error, but would be one if the regions that look finished stayed."""
        self._grid = grid
        self.errors = errors
        self.unfinished = unfinished
        self._finished = finished
        self.status = INVALID if errors else INCOMPLETE if unfinished else SOLVED

    @property
    def finished(self) -> list[Finding]:
        return self._finished

    def to_dict(self, language: str = ENGLISH) -> dict[str, Any]:
        """Return the report as `/validate` replies with it, with its sentences in the given language."""
        return {
            "status": self.status,
            "errors": [self._finding_to_dict(finding, language) for finding in self.errors],
            "unfinished": [self._finding_to_dict(finding, language) for finding in self.unfinished],
            "finished": [self._finding_to_dict(finding, language) for finding in self.finished],
        }

    def _finding_to_dict(self, finding: Finding, language: str) -> dict[str, Any]:
        cells = [self._grid.coordinates(cell) for cell in sorted(finding.cells)]
        return {"code": finding.code, "message": rendered(finding.sentence, language), "cells": cells}
