"""The deductions that people use on Double Choco, easiest first.

A comment above each deduction draws its pattern, before and after, with these signs:

    w  a white cell      g  a gray cell      w3  a white cell with the number 3
    |  or  --  a wall      =  or  :  a join      (a blank)  an undecided edge

A drawing shows only the cells that its argument needs.
"""

from collections.abc import Callable, Iterator

from kabe_engine.kinds.double_choco.techniques import balance, connectivity, counting, local, splits
from kabe_engine.kinds.double_choco.techniques.examples import EXAMPLES
from kabe_engine.kinds.double_choco.techniques.position import ChocoPosition
from kabe_engine.logic.technique import HARD_TIER, Deduction, Split, Splitter, Technique
from kabe_rules.text.message import Message

__all__ = ["EXAMPLES", "POSITION", "SPLITTERS", "TECHNIQUES"]

POSITION = ChocoPosition


def _technique(
    id: str, tier: int, find: Callable[[ChocoPosition], Iterator[Deduction]]
) -> Technique[ChocoPosition]:
    return Technique(id, tier, *_words(id), find)


def _splitter(id: str, find: Callable[[ChocoPosition, int], Iterator[Split]]) -> Splitter[ChocoPosition]:
    return Splitter(id, HARD_TIER, *_words(id), find)


def _words(id: str) -> tuple[Message, Message]:
    return Message(f"double-choco.technique.{id}.name"), Message(f"double-choco.technique.{id}.summary")


TECHNIQUES = (
    _technique("different-numbers", 1, local.different_numbers),
    _technique("room-complete", 1, local.room_complete),
    _technique("half-complete", 1, local.half_complete),
    _technique("one-partner", 1, local.one_partner),
    _technique("inside-link", 1, local.inside_link),
    _technique("wall-extends", 1, local.wall_extends),
    _technique("one-way-out", 1, local.one_way_out),
    _technique("half-fills-space", 2, counting.half_fills_space),
    _technique("only-twin", 2, counting.only_twin),
    _technique("half-one-exit", 2, counting.half_one_exit),
    _technique("too-many-to-join", 2, counting.too_many_to_join),
    _technique("field-too-small", 2, counting.field_too_small),
    _technique("keep-contact", 3, connectivity.keep_contact),
    _technique("one-door", 3, connectivity.one_contact_room),
    _technique("must-share", 3, connectivity.must_share),
    _technique("half-bottleneck", 3, connectivity.half_bottleneck),
    _technique("too-small-for-partner", 3, connectivity.too_small_for_partner),
    _technique("colour-balance", 3, balance.colour_balance),
)

SPLITTERS = (
    _splitter("twin-places", splits.twin_places),
    _splitter("half-shapes", splits.half_shapes),
    _splitter("room-exits", splits.room_exits),
)
