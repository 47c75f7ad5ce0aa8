"""Tier 4: going through all the ways in which an island can be finished."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from operator import attrgetter, or_
from typing import NamedTuple

from kabe_engine.nurikabe.techniques.chart import Chart
from kabe_engine.nurikabe.techniques.faults import first_fault
from kabe_engine.nurikabe.techniques.island import Island
from kabe_engine.nurikabe.techniques.words import cell_names, clue_names, reason, spelled, they_are
from kabe_engine.reasoning import Deduction, Reason
from kabe_rules.words import listed

MAX_TRIED_SHAPES = 60
"""Beyond this, nobody would draw each shape of an island to see what it breaks."""
MAX_PAIRED_SHAPES = 12
MAX_NEIGHBOUR_SHAPES = 6
MAX_NEIGHBOUR_CHOICE = 9
MAX_ISLANDS_TIMES_CELLS = 150_000
"""Drawing a shape costs more on a larger board, so a giant one has only some of its islands listed."""
MAX_NAMED_HARMS = 3


class Objection(NamedTuple):
    """Why a shape will not do: what it would break, or force a neighbouring island to break."""

    harms: tuple[str, ...]
    neighbour: int = 0


Judge = Callable[[Chart, Island, int], Objection | None]


def island_shapes(chart: Chart) -> Iterator[Deduction]:
    return _agreements(chart, _no_objection)


def island_shapes_pruned(chart: Chart) -> Iterator[Deduction]:
    return _agreements(chart, _breaks_rule, MAX_TRIED_SHAPES)


def beyond_all_shapes(chart: Chart) -> Iterator[Deduction]:
    for island, shapes in _listed_islands(chart, MAX_TRIED_SHAPES):
        unused = island.reach & chart.undecided & ~chart.contested
        for shape in shapes:
            if shape & unused and not _breaks_rule(chart, island, shape):
                unused &= ~shape
        if unused:
            yield Deduction(unused, 0, partial(_beyond_all_shapes, chart, island, shapes, unused))


def _beyond_all_shapes(chart: Chart, island: Island, shapes: list[int], cells: int) -> Reason:
    objections = [_breaks_rule(chart, island, shape) for shape in shapes if shape & cells]
    harms = _harms(chart, [objection for objection in objections if objection])
    marked = cell_names(chart, cells)
    them = "it" if cells.bit_count() == 1 else "any of them"
    verdict = f"every shape that covers {them} would {harms}" if objections else f"no shape covers {them}"
    text = (
        f"Only {clue_names(chart, island.clue)} comes near enough to {marked}, and {verdict}. "
        f"So {they_are(cells, 'sea')}."
    )
    return reason(chart, text, island.reach & ~cells)


def neighbour_shapes(chart: Chart) -> Iterator[Deduction]:
    return _agreements(chart, _breaks_rule_or_neighbour, MAX_PAIRED_SHAPES)


def _listed_islands(chart: Chart, most: int | None) -> Iterator[tuple[Island, list[int]]]:
    """The islands with at most so many shapes, the most hemmed in first."""
    growing = sorted((island for island in chart.islands if island.must_grow), key=attrgetter("choice"))
    for island in growing[: MAX_ISLANDS_TIMES_CELLS // chart.puzzle.grid.size]:
        if (shapes := island.shapes()) and (most is None or len(shapes) <= most):
            yield island, shapes


def _agreements(chart: Chart, judge: Judge, most: int | None = None) -> Iterator[Deduction]:
    """For each island, what its shapes agree on once the judge has dropped some."""
    border = chart.grid.border
    for island, shapes in _listed_islands(chart, most):
        sea = land = chart.undecided
        for shape in shapes:
            # A shape that agrees with all that is left need not be judged.
            if (land & ~shape or sea & ~border(shape)) and not judge(chart, island, shape):
                land &= shape
                sea &= border(shape)
                if not sea and not land:
                    break
        # The two still overlap if every shape was dropped, which allows no conclusion.
        if sea | land and not sea & land:
            yield Deduction(sea, land, partial(_agreement, chart, judge, island, shapes, sea, land))


def _no_objection(chart: Chart, island: Island, shape: int) -> None:
    return None


def _breaks_rule(chart: Chart, island: Island, shape: int) -> Objection | None:
    if shape not in chart.harms:
        fault = first_fault(_drawn(chart, shape))
        chart.harms[shape] = fault.harm if fault else None
    harm = chart.harms[shape]
    return Objection((harm,)) if harm else None


def _breaks_rule_or_neighbour(chart: Chart, island: Island, shape: int) -> Objection | None:
    if objection := _breaks_rule(chart, island, shape):
        return objection
    drawn = _drawn(chart, shape)
    for other in drawn.islands:
        if other.must_grow and other.choice <= MAX_NEIGHBOUR_CHOICE and _are_neighbours(chart, island, other):
            shapes = other.shapes()
            if shapes is None or len(shapes) > MAX_NEIGHBOUR_SHAPES:
                continue
            if all(_breaks_rule(drawn, other, its_shape) for its_shape in shapes):
                harms = {drawn.harms[its_shape] for its_shape in shapes}
                return Objection(tuple(sorted(filter(None, harms))) or ("be the wrong size",), other.clue)
    return None


def _are_neighbours(chart: Chart, first: Island, second: Island) -> bool:
    """Whether the clues are so close that their islands could meet at a corner. No mark changes that."""
    row, column = divmod(first.clue.bit_length() - 1, chart.grid.stride)
    other_row, other_column = divmod(second.clue.bit_length() - 1, chart.grid.stride)
    return abs(row - other_row) + abs(column - other_column) <= first.size + second.size


def _drawn(chart: Chart, shape: int) -> Chart:
    return chart.after(chart.grid.border(shape) & chart.undecided, shape & chart.undecided)


def _agreement(chart: Chart, judge: Judge, island: Island, shapes: list[int], sea: int, land: int) -> Reason:
    objections = [objection for shape in shapes if (objection := judge(chart, island, shape))]
    name, left = clue_names(chart, island.clue), len(shapes) - len(objections)
    if objections:
        harms = _harms(chart, objections)
        text = (
            f"Of the {spelled(len(shapes))} ways to finish {name}, {spelled(len(objections))} would {harms}."
        )
        subject = {1: "The other", 2: "The other two both"}.get(left, f"The other {spelled(left)} all")
    else:
        text = f"{name} can be finished in {'only one way' if left == 1 else f'{spelled(left)} ways'}."
        subject = {1: "It", 2: "Both"}.get(left, f"All {spelled(left)}")
    if left == 1:
        text += f" {subject} is marked here{', with the sea round it' if sea else ''}."
    elif sea and land:
        text += f" {subject} cover the land marked here, and border the marked sea."
    else:
        verb, mark = ("border", "sea") if sea else ("cover", "land")
        text += f" {subject} {verb} {cell_names(chart, sea | land)}, so {they_are(sea | land, mark)}."
    because = reduce(or_, [*shapes, *(objection.neighbour for objection in objections)])
    return reason(chart, text, because & ~(sea | land))


def _harms(chart: Chart, objections: list[Objection]) -> str:
    """'make a pool or cut the sea in two'."""
    direct = sorted({objection.harms[0] for objection in objections if not objection.neighbour})
    forced = sorted({harm for objection in objections if objection.neighbour for harm in objection.harms})
    if not forced:
        return listed(direct, "or") if len(direct) <= MAX_NAMED_HARMS else "break a rule"
    neighbours = clue_names(chart, reduce(or_, (objection.neighbour for objection in objections)), "or")
    if not direct:
        return f"force {neighbours} to {listed(forced, 'or') if len(forced) == 1 else 'break a rule'}"
    return f"break a rule, or force {neighbours} to break one"
