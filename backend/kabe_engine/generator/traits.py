"""Saying what a puzzle's theme is. This reads the puzzle alone, so it serves for any puzzle."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from kabe_engine.generator.layouts import QUARTER_TURNS, SQUARE, Figure
from kabe_engine.kinds.registry import engine_of
from kabe_rules import Puzzle
from kabe_rules.model.symmetry import FLIP, MIRROR, TURN, source_cells
from kabe_rules.text.message import Message

FEWEST_CLUES = 4
"""With fewer, anything that they have in common may be chance."""
CLUES_PER_VALUE = 3
FEWEST_CLUES_FOR_PARITY = 7
MOST_VALUES_NAMED = 3
FEWEST_CELLS_FOR_SPARSE = 64
CELLS_PER_SPARSE_CLUE = 12
TWO_DIGITS = 10
FEWEST_CLUES_FOR_TENDENCY = 6
LEAST_OF_LARGE = 3
MOST_OF_SMALL = 4
FEWEST_CELLS_FOR_RANGE = 100
"""On a smaller board, nobody is struck by the lack of large numbers."""
RIM_LEAD = 0.3
"""Clues keep to the rim if its share of them is this much more than its share of the cells."""
STRING_STEPS = ((0, 1), (1, 0), (0, 2), (2, 0), (1, 1), (1, -1))
FEWEST_CLUES_IN_FIGURES = 6
SHARE_IN_FIGURES = 0.4
SHARE_IN_PAIRS = 2 / 3


def traits_of(puzzle: Puzzle) -> list[Message]:
    """Name what stands out in a puzzle's look, with the most striking first. There is always one name."""
    traits = engine_of(puzzle.kind).generator.traits(puzzle)
    if len(puzzle.clue_cells) >= FEWEST_CLUES:
        traits += [*_of_numbers(puzzle), *_of_layout(puzzle)]
    return traits or [Message("trait.plain")]


def _of_numbers(puzzle: Puzzle) -> Iterator[Message]:
    numbers = sorted(puzzle.clues[cell] for cell in puzzle.clue_cells)
    values = sorted(set(numbers))
    if values[0] < 1:
        return
    if len(values) == 1:
        yield Message("trait.one-value", value=values[0])
    elif numbers == list(range(1, len(numbers) + 1)):
        yield Message("trait.run", last=len(numbers))
    elif len(values) <= min(MOST_VALUES_NAMED, len(numbers) // CLUES_PER_VALUE):
        yield Message("trait.few-values", values=values)
    elif len(numbers) >= FEWEST_CLUES_FOR_PARITY and len({value % 2 for value in values}) == 1:
        yield Message("trait.odd" if values[0] % 2 else "trait.even")
    elif numbers[-2] >= TWO_DIGITS:
        yield Message("trait.two-digits")
    elif puzzle.grid.size >= max(FEWEST_CELLS_FOR_SPARSE, CELLS_PER_SPARSE_CLUE * len(numbers)):
        yield Message("trait.sparse", count=len(numbers))
    elif len(numbers) >= FEWEST_CLUES_FOR_TENDENCY:
        yield from _of_tendency(numbers, puzzle.grid.size)


def _of_tendency(numbers: list[int], area: int) -> Iterator[Message]:
    """Name a number that half of the clues share, or a narrow range. The numbers are in order."""
    ((commonest, count),) = Counter(numbers).most_common(1)
    if 2 * count >= len(numbers):
        yield Message("trait.many", value=commonest)
    elif numbers[0] >= LEAST_OF_LARGE:
        yield Message("trait.at-least", value=numbers[0])
    elif numbers[-1] <= MOST_OF_SMALL and area >= FEWEST_CELLS_FOR_RANGE:
        yield Message("trait.at-most", value=numbers[-1])


def _of_layout(puzzle: Puzzle) -> Iterator[Message]:
    cells = set(puzzle.clue_cells)

    def has(motion: int) -> bool:
        sources = source_cells(puzzle.grid, motion)
        return all(sources[cell] in cells for cell in cells)

    turns, mirrors = has(TURN), has(MIRROR) or has(FLIP)
    if turns and (mirrors or (puzzle.width == puzzle.height and has(QUARTER_TURNS[0]))):
        yield Message("trait.symmetric-clues", symmetry="both")
    elif turns or mirrors:
        yield Message("trait.symmetric-clues", symmetry="turn" if turns else "mirror")
    elif any(map(_are_spaced_lines, zip(*(divmod(cell, puzzle.width) for cell in cells), strict=True))):
        yield Message("trait.lines")
    else:
        yield from islice(_of_places(puzzle), 1)


def _of_places(puzzle: Puzzle) -> Iterator[Message]:
    """Name the parts of the board that the clues keep to, and the figures that they make."""
    grid, count = puzzle.grid, len(puzzle.clue_cells)
    places = {divmod(cell, grid.width) for cell in puzzle.clue_cells}
    sides = [len(grid.neighbours[cell]) for cell in puzzle.clue_cells]
    rim_share = sum(len(each) < 4 for each in grid.neighbours) / grid.size
    if sides.count(2) == 4:
        yield Message("trait.corners")
    if sides.count(4) == count:
        yield Message("trait.clear-rim")
    if 1 - sides.count(4) / count >= rim_share + RIM_LEAD:
        yield Message("trait.rim")
    if count >= FEWEST_CLUES_FOR_PARITY and len({sum(place) % 2 for place in places}) == 1:
        yield Message("trait.chessboard")
    strings = [((0, 0), (down, right), (2 * down, 2 * right)) for down, right in STRING_STEPS]
    if _covered(places, [*strings, SQUARE]) >= max(FEWEST_CLUES_IN_FIGURES, SHARE_IN_FIGURES * count):
        yield Message("trait.figures")
    if _covered(places, [((0, 0), (1, 1)), ((0, 0), (1, -1))]) >= SHARE_IN_PAIRS * count:
        yield Message("trait.diagonal-pairs")


def _covered(places: set[tuple[int, int]], figures: list[Figure]) -> int:
    """Count the places that belong to a whole copy of one of the figures."""
    copies = (
        {(row + down, column + right) for down, right in figure}
        for row, column in places
        for figure in figures
    )
    return len({place for copy in copies if copy <= places for place in copy})


def _are_spaced_lines(lines: tuple[int, ...]) -> bool:
    """Tell whether the clues' rows, or columns, are few and no two of them are neighbours."""
    used = set(lines)
    return len(lines) >= 2 * max(len(used), FEWEST_CLUES) and not any(line + 1 in used for line in used)
