"""The pieces that the reasons of every kind have in common."""

from kabe_engine.core.bits import BitGrid
from kabe_engine.logic.technique import Marks, Position
from kabe_rules.text.message import Message

MOST_NAMED_CELLS = 2
"""A sentence names this many cells by their places. If there are more, the board shows them."""


def direction(grid: BitGrid, cells: int, neighbour: int) -> Message:
    """Name the way from the cells to a cell that touches them, as in "downwards"."""
    ways = {"down": cells << grid.stride, "up": cells >> grid.stride, "right": cells << 1}
    way = next((way for way, moved in ways.items() if moved & neighbour), "left")
    return Message("phrase.direction", way=way)


def all_of(names: list[Message]) -> Message:
    """Join noun phrases with "and"."""
    return names[0] if len(names) == 1 else Message("phrase.all-of", names=names)


def one_of(names: list[Message]) -> Message:
    """Join noun phrases with "or"."""
    return names[0] if len(names) == 1 else Message("phrase.one-of", names=names)


def followed_by(first: Message, second: Message) -> Message:
    """Put one whole sentence after another."""
    return Message("phrase.sentences", first=first, second=second)


def supposition(position: Position, marks: Marks) -> Message:
    """Say what a case supposes, where that is a single mark."""
    slot, mark = position.slot_name(marks[0] | marks[1]), position.mark_name(bool(marks[0]))
    return Message("proof.suppose", slot=slot, mark=mark)
