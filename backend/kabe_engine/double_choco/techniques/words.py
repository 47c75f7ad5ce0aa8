"""How sentences name the parts of a board."""

from kabe_engine.double_choco.techniques.layout import COLOURS, Layout
from kabe_engine.double_choco.techniques.regions import Block
from kabe_engine.reasoning import Reason
from kabe_rules.words import counted

COLOUR_NAMES = ("white", "gray")


def reason(layout: Layout, text: str, cells: int) -> Reason:
    return Reason(text[0].upper() + text[1:], layout.grid.cells(cells))


def place(layout: Layout, cells: int) -> str:
    """'row 2, column 5', of the first of the cells."""
    return layout.puzzle.grid.place(layout.grid.cells(cells & -cells)[0])


def colour_name(layout: Layout, cells: int) -> str:
    return COLOUR_NAMES[layout.colour_of(cells)]


def other_colour_name(layout: Layout, cells: int) -> str:
    return COLOUR_NAMES[1 - layout.colour_of(cells)]


def coloured(count: int, colour: int) -> str:
    """'3 gray cells'."""
    return counted(count, f"{COLOUR_NAMES[colour]} cell")


def cell_name(layout: Layout, cell: int) -> str:
    """'the 3 at row 2, column 5', or 'the gray cell at row 2, column 5'."""
    return f"the {layout.number_in(cell) or colour_name(layout, cell) + ' cell'} at {place(layout, cell)}"


def block_name(layout: Layout, block: Block) -> str:
    """A block by its number if it has one: 'the 3 at ...', 'the gray cell at ...', 'the room at ...'."""
    if block.size:
        return cell_name(layout, block.cells & layout.numbered)
    if block.inside:
        return f"the room at {place(layout, block.cells)}"
    return cell_name(layout, block.cells)


def room_name(layout: Layout, block: Block) -> str:
    """'the room of the 3 at ...', 'the room of the gray cell at ...', 'the room at ...'."""
    name = block_name(layout, block)
    return name if block.inside and not block.size else f"the room of {name}"


def patch_name(layout: Layout, cells: int) -> str:
    """Connected cells of one colour: 'the gray patch at ...', or the name of its only cell."""
    if cells.bit_count() == 1:
        return cell_name(layout, cells)
    return f"the {colour_name(layout, cells)} patch at {place(layout, cells)}"


def complete_half(layout: Layout, block: Block, half: int) -> str:
    """'the gray half of the 3 at ... is complete, and its white twin', to go before where that fits."""
    name = f"the {colour_name(layout, half)} half of {block_name(layout, block)}"
    return f"{name} is complete, and its {other_colour_name(layout, half)} twin"


def edge_name(layout: Layout, edges: int, beside: int = -1) -> str:
    """'the edge below row 2, column 5': the first of the edges, by an end that is in `beside`."""
    edge = edges & -edges
    ends = layout.grid.ends(edge)
    sides = ("right of", "left of") if edge & layout.grid.all else ("below", "above")
    side = sides[0] if ends & -ends & beside else sides[1]
    return f"the edge {side} {place(layout, ends & beside)}"


def direction(layout: Layout, cells: int, neighbour: int) -> str:
    """'downwards': the way from the cells to one that touches them."""
    stride = layout.grid.stride
    ways = {"upwards": cells >> stride, "downwards": cells << stride, "to the left": cells >> 1}
    return next((way for way, moved in ways.items() if moved & neighbour), "to the right")


def colour_counts(layout: Layout, cells: int) -> str:
    """'3 white cells and 1 gray cell'."""
    counts = [(cells & layout.colours[colour]).bit_count() for colour in COLOURS]
    return " and ".join(coloured(counts[colour], colour) for colour in COLOURS)


def all_of(count: int) -> str:
    return "Both" if count == 2 else "All of them"


def shared_marks(layout: Layout, block: Block, walls: int, joins: int, covered: int) -> str:
    """What rooms within `covered` have in common: 'take in the gray cell at ... and 2 more cells'."""
    if taken := layout.grid.ends(joins) & ~block.cells:
        text = f"take in {cell_name(layout, taken & -taken)}{_and_more(taken, 'cell')}"
        return f"{text}, and share {counted(walls.bit_count(), 'wall')}" if walls else text
    if walls:
        return f"have a wall on {edge_name(layout, walls, covered)}{_and_more(walls, 'edge')}"
    return f"are open at {edge_name(layout, joins)}{_and_more(joins, 'edge')}"


def _and_more(bits: int, noun: str) -> str:
    more = bits.bit_count() - 1
    return f" and {counted(more, f'more {noun}')}" if more else ""
