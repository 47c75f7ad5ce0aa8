"""A first layout: legal, in style, and as firm as it can be made without solving."""

from kabe_engine.core.bits import bit_grid
from kabe_engine.generator.protocol import Order, Workshop
from kabe_engine.kinds.nurikabe.generator.ambiguity import loose_cells
from kabe_engine.kinds.nurikabe.generator.draft import Layout, any_cell
from kabe_engine.kinds.nurikabe.generator.edits import edited, varied
from kabe_engine.kinds.nurikabe.generator.style import Style

SOWINGS_PER_CLUE = 4
STEP_BACK_CHANCE = 0.02
"""Accepting more pools now and then is the way out of a dead end."""
TRIES_PER_CELL = 20
LOOSE_COST = 3
"""A loose island, measured in faults of style."""


def draft(order: Order, style: Style, workshop: Workshop) -> Layout:
    empty = Layout(bit_grid(order.width, order.height), order.symmetric, style.largest)
    return _firmed(_drained(_sown(empty, style.most_clues, workshop), workshop), style, workshop)


def _sown(layout: Layout, clues: int, workshop: Workshop) -> Layout:
    for _ in range(SOWINGS_PER_CLUE * clues):
        room = layout.sea & ~layout.grid.grow(layout.land)
        if not room or len(layout.islands) >= clues:
            break
        trial = layout.copy()
        if trial.plant(any_cell(room, workshop.random)):
            layout = trial
    return layout


def _drained(layout: Layout, workshop: Workshop) -> Layout:
    random = workshop.random
    layout.drain(random)
    while pools := layout.pools:
        workshop.deadline.check()
        if trial := edited(layout, pools, random):
            trial.drain(random)
            if trial.pools.bit_count() <= pools.bit_count() or random.random() < STEP_BACK_CHANCE:
                layout = trial
    return layout


def _firmed(layout: Layout, style: Style, workshop: Workshop) -> Layout:
    random, grid = workshop.random, layout.grid
    loose, faults = loose_cells(layout, grid.all), style.faults(layout)
    tries = TRIES_PER_CELL * grid.all.bit_count()
    for tried in range(tries):
        workshop.deadline.check()
        workshop.progress(tried / tries)
        if not loose and not faults:
            break
        at_loose_end = loose and (not faults or random.getrandbits(1))
        trial = varied(layout, loose if at_loose_end else grid.all, random)
        if not trial or (trial_faults := style.faults(trial)) > faults + LOOSE_COST:
            continue
        affected = trial.land_near_changes(layout)
        trial_loose = loose & trial.land & ~affected | loose_cells(trial, affected)
        if trial_faults + LOOSE_COST * trial_loose.bit_count() <= faults + LOOSE_COST * loose.bit_count():
            layout, loose, faults = trial, trial_loose, trial_faults
    return layout
