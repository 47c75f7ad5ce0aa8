"""The Double Choco puzzle."""

from __future__ import annotations

from kabe_rules.kinds.double_choco.checks import RegionCache, check_board
from kabe_rules.model.board import CLEARED, FILLED, UNDECIDED, Board
from kabe_rules.model.errors import BadBoard
from kabe_rules.model.puzzle import Puzzle
from kabe_rules.model.regions import edge_regions
from kabe_rules.model.tables import flatten, is_whole_number, mark_rows, read_marks, rows_of
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    from kabe_rules.model.report import Report


class DoubleChoco(Puzzle):
    """In Double Choco a slot is an inner edge. A filled edge is a wall, and a cleared edge is a join."""

    kind = "double-choco"
    title = "Double Choco"
    flags = ("gray",)

    def __init__(self, width: int, height: int, clues: Iterable[int], gray: Iterable[int]) -> None:
        super().__init__(width, height, clues)
        self.gray = self._flag_layer(gray, "gray")
        self._region_cache = RegionCache()

    @property
    def slot_count(self) -> int:
        return self.grid.edge_count

    def slot_cells(self, slot: int) -> tuple[int, ...]:
        return self.grid.edge_cells[slot]

    def board_of_rooms(self, labels: Sequence[int]) -> Board:
        """Make the board that has a wall wherever two neighbouring cells have different labels."""
        return Board([CLEARED if labels[a] == labels[b] else FILLED for a, b in self.grid.edge_cells])

    def _write_board(self, board: Board) -> dict[str, Any]:
        split = self.grid.right_edge_count
        data: dict[str, Any] = {
            "right": mark_rows(board.marks[:split], self.width - 1, self.height),
            "down": mark_rows(board.marks[split:], self.width, self.height - 1),
        }
        if UNDECIDED not in board.marks:
            _, labels = edge_regions(self.grid, [mark == CLEARED for mark in board.marks])
            data["rooms"] = rows_of(labels, self.width, self.height)
        return data

    def _read_board(self, data: dict[str, Any]) -> Board:
        if "right" in data and "down" in data:
            right = read_marks(data["right"], "right", self.width - 1, self.height)
            return Board(right + read_marks(data["down"], "down", self.width, self.height - 1))
        if "rooms" not in data or "right" in data or "down" in data:
            raise BadBoard(Message("format.double-choco.no-edges"))
        labels = flatten(data["rooms"], "rooms", self.width, self.height, BadBoard)
        for cell, label in enumerate(labels):
            if not is_whole_number(label):
                place = self.grid.place(cell)
                raise BadBoard(Message("format.double-choco.bad-label", value=quoted(label), place=place))
        return self.board_of_rooms(labels)

    def _check(self, board: Board) -> Report:
        return check_board(self, board, self._region_cache)
