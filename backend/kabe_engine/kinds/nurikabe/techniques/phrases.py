"""The noun phrases with which Nurikabe's reasons point at the board."""

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.nurikabe.techniques.analysis import NurikabeAnalysis
from kabe_engine.kinds.nurikabe.techniques.island import Island
from kabe_engine.logic.phrases import MOST_NAMED_CELLS
from kabe_engine.logic.reason import Reason
from kabe_rules.text.message import Message

MOST_NAMED_CLUES = 3


def reason(position: NurikabeAnalysis, message: Message, because: int) -> Reason:
    """Make a reason that rests on a bit set of cells."""
    return Reason(message, position.grid.cells(because))


def place(position: NurikabeAnalysis, bits: int) -> Message:
    """Name the place of the first of the cells, as in "row 2, column 5"."""
    return position.puzzle.grid.place(position.clues.cell(bits))


def clue(position: NurikabeAnalysis, island: Island) -> Message:
    """Name an island by its clue, as in "the 4 at row 2, column 5"."""
    return position.puzzle.clue_at(position.clues.cell(island.clue))


def clues(position: NurikabeAnalysis, bits: int) -> list[Message]:
    """Name each clue among the cells. If there are many, the last name counts the rest."""
    found = position.grid.cells(bits & position.clues.cells)
    names = [position.puzzle.clue_at(cell) for cell in found[:MOST_NAMED_CLUES]]
    if len(found) > MOST_NAMED_CLUES:
        names[-1] = Message("nurikabe.phrase.other-clues", others=len(found) - MOST_NAMED_CLUES + 1)
    return names


def cells(position: NurikabeAnalysis, bits: int) -> Message:
    """Name the cells that a step marks, as in "the cell at row 2, column 5" or "the 4 marked cells"."""
    count = bits.bit_count()
    if count > MOST_NAMED_CELLS:
        return Message("nurikabe.phrase.marked-cells", count=count)
    places = [place(position, cell) for cell in single_bits(bits)]
    return Message("nurikabe.phrase.cells", count=count, places=places)


def square(position: NurikabeAnalysis, bits: int) -> Message:
    """Name a 2x2 square by its rows and columns."""
    row, column = position.puzzle.grid.coordinates(position.clues.cell(bits))
    return Message("nurikabe.phrase.square", top=row + 1, bottom=row + 2, left=column + 1, right=column + 2)
