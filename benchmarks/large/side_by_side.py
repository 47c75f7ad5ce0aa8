"""A large board of the catalogue's 10x10 puzzles, side by side. Their islands and fields run together."""

from random import Random

from kabe_rules import Puzzle
from kabe_server import catalogue

SIDE = 10


def build(kind: str, side: int, seed: int) -> Puzzle:
    """`side` is a multiple of 10."""
    puzzles = [entry.puzzle for entry in catalogue.entries(kind)]
    stock = [puzzle for puzzle in puzzles if puzzle.width == puzzle.height == SIDE]
    across = side // SIDE
    tiles = [puzzle.layers() for puzzle in Random(seed).choices(stock, k=across**2)]
    layers = [
        [
            tiles[row // SIDE * across + column // SIDE][layer][row % SIDE * SIDE + column % SIDE]
            for row in range(side)
            for column in range(side)
        ]
        for layer in range(len(tiles[0]))
    ]
    return type(stock[0])(side, side, *layers)
