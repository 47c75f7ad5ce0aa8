"""Which rooms to try next, and in what order."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.double_choco.generator.draft import Draft, half_size
from kabe_engine.kinds.double_choco.generator.shapes import narrow_cells, random_half, random_twins
from kabe_engine.kinds.double_choco.generator.style import Style

SIZES_PER_TURN = 10
HALVES_PER_SIZE = 16
MOST_SURPLUS = 4
MOST_SHORTAGE = 2
"""A size's weight heeds no more than this many rooms too many, or too few."""
STRAIN_TO_HALVE = 16
"""At this strain each further cell in a half makes its size half as likely."""
NARROW_CELL_COST = 0.7
GIVEN_CLUE_WORTH = 2
"""These two are set against chance, which adds up to 1 to a room's appeal."""


class Proposals:
    """Rooms for the far end of the hole, which so shrinks towards the opening."""

    def __init__(self, draft: Draft, opening: int, style: Style, random: Random) -> None:
        self._draft = draft
        self._grid = grid = draft.grid
        self._style = style
        self._random = random
        self._hole = hole = min(grid.components(draft.hole), key=int.bit_count)
        while not opening & hole:
            opening = grid.grow(opening)
        furthest = seen = opening & hole
        while seen != hole:
            furthest = grid.border(seen) & hole
            seen |= furthest
        self.anchor = random.choice(list(single_bits(furthest)))
        """The cell that each of the rooms holds."""

    def batches(self, strain: int) -> Iterator[list[Draft]]:
        """Drafts with one more room, all of one size in a batch and the best hidden first.

        The size is drawn first because small rooms fit and follow so easily that they would win any race.
        """
        weights = self._size_weights(strain)
        for _ in range(SIZES_PER_TURN):
            (size,) = self._random.choices(list(weights), list(weights.values()))
            weights[size] /= 3
            pairs = sorted(self._pairs(size), key=self._appeal, reverse=True)
            yield [self._draft.with_room(white, gray) for white, gray in pairs]

    def _size_weights(self, strain: int) -> dict[int, float]:
        """Sizes that the board is short of weigh more, and under strain so do small ones."""
        rooms, total = self._draft.rooms, sum(self._style.sizes)
        counts = Counter(map(half_size, rooms))
        weights = {}
        ease = 1.0
        for size, wanted in enumerate(self._style.sizes[: self._hole.bit_count() // 2], 1):
            surplus = counts[size] - len(rooms) * wanted / total
            glut = 1 + 2 * min(max(surplus, 0), MOST_SURPLUS) / (1 + strain / 4)
            want = 1 + min(max(-surplus, 0), MOST_SHORTAGE)
            weights[size] = wanted * ease * want / (glut * glut)
            ease /= 1 + strain / STRAIN_TO_HALVE
        return weights

    def _pairs(self, size: int) -> list[tuple[int, int]]:
        """Some (white, gray) halves, each pair coloured both ways."""
        grid, hole, random = self._grid, self._hole, self._random
        halves = [random_half(grid, hole, self.anchor, size, random) for _ in range(HALVES_PER_SIZE)]
        pairs = []
        for half in halves:
            for twin in random_twins(grid, hole, half, random):
                # The last room in a hole must follow with no help, so one hole is trouble enough.
                left = hole ^ half ^ twin
                if grid.flood(left & -left, left) == left:
                    pairs += [(half, twin), (twin, half)]
                    break
        return list(dict.fromkeys(pairs))

    def _appeal(self, pair: tuple[int, int]) -> float:
        room = pair[0] | pair[1]
        narrow = narrow_cells(self._grid, self._hole ^ room).bit_count()
        # One clue that symmetry has given saves two, and any more are wasted.
        given = (room & self._draft.clued).bit_count()
        return (
            self._style.hiding * self._hiding(*pair)
            - NARROW_CELL_COST * narrow
            + GIVEN_CLUE_WORTH * min(given, 2 - given)
            + self._random.random()
        )

    def _hiding(self, white: int, gray: int) -> int:
        """A half hides by touching its own colour, and so may hide an older half that stood alone."""
        draft, border = self._draft, self._grid.border
        points = 0
        for half, alike in ((white, draft.laid ^ draft.gray), (gray, draft.gray)):
            if touched := border(half) & alike:
                lone = sum(not border(room & alike) & alike for room in draft.rooms_at(touched))
                points += 2 * (1 + lone) + min(touched.bit_count(), 2)
        return points
