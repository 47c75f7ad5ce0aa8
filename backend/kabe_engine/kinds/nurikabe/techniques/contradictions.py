"""The plain ways in which marks can leave a puzzle without a solution."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from kabe_engine.core.squares import square_cells, squares_within
from kabe_engine.kinds.nurikabe.techniques.island import Island
from kabe_engine.kinds.nurikabe.techniques.phrases import (
    ON_THE_WAY,
    clue_names,
    enclosing_land,
    place,
    reason,
    square_name,
    strays_in_the_way,
)
from kabe_engine.logic.technique import Account, Reason
from kabe_rules import UNKNOWN
from kabe_rules.text.words import counted

if TYPE_CHECKING:
    from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition

POOL = "make a pool"
DOOMED_SQUARE = "make a pool unavoidable"


class Fault(NamedTuple):
    harm: str
    """What a move that leads to it would do: 'make a pool'."""
    account: Account


def first_fault(chart: "NurikabePosition") -> Fault | None:
    """The fault that is easiest to see, if there is any."""
    grid, sea = chart.grid, chart.filled
    if pools := squares_within(grid, sea):
        return Fault(POOL, partial(_pool, chart, pools))
    if fault := _island_fault(chart):
        return fault
    if sea & ~chart.waters():
        return Fault("split the sea", partial(_split_sea, chart))
    for stray, _ in chart.strays:
        if not stray & chart.reach:
            return Fault("leave land without a clue", partial(_lost_stray, chart, stray))
    if squares := squares_within(grid, sea | chart.undecided & ~chart.reach):
        return Fault(DOOMED_SQUARE, partial(_doomed_square, chart, squares))
    total = chart.clues.sea_total
    if total is not None and sea.bit_count() > total:
        return Fault("make too much sea", partial(_too_much_sea, chart, total))
    return None


def _island_fault(chart: "NurikabePosition") -> Fault | None:
    words: Callable[[NurikabePosition, Island], Reason]
    for island in chart.islands:
        if island.clue.bit_count() > 1:
            harm, words = "join clues", _joined_clues
        elif island.need < 0:
            harm, words = "make an island too big", _large_island
        elif UNKNOWN != island.size > island.reach.bit_count():
            harm, words = "leave another island too little room", _cramped_island
        else:
            continue
        return Fault(harm, partial(words, chart, island))
    return None


def _pool(chart: "NurikabePosition", corners: int) -> Reason:
    square = square_cells(chart.grid, corners & -corners)
    return reason(chart, f"{square_name(chart, square)} is all sea, which makes a pool.", square)


def _joined_clues(chart: "NurikabePosition", island: Island) -> Reason:
    return reason(chart, f"{clue_names(chart, island.clue)} are on one island.", island.cells)


def _large_island(chart: "NurikabePosition", island: Island) -> Reason:
    text = f"The island of {clue_names(chart, island.clue)} has {island.cells.bit_count()} cells: too many."
    return reason(chart, text, island.cells)


def _cramped_island(chart: "NurikabePosition", island: Island) -> Reason:
    strays = strays_in_the_way(chart, island, chart.undecided)
    room = counted(island.reach.bit_count(), "cell")
    text = f"{clue_names(chart, island.clue)} has room for only {room}{ON_THE_WAY if strays else ''}."
    return reason(chart, text, island.reach | strays)


def _split_sea(chart: "NurikabePosition") -> Reason:
    first = chart.waters()
    rest = chart.filled & ~first
    second = chart.grid.flood(rest & -rest, chart.filled | chart.undecided)
    inside, outside = sorted((first, second), key=int.bit_count)
    sea = inside & chart.filled
    text = f"Land cuts the sea at {place(chart, sea)} off from the rest of the sea."
    return reason(chart, text, sea | enclosing_land(chart, inside, outside))


def _lost_stray(chart: "NurikabePosition", stray: int) -> Reason:
    return reason(chart, f"No island can take in the land at {place(chart, stray)}.", stray)


def _doomed_square(chart: "NurikabePosition", corners: int) -> Reason:
    square = square_cells(chart.grid, corners & -corners)
    return reason(chart, f"No island can reach {square_name(chart, square)}, so it would be a pool.", square)


def _too_much_sea(chart: "NurikabePosition", total: int) -> Reason:
    if total < 0:
        return reason(chart, "The clues add up to more cells than the board has.", chart.clues.cells)
    text = f"The clues leave {counted(total, 'cell')} for the sea, and it has {chart.filled.bit_count()}."
    return reason(chart, text, chart.filled)
