"""Which rooms to try next, and in what order."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from kabe_engine.core.bits import single_bits
from kabe_engine.kinds.double_choco.generator.draft import Draft, half_size
from kabe_engine.kinds.double_choco.generator.shapes import narrow_cells, random_half, random_twins
from kabe_engine.kinds.double_choco.generator.style import Style

SIZES_PER_CHANGE = 10
HALVES_PER_SIZE = 16
MOST_SURPLUS = 4
MOST_SHORTAGE = 2
"""A size's weight stops changing once the board has this many rooms of it too many, or too few."""
RELAXATION_TO_HALVE = 16
"""At this relaxation, each further cell in a half makes that size half as likely."""
NARROW_CELL_COST = 0.7
GIVEN_CLUE_WORTH = 2
"""These two weigh in a room's preference, to which chance adds up to 1."""


class Proposals:
    """The rooms that could be placed next.

    They all cover the empty cell that is furthest from the start cell, so the board fills up towards that
    cell.
    """

    def __init__(self, draft: Draft, start_cell: int, style: Style, random: Random) -> None:
        self._draft = draft
        self._grid = grid = draft.grid
        self._style = style
        self._random = random
        self._empty = empty = min(grid.components(draft.empty), key=int.bit_count)
        while not start_cell & empty:
            start_cell = grid.grow(start_cell)
        furthest = seen = start_cell & empty
        while seen != empty:
            furthest = grid.border(seen) & empty
            seen |= furthest
        self.anchor = random.choice(list(single_bits(furthest)))
        """The cell that every proposed room covers."""

    def batches(self, relaxation: int) -> Iterator[list[Draft]]:
        """Yield batches of drafts with one more room. A batch's rooms have one size, and the best come first.

        The size is drawn first, because small rooms fit and are found so easily that they would always win.
        """
        weights = self._size_weights(relaxation)
        for _ in range(SIZES_PER_CHANGE):
            (size,) = self._random.choices(list(weights), list(weights.values()))
            weights[size] /= 3
            pairs = sorted(self._pairs(size), key=self._preference, reverse=True)
            yield [self._draft.with_room(white, gray) for white, gray in pairs]

    def _size_weights(self, relaxation: int) -> dict[int, float]:
        """Weigh each size of half. Sizes that the board lacks weigh more, as do small ones when stuck."""
        rooms, total = self._draft.rooms, sum(self._style.sizes)
        counts = Counter(map(half_size, rooms))
        weights = {}
        ease = 1.0
        for size, wanted in enumerate(self._style.sizes[: self._empty.bit_count() // 2], 1):
            surplus = counts[size] - len(rooms) * wanted / total
            penalty = 1 + 2 * min(max(surplus, 0), MOST_SURPLUS) / (1 + relaxation / 4)
            bonus = 1 + min(max(-surplus, 0), MOST_SHORTAGE)
            weights[size] = wanted * ease * bonus / (penalty * penalty)
            ease /= 1 + relaxation / RELAXATION_TO_HALVE
        return weights

    def _pairs(self, size: int) -> list[tuple[int, int]]:
        """List some random rooms as (white half, gray half), each coloured both ways round."""
        grid, empty, random = self._grid, self._empty, self._random
        halves = [random_half(grid, empty, self.anchor, size, random) for _ in range(HALVES_PER_SIZE)]
        pairs = []
        for half in halves:
            for twin in random_twins(grid, empty, half, random):
                # Each empty region's last room must be found with no help, so keep the region in one piece.
                left = empty ^ half ^ twin
                if grid.flood(left & -left, left) == left:
                    pairs += [(half, twin), (twin, half)]
                    break
        return list(dict.fromkeys(pairs))

    def _preference(self, pair: tuple[int, int]) -> float:
        """Score a room. It should blend in, leave no narrow gaps, and use a clue that symmetry has given."""
        room = pair[0] | pair[1]
        narrow = narrow_cells(self._grid, self._empty ^ room).bit_count()
        # One clue that symmetry has given saves two, and any more are wasted.
        given = (room & self._draft.clued).bit_count()
        return (
            self._style.blending * self._blending(*pair)
            - NARROW_CELL_COST * narrow
            + GIVEN_CLUE_WORTH * min(given, 2 - given)
            + self._random.random()
        )

    def _blending(self, white: int, gray: int) -> int:
        """Score how well the halves blend into cells of their own colour, which hides their outlines.

        Touching an older half that stood alone earns more, since it hides that one too.
        """
        draft, border = self._draft, self._grid.border
        points = 0
        for half, alike in ((white, draft.placed ^ draft.gray), (gray, draft.gray)):
            if touched := border(half) & alike:
                lone = sum(not border(room & alike) & alike for room in draft.rooms_at(touched))
                points += 2 * (1 + lone) + min(touched.bit_count(), 2)
        return points
