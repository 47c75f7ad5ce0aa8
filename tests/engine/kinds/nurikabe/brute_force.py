"""Every solution of a small Nurikabe, by plain enumeration. Shares no code with the engine or the checks."""

from functools import cache

from kabe_rules import CLEARED, FILLED, UNKNOWN, Board


def all_solutions(puzzle):
    """A list of boards. The first call for a size is the slow one: a second for 20 cells."""
    clues = {cell: puzzle.clues[cell] for cell in puzzle.clue_cells}
    clued = frozenset(clues)
    return [
        board
        for board, islands in solved_boards(puzzle.width, puzzle.height).get(len(clues), [])
        if all(_fits(island, island & clued, clues) for island in islands)
    ]


def _fits(island, clued, clues):
    return len(clued) == 1 and clues[min(clued)] in (UNKNOWN, len(island))


@cache
def solved_boards(width, height):
    """Each (board, islands) whose sea is connected and has no pool, by the number of islands."""
    found = {}
    cells = range(width * height)
    for sea in _seas_without_pools(width, height):
        if len(_parts(sea, width)) <= 1:
            islands = _parts(set(cells) - sea, width)
            board = Board(FILLED if cell in sea else CLEARED for cell in cells)
            found.setdefault(len(islands), []).append((board, islands))
    return found


def _seas_without_pools(width, height):
    stack = [(0, frozenset())]
    while stack:
        cell, sea = stack.pop()
        if cell == width * height:
            yield sea
            continue
        stack.append((cell + 1, sea))
        if not (cell % width and {cell - 1, cell - width, cell - width - 1} <= sea):
            stack.append((cell + 1, sea | {cell}))


def _parts(cells, width):
    left = set(cells)
    parts = []
    while left:
        part = [left.pop()]
        for cell in part:
            column = cell % width
            for other in (cell - width, cell + width, cell - (column > 0), cell + (column < width - 1)):
                if other in left:
                    left.remove(other)
                    part.append(other)
        parts.append(frozenset(part))
    return parts
