"""All that the rules package needs of a kind: a puzzle with its check, a notation and a painter."""

from contextlib import contextmanager

from kabe_rules import CLEARED, FILLED, NO_CLUE, UNDECIDED, UNKNOWN, Board, Finding, Puzzle, Report
from kabe_rules.drawing.painter import CELL, HALF, INK, PENCIL, Painter
from kabe_rules.kinds.registry import Kind, register, unregister
from kabe_rules.model.parsed import Parsed
from kabe_rules.model.tables import mark_rows, read_marks, rows_of
from kabe_rules.notation.base import Notation
from kabe_rules.notation.fields import read_clue, read_table
from kabe_rules.text.catalogue import add_package
from kabe_rules.text.message import Message

FILE_MARKS = {".": UNDECIDED, "#": FILLED, "+": CLEARED}
FILE_TOKENS = {mark: token for token, mark in FILE_MARKS.items()}

add_package("tests.toy_kind")


class Lamps(Puzzle):
    """A slot is a cell. A filled cell has a lamp, and a cleared cell has none."""

    kind = "lamps"
    title = "Lamps"

    @property
    def slot_count(self):
        return self.grid.size

    def slot_cells(self, slot):
        return (slot,)

    def given_marks(self):
        return [(cell, CLEARED) for cell in self.clue_cells]

    def _write_board(self, board):
        return {"cells": mark_rows(board.marks, self.width, self.height)}

    def _read_board(self, data):
        return Board(read_marks(data.get("cells"), "cells", self.width, self.height))

    def _check(self, board):
        errors, unfinished, finished = list(self._stray_lamps(board)), [], []
        for cell in self.clue_cells:
            beside = [board.marks[other] for other in self.grid.neighbours[cell]]
            lamps, wanted, clue = beside.count(FILLED), self.clues[cell], self.clue_at(cell)
            if wanted in (lamps, UNKNOWN):
                finished.append(Finding("lit", Message("lamps.lit", clue=clue), [cell]))
            elif lamps < wanted <= lamps + beside.count(UNDECIDED):
                unfinished.append(Finding("clue-open", Message("lamps.clue-open", clue=clue), [cell]))
            else:
                errors.append(
                    Finding("wrong-count", Message("lamps.wrong-count", clue=clue, count=lamps), [cell])
                )
        return Report(self.grid, errors, unfinished, finished)

    def _stray_lamps(self, board):
        for cell, mark in enumerate(board.marks):
            is_beside_clue = any(self.clues[other] for other in self.grid.neighbours[cell])
            if mark == FILLED and (self.clues[cell] or not is_beside_clue):
                yield Finding("stray-lamp", Message("lamps.stray-lamp", place=self.grid.place(cell)), [cell])


class LampsNotation(Notation):
    puzzle_type = Lamps
    pzpr_name = "lamps"
    example = "3x2:2b.b2"

    def read_marks(self, puzzle, cell_marks, fields):
        return Board(cell_marks)

    def write_marks(self, puzzle, board):
        return list(board.marks), []

    def read_file(self, grid, rows):
        tokens = read_table(rows, "cells", grid.width, grid.height)
        clues = [
            NO_CLUE if token in FILE_MARKS else UNKNOWN if token == "-" else read_clue(token, grid, cell)
            for cell, token in enumerate(tokens)
        ]
        board = Board([FILE_MARKS.get(token, UNDECIDED) for token in tokens])
        return Parsed(Lamps(grid.width, grid.height, clues), board)

    def write_file(self, puzzle, board):
        tokens = [
            FILE_TOKENS[mark] if clue == NO_CLUE else "-" if clue == UNKNOWN else str(clue)
            for clue, mark in zip(puzzle.clues, board.marks, strict=True)
        ]
        return rows_of(tokens, puzzle.width, puzzle.height)


class LampsPainter(Painter):
    """A lamp is a diamond, and a cell known to have none gets a short dash."""

    filled_style = f'fill="{INK}"'
    cleared_style = f'fill="none" stroke="{PENCIL}"'

    def filled(self, slot):
        x, y = self.corner(slot)
        return f"M{x + HALF} {y}L{x + CELL} {y + HALF} {x + HALF} {y + CELL} {x} {y + HALF}z"

    def cleared(self, slot):
        x, y = self.corner(slot)
        return "" if self.puzzle.clues[slot] else f"M{x + HALF - 4} {y + HALF}h8"


LAMPS = Kind(Lamps, LampsNotation, LampsPainter)


@contextmanager
def registered(kind=LAMPS):
    """Register a kind with the rules for the length of a `with` block, so that no other test sees it."""
    register(kind)
    try:
        yield
    finally:
        unregister(kind)
