"""How the sentences of Nurikabe steps point at the board."""

from typing import TYPE_CHECKING

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.nurikabe.techniques.geometry import layers, surroundings
from kabe_engine.kinds.nurikabe.techniques.island import Island
from kabe_engine.logic.phrases import MOST_NAMED_CELLS
from kabe_engine.logic.technique import Reason
from kabe_rules.text.words import listed

if TYPE_CHECKING:
    from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition

MAX_NAMED_CLUES = 3
ON_THE_WAY = ", counting the land it would pick up on the way"


def reason(chart: "NurikabePosition", text: str, because: int) -> Reason:
    return Reason(text[0].upper() + text[1:], chart.grid.cells(because))


def place(chart: "NurikabePosition", cells: int) -> str:
    """'row 2, column 5', of the first of the cells."""
    return str(chart.puzzle.grid.place(chart.clues.cell(cells)))


def clue_names(chart: "NurikabePosition", cells: int, conjunction: str = "and") -> str:
    """'the 4 at row 2, column 5', for each clue among the cells."""
    clues = chart.grid.cells(cells & chart.clues.cells)
    names = [f"the {chart.puzzle.clue_name(cell)}" for cell in clues[:MAX_NAMED_CLUES]]
    if len(clues) > MAX_NAMED_CLUES:
        names[-1] = f"{len(clues) - MAX_NAMED_CLUES + 1} other clues"
    return listed(names, conjunction)


def cell_names(chart: "NurikabePosition", cells: int) -> str:
    """'the cell at row 2, column 5'; many cells are left for the board to show."""
    count = cells.bit_count()
    if count > MOST_NAMED_CELLS:
        return f"the {count} marked cells"
    places = " and ".join(place(chart, cell) for cell in single_bits(cells))
    return f"the cell at {places}" if count == 1 else f"the cells at {places}"


def cells_are(chart: "NurikabePosition", cells: int, what: str) -> str:
    """'the cell at row 2, column 5 is sea'."""
    return f"{cell_names(chart, cells)} {'is' if cells.bit_count() == 1 else 'are'} {what}"


def they_are(cells: int, what: str) -> str:
    return f"it is {what}" if cells.bit_count() == 1 else f"they are {what}"


def square_name(chart: "NurikabePosition", square: int) -> str:
    row, column = chart.puzzle.grid.coordinates(chart.clues.cell(square))
    return f"the 2x2 square in rows {row + 1}-{row + 2}, columns {column + 1}-{column + 2}"


def any_of(cells: int) -> str:
    return "either of" if cells.bit_count() == 2 else "any of"


def whole_land(chart: "NurikabePosition", cells: int) -> int:
    """The islands and strays that touch the cells."""
    return chart.grid.flood(chart.grid.grow(cells) & chart.cleared, chart.cleared)


def strays_in_the_way(chart: "NurikabePosition", island: Island, cells: int) -> int:
    """The strays that keep an island from any of the cells that look near enough."""
    clear = ~(chart.filled | chart.coasts ^ island.halo | chart.straits) & chart.grid.all
    plain_reach = layers(chart.grid, island.cells, clear, island.need)[-1]
    if not plain_reach & cells & ~island.reach:
        return 0
    return sum(stray for stray, halo in chart.strays if halo & island.horizon & plain_reach)


def enclosing_land(chart: "NurikabePosition", inside: int, outside: int) -> int:
    """The land that stands between two parts of the board."""
    grid = chart.grid
    return chart.cleared & (grid.grow(inside) | surroundings(grid, inside) & surroundings(grid, outside))
