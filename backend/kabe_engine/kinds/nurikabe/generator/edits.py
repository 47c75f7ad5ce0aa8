"""Small random edits to a draft."""

from collections.abc import Callable
from random import Random
from typing import TypeVar

from kabe_engine.generator.clue_plan import random_cell
from kabe_engine.kinds.nurikabe.generator.islands import Islands
from kabe_engine.kinds.nurikabe.techniques.geometry import surroundings

D = TypeVar("D", bound=Islands)
Edit = Callable[[Islands, int, Random], bool]
"""An edit changes the draft at a cell, and may leave pools. It returns False if it does not apply there."""

NEW_ISLAND_CHANCE = 0.3
"""When an edit leaves a pool that no island can grow into, this is the chance of adding an island there."""


def legal_edit(draft: D, cells: int, random: Random) -> D | None:
    """Make a random edit at or next to one of the cells, and remove the pools that it leaves.

    Returns the edited copy, or None if this try changed nothing or left a pool.
    """
    trial = random_edit(draft, cells, random)
    if not trial:
        return None
    if not trial.remove_pools(random):
        if not draft.plan.values and random.random() > NEW_ISLAND_CHANCE:
            return None
        if not (trial.add_island(random_cell(trial.pools, random)) and trial.remove_pools(random)):
            return None
    trial.fill_out(random)
    return trial if trial.islands != draft.islands else None


def random_edit(draft: D, cells: int, random: Random) -> D | None:
    """Return a copy with one random edit at or next to one of the cells, or None. It may have pools."""
    cell = random_cell(surroundings(draft.grid, random_cell(cells, random)), random)
    if draft.plan.has_free_sites:
        edit = random.choice(LAND_EDITS if cell & draft.land else SEA_EDITS)
    else:
        edit = random.choice((_shrink, _shrink, _regrow)) if cell & draft.land else _take_cell
    trial = draft.copy()
    return trial if edit(trial, cell, random) else None


def _move_clue(draft: Islands, cell: int, _: Random) -> bool:
    (clue,) = draft.clues_of(cell)
    return clue != cell and draft.move_clue(clue, cell)


def _shrink(draft: Islands, cell: int, _: Random) -> bool:
    draft.shrink(cell)
    return True


def _regrow(draft: Islands, cell: int, _: Random) -> bool:
    """Clear the land round the cell. The islands grow back in new shapes when the pools are removed."""
    draft.shrink(surroundings(draft.grid, draft.grid.grow(cell)))
    return True


def _remove_island(draft: Islands, cell: int, _: Random) -> bool:
    return draft.remove_island(*draft.clues_of(cell))


def _add_island(draft: Islands, cell: int, _: Random) -> bool:
    return draft.add_island(cell)


def _replace_island(draft: Islands, cell: int, random: Random) -> bool:
    """Remove a nearby island, and start a new one on this cell."""
    if not (clues := draft.clues_of(surroundings(draft.grid, cell))):
        return False
    return draft.remove_island(random.choice(clues)) and draft.add_island(cell)


def _take_cell(draft: Islands, cell: int, random: Random) -> bool:
    """Give the cell to one of the islands beside it, and shrink the others out of its way."""
    around = draft.grid.grow(cell)
    if not (clues := draft.clues_of(around)):
        return False
    draft.shrink(around & ~draft.islands[random.choice(clues)])
    return draft.extend(cell)


# An edit that is listed several times is chosen that much more often.
LAND_EDITS: tuple[Edit, ...] = (
    _move_clue,
    _move_clue,
    _move_clue,
    _shrink,
    _regrow,
    _remove_island,
    _add_island,
)
SEA_EDITS: tuple[Edit, ...] = (
    _take_cell,
    _take_cell,
    _take_cell,
    Islands.merge_islands,
    _replace_island,
    _add_island,
)
