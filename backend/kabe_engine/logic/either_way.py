"""The split that every kind has: a slot is either filled or cleared."""

from collections.abc import Iterator
from functools import partial

from kabe_engine.core.bits import single_bits
from kabe_engine.logic.phrases import supposition
from kabe_engine.logic.reason import Reason
from kabe_engine.logic.technique import HARD_TIER, Position, Split, Splitter, shared_method
from kabe_rules.text.message import Message


def slot_split(position: Position, slot: int) -> Split:
    return Split(((slot, 0), (0, slot)), partial(_reason, position, slot), partial(supposition, position))


def _slot_splits(position: Position, near: int) -> Iterator[Split]:
    for slot in single_bits(near & position.undecided):
        yield slot_split(position, slot)


def _reason(position: Position, slot: int) -> Reason:
    message = Message(
        "proof.either-way",
        slot=position.slot_name(slot),
        filled=position.mark_name(True),
        cleared=position.mark_name(False),
    )
    return Reason(message, position.puzzle.slot_cells(position.slots(slot)[0]))


_METHOD = shared_method("either-way", HARD_TIER)
EITHER_WAY = Splitter(_METHOD.id, _METHOD.tier, _METHOD.name, _METHOD.summary, _slot_splits)
