"""Making a first draft that obeys the rules and is near its style. Nothing is solved yet, so it is cheap."""

from kabe_engine.core.bits import single_bits
from kabe_engine.generator.clue_plan import random_cell
from kabe_engine.generator.protocol import GeneratorContext
from kabe_engine.kinds.nurikabe.generator.ambiguity import swappable_cells
from kabe_engine.kinds.nurikabe.generator.draft import Draft
from kabe_engine.kinds.nurikabe.generator.edits import legal_edit, random_edit
from kabe_engine.kinds.nurikabe.generator.style import Style

CELLS_PER_FIRST_CLUE = 7
TRIES_PER_CLUE = 4
STEP_BACK_CHANCE = 0.02
"""The chance of keeping an edit that adds pools, which is the way out of a dead end."""
POOL_TRIES_PER_CELL = 40
TRIES_PER_CELL = 20
TRIES_PER_CELL_OFF_THEME = 80
SWAPPABLE_COST = 3
"""An island with a swappable cell counts as this many faults of style."""
MISFIT_COST = 3
TEMPERATURE = 0.5
"""An edit may raise the cost by this much on average, and still be kept."""
GIANT_TEMPERATURE = 1.5
"""The same, where the theme gives a giant island, whose growth needs greater changes round it."""


def first_draft(style: Style, context: GeneratorContext) -> Draft | None:
    """Scatter clues, grow their islands until no pool is left, and improve the result. None means stuck."""
    draft = Draft(style)
    for cell in single_bits(style.plan.pinned):
        if cell not in draft.islands and not draft.add_island(cell):
            return None
    draft.fill_out(context.random)
    legal = _without_pools(_with_clues(draft, context), context)
    return legal and _improved(legal, context)


def _with_clues(draft: Draft, context: GeneratorContext) -> Draft:
    """Add one-cell islands at random, until the style has enough of them or no more fit."""
    clues = min(draft.style.first_clues, draft.grid.all.bit_count() // CELLS_PER_FIRST_CLUE)
    for _ in range(TRIES_PER_CLUE * clues):
        free = draft.plan.sites & ~draft.grid.grow(draft.land)
        if not free or len(draft.islands) >= clues:
            break
        trial = draft.copy()
        if trial.add_island(random_cell(free, context.random)):
            draft = trial
    return draft


def _without_pools(draft: Draft, context: GeneratorContext) -> Draft | None:
    """Grow the islands into the pools, and make random edits at the pools that they cannot reach."""
    random, grid = context.random, draft.grid
    draft.remove_pools(random)
    for _ in range(POOL_TRIES_PER_CELL * grid.all.bit_count()):
        context.deadline.check()
        if not (pools := draft.pools):
            return draft
        if trial := random_edit(draft, grid.grow(pools) if random.getrandbits(1) else pools, random):
            trial.remove_pools(random)
            if trial.pools.bit_count() <= pools.bit_count() or random.random() < STEP_BACK_CHANCE:
                draft = trial
    return None


def _improved(draft: Draft, context: GeneratorContext) -> Draft:
    """Make random edits, and keep those that hardly raise the cost of the look and of swappable cells."""
    random, grid = context.random, draft.grid
    swappable, area = swappable_cells(draft, grid.all), grid.all.bit_count()
    for tried in range(TRIES_PER_CELL_OFF_THEME * area):
        context.deadline.check()
        context.progress(min(1, tried / (TRIES_PER_CELL * area)))
        cost = _cost(draft, swappable)
        shore = draft.style.open_shore(draft.islands, draft.land)
        if not cost or (tried > TRIES_PER_CELL * area and not draft.misfit() and not shore):
            break
        at_swappable = swappable and (not _cost(draft, 0) or random.getrandbits(1))
        trial = legal_edit(
            draft,
            shore if shore and random.getrandbits(1) else swappable if at_swappable else grid.all,
            random,
        )
        limit = cost + random.expovariate(
            1 / (GIANT_TEMPERATURE if draft.style.given_giants else TEMPERATURE)
        )
        if not trial or _cost(trial, 0) > limit:
            continue
        affected = trial.land_near_changes(draft)
        trial_swappable = swappable & trial.land & ~affected
        if _cost(trial, trial_swappable) <= limit:
            trial_swappable |= swappable_cells(trial, affected)
            if _cost(trial, trial_swappable) <= limit:
                draft, swappable = trial, trial_swappable
    return draft


def _cost(draft: Draft, swappable: int) -> int:
    return MISFIT_COST * draft.misfit() + draft.faults() + SWAPPABLE_COST * swappable.bit_count()
