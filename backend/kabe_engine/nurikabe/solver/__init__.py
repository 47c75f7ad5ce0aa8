"""The exact Nurikabe solver."""

from itertools import combinations

from pysat.card import CardEnc, EncType

from kabe_engine.bits import bit_grid, bit_indices, single_bits
from kabe_engine.deadline import Deadline
from kabe_engine.sat import Sat
from kabe_rules import CLEARED, FILLED, UNKNOWN, Board, Puzzle


class SatSearch:
    def __init__(self, puzzle: Puzzle, board: Board, deadline: Deadline) -> None:
        self.grid = grid = bit_grid(puzzle.width, puzzle.height)
        self.puzzle = puzzle
        self.sat = sat = Sat(deadline)
        sat.top = grid.all.bit_length()
        for cell, mark in enumerate(board.marks):
            if mark:
                sat.add([grid.bit(cell).bit_length() * (1 if mark == CLEARED else -1)])
        self.clues = grid.bits(puzzle.clue_cells)
        self.sea = grid.bits(cell for cell, mark in enumerate(board.marks) if mark == FILLED)
        pairs = grid.all & grid.all >> 1
        for i in bit_indices(pairs & pairs >> grid.stride):
            sat.add([i + 1, i + 2, i + grid.stride + 1, i + grid.stride + 2])
        self.owners: dict[int, list[int]] = {i: [] for i in bit_indices(grid.all)}
        for cell in puzzle.clue_cells:
            deadline.check()
            self._island(grid.bit(cell), puzzle.clues[cell])
        for i, owners in self.owners.items():
            sat.add([-i - 1, *owners])
            for a, b in combinations(owners, 2):
                sat.add([-a, -b])

    def _island(self, clue: int, size: int) -> None:
        grid, sat = self.grid, self.sat
        free = ~(grid.grow(self.clues ^ clue) | self.sea)
        layers = [clue]
        while len(layers) != size and (grown := grid.grow(layers[-1]) & free | clue) != layers[-1]:
            layers.append(grown)
        owns = {i: sat.variable() for i in bit_indices(layers[-1])}
        steps = (1, -1, grid.stride, -grid.stride)
        sat.add([owns[clue.bit_length() - 1]])
        for i, own in owns.items():
            self.owners[i].append(own)
            sat.add([-own, i + 1])
            for j in (i + step for step in steps if i + step in self.owners):
                sat.add([-own, -j - 1, owns[j]] if j in owns else [-own, -j - 1])
        if size > len(owns):
            sat.add([])
        elif size != UNKNOWN:
            count = CardEnc.equals(list(owns.values()), size, sat.top, encoding=EncType.kmtotalizer)
            sat.top = max(sat.top, count.nv)
            for clause in count.clauses:
                sat.add(clause)
            if size <= 40:
                self._layers(layers + layers[-1:] * (size - len(layers)), owns)

    def _layers(self, layers: list[int], owns: dict[int, int]) -> None:
        sat, stride = self.sat, self.grid.stride
        last = {i: owns[i] for i in bit_indices(layers[0])}
        for depth, layer in enumerate(layers[1:], 2):
            near = {i: owns[i] if depth == len(layers) else sat.variable() for i in bit_indices(layer)}
            for i, variable in near.items():
                sat.add([-variable, owns[i]])
                sat.add([-variable, *(last[j] for j in (i, i - 1, i + 1, i - stride, i + stride) if j in last)])
            last = near

    def find(self, unlike: Board | None = None) -> Board | None:
        grid, sat = self.grid, self.sat
        if unlike:
            marks = enumerate(unlike.marks)
            sat.add([grid.bit(c).bit_length() * (1 if m == FILLED else -1) for c, m in marks if m])
        while (model := sat.solve()) is not None:
            land = sum(1 << i for i in self.owners if model[i] > 0)
            if not self._cut(land):
                return Board(CLEARED if land & grid.bit(c) else FILLED for c in range(len(self.puzzle.clues)))
        return None

    def _cut(self, land: int) -> bool:
        grid = self.grid
        strays = list(grid.components(land ^ grid.flood(self.clues, land)))
        for part in strays:
            ring = [i + 1 for i in bit_indices(grid.border(part))]
            for cell in single_bits(part):
                self.sat.add([-cell.bit_length(), *ring])
        seas = sorted(grid.components(grid.all ^ land), key=int.bit_count)
        for part in seas[:-1]:
            beyond = grid.flood(seas[-1], grid.all ^ grid.grow(part))
            ring = [-i - 1 for i in bit_indices(grid.border(part) & grid.grow(beyond))]
            self.sat.add([part.bit_length(), seas[-1].bit_length(), *ring])
        return bool(strays) or len(seas) > 1


def start_search(puzzle: Puzzle, board: Board, deadline: Deadline) -> SatSearch:
    return SatSearch(puzzle, board, deadline)
