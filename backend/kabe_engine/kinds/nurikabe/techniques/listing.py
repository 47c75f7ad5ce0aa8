"""Tier 4: going through all the ways in which an island can be finished."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from operator import attrgetter, or_
from typing import NamedTuple

from kabe_engine.kinds.nurikabe.techniques.contradictions import DOOMED_SQUARE, POOL, first_fault
from kabe_engine.kinds.nurikabe.techniques.island import Island
from kabe_engine.kinds.nurikabe.techniques.phrases import any_of, cell_names, clue_names, reason, they_are
from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition
from kabe_engine.logic.phrases import MOST_NAMED_CELLS, Naming
from kabe_engine.logic.technique import Deduction, Reason
from kabe_rules.text.words import listed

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


Judge = Callable[[NurikabePosition, Island, int], Objection | None]


def island_shapes(chart: NurikabePosition) -> Iterator[Deduction]:
    return _agreements(chart, _no_objection)


def island_shapes_pruned(chart: NurikabePosition) -> Iterator[Deduction]:
    return _agreements(chart, _breaks_rule, MAX_TRIED_SHAPES)


def beyond_all_shapes(chart: NurikabePosition) -> Iterator[Deduction]:
    for island, shapes in _listed_islands(chart, MAX_TRIED_SHAPES):
        unused = island.reach & chart.undecided & ~chart.contested
        for shape in shapes:
            if shape & unused and not _breaks_rule(chart, island, shape):
                unused &= ~shape
        if unused:
            yield Deduction(unused, 0, Naming(partial(_beyond_all_shapes, chart, island, shapes), unused))


def _beyond_all_shapes(chart: NurikabePosition, island: Island, shapes: list[int], cells: int) -> Reason:
    objections = [_breaks_rule(chart, island, shape) for shape in shapes if shape & cells]
    harms = _harms(chart, [objection for objection in objections if objection])
    marked = cell_names(chart, cells)
    them = "it" if cells.bit_count() == 1 else f"{any_of(cells)} them"
    verdict = f"every shape that covers {them} would {harms}" if objections else f"no shape covers {them}"
    text = (
        f"Only {clue_names(chart, island.clue)} comes near enough to {marked}, and {verdict}. "
        f"So {they_are(cells, 'sea')}."
    )
    return reason(chart, text, island.reach & ~cells)


def neighbour_shapes(chart: NurikabePosition) -> Iterator[Deduction]:
    return _agreements(chart, _breaks_rule_or_neighbour, MAX_PAIRED_SHAPES)


def _listed_islands(chart: NurikabePosition, most: int | None) -> Iterator[tuple[Island, list[int]]]:
    """The islands with at most so many shapes, the most hemmed in first."""
    growing = sorted((island for island in chart.islands if island.must_grow), key=attrgetter("choice"))
    for island in growing[: MAX_ISLANDS_TIMES_CELLS // chart.puzzle.grid.size]:
        if (shapes := island.shapes()) and (most is None or len(shapes) <= most):
            yield island, shapes


def _agreements(chart: NurikabePosition, judge: Judge, most: int | None = None) -> Iterator[Deduction]:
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
            words = partial(_agreement, chart, judge, island, shapes, land)
            yield Deduction(sea, land, Naming(words, sea | land))


def _no_objection(chart: NurikabePosition, island: Island, shape: int) -> None:
    return None


def _breaks_rule(chart: NurikabePosition, island: Island, shape: int) -> Objection | None:
    if shape not in chart.harms:
        fault = first_fault(_drawn(chart, shape))
        chart.harms[shape] = fault.harm if fault else None
    harm = chart.harms[shape]
    return Objection((harm,)) if harm else None


def _breaks_rule_or_neighbour(chart: NurikabePosition, island: Island, shape: int) -> Objection | None:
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


def _are_neighbours(chart: NurikabePosition, first: Island, second: Island) -> bool:
    """Whether the clues are so close that their islands could meet at a corner. No mark changes that."""
    row, column = divmod(first.clue.bit_length() - 1, chart.grid.stride)
    other_row, other_column = divmod(second.clue.bit_length() - 1, chart.grid.stride)
    return abs(row - other_row) + abs(column - other_column) <= first.size + second.size


def _drawn(chart: NurikabePosition, shape: int) -> NurikabePosition:
    return chart.after(chart.grid.border(shape) & chart.undecided, shape & chart.undecided)


def _agreement(
    chart: NurikabePosition, judge: Judge, island: Island, shapes: list[int], covered: int, marks: int
) -> Reason:
    objections = [objection for shape in shapes if (objection := judge(chart, island, shape))]
    name, left = clue_names(chart, island.clue), len(shapes) - len(objections)
    sea, land = marks & ~covered, marks & covered
    text = f"{name} can be finished in {'only one way' if len(shapes) == 1 else f'{len(shapes)} ways'}"
    if objections:
        text += f", but {len(objections)} of them would {_harms(chart, objections)}."
        subject = {1: "The other", 2: "The other 2 both"}.get(left, f"The other {left} all")
    else:
        text += "."
        subject = {1: "It", 2: "Both"}.get(left, f"All {left}")
    if left == 1 and land:
        text += f" {subject} is marked here{', with the sea round it' if sea else ''}."
    elif sea and land:
        text += (
            f" {subject} cover {_marked_as(chart, land, 'land')}, and border {_marked_as(chart, sea, 'sea')}."
        )
    else:
        verb, mark = ("borders" if left == 1 else "border", "sea") if sea else ("cover", "land")
        text += f" {subject} {verb} {cell_names(chart, marks)}, so {they_are(marks, mark)}."
    because = reduce(or_, [*shapes, *(objection.neighbour for objection in objections)])
    return reason(chart, text, because & ~marks)


def _marked_as(chart: NurikabePosition, cells: int, mark: str) -> str:
    count = cells.bit_count()
    if count > MOST_NAMED_CELLS:
        return f"the {count} cells marked as {mark}"
    return f"{cell_names(chart, cells)}, which must be {mark}"


def _harms(chart: NurikabePosition, objections: list[Objection]) -> str:
    """'make a pool or split the sea'."""
    direct = {objection.harms[0] for objection in objections if not objection.neighbour}
    forced = {harm for objection in objections if objection.neighbour for harm in objection.harms}
    if not forced:
        return _one_of(direct, MAX_NAMED_HARMS)
    neighbours = clue_names(chart, reduce(or_, (objection.neighbour for objection in objections)), "or")
    forcing = f"force {neighbours} to {_one_of(forced, 1)}"
    return f"{_one_of(direct, 1)}, or {forcing}" if direct else forcing


def _one_of(harms: set[str], most: int) -> str:
    if DOOMED_SQUARE in harms:
        harms = harms - {POOL}
    return listed(sorted(harms), "or") if len(harms) <= most else "break a rule"
