"""Tiers 4 and 5: counting whole areas, and trying every room that a block can become."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from kabe_engine.kinds.double_choco.techniques import phrases
from kabe_engine.kinds.double_choco.techniques.agreement import (
    Agreement,
    Effort,
    agreements,
    first_without_room,
)
from kabe_engine.kinds.double_choco.techniques.connectivity import FEW_SHAPES
from kabe_engine.kinds.double_choco.techniques.contradictions import CHECKS
from kabe_engine.kinds.double_choco.techniques.edges import Paths
from kabe_engine.kinds.double_choco.techniques.givens import Givens, Room
from kabe_engine.kinds.double_choco.techniques.marking import covered
from kabe_engine.kinds.double_choco.techniques.position import ChocoPosition
from kabe_engine.kinds.double_choco.techniques.regions import Block
from kabe_engine.kinds.double_choco.techniques.rooms import fitting_rooms
from kabe_engine.logic.phrases import Naming
from kabe_engine.logic.technique import Deduction, Reason
from kabe_rules.text.words import listed

SHAPES = Effort(caps=(FEW_SHAPES, 100, 400), work=1_000_000)
PRUNED = Effort(caps=SHAPES.caps, work=300_000)
LOOK_AHEAD = Effort(caps=(*SHAPES.caps, 1600), work=70_000)
NEIGHBOUR_CAP = 200
"""The longest listing for a neighbour, when looking ahead."""
NUMBER_DISTANCE = 4
"""Looking ahead asks after every cell beside a room, and after numbers up to this far from it."""

Fault = str | Block
"""What drawing a room would do wrong, or the block that it would leave without a room."""
Judge = Callable[[Room], Fault | None]


def colour_balance(position: ChocoPosition) -> Iterator[Deduction]:
    paths = Paths(position.grid, position.open)
    gaps = []
    for area in paths.components(position.unfinished):
        root = area & -area
        for part in (*paths.components(area ^ root), *[part for _, part in paths.gates(root, area)]):
            gap = position.grid.around(part) & position.open
            if gap.bit_count() == 1 and gap & position.undecided:
                gaps.append((min(part, area ^ part, key=int.bit_count), gap))
    for part, gap in sorted(gaps, key=lambda found: found[0].bit_count()):
        marks = (gap, 0) if position.givens.is_balanced(part) else (0, gap)
        yield Deduction(*marks, partial(_colour_balance, position.givens, part, gap))


def _colour_balance(givens: Givens, area: int, gap: int) -> Reason:
    text = f"the area at {phrases.place(givens, area)} has {phrases.colour_counts(givens, area)}"
    text += f", and its only gap is {phrases.edge_name(givens, gap, area)}. "
    if givens.is_balanced(area):
        text += "A room that crossed there would upset the balance, so that edge is a wall."
    else:
        text += "The colours can pair up only if a room crosses there, so that edge is joined."
    return phrases.reason(givens, text, area)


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
    return next((effect for check, effect in CHECKS.items() if next(check(drawn), None)), None)


def _crowded_out(drawn: ChocoPosition, room: Room) -> Block | None:
    """A block near the room just drawn, all of whose own rooms are now plainly wrong."""
    beside = near = drawn.grid.grow(room.cells)
    for _ in range(NUMBER_DISTANCE - 1):
        near = drawn.grid.grow(near)
    cells = (beside | near & drawn.sized) & drawn.unfinished
    return first_without_room(
        drawn, cells, NEIGHBOUR_CAP, lambda other: not drawn.with_room(other).contradiction()
    )


def _settled(position: ChocoPosition, effort: Effort, fault: Judge) -> Iterator[Deduction]:
    for agreed in agreements(position, effort, lambda room: not fault(room)):
        account = partial(_account, position, agreed, effort.caps[-1], fault)
        yield Deduction(agreed.walls, agreed.joins, Naming(account, agreed.walls | agreed.joins))


def _account(position: ChocoPosition, agreed: Agreement, cap: int, fault: Judge, marks: int) -> Reason:
    givens = position.givens
    rooms = list(fitting_rooms(position, agreed.block, cap))
    faults = [found for room in rooms if (found := fault(room))]
    kept = len(rooms) - len(faults)
    effects, named = _effects(givens, faults)
    text = phrases.finished_in(givens, agreed.block, len(rooms))
    text += f", but {len(faults)} of them would {effects}." if faults else "."
    if kept > 1:
        subject = f"The other {kept}" if faults else phrases.all_of(kept)
        walls, joins = agreed.walls & marks, agreed.joins & marks
        text += f" {subject} {phrases.shared_marks(givens, agreed.block, walls, joins, covered(rooms))}."
    else:
        text += " The other is marked here." if faults else " That settles it."
    return phrases.reason(givens, text, covered(rooms) | named)


def _effects(givens: Givens, faults: list[Fault]) -> tuple[str, int]:
    """What the dropped rooms would do, and the cells that this names."""
    effects = [effect for effect in CHECKS.values() if effect in faults]
    victims = Counter(fault.cells for fault in faults if isinstance(fault, Block))
    if not victims:
        return listed(effects, "or"), 0
    [(cells, _)] = victims.most_common(1)
    name = phrases.block_name(givens, Block(givens, cells))
    whom = name if len(victims) == 1 else f"a neighbour, such as {name},"
    return f"{'break a rule or ' if effects else ''}leave {whom} without a room", cells
