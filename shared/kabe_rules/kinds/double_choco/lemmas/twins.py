"""Trying a complete half's shape on the cells of the other colour beside it."""

from __future__ import annotations

from kabe_rules.model.board import UNDECIDED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kabe_rules.kinds.double_choco.lemmas.blocks import Blocks


def rooms_with(blocks: Blocks, half: list[int]) -> Iterator[set[int]]:
    """Yield each room of this half and a twin that agrees with the numbers and the marks, perhaps twice."""
    width, marks = blocks.grid.width, blocks.marks
    touched = {cell for _, cell in blocks.ways_on(half, False)}
    for form in _forms([divmod(cell, width) for cell in half]):
        for cell in touched:
            for row, column in form:
                twin = _placed(blocks, form, cell // width - row, cell % width - column, half[0])
                room = {*half, *twin}
                is_numbered_right = twin and not blocks.has_other_number(room, len(half))
                if is_numbered_right and all(marks[e] in (UNDECIDED, m) for e, m in blocks.outline(room)):
                    yield room


def _forms(points: list[tuple[int, int]]) -> set[tuple[tuple[int, int], ...]]:
    """Turn and mirror a shape in all eight ways. Each form has its first point at (0, 0)."""
    forms = set()
    for _ in range(4):
        points = sorted([(column, -row) for row, column in points])
        for form in (points, sorted([(row, -column) for row, column in points])):
            forms.add(tuple([(row - form[0][0], column - form[0][1]) for row, column in form]))
    return forms


def _placed(blocks: Blocks, form: tuple[tuple[int, int], ...], top: int, left: int, unlike: int) -> list[int]:
    """Return the moved form's cells, or none if it leaves the board or meets the colour of `unlike`."""
    grid, gray = blocks.grid, blocks.puzzle.gray
    cells = []
    for down, right in form:
        row, column = top + down, left + right
        cell = row * grid.width + column
        if not (0 <= row < grid.height and 0 <= column < grid.width) or gray[cell] == gray[unlike]:
            return []
        cells.append(cell)
    return cells
