"""Every solution of a small Double Choco, by plain enumeration. It shares no code with the engine."""

from functools import cache


def all_solutions(puzzle, board=None):
    """The solutions that keep the marks of `board`. Quick up to about 24 cells."""
    rooms = all_rooms(puzzle)

    @cache
    def tilings(free):
        if not free:
            return [()]
        first = min(free)
        fitting = [room for room in rooms if first in room and room <= free]
        return [(room, *rest) for room in fitting for rest in tilings(free - room)]

    solutions = []
    for tiling in tilings(frozenset(range(puzzle.grid.size))):
        labels = {cell: label for label, room in enumerate(tiling) for cell in room}
        solutions.append(puzzle.board_of_rooms([labels[cell] for cell in sorted(labels)]))
    return [solution for solution in solutions if board is None or board.shared_with(solution) == board]


def all_rooms(puzzle):
    """Each set of cells that obeys the rules as a room."""
    grays = {}
    for half in halves(puzzle, 1):
        grays.setdefault(shape(half, puzzle.width), []).append(half)
    rooms = []
    for white in halves(puzzle, 0):
        around = {other for cell in white for other in puzzle.grid.neighbours[cell]}
        for gray in grays.get(shape(white, puzzle.width), []):
            numbers = {puzzle.clues[cell] for cell in white | gray if puzzle.clues[cell] > 0}
            if around & gray and numbers <= {len(white)}:
                rooms.append(white | gray)
    return rooms


def halves(puzzle, colour):
    """Each connected set of cells of one colour."""
    cells = {cell for cell, gray in enumerate(puzzle.gray) if gray == colour}
    layer = {frozenset([cell]) for cell in cells}
    while layer:
        yield from layer
        layer = {
            half | {other}
            for half in layer
            for cell in half
            for other in puzzle.grid.neighbours[cell]
            if other in cells and other not in half
        }


@cache
def shape(cells, width):
    """The same value for sets that are alike when turned or mirrored."""
    points = [divmod(cell, width) for cell in cells]
    forms = []
    for _ in range(4):
        points = [(column, -row) for row, column in points]
        for form in sorted(points), sorted((column, row) for row, column in points):
            forms.append(tuple((row - form[0][0], column - form[0][1]) for row, column in form))
    return min(forms)
