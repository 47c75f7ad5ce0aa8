"""A partly solved board in arrays, with a trail of its changes so that a trial can be undone.

A cell is its index in `FramedGrid`, and an island is a number from 1. A *link* says that one island may have
one cell, so an island's links are its reach. `island.Island` explains reach and claim, and `sea` barriers.
"""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from kabe_engine.kinds.nurikabe.solver.compiled.arrays import Queue, Stack, filled

UNDECIDED: Final = 0
SEA: Final = 1
LAND: Final = 2
FRAME: Final = 3
"""The first three equal the marks of `kabe_rules`. A mark of at least LAND stops the sea."""

MARKED: Final = 0
CLAIMED: Final = 1
UNLINKED: Final = 2
ASSIGNED: Final = 3
MERGED: Final = 4
SHIFT: Final = 3
KIND: Final = 7
"""An entry of the trail has one of these kinds in its low bits, and above them a cell, link or barrier."""

RIM_BARRIER: Final = 0
NO_BARRIER: Final = -1


@final
class State:
    """What is known of a board. A change that contradicts it is not made, and sets `failed`."""

    def __init__(self, width: i64, height: i64, islands: i64, links: i64) -> None:
        stride = width + 1
        cells = (height + 2) * stride + 1
        self.stride: Final = stride
        self.sides: Final = vec[i64]([-stride, 1, stride, -1])
        self.ring: Final = vec[i64]([-stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -stride - 1])
        """The steps to a cell's eight neighbours, clockwise from north."""
        self.square: Final = vec[i64]([0, 1, stride, stride + 1])
        """The steps from a square, which is its top left cell, to its four cells."""
        self.failed = False
        self.work: i64 = 0
        """Roughly the number of cells that have been looked at."""
        self.undecided: i64 = width * height
        self.sea: i64 = 0
        self.unknown_steps: i64 = cells
        """How far a `?` reaches from its body. Anything less than the whole board is only a supposition."""
        self.trail: Final = Stack(4 * cells + links)

        self.mark: Final = filled(cells, FRAME)
        self.claimant: Final = filled(cells, 0)
        self.barrier: Final = filled(cells, RIM_BARRIER)
        """A barrier is named by one of its cells."""
        self.next_in_barrier: Final = filled(cells, 0)
        """The cells of each barrier form a circular list."""
        self.barrier_size: Final = filled(cells, 1)
        self.barrier_size[RIM_BARRIER] = cells
        for row in range(1, height + 1):
            for cell in range(row * stride + 1, (row + 1) * stride):
                self.mark[cell] = UNDECIDED
                self.barrier[cell] = NO_BARRIER

        self.clue: Final = filled(islands + 1, 0)
        self.size: Final = filled(islands + 1, 0)
        """The size is negative for a `?`."""
        self.links_start: Final = filled(islands + 1, 0)
        self.links_end: Final = filled(islands + 1, 0)
        self.links: Final = Stack(links + 1)
        """Each island has a stretch of these. A link that is removed is moved past the stretch's end."""
        self.links.push(0)
        self.link_place: Final = filled(links + 1, 0)
        self.link_cell: Final = filled(links + 1, 0)
        self.link_island: Final = filled(links + 2, 0)
        self.first_link: Final = filled(cells, 0)
        self.next_link: Final = filled(links + 1, 0)
        """The links that a cell ever had form a list, which ends at 0."""
        self.reachers: Final = filled(cells, 0)
        """How many islands reach the cell."""
        self.reacher_sum: Final = filled(cells, 0)
        """The sum of those islands, which names the island when there is only one."""

        self.coverer: Final = filled(cells, 0)
        """The island that must have a cell of the square, if only one can."""
        self.first_square: Final = filled(islands + 1, 0)
        self.next_square: Final = filled(cells, 0)

        self.changed_islands: Final = Queue(islands + 1)
        self.possible_gaps: Final = Queue(cells)
        """Cells at which land might now close a barrier into a loop."""

    def link(self, island: i64, cell: i64) -> None:
        """Add a cell to an island's reach. All of one island's cells must be added before the next one's."""
        link = self.links.length
        self.links.push(link)
        self.links_end[island] = link + 1
        self.link_place[link] = link
        self.link_cell[link] = cell
        self.link_island[link] = island
        self.next_link[link] = self.first_link[cell]
        self.first_link[cell] = link
        self.reachers[cell] += 1
        self.reacher_sum[cell] += island

    def is_linked(self, link: i64) -> bool:
        return self.link_place[link] < self.links_end[self.link_island[link]]

    def unlink(self, link: i64) -> None:
        island, cell, place = self.link_island[link], self.link_cell[link], self.link_place[link]
        end = self.links_end[island] - 1
        last = self.links.items[end]
        self.links.items[place], self.link_place[last] = last, place
        self.links.items[end], self.link_place[link] = link, end
        self.links_end[island] = end
        self.reachers[cell] -= 1
        self.reacher_sum[cell] -= island
        self.trail.push(link << SHIFT | UNLINKED)

    def set_sea(self, cell: i64) -> None:
        if self.mark[cell] == UNDECIDED:
            self.mark[cell] = SEA
            self.undecided -= 1
            self.sea += 1
            self.trail.push(cell << SHIFT | MARKED)
        elif self.mark[cell] == LAND:
            self.failed = True

    def set_land(self, cell: i64) -> None:
        if self.mark[cell] == UNDECIDED:
            self.mark[cell] = LAND
            self.undecided -= 1
            self.trail.push(cell << SHIFT | MARKED)
        elif self.mark[cell] == SEA:
            self.failed = True

    def claim(self, cell: i64, island: i64) -> None:
        """Note that the island has or touches the cell. If another one does too, the cell is sea."""
        if self.claimant[cell] == island or self.mark[cell] == SEA or self.mark[cell] == FRAME:
            return
        if self.claimant[cell]:
            self.set_sea(cell)
        else:
            self.claimant[cell] = island
            self.trail.push(cell << SHIFT | CLAIMED)

    def assign(self, square: i64, island: i64) -> None:
        self.coverer[square] = island
        self.next_square[square] = self.first_square[island]
        self.first_square[island] = square
        self.trail.push(square << SHIFT | ASSIGNED)
        self.changed_islands.add(island)

    def merge(self, small: i64, large: i64) -> None:
        """Make the cells of one barrier part of another."""
        self._rename(small, large)
        self._splice(small, large)
        self.barrier_size[large] += self.barrier_size[small]
        self.trail.push(small << SHIFT | MERGED)

    def undo(self, length: i64) -> None:
        """Go back to when the trail had this length, and nothing was waiting to be looked at."""
        while self.trail.length > length:
            entry = self.trail.pop()
            kind, subject = entry & KIND, entry >> SHIFT
            if kind == UNLINKED:
                island, cell = self.link_island[subject], self.link_cell[subject]
                self.links_end[island] += 1
                self.reachers[cell] += 1
                self.reacher_sum[cell] += island
            elif kind == MARKED:
                if self.mark[subject] == SEA:
                    self.sea -= 1
                self.mark[subject] = UNDECIDED
                self.barrier[subject] = NO_BARRIER
                self.undecided += 1
            elif kind == CLAIMED:
                self.claimant[subject] = 0
            elif kind == ASSIGNED:
                self.first_square[self.coverer[subject]] = self.next_square[subject]
                self.coverer[subject] = 0
            else:
                large = self.barrier[subject]
                self.barrier_size[large] -= self.barrier_size[subject]
                self._splice(subject, large)
                self._rename(subject, subject)
        self.failed = False
        self.changed_islands.clear()
        self.possible_gaps.clear()

    def _splice(self, one: i64, other: i64) -> None:
        """Join two circular lists, or part them again."""
        after_one = self.next_in_barrier[one]
        self.next_in_barrier[one] = self.next_in_barrier[other]
        self.next_in_barrier[other] = after_one

    def _rename(self, first: i64, name: i64) -> None:
        cell = first
        while True:
            self.barrier[cell] = name
            cell = self.next_in_barrier[cell]
            if cell == first:
                return

    def review_reachers(self, cell: i64) -> None:
        """Have each island that reaches the cell narrowed again."""
        if self.changed_islands.length == len(self.clue) - 1:
            return  # All of them are waiting, as they are for much of the first settling.
        link = self.first_link[cell]
        while link:
            if self.is_linked(link):
                self.changed_islands.add(self.link_island[link])
            link = self.next_link[link]
