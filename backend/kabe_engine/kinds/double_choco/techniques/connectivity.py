"""Tier 3: following a patch of one colour, or a shape, across the board."""

from collections.abc import Iterator
from functools import partial

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.double_choco.techniques import phrases
from kabe_engine.kinds.double_choco.techniques.agreement import sole_room
from kabe_engine.kinds.double_choco.techniques.givens import Givens, Room
from kabe_engine.kinds.double_choco.techniques.marking import agreed_marks, covered, join, join_and_name
from kabe_engine.kinds.double_choco.techniques.position import ChocoPosition
from kabe_engine.kinds.double_choco.techniques.regions import Block, Field
from kabe_engine.logic.phrases import Naming
from kabe_engine.logic.technique import Deduction, Reason
from kabe_rules.text.words import listed

FEW_SHAPES = 24
"""The longest listing that a player takes in at a glance."""


def keep_contact(position: ChocoPosition) -> Iterator[Deduction]:
    for field in position.fields:
        if field.doors.bit_count() == 1 and field.doors & position.undecided:
            account = partial(_only_door, position.givens, field)
            yield from join(position, field.cells | position.grid.ends(field.doors), account)
            continue
        done = 0
        for gate, pocket in sorted(field.pockets, key=lambda found: -found[1].bit_count()):
            if not pocket & done:
                done |= pocket
                yield from join(position, gate | pocket, partial(_pocket, position.givens, gate, pocket))


def _only_door(givens: Givens, field: Field) -> Reason:
    name, other = phrases.patch_name(givens, field.cells), phrases.other_colour_name(givens, field.cells)
    door = phrases.edge_name(givens, field.doors, field.cells)
    text = f"{name} is open to {other} only at {door}, so it is a half that meets its twin there."
    return phrases.reason(givens, text, field.cells | givens.grid.ends(field.doors))


def _pocket(givens: Givens, gate: int, pocket: int) -> Reason:
    name, other = phrases.cell_names(givens, pocket), phrases.other_colour_name(givens, pocket)
    share = "it shares" if pocket.bit_count() == 1 else "they share"
    text = (
        f"{name} can get to {other} only through {phrases.place(givens, gate)}, so {share} that cell's room."
    )
    return phrases.reason(givens, text, gate | pocket)


def one_door(position: ChocoPosition) -> Iterator[Deduction]:
    grid = position.grid
    for field in position.fields:
        for block in position.blocks_at(grid.ends(field.doors & -field.doors)):
            if not field.doors & ~(block.around | block.inside) and field.cells & ~block.cells:
                account = partial(_one_door, position.givens, field, block)
                yield from join(position, field.cells | block.cells, account)
                break


def _one_door(givens: Givens, field: Field, block: Block) -> Reason:
    name, other = phrases.patch_name(givens, field.cells), phrases.other_colour_name(givens, field.cells)
    through = f"can meet {other} only in {phrases.room_name(givens, block)}"
    whole = "it" if field.count == 1 else "all of it"
    return phrases.reason(givens, f"{name} {through}, so {whole} is in that room.", field.cells | block.cells)


def must_share(position: ChocoPosition) -> Iterator[Deduction]:
    givens = position.givens
    for field in position.fields:
        numbered = field.cells & position.sized
        if numbered.bit_count() < 2:
            continue
        for size, cells in position.of_size.items():
            if field.count < 2 * size and len(blocks := list(position.blocks_at(cells & numbered))) > 1:
                # Blocks that do not touch yet give marks only through the cells that they need.
                merged = Block(givens, sum(block.cells for block in blocks))
                outlook = position.outlook(merged)
                room = merged.cells | sum(needed for _, needed in outlook.bottlenecks)
                room |= sum(space for space in outlook.spaces if space.bit_count() == size)
                yield from join(position, room, partial(_must_share, givens, field, blocks, room))


def _must_share(givens: Givens, field: Field, blocks: list[Block], cells: int) -> Reason:
    names = listed([phrases.block_name(givens, block) for block in blocks])
    patch = phrases.coloured(field.count, givens.colour_of(field.cells))
    text = f"{names} draw on the same patch of {patch}, too few for separate halves, so they share a room"
    if cells != sum(block.cells for block in blocks):
        text += ", which takes each cell that it needs"
    return phrases.reason(givens, f"{text}.", field.cells | cells)


def half_bottleneck(position: ChocoPosition) -> Iterator[Deduction]:
    for cells, block in position.blocks.items():
        if block.size:
            for space, needed in position.outlooks[cells].bottlenecks:
                account = partial(_half_bottleneck, position, block, space, needed)
                yield from join_and_name(position, cells | needed, account)


def _half_bottleneck(position: ChocoPosition, block: Block, space: int, needed: int, joins: int) -> Reason:
    """Names only the needed cells that lead to a new join: others may have been joined long before."""
    givens, ends = position.givens, position.grid.ends(joins) & ~block.cells
    gates = needed & ends
    for other in position.blocks_at(ends):
        if not other.cells & gates:
            gates |= next(single_bits(needed & other.cells))
    gates = gates or needed
    half = f"a connected half of {phrases.coloured(block.size, givens.colour_of(space))}"
    text = f"to make {half}, {phrases.block_name(givens, block)} must take in {phrases.cell_names(givens, gates)}"
    if ends & ~gates:
        text += f", with all that is already joined to {'it' if gates.bit_count() == 1 else 'them'}"
    return phrases.reason(givens, f"{text}. That {phrases.joining(givens, joins)}.", block.cells | space)


def twin_overlap(position: ChocoPosition) -> Iterator[Deduction]:
    for block in position.blocks.values():
        if (half := position.full_half(block)) and len(rooms := position.rooms_with(half)) > 1:
            walls, joins = agreed_marks(position, rooms)
            if walls | joins:
                account = partial(_twin_overlap, position.givens, block, half, rooms, walls)
                yield Deduction(walls, joins, Naming(account, walls | joins))


def _twin_overlap(
    givens: Givens, block: Block, half: int, rooms: list[Room], walls: int, marks: int
) -> Reason:
    fits = f"{phrases.complete_half(givens, block, half)} fits in {len(rooms)} places"
    shared = phrases.shared_marks(givens, block, marks & walls, marks & ~walls, covered(rooms))
    return phrases.reason(givens, f"{fits}. {phrases.all_of(len(rooms))} {shared}.", covered(rooms))


def only_room(position: ChocoPosition) -> Iterator[Deduction]:
    for block in position.blocks.values():
        if not position.full_half(block) and (room := sole_room(position, block, FEW_SHAPES)):
            account = partial(_only_room, position.givens, block, room)
            yield Deduction(*agreed_marks(position, [room]), account)


def _only_room(givens: Givens, block: Block, room: Room) -> Reason:
    return phrases.reason(givens, f"{phrases.finished_in(givens, block, 1)}. That settles it.", room.cells)
