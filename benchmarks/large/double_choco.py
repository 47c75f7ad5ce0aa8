"""A large Double Choco of ordinary rooms with one solution.

It is pieced together from small solved tiles, whose fields run into each other. Wherever that lets
in a second solution, the tile is drawn again.
"""

from random import Random

from kabe_engine import solve
from kabe_rules import NO_CLUE, UNDECIDED, DoubleChoco
from kabe_rules.model.grid import grid_of

SIDE = 4
"""The side of a tile. It must divide the board's width and height."""
TILE_COUNT = 200

Tile = list[tuple[int, bool]]
"""Each cell's clue, and whether it is gray."""


def build(width: int, height: int, seed: int) -> DoubleChoco:
    random = Random(seed)
    stock = [_solved_tile(random) for _ in range(TILE_COUNT)]
    places = [divmod(cell, width) for cell in range(width * height)]
    owners = [(row // SIDE, column // SIDE) for row, column in places]
    tiles: dict[tuple[int, int], Tile] = {}
    loose = set(owners)
    while True:
        tiles.update({owner: random.choice(stock) for owner in sorted(loose)})
        cells = [
            tiles[row // SIDE, column // SIDE][row % SIDE * SIDE + column % SIDE] for row, column in places
        ]
        puzzle = DoubleChoco(width, height, *zip(*cells, strict=True))
        certain = solve(puzzle, certain=True).certain
        if certain is None:
            raise ValueError(f"{width}x{height} is not a whole number of {SIDE}x{SIDE} tiles")
        loose = {
            owners[puzzle.slot_cells(slot)[0]] for slot, mark in enumerate(certain.marks) if mark == UNDECIDED
        }
        if not loose:
            return puzzle


def _solved_tile(random: Random) -> Tile:
    """Make a small solved board that has a room with halves of three to five cells. Each half has a clue."""
    grid = grid_of(SIDE, SIDE)
    cells = range(grid.size)
    while True:
        colourings = [[rank % 2 == 0 for rank in random.sample(cells, grid.size)] for _ in range(20)]
        gray = max(colourings, key=lambda gray: sum(gray[a] == gray[b] for a, b in grid.edge_cells))
        clues = [NO_CLUE] * grid.size
        clues[random.choice(cells)] = random.randint(3, 5)
        puzzle = DoubleChoco(SIDE, SIDE, clues, gray)
        if solution := solve(puzzle).solution:
            break
    labels = [label for row in puzzle.board_to_dict(solution)["rooms"] for label in row]
    clues = [NO_CLUE] * grid.size
    for half in sorted(set(zip(labels, gray, strict=True))):
        members = [cell for cell in cells if (labels[cell], gray[cell]) == half]
        clues[random.choice(members)] = len(members)
    return list(zip(clues, gray, strict=True))
