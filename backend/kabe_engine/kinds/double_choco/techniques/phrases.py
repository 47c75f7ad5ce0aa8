"""How sentences name the parts of a board."""

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.double_choco.techniques.givens import COLOURS, Givens
from kabe_engine.kinds.double_choco.techniques.regions import Block
from kabe_engine.logic.phrases import MOST_NAMED_CELLS, direction
from kabe_engine.logic.technique import Reason
from kabe_rules.text.words import counted, listed

COLOUR_NAMES = ("white", "gray")


def reason(givens: Givens, text: str, cells: int) -> Reason:
    return Reason(text[0].upper() + text[1:], givens.grid.cells(cells))


def place(givens: Givens, cells: int) -> str:
    """'row 2, column 5', of the first of the cells."""
    return str(givens.puzzle.grid.place(givens.grid.cells(cells & -cells)[0]))


def colour_name(givens: Givens, cells: int) -> str:
    return COLOUR_NAMES[givens.colour_of(cells)]


def other_colour_name(givens: Givens, cells: int) -> str:
    return COLOUR_NAMES[1 - givens.colour_of(cells)]


def coloured(count: int, colour: int) -> str:
    """'3 gray cells'."""
    return counted(count, f"{COLOUR_NAMES[colour]} cell")


def cell_name(givens: Givens, cell: int) -> str:
    """'the 3 at row 2, column 5', or 'the gray cell at row 2, column 5'."""
    return f"the {givens.number_in(cell) or colour_name(givens, cell) + ' cell'} at {place(givens, cell)}"


def cell_names(givens: Givens, cells: int) -> str:
    """Each of a few cells, or 'the gray cell at row 2, column 5 and 3 more cells'."""
    if cells.bit_count() <= MOST_NAMED_CELLS:
        return listed([cell_name(givens, cell) for cell in single_bits(cells)])
    return f"{cell_name(givens, cells & -cells)}{_and_more(cells, 'cell')}"


def block_name(givens: Givens, block: Block) -> str:
    """A block by its number if it has one: 'the 3 at ...', 'the gray cell at ...', 'the room at ...'."""
    if block.size:
        return cell_name(givens, block.cells & givens.numbered)
    if block.inside:
        return f"the room at {place(givens, block.cells)}"
    return cell_name(givens, block.cells)


def room_name(givens: Givens, block: Block) -> str:
    """'the room of the 3 at ...', 'the room of the gray cell at ...', 'the room at ...'."""
    name = block_name(givens, block)
    return name if block.inside and not block.size else f"the room of {name}"


def patch_name(givens: Givens, cells: int) -> str:
    """Connected cells of one colour: 'the gray patch at ...', or the name of its only cell."""
    if cells.bit_count() == 1:
        return cell_name(givens, cells)
    return f"the {colour_name(givens, cells)} patch at {place(givens, cells)}"


def complete_half(givens: Givens, block: Block, half: int) -> str:
    """'the gray half of the 3 at ... is complete, and its white twin', to go before where that fits."""
    name = f"the {colour_name(givens, half)} half of {block_name(givens, block)}"
    return f"{name} is complete, and its {other_colour_name(givens, half)} twin"


def finished_in(givens: Givens, block: Block, count: int) -> str:
    """'the room of the 3 at ... can be finished with matching halves in 5 ways'."""
    ways = "only one way" if count == 1 else f"{count} ways"
    return f"{room_name(givens, block)} can be finished with matching halves in {ways}"


def edge_name(givens: Givens, edges: int, beside: int = -1) -> str:
    """'the edge below row 2, column 5': the first of the edges, by an end that is in `beside`."""
    edge = edges & -edges
    ends = givens.grid.ends(edge)
    sides = ("right of", "left of") if edge & givens.grid.all else ("below", "above")
    side = sides[0] if ends & -ends & beside else sides[1]
    return f"the edge {side} {place(givens, ends & beside)}"


def joining(givens: Givens, joins: int) -> str:
    """'joins row 2, column 5 to row 2, column 6', or 'makes the 3 marked joins'."""
    if joins.bit_count() > 1:
        return f"makes the {joins.bit_count()} marked joins"
    first, second = single_bits(givens.grid.ends(joins))
    return f"joins {place(givens, first)} to {place(givens, second)}"


def way_into(givens: Givens, cells: int, neighbour: int) -> str:
    """'downwards, into row 3, column 2'."""
    return f"{direction(givens.grid, cells, neighbour)}, into {place(givens, neighbour)}"


def onwards(givens: Givens, further: int) -> str:
    """The rest of a forced path, if it has any, to go after its first cell."""
    if further.bit_count() == 1:
        return f", and from there only into {place(givens, further)}"
    return f", and from there along a single path for {further.bit_count()} more cells" if further else ""


def colour_counts(givens: Givens, cells: int) -> str:
    """'3 white cells and 1 gray cell'."""
    counts = [(cells & givens.colours[colour]).bit_count() for colour in COLOURS]
    return " and ".join(coloured(counts[colour], colour) for colour in COLOURS)


def all_of(count: int) -> str:
    return "Both" if count == 2 else "All of them"


def shared_marks(givens: Givens, block: Block, walls: int, joins: int, covered: int) -> str:
    """What rooms within `covered` have in common: 'take in the gray cell at ... and 2 more cells'."""
    shared = []
    if taken := givens.grid.ends(joins) & ~block.cells:
        shared.append(f"take in {cell_names(givens, taken)}")
    elif joins:
        shared.append(f"are open at {edge_name(givens, joins)}{_and_more(joins, 'edge')}")
    if joins and walls.bit_count() > 1:
        shared.append(f"have the {walls.bit_count()} marked walls")
    elif walls:
        shared.append(f"have a wall on {edge_name(givens, walls, covered)}{_and_more(walls, 'edge')}")
    return ", and ".join(shared)


def _and_more(bits: int, noun: str) -> str:
    more = bits.bit_count() - 1
    return f" and {counted(more, f'more {noun}')}" if more else ""
