"""Saying what a puzzle's theme is. This reads the puzzle alone, so it serves for any puzzle."""

from collections.abc import Iterator

from kabe_engine.generator.layouts import QUARTER_TURNS
from kabe_engine.generator.theme import TURN
from kabe_engine.kinds.registry import engine_of
from kabe_rules import Puzzle
from kabe_rules.model.symmetry import FLIP, MIRROR, source_cells
from kabe_rules.text.message import Message

FEWEST_CLUES = 4
"""With fewer, anything that they have in common may be chance."""
CLUES_PER_VALUE = 3
FEWEST_CLUES_FOR_PARITY = 7
MOST_VALUES_NAMED = 3
FEWEST_CELLS_FOR_SPARSE = 64
CELLS_PER_SPARSE_CLUE = 12
TWO_DIGITS = 10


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


def _are_spaced_lines(lines: tuple[int, ...]) -> bool:
    """Tell whether the clues' rows, or columns, are few and no two of them are neighbours."""
    used = set(lines)
    return len(lines) >= 2 * max(len(used), FEWEST_CLUES) and not any(line + 1 in used for line in used)
