"""Small random changes to a layout."""

from collections.abc import Callable
from random import Random

from kabe_engine.kinds.nurikabe.generator.draft import Layout, any_cell
from kabe_engine.kinds.nurikabe.techniques.geometry import surroundings

Edit = Callable[[Layout, int, Random], bool]
"""Changes the layout at a cell, and may leave pools. False if it does not apply there."""

PLANTING_CHANCE = 0.3
"""How often a change that leaves a pool which no island can grow into is saved by a new island."""


def varied(layout: Layout, cells: int, random: Random) -> Layout | None:
    """A legal layout that differs at or next to one of the cells, or None if this try found none."""
    trial = edited(layout, cells, random)
    if not trial:
        return None
    if not trial.drain(random):
        if random.random() > PLANTING_CHANCE:
            return None
        if not (trial.plant(any_cell(trial.pools, random)) and trial.drain(random)):
            return None
    return trial if trial.islands != layout.islands else None


def edited(layout: Layout, cells: int, random: Random) -> Layout | None:
    """A copy with one random edit at or next to one of the cells. It may have pools."""
    cell = any_cell(surroundings(layout.grid, any_cell(cells, random)), random)
    edit = random.choice(LAND_EDITS if cell & layout.land else SEA_EDITS)
    trial = layout.copy()
    return trial if edit(trial, cell, random) else None


def _move_clue(layout: Layout, cell: int, _: Random) -> bool:
    (clue,) = layout.clues_of(cell)
    return clue != cell and layout.move_clue(clue, cell)


def _shrink(layout: Layout, cell: int, _: Random) -> bool:
    layout.erode(cell)
    return True


def _regrow(layout: Layout, cell: int, _: Random) -> bool:
    layout.erode(surroundings(layout.grid, layout.grid.grow(cell)))
    return True


def _sink(layout: Layout, cell: int, _: Random) -> bool:
    layout.sink(*layout.clues_of(cell))
    return True


def _plant(layout: Layout, cell: int, _: Random) -> bool:
    return layout.plant(cell)


def _replant(layout: Layout, cell: int, random: Random) -> bool:
    """An island starts afresh from this cell."""
    if not (clues := layout.clues_of(surroundings(layout.grid, cell))):
        return False
    layout.sink(random.choice(clues))
    return layout.plant(cell)


def _annex(layout: Layout, cell: int, random: Random) -> bool:
    """One island takes the cell, and the others make way."""
    around = layout.grid.grow(cell)
    if not (clues := layout.clues_of(around)):
        return False
    layout.erode(around & ~layout.islands[random.choice(clues)])
    return layout.extend(cell)


LAND_EDITS: tuple[Edit, ...] = (_move_clue, _move_clue, _move_clue, _shrink, _regrow, _sink, _plant)
SEA_EDITS: tuple[Edit, ...] = (_annex, _annex, _annex, Layout.join, _replant, _plant)
