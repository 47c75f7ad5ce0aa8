"""Techniques that list every room that a block can become, and mark what those rooms agree on."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial, reduce
from operator import or_

from kabe_engine.kinds.double_choco.techniques import contradictions, phrases
from kabe_engine.kinds.double_choco.techniques.agreement import (
    Agreement,
    ListingLimits,
    agreements,
    first_without_room,
    sole_room,
)
from kabe_engine.kinds.double_choco.techniques.givens import Givens, Room
from kabe_engine.kinds.double_choco.techniques.marking import agreed_marks
from kabe_engine.kinds.double_choco.techniques.position import ChocoPosition
from kabe_engine.kinds.double_choco.techniques.regions import Block
from kabe_engine.kinds.double_choco.techniques.rooms import fitting_rooms
from kabe_engine.logic.phrases import followed_by, one_of
from kabe_engine.logic.reason import Reason, ReasonForMarks
from kabe_engine.logic.technique import Deduction
from kabe_rules.text.message import Message

FEW_SHAPES = 24
"""The longest listing that a player takes in at a glance."""
SHAPES = ListingLimits(caps=(FEW_SHAPES, 100, 400), work=1_000_000)
PRUNED = ListingLimits(caps=SHAPES.caps, work=300_000)
LOOK_AHEAD = ListingLimits(caps=(*SHAPES.caps, 1600), work=70_000)
NEIGHBOUR_CAP = 200
"""The longest listing for a neighbour, when looking ahead."""
NUMBER_DISTANCE = 4
"""Looking ahead asks after every cell beside a room, and after numbers up to this far from it."""

HARMS = {
    contradictions.broken_blocks: "broken-block",
    contradictions.fields_without_contact: "no-contact",
    contradictions.cramped_halves: "cramped-half",
    contradictions.unbalanced_areas: "unbalanced",
    contradictions.halves_without_twin: "no-twin",
}

Fault = str | Block
"""What drawing a room would do wrong, or the block that it would leave without a room."""
Judge = Callable[[Room], Fault | None]


def twin_overlap(position: ChocoPosition) -> Iterator[Deduction]:
    for block in position.blocks.values():
        if (half := position.full_half(block)) and len(rooms := position.rooms_with(half)) > 1:
            walls, joins = agreed_marks(position, rooms)
            if walls | joins:
                explain = partial(_twin_overlap, position.givens, block, half, rooms, walls)
                yield Deduction(walls, joins, ReasonForMarks(explain, walls | joins))


def _twin_overlap(
    givens: Givens, block: Block, half: int, rooms: list[Room], walls: int, marks: int
) -> Reason:
    fits = Message(
        "double-choco.listing.twin-places",
        half=phrases.half(givens, block, half),
        other_colour=phrases.other_colour(givens, half),
        ways=len(rooms),
    )
    shared = _shared_marks(givens, block, marks & walls, marks & ~walls, _covered(rooms))
    agreed = Message("double-choco.listing.agreed", any_dropped=False, kept=len(rooms), shared=shared)
    return phrases.reason(givens, followed_by(fits, agreed), _covered(rooms))


def only_room(position: ChocoPosition) -> Iterator[Deduction]:
    for block in position.blocks.values():
        if not position.full_half(block) and (room := sole_room(position, block, FEW_SHAPES)):
            yield Deduction(
                *agreed_marks(position, [room]), partial(_only_room, position.givens, block, room)
            )


def _only_room(givens: Givens, block: Block, room: Room) -> Reason:
    ways = Message(
        "double-choco.listing.ways", room=phrases.room(givens, block), ways=1, dropped=0, harms=None
    )
    return phrases.reason(
        givens, followed_by(ways, Message("double-choco.listing.settled", any_dropped=False)), room.cells
    )


def room_shapes(position: ChocoPosition) -> Iterator[Deduction]:
    return _settled(position, SHAPES, lambda room: None)


def room_shapes_pruned(position: ChocoPosition) -> Iterator[Deduction]:
    return _settled(position, PRUNED, lambda room: _plain_fault(position.with_room(room)))


def room_look_ahead(position: ChocoPosition) -> Iterator[Deduction]:
    def fault(room: Room) -> Fault | None:
        drawn = position.with_room(room)
        return _plain_fault(drawn) or _crowded_out(drawn, room)

    return _settled(position, LOOK_AHEAD, fault)


def _plain_fault(drawn: ChocoPosition) -> str | None:
    return next((harm for check, harm in HARMS.items() if next(check(drawn), None)), None)


def _crowded_out(drawn: ChocoPosition, room: Room) -> Block | None:
    """A block near the room just drawn, all of whose own rooms are now plainly wrong."""
    beside = near = drawn.grid.grow(room.cells)
    for _ in range(NUMBER_DISTANCE - 1):
        near = drawn.grid.grow(near)
    cells = (beside | near & drawn.numbered_block_cells) & drawn.unfinished
    return first_without_room(
        drawn, cells, NEIGHBOUR_CAP, lambda other: not drawn.with_room(other).contradiction()
    )


def _settled(position: ChocoPosition, limits: ListingLimits, fault: Judge) -> Iterator[Deduction]:
    for agreed in agreements(position, limits, lambda room: not fault(room)):
        explain = partial(_reason, position, agreed, limits.caps[-1], fault)
        yield Deduction(agreed.walls, agreed.joins, ReasonForMarks(explain, agreed.walls | agreed.joins))


def _reason(position: ChocoPosition, agreed: Agreement, cap: int, fault: Judge, marks: int) -> Reason:
    givens = position.givens
    rooms = list(fitting_rooms(position, agreed.block, cap))
    faults = [found for room in rooms if (found := fault(room))]
    kept = len(rooms) - len(faults)
    harms, named = _harms(givens, faults)
    ways = Message(
        "double-choco.listing.ways",
        room=phrases.room(givens, agreed.block),
        ways=len(rooms),
        dropped=len(faults),
        harms=harms,
    )
    if kept > 1:
        shared = _shared_marks(
            givens, agreed.block, agreed.walls & marks, agreed.joins & marks, _covered(rooms)
        )
        end = Message("double-choco.listing.agreed", any_dropped=bool(faults), kept=kept, shared=shared)
    else:
        end = Message("double-choco.listing.settled", any_dropped=bool(faults))
    return phrases.reason(givens, followed_by(ways, end), _covered(rooms) | named)


def _harms(givens: Givens, faults: list[Fault]) -> tuple[Message, int]:
    """Say what the dropped rooms would do, and give the cells that this names."""
    harms = [Message(f"double-choco.listing.harm.{harm}") for harm in HARMS.values() if harm in faults]
    victims = Counter(fault.cells for fault in faults if isinstance(fault, Block))
    if not victims:
        return one_of(harms), 0
    [(cells, _)] = victims.most_common(1)
    name = phrases.block(givens, Block(givens, cells))
    return Message(
        "double-choco.listing.crowds-out", or_breaks_rule=bool(harms), blocks=len(victims), block=name
    ), cells


def _shared_marks(givens: Givens, block: Block, walls: int, joins: int, covered: int) -> Message:
    """Say what rooms within `covered` have in common, as in "take in the gray cell at row 2, column 5"."""
    shared = []
    if taken := givens.grid.ends(joins) & ~block.cells:
        shared.append(Message("double-choco.listing.take-in", cells=phrases.cells(givens, taken)))
    elif joins:
        shared.append(
            Message(
                "double-choco.listing.open-at", edge=phrases.edge(givens, joins), more=joins.bit_count() - 1
            )
        )
    if joins and walls.bit_count() > 1:
        shared.append(Message("double-choco.listing.marked-walls", walls=walls.bit_count()))
    elif walls:
        shared.append(
            Message(
                "double-choco.listing.wall-on",
                edge=phrases.edge(givens, walls, covered),
                more=walls.bit_count() - 1,
            )
        )
    return (
        Message("double-choco.listing.both", first=shared[0], second=shared[1]) if shared[1:] else shared[0]
    )


def _covered(rooms: list[Room]) -> int:
    return reduce(or_, (room.cells for room in rooms), 0)
