"""The part of a pairing in which one cell's room can lie, which is called a *space*.

The cell is the *root*. A room needs a *contact*: two cells of the root's half, of which the first touches the
image of the second. They may be the same cell.
"""

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.solver.pairings import Pairing
from kabe_engine.kinds.double_choco.solver.puzzle_tables import ANY_SIZE, PuzzleTables, Room


class Space(NamedTuple):
    images: Pairing
    """The connected cells that the root's half can hold, from the root on, each with its image."""
    contacts: list[tuple[int, int]]


class Spaces:
    """The spaces that some pairings give."""

    def __init__(self, tables: PuzzleTables, pairings: Iterable[Pairing], deadline: Deadline) -> None:
        self._tables = tables
        self._deadline = deadline
        self.pairings = list(pairings)
        self._holding: dict[int, list[Pairing]] = {}
        """Each cell's pairings. For a gray cell they are reversed."""
        for pairing in self.pairings:
            deadline.check()
            for images in pairing, {gray: white for white, gray in pairing.items()}:
                for cell in images:
                    self._holding.setdefault(cell, []).append(images)

    def pairing_count(self, cell: int) -> int:
        return len(self._holding.get(cell, ()))

    def pairings_of(self, rooms: Iterable[Room]) -> list[Pairing]:
        """List the pairings that take one half of any of these rooms onto the other."""
        halves = [
            (
                [cell for cell in room if not self._tables.gray[cell]],
                set(filter(self._tables.gray.__getitem__, room)),
            )
            for room in rooms
        ]
        return [
            pairing
            for pairing in self.pairings
            if any(gray.issuperset(map(pairing.get, white)) for white, gray in halves)
        ]

    def of(self, root: int, barred: Container[int] = ()) -> Iterator[Space]:
        """Yield the root's spaces without the barred cells. If it has no number, they hold none."""
        size = self._tables.numbers[root]
        for pairing in self._holding.get(root, ()):
            if space := self._space(pairing, root, self._usable(pairing, size, barred)):
                yield space

    def without_numbers(self) -> Iterator[Space]:
        """Yield the spaces of all rooms that have no number, each for one root only."""
        for pairing in self.pairings:
            left = self._usable(pairing, 0, ())
            while left:
                root = min(left)
                if space := self._space(pairing, root, left):
                    yield space
                left.difference_update(space.images if space else self._tables.reach([root], left))

    def _usable(self, pairing: Pairing, size: int, barred: Container[int]) -> set[int]:
        self._deadline.check()
        numbers, allowed = self._tables.numbers, (0, size)
        return {
            cell
            for cell, image in pairing.items()
            if numbers[cell] in allowed
            and numbers[image] in allowed
            and cell not in barred
            and image not in barred
        }

    def _space(self, pairing: Pairing, root: int, cells: set[int]) -> Space | None:
        tables = self._tables
        size = tables.numbers[root]
        while True:
            distances = tables.reach([root], cells, range(size, size + 1) if size else ANY_SIZE)
            if len(distances) < size:
                return None
            sources = {pairing[cell]: cell for cell in distances}
            contacts = [
                (cell, sources[other])
                for cell in distances
                for other in tables.other_colour[cell]
                if other in sources and (not size or self._span(cell, sources[other], distances) < size)
            ]
            if not contacts:
                return None
            cells = set(distances)
            for ends in set(map(frozenset, zip(*contacts, strict=True))) if size else ():
                cells &= self._within_size(distances, ends, size)
            if len(cells) == len(distances):
                return Space({cell: pairing[cell] for cell in distances}, contacts)

    def _span(self, first: int, second: int, distances: dict[int, int]) -> int:
        """Return a least number of steps that connect the root and two more cells."""
        width = self._tables.grid.width
        apart = abs(first // width - second // width) + abs(first % width - second % width)
        return (distances[first] + distances[second] + apart + 1) // 2

    #     5 w w w g      The way to the gray cell leaves one cell to spare,
    #     a - - - -      so the half can hold a,
    #     b - - - -      but not b.
    def _within_size(self, distances: dict[int, int], ends: Iterable[int], size: int) -> set[int]:
        """Find the cells that a half of this size can hold together with the root and one of the ends."""
        by_steps: list[list[int]] = [[] for _ in range(size + 1)]
        for cell, onward in self._tables.reach(ends, distances).items():
            by_steps[min(size, distances[cell] + onward)].append(cell)
        found: set[int] = set()
        for steps in range(size):
            for cell in by_steps[steps]:
                if cell in distances and cell not in found:
                    found.add(cell)
                    by_steps[steps + 1] += self._tables.same_colour[cell]
        return found
