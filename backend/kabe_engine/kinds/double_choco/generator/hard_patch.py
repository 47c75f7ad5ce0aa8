"""The hard patch of an expert puzzle: a group of rooms that only an expert's proof can solve.

Such a patch is rare and costly to test, so it is laid first, on its own. What smaller proofs cannot solve
on its own stays unsolved, whatever is laid round it.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random
from typing import NamedTuple

from kabe_engine.core.squares import square_cells, squares_within
from kabe_engine.generator.clue_plan import random_cell
from kabe_engine.generator.deduction_log import LoggedRound, deduce, prove
from kabe_engine.generator.proof_budget import excess_proofs
from kabe_engine.generator.protocol import GeneratorContext
from kabe_engine.kinds.double_choco.generator.draft import Draft
from kabe_engine.kinds.double_choco.generator.first_draft import laid_draft
from kabe_engine.kinds.double_choco.generator.style import Style
from kabe_engine.kinds.double_choco.generator.tiler import Tiler
from kabe_engine.logic.proof import EXPERT_TIER, LARGEST_HARD_PROOF
from kabe_engine.logic.technique import MEDIUM_TIER

SIZE_WEIGHTS = {2: 0.5, 3: 2, 4: 6, 5: 6, 6: 5, 7: 2}
"""Large clues in large fields tend to keep one solution, and yet defeat every short proof."""
FEWEST_CELLS = 12
"""A smaller patch almost never needs an expert's proof, so any room that can be found will do."""
MOST_CELLS = 30
"""Beyond this each test costs so much that it is quicker to start again."""
ROOMS_PROPOSED = 12
ROOMS_TRIED = 4
NARROW_CELL_COST = 0.35


class Difficulty(NamedTuple):
    """How hard a patch is to solve. Harder ones compare greater."""

    hardest: int
    """The size of the largest proof."""
    undecided: int
    """The number of cells that plain techniques leave."""


def hard_patch(style: Style, context: GeneratorContext) -> Draft:
    """Return a draft that has only a patch of rooms, in a corner. No edit will change them or their clues."""
    empty = Draft(replace(style, sizes=SIZE_WEIGHTS, neatness=0.3), (), 0, style.plan.pinned)
    while not (patch := _grown(empty, context)):
        context.deadline.check()
    cells, plan = sum(patch.rooms), style.plan
    plan = replace(plan, sites=plan.sites & ~plan.with_images(cells) | patch.clued, pinned=patch.clued)
    return replace(patch, style=replace(style, plan=plan), patch=cells)


def _grown(draft: Draft, context: GeneratorContext) -> Draft | None:
    """Grow a patch, always by the hardest room, until it needs an expert's proof. None means it never did."""
    grid, random = draft.grid, context.random
    corner = grid.bit(random.choice((0, grid.width - 1)) + random.choice((0, grid.height - 1)) * grid.width)
    while (covered := sum(draft.rooms)).bit_count() < MOST_CELLS and covered != grid.all:
        is_large = covered.bit_count() >= min(FEWEST_CELLS, grid.all.bit_count() // 3)
        solvable = {}
        for trial in islice(_proposals(draft, corner, random), ROOMS_TRIED):
            if difficulty := _difficulty(trial, EXPERT_TIER if is_large else MEDIUM_TIER, context):
                if difficulty.hardest > LARGEST_HARD_PROOF:
                    return trial
                solvable[difficulty] = trial
        if not solvable:
            break
        draft = solvable[max(solvable)]
    return None


def _proposals(draft: Draft, corner: int, random: Random) -> Iterator[Draft]:
    """Yield the draft with one more room and its clue, near the corner. The best come first."""
    grid, covered = draft.grid, sum(draft.rooms)
    empty, near = grid.all ^ covered, corner
    while not near & empty:
        near = grid.grow(near)
    rooms = [
        (white, gray)
        for _ in range(ROOMS_PROPOSED)
        for white, gray, _ in islice(
            Tiler(draft.style, random).rooms_at(
                random_cell(near & empty, random), empty, draft.style.colours
            ),
            1,
        )
        if len(list(grid.components(empty ^ white ^ gray))) <= 1
    ]

    def preference(halves: tuple[int, int]) -> float:
        """A room should blend into cells of its own colours, which hides it, and leave no narrow gaps."""
        alike = [
            grid.border(half) & own
            for half, own in zip(halves, (covered ^ draft.gray, draft.gray), strict=True)
        ]
        left = empty ^ sum(halves)
        narrow = left & ~square_cells(grid, squares_within(grid, left))
        blending = sum(2 + min(cells.bit_count(), 2) for cells in alike if cells)
        return blending - NARROW_CELL_COST * narrow.bit_count() + random.random() / 2

    for white, gray in sorted(dict.fromkeys(rooms), key=preference, reverse=True):
        grown = replace(draft, rooms=(*draft.rooms, white | gray), gray=draft.gray | gray)
        yield grown if (white | gray) & draft.clued else grown.with_clues(random_cell(white | gray, random))


def _difficulty(patch: Draft, tier: int, context: GeneratorContext) -> Difficulty | None:
    """Solve the patch, with any rooms round it taken as found. Returns None if the tier gets stuck."""
    grid, covered, deadline = patch.grid, sum(patch.rooms), context.deadline
    if not (whole := laid_draft(replace(patch, patch=covered), context)):
        return None
    outside = LoggedRound("", 1, grid.edges & ~grid.inside(covered))
    plain = deduce(replace(whole, clued=patch.clued, patch=0), MEDIUM_TIER, deadline, [outside])
    if plain.undecided and (tier == MEDIUM_TIER or not plain.has_one_solution(deadline)):
        return None
    log = prove(plain, tier, LARGEST_HARD_PROOF, deadline)
    if log.undecided or excess_proofs([entry.tier for entry in log.rounds], log.area):
        return None
    return Difficulty(log.hardest, plain.undecided.bit_count())
