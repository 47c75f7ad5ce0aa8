"""What a setter wants kept in a draft: locked cells and a symmetry."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from kabe_rules import BadField, Puzzle
from kabe_rules.model.symmetry import SYMMETRIES_BY_NAME, source_cells
from kabe_rules.model.tables import is_whole_number
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted


def locked_cells(draft: Puzzle, places: Iterable[Sequence[int]], origin: int) -> list[int]:
    """Turn [row, column] pairs that count from `origin` into cells. Raises BadField for one off the board."""
    cells = []
    for row, column in places:
        if not (0 <= row - origin < draft.height and 0 <= column - origin < draft.width):
            place = {"row": quoted(row), "column": quoted(column), "origin": origin}
            raise BadField(Message("repair.off-board", width=draft.width, height=draft.height, **place))
        cells.append((row - origin) * draft.width + column - origin)
    return cells


class Constraints:
    """A locked cell never changes. A symmetry holds for where the clues stand, whatever their numbers."""

    def __init__(self, draft: Puzzle, locked: Iterable[int] = (), symmetry: str = "none") -> None:
        """Raises BadField for a cell that is off the board, or for an unknown symmetry."""
        if not isinstance(symmetry, str) or symmetry not in SYMMETRIES_BY_NAME:
            raise BadField(
                Message("repair.bad-symmetry", choices=list(SYMMETRIES_BY_NAME), value=quoted(symmetry))
            )
        cells = list(locked) if isinstance(locked, Iterable) else [None]
        for cell in cells:
            if cell is None or not is_whole_number(cell) or not 0 <= cell < draft.grid.size:
                value = quoted(locked if cell is None else cell)
                raise BadField(Message("repair.bad-lock", last=draft.grid.size - 1, value=value))
        self.draft = draft
        self.locked = frozenset(cell for cell in cells if cell is not None)
        self._maps = [source_cells(draft.grid, each) for each in SYMMETRIES_BY_NAME[symmetry]]

    def partners(self, cell: int) -> list[int]:
        """List the cell, and then the others that the symmetry takes it to."""
        return list(dict.fromkeys([cell, *(sources[cell] for sources in self._maps)]))

    def missing_partners(self, puzzle: Puzzle) -> list[int]:
        """List the empty cells that need a clue for the puzzle to have the symmetry."""
        cells = {sources[cell] for sources in self._maps for cell in puzzle.clue_cells}
        return sorted(cell for cell in cells if not puzzle.clues[cell])

    def paint_partners(self, cells: Iterable[int]) -> set[int]:
        """Give the cells that must be repainted together with these, so that a symmetric pattern stays so."""
        return {each for cell in cells for each in (self.partners(cell) if self._has_pattern else [cell])}

    def allow(self, puzzle: Puzzle) -> bool:
        layers = zip(self.draft.layers(), puzzle.layers(), strict=True)
        keeps_locks = all(old[cell] == new[cell] for old, new in layers for cell in self.locked)
        return keeps_locks and not self.missing_partners(puzzle)

    @cached_property
    def _has_pattern(self) -> bool:
        """Whether each map takes the draft's flags onto themselves, or onto their opposites."""
        return all(
            len({flag[cell] == flag[source] for cell, source in enumerate(sources)}) == 1
            for sources in self._maps
            for flag in self.draft.layers()[1:]
        )
