"""Tier 4: going through all the ways in which an island can be finished, or a pool prevented."""

from collections.abc import Iterator
from functools import partial

from kabe_engine.bits import single_bits
from kabe_engine.nurikabe.techniques.chart import Chart
from kabe_engine.nurikabe.techniques.errands import common_route, reaching, spared_by_errand
from kabe_engine.nurikabe.techniques.faults import Fault, first_fault
from kabe_engine.nurikabe.techniques.geometry import square_at, squares_within
from kabe_engine.nurikabe.techniques.island import Island
from kabe_engine.nurikabe.techniques.words import cell_names, clue_names, reason, square_name, they_are
from kabe_engine.reasoning import Deduction, Reason
from kabe_rules.words import listed

MAX_TRIED_SHAPES = 60
"""Beyond this, nobody would draw each shape of an island to see what it breaks."""


def pool_rescue(chart: Chart) -> Iterator[Deduction]:
    found = 0
    for corner in single_bits(squares_within(chart.grid, chart.filled | chart.undecided)):
        square = square_at(chart.grid, corner)
        cells = common_route(chart, square)
        if cells & ~found:
            found |= cells
            yield Deduction(0, cells, partial(_pool_rescue, chart, square, cells))


def _pool_rescue(chart: Chart, square: int, cells: int) -> Reason:
    rescuers = reaching(chart, square)
    text = (
        f"{square_name(chart, square)} needs some land, which can only come from "
        f"{clue_names(chart, rescuers, 'or')}. "
        f"Every way there uses {cell_names(chart, cells)}, so {they_are(cells, 'land')}."
    )
    return reason(chart, text, square | rescuers)


def pool_errand(chart: Chart) -> Iterator[Deduction]:
    for island in chart.islands:
        found = 0
        unhelped = chart.filled | chart.undecided & ~chart.contested & ~(chart.reach ^ island.reach)
        for corner in single_bits(squares_within(chart.grid, unhelped)):
            square = square_at(chart.grid, corner)
            cells = spared_by_errand(chart, island, square)
            if cells & ~found:
                found |= cells
                yield Deduction(cells, 0, partial(_pool_errand, chart, island, square, cells))


def _pool_errand(chart: Chart, island: Island, square: int, cells: int) -> Reason:
    text = (
        f"Only {clue_names(chart, island.clue)} can save {square_name(chart, square)} from being a pool, "
        f"and it cannot also stretch to {cell_names(chart, cells)}. "
        f"No other island can, so {they_are(cells, 'sea')}."
    )
    return reason(chart, text, island.cells | square)


def island_shapes(chart: Chart) -> Iterator[Deduction]:
    for island in chart.islands:
        if island.must_grow and (shapes := island.shapes()):
            sea = land = chart.undecided
            for shape in shapes:
                land &= shape
                sea &= chart.grid.border(shape)
                if not sea and not land:
                    break
            else:
                yield Deduction(sea, land, partial(_island_shapes, chart, island, sea, land))


def _island_shapes(chart: Chart, island: Island, sea: int, land: int) -> Reason:
    shapes = island.shapes()
    ways = "only one way" if len(shapes) == 1 else f"{len(shapes)} ways"
    text = (
        f"{clue_names(chart, island.clue)} can be finished in {ways}. {_agreement(chart, shapes, sea, land)}"
    )
    return reason(chart, text, _union(shapes) & ~land)


def island_shapes_pruned(chart: Chart) -> Iterator[Deduction]:
    for island in chart.islands:
        if island.must_grow and len(shapes := island.shapes()) <= MAX_TRIED_SHAPES:
            sea = land = chart.undecided
            any_fits = False
            for shape in shapes:
                # A shape that agrees with all that is left need not be tried.
                border = chart.grid.border(shape)
                if (not any_fits or land & ~shape or sea & ~border) and not _fault_of(chart, shape):
                    any_fits = True
                    land &= shape
                    sea &= border
                    if not sea and not land:
                        break
            if any_fits and sea | land:
                yield Deduction(sea, land, partial(_island_shapes_pruned, chart, island, sea, land))


def _island_shapes_pruned(chart: Chart, island: Island, sea: int, land: int) -> Reason:
    faults = {shape: _fault_of(chart, shape) for shape in island.shapes()}
    left = [shape for shape, fault in faults.items() if not fault]
    harms = sorted({fault.harm for fault in faults.values() if fault})
    if not harms:
        return _island_shapes(chart, island, sea, land)
    text = (
        f"Of the {len(faults)} ways to finish {clue_names(chart, island.clue)}, {len(faults) - len(left)} "
        f"would {listed(harms, 'or')}. {_agreement(chart, left, sea, land, ' left')}"
    )
    return reason(chart, text, _union(list(faults)) & ~land & ~sea)


def _fault_of(chart: Chart, shape: int) -> Fault | None:
    return first_fault(chart.after(chart.grid.border(shape) & chart.undecided, shape & chart.undecided))


def _agreement(chart: Chart, shapes: list[int], sea: int, land: int, left: str = "") -> str:
    """'Both cover the cell at row 2, column 5, so it is land.'"""
    if len(shapes) == 1:
        subject = f"The one{left}" if left else "It"
        return f"{subject} {'is drawn here, with the sea round it' if sea else 'is drawn here'}."
    subject = f"The {len(shapes)}{left} all" if left else f"All {len(shapes)}"
    if len(shapes) == 2:
        subject = f"The two{left} both" if left else "Both"
    if sea and land:
        return f"{subject} cover the cells marked as land and border those marked as sea."
    verb, cells, mark = ("border", sea, "sea") if sea else ("cover", land, "land")
    return f"{subject} {verb} {cell_names(chart, cells)}, so {they_are(cells, mark)}."


def _union(shapes: list[int]) -> int:
    cells = 0
    for shape in shapes:
        cells |= shape
    return cells
