"""Exact cover: choosing rooms that do not overlap and hold every required cell.

The search is depth first. At each step it splits the free cells into connected regions, fails if one
has unequal white and gray, applies the sharing rule of `candidates`, and tiles each region alone, remembering
the outcome. It branches on the cell with the fewest rooms for its failures so far, and restarts now
and then so that those counts steer it rather than its first guesses.

An outcome holds wherever its region turns up again. The rule drops a room only because two cells
must share one, and two such cells lie in one region, or one of them is found to have no room.
"""

from collections.abc import Collection, Container, Generator, Iterable, Iterator
from typing import NamedTuple

from kabe_engine.core.bits import bit_indices
from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.solver.attempt import Marks, OutOfWork, WorkLimit
from kabe_engine.kinds.double_choco.solver.puzzle_tables import PuzzleTables, Room
from kabe_engine.kinds.double_choco.solver.room_sets import RoomSets

FIRST_RUN = 200
"""The work before the first restart, on top of what it takes to place every room once."""
MAX_OUTCOMES = 200_000

Call = Generator["Call", int | None, int | None]
"""One call of the recursion. It yields the calls that it makes, and returns a set of rooms or None."""


class Pruned(NamedTuple):
    """What is left after the sharing rule. `possible` and `forced` are sets of rooms."""

    possible: int
    forced: int
    """The rooms that are some cell's only one."""
    ranked: list[tuple[float, int]]
    """A (score, cell) pair for each other cell. The search branches on the lowest."""


class Tiling:
    """An attempt by exact cover. Cells that are not `required` may stay uncovered.

    The `preferred` rooms are tried first.
    """

    def __init__(
        self,
        tables: PuzzleTables,
        rooms: Iterable[Room],
        required: Collection[int],
        deadline: Deadline,
        preferred: Container[Room] = (),
    ) -> None:
        self._sets = sets = RoomSets(tables, rooms, required, deadline)
        self._required = sorted(required)
        self._cells = sets.bits(sets.bit)
        self._optional = self._cells ^ sets.bits(required)
        self._possible = (1 << len(sets.rooms)) - 1
        """The rooms that are not yet proved to be in no tiling."""
        self._preferred = sum([1 << index for index, room in enumerate(sets.rooms) if room in preferred])
        self._failures = dict.fromkeys(required, 1)
        self._outcomes: dict[int, int | None] = {}

    def find(self, unlike: Marks | None, limit: WorkLimit) -> list[Room] | None:
        wanted = self._possible if unlike is None else self._sets.contradicting(unlike)
        work = FIRST_RUN + len(self._required) // 2
        while True:
            try:
                chosen = _run(self._tile_with(wanted), WorkLimit(limit.deadline, work))
            except OutOfWork:
                limit.spend(work * (1 + len(self._required) // 100))  # a step looks at every free cell
                work += work // 4 + 1
                if len(self._outcomes) > MAX_OUTCOMES:
                    self._outcomes.clear()
            else:
                return None if chosen is None else [self._sets.rooms[index] for index in bit_indices(chosen)]

    def _tile_with(self, wanted: int) -> Call:
        """Tile all the cells, using one of the wanted rooms. Each that fails is dropped for good."""
        sets = self._sets
        while pruned := self._prune(self._required, self._possible):
            self._possible = pruned.possible
            wanted &= self._possible
            cells = [cell for _, cell in sorted(pruned.ranked)] + self._required
            options = next(filter(None, (sets.holding[cell] & wanted for cell in cells)), 0)
            if not options:
                break
            for index in self._in_order(options):
                rest = yield self._tile_after(index, self._cells, self._required, self._possible)
                if rest is not None:
                    return rest | 1 << index
                self._possible ^= 1 << index
        return None

    def _tile_after(self, index: int, free: int, cells: list[int], possible: int) -> Call:
        """Place one room and tile the rest. The room is preferred from now on, so a restart loses little."""
        apart = ~self._sets.overlapping(index)
        self._preferred = self._preferred & apart | 1 << index
        return self._tile(free ^ self._sets.cells_of[index], cells, possible & apart)

    def _tile(self, free: int, cells: list[int], possible: int) -> Call:
        """Tile the `free` cells with the `possible` rooms, one connected region at a time."""
        sets, outcomes = self._sets, self._outcomes
        regions = self._regions(free)
        if regions is None:
            return None
        bit = sets.bit
        cells = [cell for cell in cells if bit[cell] & free]
        pruned = self._prune(cells, possible)
        if pruned is None:
            return None
        possible, chosen, ranked = pruned
        if chosen:
            free ^= sum([sets.cells_of[index] for index in bit_indices(chosen)])
            rest = yield self._tile(free, cells, possible ^ chosen)
            return None if rest is None else rest | chosen
        for region in sorted(regions, key=int.bit_count):
            if region not in outcomes:
                _, cell = min([entry for entry in ranked if bit[entry[1]] & region])
                outcomes[region] = yield from self._branch(cell, region, cells, possible)
            outcome = outcomes[region]
            if outcome is None:
                return None
            chosen |= outcome
        return chosen

    def _branch(self, cell: int, region: int, cells: list[int], possible: int) -> Call:
        """Tile a region by trying each room of one cell."""
        for index in self._in_order(self._sets.holding[cell] & possible):
            rest = yield self._tile_after(index, region, cells, possible)
            if rest is not None:
                return rest | 1 << index
        return None

    def _in_order(self, rooms: int) -> Iterator[int]:
        """Yield the rooms' indices: the preferred ones first, and each group from small to large."""
        preferred = rooms & self._preferred
        for group in preferred, rooms ^ preferred:
            while group:
                index = group.bit_length() - 1
                group ^= 1 << index
                yield index

    def _regions(self, free: int) -> list[int] | None:
        """List the free regions that hold a required cell. Returns None if one plainly cannot be tiled."""
        regions = []
        for region in self._sets.grid.components(free):
            optional = region & self._optional
            if optional == region:
                continue
            is_balanced = optional or region.bit_count() == 2 * (region & self._sets.gray).bit_count()
            if not is_balanced or self._outcomes.get(region, 0) is None:
                return None
            regions.append(region)
        return regions

    def _prune(self, cells: list[int], possible: int) -> Pruned | None:
        """Apply the sharing rule once to each cell. Returns None if a cell is left with no room."""
        sets, failures = self._sets, self._failures
        holding, cells_of, bit, cell_at = sets.holding, sets.cells_of, sets.bit, sets.cell_at
        forced = done = 0
        ranked = []
        for cell in cells:
            if done & bit[cell]:
                continue
            mine = holding[cell] & possible
            if not mine:
                failures[cell] += 1
                return None
            # A cell of all its rooms is a cell of the first and the last.
            shared = cells_of[mine.bit_length() - 1] & cells_of[(mine & -mine).bit_length() - 1] ^ bit[cell]
            while shared:
                other = cell_at[shared.bit_length()]
                shared ^= bit[other]
                if mine & holding[other] == mine:
                    possible = possible & ~holding[other] | mine
                    done |= bit[other]
            count = mine.bit_count()
            if count == 1:
                forced |= mine
            else:
                ranked.append((count / failures[cell], cell))
        return Pruned(possible, forced, ranked) if forced & possible == forced else None


def _run(call: Call, limit: WorkLimit) -> int | None:
    """Run the recursion on a stack of our own, because it is as deep as the area has rooms."""
    stack, result = [call], None
    while stack:
        try:
            stack.append(stack[-1].send(result))
        except StopIteration as stop:
            stack.pop()
            result = stop.value
        else:
            result = None
            limit.spend(1)
    return result
