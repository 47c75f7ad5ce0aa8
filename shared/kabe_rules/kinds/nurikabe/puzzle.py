"""The Nurikabe puzzle."""

from __future__ import annotations

from kabe_rules.kinds.nurikabe.checks import check_board
from kabe_rules.kinds.nurikabe.full_board import SolvedReport, is_full_and_solved
from kabe_rules.model.board import CLEARED, Board
from kabe_rules.model.errors import BadBoard
from kabe_rules.model.puzzle import Puzzle
from kabe_rules.model.tables import mark_rows, read_marks
from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.report import Report


class Nurikabe(Puzzle):
    """In Nurikabe a slot is a cell. A filled cell is sea (black), and a cleared cell is land (white)."""

    kind = "nurikabe"
    title = "Nurikabe"

    @property
    def slot_count(self) -> int:
        return self.grid.size

    def slot_cells(self, slot: int) -> tuple[int, ...]:
        return (slot,)

    def given_marks(self) -> list[tuple[int, int]]:
        return [(cell, CLEARED) for cell in self.clue_cells]

    def _write_board(self, board: Board) -> dict[str, Any]:
        return {"cells": mark_rows(board.marks, self.width, self.height)}

    def _read_board(self, data: dict[str, Any]) -> Board:
        if "cells" not in data:
            raise BadBoard(Message("format.nurikabe.no-cells"))
        return Board(read_marks(data["cells"], "cells", self.width, self.height))

    def _check(self, board: Board) -> Report:
        return SolvedReport(self, board) if is_full_and_solved(self, board) else check_board(self, board)
