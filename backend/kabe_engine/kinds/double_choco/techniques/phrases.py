"""The noun phrases with which Double Choco's reasons point at the board."""

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.double_choco.techniques.givens import GRAY, WHITE, Givens
from kabe_engine.kinds.double_choco.techniques.regions import Block
from kabe_engine.logic.phrases import MOST_NAMED_CELLS, all_of
from kabe_engine.logic.reason import Reason
from kabe_rules.text.message import Message

COLOUR_NAMES = {WHITE: Message("double-choco.phrase.white"), GRAY: Message("double-choco.phrase.gray")}


def reason(givens: Givens, message: Message, because: int) -> Reason:
    """Make a reason that rests on a bit set of cells."""
    return Reason(message, givens.grid.cells(because))


def place(givens: Givens, bits: int) -> Message:
    """Name the place of the first of the cells, as in "row 2, column 5"."""
    return givens.puzzle.grid.place(_first_cell(givens, bits))


def colour(givens: Givens, bits: int) -> Message:
    """Name the colour of some cells that all have the same one."""
    return COLOUR_NAMES[givens.colour_of(bits)]


def other_colour(givens: Givens, bits: int) -> Message:
    """Name the colour that these cells do not have."""
    return COLOUR_NAMES[1 - givens.colour_of(bits)]


def amount(count: int, of_colour: int) -> Message:
    """Name a number of cells of one colour, as in "3 gray cells"."""
    return Message("double-choco.phrase.amount", count=count, colour=COLOUR_NAMES[of_colour])


def amounts(givens: Givens, bits: int) -> Message:
    """Count the cells of each colour, as in "3 white cells and 1 gray cell"."""
    return all_of([amount((bits & givens.colours[each]).bit_count(), each) for each in (WHITE, GRAY)])


def cell(givens: Givens, bits: int) -> Message:
    """Name one cell, as in "the 3 at row 2, column 5" or "the gray cell at row 2, column 5"."""
    if bits & givens.numbered:
        return givens.puzzle.clue_at(_first_cell(givens, bits))
    return Message("double-choco.phrase.cell", colour=colour(givens, bits), place=place(givens, bits))


def cells(givens: Givens, bits: int) -> Message:
    """Name each of a few cells. Of many, name the first and count the rest."""
    if bits.bit_count() <= MOST_NAMED_CELLS:
        return all_of([cell(givens, each) for each in single_bits(bits)])
    return Message(
        "double-choco.phrase.many-cells", first=cell(givens, bits & -bits), more=bits.bit_count() - 1
    )


def block(givens: Givens, named: Block) -> Message:
    """Name a block by its number if it has one, or else by its only cell, or else as "the room at ..."."""
    if named.size:
        return cell(givens, named.cells & givens.numbered)
    if named.inside:
        return Message("double-choco.phrase.room-at", place=place(givens, named.cells))
    return cell(givens, named.cells)


def room(givens: Givens, named: Block) -> Message:
    """Name the room that a block will become, as in "the room of the 3 at row 2, column 5"."""
    name = block(givens, named)
    return name if named.inside and not named.size else Message("double-choco.phrase.room-of", cell=name)


def half(givens: Givens, named: Block, bits: int) -> Message:
    """Name the half of a block that holds these cells, as in "the gray half of the 3 at row 2, column 5"."""
    if not named.size and not named.inside:
        return Message("double-choco.phrase.half-of-cell", cell=cell(givens, bits))
    return Message("double-choco.phrase.half", colour=colour(givens, bits), block=block(givens, named))


def field(givens: Givens, bits: int) -> Message:
    """Name a field, as in "the gray patch at row 2, column 5". A field of one cell goes by that cell."""
    if bits.bit_count() == 1:
        return cell(givens, bits)
    return Message("double-choco.phrase.field", colour=colour(givens, bits), place=place(givens, bits))


def edge(givens: Givens, edges: int, beside: int = -1) -> Message:
    """Name the first of the edges by an end that is in `beside`, as in "the edge below row 2, column 5"."""
    first = edges & -edges
    ends = givens.grid.ends(first)
    sides = ("right", "left") if first & givens.grid.all else ("below", "above")
    side = sides[0] if ends & -ends & beside else sides[1]
    return Message("double-choco.phrase.edge", side=side, place=place(givens, ends & beside))


def _first_cell(givens: Givens, bits: int) -> int:
    return givens.grid.cells(bits & -bits)[0]
