"""The plain ways in which marks can leave a Double Choco without a solution."""

from collections.abc import Iterator
from functools import partial

from kabe_engine.kinds.double_choco.techniques import phrases
from kabe_engine.kinds.double_choco.techniques.analysis import ChocoAnalysis
from kabe_engine.kinds.double_choco.techniques.givens import COLOURS, Givens
from kabe_engine.kinds.double_choco.techniques.regions import Block
from kabe_engine.kinds.double_choco.techniques.ruled_out import with_limits_of_space
from kabe_engine.kinds.double_choco.techniques.twins import placements
from kabe_engine.logic.reason import Reason
from kabe_engine.logic.technique import Contradiction
from kabe_rules.text.message import Message


def broken_blocks(position: ChocoAnalysis) -> Iterator[Contradiction]:
    """Find blocks with a wall inside, with two different numbers, or with too many cells of a colour."""
    givens = position.givens
    for block in position.blocks.values():
        if not block.inside:
            continue
        if walls := block.inside & position.filled:
            yield Contradiction("wall-inside-room", partial(_wall_inside, givens, block, walls))
        if block.size and block.cells & givens.other_numbers(block.size):
            yield Contradiction("wrong-size", partial(_two_numbers, givens, block))
        if block.min_size > block.size > 0:
            yield Contradiction("wrong-size", partial(_half_too_large, givens, block))


def _wall_inside(givens: Givens, block: Block, walls: int) -> Reason:
    message = Message("double-choco.contradiction.wall-inside-room", edge=phrases.edge(givens, walls))
    return phrases.reason(givens, message, block.cells)


def _two_numbers(givens: Givens, block: Block) -> Reason:
    other = phrases.cell(givens, block.cells & givens.other_numbers(block.size))
    message = Message(
        "double-choco.contradiction.two-numbers", block=phrases.block(givens, block), other=other
    )
    return phrases.reason(givens, message, block.cells)


def _half_too_large(givens: Givens, block: Block) -> Reason:
    amount = phrases.amount(block.min_size, block.counts.index(block.min_size))
    message = Message(
        "double-choco.contradiction.half-too-large", room=phrases.room(givens, block), amount=amount
    )
    return phrases.reason(givens, message, block.cells)


def fields_without_contact(position: ChocoAnalysis) -> Iterator[Contradiction]:
    """Find fields that are walled off from the other colour, so that no half in them can meet its twin."""
    for field in position.fields:
        if not field.contacts:
            yield Contradiction("field-without-contact", partial(_no_contact, position.givens, field.cells))


def _no_contact(givens: Givens, cells: int) -> Reason:
    message = Message(
        "double-choco.contradiction.field-without-contact",
        field=phrases.field(givens, cells),
        other_colour=phrases.other_colour(givens, cells),
    )
    return phrases.reason(givens, message, cells)


def cramped_halves(position: ChocoAnalysis) -> Iterator[Contradiction]:
    """Find halves that cannot become one piece, or that cannot reach as many cells as they need."""
    givens = position.givens
    for key, block in position.blocks.items():
        for colour in COLOURS:
            half = block.halves[colour]
            if not half:
                continue
            space = position.reaches[key].spaces[colour] if block.size else position.field_at(half).cells
            if half & ~space:
                yield Contradiction("half-split", partial(_half_split, givens, block, half))
            elif space.bit_count() < block.min_size:
                yield Contradiction("wrong-size", partial(_half_too_small, position, block, colour, space))


def _half_split(givens: Givens, block: Block, half: int) -> Reason:
    message = Message("double-choco.contradiction.half-split", half=phrases.half(givens, block, half))
    return phrases.reason(givens, message, block.cells)


def _half_too_small(position: ChocoAnalysis, block: Block, colour: int, space: int) -> Reason:
    givens = position.givens
    message = Message(
        "double-choco.contradiction.half-too-small",
        block=phrases.block(givens, block),
        is_exact=bool(block.size),
        amount=phrases.amount(block.min_size, colour),
        space=space.bit_count(),
    )
    return phrases.reason(givens, with_limits_of_space(position, message, block, space), block.cells | space)


def unbalanced_areas(position: ChocoAnalysis) -> Iterator[Contradiction]:
    """Find the smallest area that has more cells of one colour than of the other."""
    if unbalanced := [area for area in position.areas() if not position.givens.is_balanced(area)]:
        smallest = min(unbalanced, key=lambda area: (area.bit_count(), area & -area))
        yield Contradiction("unbalanced", partial(_unbalanced, position.givens, smallest))


def _unbalanced(givens: Givens, area: int) -> Reason:
    amounts = phrases.amounts(givens, area)
    if area.bit_count() == givens.puzzle.grid.size:
        message = Message("double-choco.contradiction.unbalanced-board", amounts=amounts)
    else:
        message = Message(
            "double-choco.contradiction.unbalanced", area=phrases.place(givens, area), amounts=amounts
        )
    return phrases.reason(givens, message, area)


def halves_without_twin(position: ChocoAnalysis) -> Iterator[Contradiction]:
    """Find halves that can grow no more, and that no twin turns into a legal room."""
    givens = position.givens
    for block in position.blocks.values():
        if not block.is_room and (half := position.full_half(block)) and not position.rooms_with(half):
            if givens.is_connected(half):
                yield Contradiction("half-without-twin", partial(_no_twin, position, block, half))
            else:
                yield Contradiction("half-split", partial(_half_split, givens, block, half))


def _no_twin(position: ChocoAnalysis, block: Block, half: int) -> Reason:
    """Highlight just the block, so that its shape stands out, and any number that spoils a good place."""
    givens, grid = position.givens, position.grid
    other_colour = givens.colours[1 - givens.colour_of(half)]
    for twin in placements(grid, half, other_colour, grid.grow(half)):
        numbers = twin & givens.other_numbers(half.bit_count())
        if numbers and position.fits(givens.room(half | twin)):
            other = phrases.cell(givens, numbers & -numbers)
            name = phrases.half(givens, block, half)
            message = Message("double-choco.contradiction.twin-has-other-number", half=name, other=other)
            return phrases.reason(givens, message, block.cells | numbers & -numbers)
    message = Message(
        "double-choco.contradiction.half-without-twin",
        half=phrases.half(givens, block, half),
        other_colour=phrases.other_colour(givens, half),
        size=half.bit_count(),
    )
    return phrases.reason(givens, message, block.cells)


CHECKS = (broken_blocks, fields_without_contact, cramped_halves, unbalanced_areas, halves_without_twin)


def first_contradiction(position: ChocoAnalysis) -> Contradiction | None:
    """Return the contradiction that is easiest to see, if there is any."""
    for check in CHECKS:
        for found in check(position):
            return found
    return None
