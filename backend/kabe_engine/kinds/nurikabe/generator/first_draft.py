"""Making a first draft that obeys the rules and is near its style. Nothing is solved yet, so it is cheap."""

from kabe_engine.core.bits import bit_grid
from kabe_engine.generator.protocol import GeneratorContext, PuzzleSpec
from kabe_engine.kinds.nurikabe.generator.ambiguity import swappable_cells
from kabe_engine.kinds.nurikabe.generator.draft import Draft, random_cell
from kabe_engine.kinds.nurikabe.generator.edits import legal_edit, random_edit
from kabe_engine.kinds.nurikabe.generator.style import Style

TRIES_PER_CLUE = 4
STEP_BACK_CHANCE = 0.02
"""The chance of keeping an edit that adds pools, which is the way out of a dead end."""
TRIES_PER_CELL = 20
SWAPPABLE_COST = 3
"""An island with a swappable cell counts as this many faults of style."""


def first_draft(spec: PuzzleSpec, style: Style, context: GeneratorContext) -> Draft:
    """Scatter clues, grow their islands until no pool is left, and then improve the result."""
    empty = Draft(bit_grid(spec.width, spec.height), spec.symmetric, style.largest)
    draft = _with_clues(empty, style.most_clues, context)
    return _improved(_without_pools(draft, context), style, context)


def _with_clues(draft: Draft, clues: int, context: GeneratorContext) -> Draft:
    """Add one-cell islands at random, until there are `clues` of them or no more fit."""
    for _ in range(TRIES_PER_CLUE * clues):
        free = draft.sea & ~draft.grid.grow(draft.land)
        if not free or len(draft.islands) >= clues:
            break
        trial = draft.copy()
        if trial.add_island(random_cell(free, context.random)):
            draft = trial
    return draft


def _without_pools(draft: Draft, context: GeneratorContext) -> Draft:
    """Grow the islands into the pools, and make random edits at the pools that they cannot reach."""
    random = context.random
    draft.remove_pools(random)
    while pools := draft.pools:
        context.deadline.check()
        if trial := random_edit(draft, pools, random):
            trial.remove_pools(random)
            if trial.pools.bit_count() <= pools.bit_count() or random.random() < STEP_BACK_CHANCE:
                draft = trial
    return draft


def _improved(draft: Draft, style: Style, context: GeneratorContext) -> Draft:
    """Make random edits, and keep those that do not raise the cost of style faults and swappable cells."""
    random, grid = context.random, draft.grid
    swappable, faults = swappable_cells(draft, grid.all), style.faults(draft)
    tries = TRIES_PER_CELL * grid.all.bit_count()
    for tried in range(tries):
        context.deadline.check()
        context.progress(tried / tries)
        if not swappable and not faults:
            break
        at_swappable = swappable and (not faults or random.getrandbits(1))
        trial = legal_edit(draft, swappable if at_swappable else grid.all, random)
        if not trial or (trial_faults := style.faults(trial)) > faults + SWAPPABLE_COST:
            continue
        affected = trial.land_near_changes(draft)
        trial_swappable = swappable & trial.land & ~affected | swappable_cells(trial, affected)
        if (
            trial_faults + SWAPPABLE_COST * trial_swappable.bit_count()
            <= faults + SWAPPABLE_COST * swappable.bit_count()
        ):
            draft, swappable, faults = trial, trial_swappable, trial_faults
    return draft
