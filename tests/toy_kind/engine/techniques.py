"""A position and three techniques for Lamps. In a bit set, cell number n is bit n."""

from functools import partial

from kabe_engine.core.bits import bit_indices, single_bits
from kabe_engine.logic.propagate import move_of
from kabe_engine.logic.reason import Reason
from kabe_engine.logic.technique import Contradiction, Deduction, Example, Position, Technique
from kabe_rules import UNKNOWN
from kabe_rules.text.message import Message


class LampsPosition(Position):
    """Filled cells have a lamp, and cleared cells have none."""

    def __init__(self, puzzle, filled, cleared):
        self.puzzle, self.filled, self.cleared = puzzle, filled, cleared
        self.undecided = (1 << puzzle.slot_count) - 1 & ~(filled | cleared)

    @classmethod
    def start(cls, puzzle):
        return cls(puzzle, 0, sum(1 << cell for cell in puzzle.clue_cells))

    def after(self, filled, cleared):
        return LampsPosition(self.puzzle, self.filled | filled, self.cleared | cleared)

    def slot_bits(self, slots):
        return sum(1 << slot for slot in slots)

    def slots(self, bits):
        return bit_indices(bits)

    def contradiction(self):
        board = self.puzzle.start_board().after(move_of(self, self.filled, self.cleared))
        for error in self.puzzle.check(board).errors:
            return Contradiction(error.code, partial(Reason, error.sentence, error.cells))
        return None

    def guesses(self):
        return [guess for cell in single_bits(self.undecided) for guess in ((cell, 0), (0, cell))]

    def slot_name(self, slot):
        return Message("lamps.cell", place=self.puzzle.grid.place(slot.bit_length() - 1))

    def mark_name(self, is_filled):
        return Message("lamps.lamp" if is_filled else "lamps.empty")

    def open_clues(self):
        """Yield each number with undecided neighbours as (its cell, the lamps it lacks, those neighbours)."""
        for cell in self.puzzle.clue_cells:
            beside = self.slot_bits(self.puzzle.grid.neighbours[cell])
            if self.puzzle.clues[cell] != UNKNOWN and beside & self.undecided:
                yield (
                    cell,
                    self.puzzle.clues[cell] - (beside & self.filled).bit_count(),
                    beside & self.undecided,
                )


def far_from_clues(position):
    puzzle = position.puzzle
    near = {other for cell in puzzle.clue_cells for other in puzzle.grid.neighbours[cell]}
    if far := position.undecided & ~position.slot_bits(near):
        yield Deduction(0, far, partial(Reason, Message("lamps.reason.far-from-clues"), puzzle.clue_cells))


def clue_met(position):
    for cell, lacking, free in position.open_clues():
        if not lacking:
            message = Message("lamps.reason.clue-met", clue=position.puzzle.clue_at(cell))
            yield Deduction(0, free, partial(Reason, message, [cell]))


def clue_needs_all(position):
    for cell, lacking, free in position.open_clues():
        if lacking == free.bit_count():
            message = Message("lamps.reason.clue-needs-all", clue=position.puzzle.clue_at(cell))
            yield Deduction(free, 0, partial(Reason, message, [cell]))


def _technique(id, tier, find):
    return Technique(
        id, tier, Message(f"lamps.technique.{id}.name"), Message(f"lamps.technique.{id}.summary"), find
    )


POSITION = LampsPosition
SPLITTERS = ()
TECHNIQUES = (
    _technique("far-from-clues", 1, far_from_clues),
    _technique("clue-met", 1, clue_met),
    _technique("clue-needs-all", 2, clue_needs_all),
)
EXAMPLES = {
    "far-from-clues": Example("3x1:1b", {"cells": [".--"]}),
    "clue-met": Example("3x1:a1a", {"cells": ["#.-"]}),
    "clue-needs-all": Example("3x1:a2a", {"cells": ["-.-"]}),
    "what-if": Example("3x3:a2a.1a1.c", {"cells": ["-.-", ".-.", "-.-"]}),
}
