"""The result of checking a board."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.grid import Grid

SOLVED = "solved"
INCOMPLETE = "incomplete"
INVALID = "invalid"


class Finding:
    """One fact about a board: a stable code, a sentence, and the cells that it concerns."""

    def __init__(self, code: str, message: str, cells: list[int]) -> None:
        self.code = code
        self.message = message
        self.cells = list(cells)

    def __repr__(self) -> str:
        return f"<Finding {self.code}: {self.message}>"


class Report:
    """What is wrong, what is still open and what is done. No further marks can mend an error."""

    def __init__(
        self, grid: Grid, errors: list[Finding], unfinished: list[Finding], finished: list[Finding]
    ) -> None:
        self._grid = grid
        self.errors = errors
        self.unfinished = unfinished
        self.finished = finished
        self.status = INVALID if errors else INCOMPLETE if unfinished else SOLVED

    def to_dict(self) -> dict[str, Any]:
        """The reply of `/validate`."""
        return {
            "status": self.status,
            "errors": self._dicts(self.errors),
            "unfinished": self._dicts(self.unfinished),
            "finished": self._dicts(self.finished),
        }

    def _dicts(self, findings: list[Finding]) -> list[dict[str, Any]]:
        at = self._grid.coordinates
        return [
            {"code": found.code, "message": found.message, "cells": [at(c) for c in sorted(found.cells)]}
            for found in findings
        ]
