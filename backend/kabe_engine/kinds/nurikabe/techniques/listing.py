"""Tier 4: going through all the ways in which an island can be finished."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from operator import attrgetter, or_
from typing import NamedTuple

from kabe_engine.kinds.nurikabe.techniques import phrases
from kabe_engine.kinds.nurikabe.techniques.island import Island
from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition
from kabe_engine.logic.phrases import MOST_NAMED_CELLS, followed_by, one_of
from kabe_engine.logic.reason import Reason, ReasonForMarks
from kabe_engine.logic.technique import Deduction
from kabe_rules.text.message import Message

MAX_TRIED_SHAPES = 60
"""Beyond this, nobody would draw each shape of an island to see what it breaks."""
MAX_PAIRED_SHAPES = 12
MAX_NEIGHBOUR_SHAPES = 6
MAX_NEIGHBOUR_CHOICE = 9
MAX_ISLANDS_TIMES_CELLS = 150_000
"""Drawing a shape costs more on a larger board, so a giant one has only some of its islands listed."""
MAX_NAMED_HARMS = 3
HARMS_IN_ORDER = (
    "wrong-size",
    "clues-joined",
    "island-too-small",
    "island-without-clue",
    "pool",
    "pool-unavoidable",
    "island-too-large",
    "sea-too-large",
    "sea-split",
)


class Objection(NamedTuple):
    """Why a shape will not do: what it would break, or force a neighbouring island to break."""

    harms: tuple[str, ...]
    neighbour: int = 0


Judge = Callable[[NurikabePosition, Island, int], Objection | None]


def island_shapes(position: NurikabePosition) -> Iterator[Deduction]:
    return _agreements(position, _no_objection)


def island_shapes_pruned(position: NurikabePosition) -> Iterator[Deduction]:
    return _agreements(position, _breaks_rule, MAX_TRIED_SHAPES)


def beyond_all_shapes(position: NurikabePosition) -> Iterator[Deduction]:
    for island, shapes in _listed_islands(position, MAX_TRIED_SHAPES):
        unused = island.reach & position.undecided & ~position.shared_reach
        for shape in shapes:
            if shape & unused and not _breaks_rule(position, island, shape):
                unused &= ~shape
        if unused:
            yield Deduction(
                unused, 0, ReasonForMarks(partial(_beyond_all_shapes, position, island, shapes), unused)
            )


def _beyond_all_shapes(position: NurikabePosition, island: Island, shapes: list[int], cells: int) -> Reason:
    objections = [_breaks_rule(position, island, shape) for shape in shapes if shape & cells]
    message = Message(
        "nurikabe.listing.beyond-all-shapes",
        clue=phrases.clue(position, island),
        cells=phrases.cells(position, cells),
        count=cells.bit_count(),
        shapes=len(objections),
        harms=_harms(position, [objection for objection in objections if objection]),
    )
    return phrases.reason(position, message, island.reach & ~cells)


def neighbour_shapes(position: NurikabePosition) -> Iterator[Deduction]:
    return _agreements(position, _breaks_rule_or_neighbour, MAX_PAIRED_SHAPES)


def _listed_islands(position: NurikabePosition, most: int | None) -> Iterator[tuple[Island, list[int]]]:
    """The islands with at most so many shapes, the most hemmed in first."""
    growing = sorted(
        (island for island in position.islands if island.must_grow), key=attrgetter("undecided_in_reach")
    )
    for island in growing[: MAX_ISLANDS_TIMES_CELLS // position.puzzle.grid.size]:
        if (shapes := island.shapes()) and (most is None or len(shapes) <= most):
            yield island, shapes


def _agreements(position: NurikabePosition, judge: Judge, most: int | None = None) -> Iterator[Deduction]:
    """For each island, what its shapes agree on once the judge has dropped some."""
    border = position.grid.border
    for island, shapes in _listed_islands(position, most):
        sea = land = position.undecided
        for shape in shapes:
            # A shape that agrees with all that is left need not be judged.
            if (land & ~shape or sea & ~border(shape)) and not judge(position, island, shape):
                land &= shape
                sea &= border(shape)
                if not sea and not land:
                    break
        # The two still overlap if every shape was dropped, which allows no conclusion.
        if sea | land and not sea & land:
            words = partial(_agreement, position, judge, island, shapes, land)
            yield Deduction(sea, land, ReasonForMarks(words, sea | land))


def _no_objection(position: NurikabePosition, island: Island, shape: int) -> None:
    return None


def _breaks_rule(position: NurikabePosition, island: Island, shape: int) -> Objection | None:
    if shape not in position.shape_contradictions:
        found = _drawn(position, shape).contradiction()
        position.shape_contradictions[shape] = found.code if found else None
    harm = position.shape_contradictions[shape]
    return Objection((harm,)) if harm else None


def _breaks_rule_or_neighbour(position: NurikabePosition, island: Island, shape: int) -> Objection | None:
    if objection := _breaks_rule(position, island, shape):
        return objection
    drawn = _drawn(position, shape)
    for other in drawn.islands:
        if (
            other.must_grow
            and other.undecided_in_reach <= MAX_NEIGHBOUR_CHOICE
            and _are_neighbours(position, island, other)
        ):
            shapes = other.shapes()
            if shapes is None or len(shapes) > MAX_NEIGHBOUR_SHAPES:
                continue
            if all(_breaks_rule(drawn, other, its_shape) for its_shape in shapes):
                harms = {drawn.shape_contradictions[its_shape] for its_shape in shapes}
                return Objection(tuple(sorted(filter(None, harms))) or ("wrong-size",), other.clue)
    return None


def _are_neighbours(position: NurikabePosition, first: Island, second: Island) -> bool:
    """Whether the clues are so close that their islands could meet at a corner. No mark changes that."""
    row, column = divmod(first.clue.bit_length() - 1, position.grid.stride)
    other_row, other_column = divmod(second.clue.bit_length() - 1, position.grid.stride)
    return abs(row - other_row) + abs(column - other_column) <= first.size + second.size


def _drawn(position: NurikabePosition, shape: int) -> NurikabePosition:
    return position.after(position.grid.border(shape) & position.undecided, shape & position.undecided)


def _agreement(
    position: NurikabePosition, judge: Judge, island: Island, shapes: list[int], covered: int, marks: int
) -> Reason:
    objections = [objection for shape in shapes if (objection := judge(position, island, shape))]
    left, sea, land = len(shapes) - len(objections), marks & ~covered, marks & covered
    ways = Message(
        "nurikabe.listing.ways",
        clue=phrases.clue(position, island),
        ways=len(shapes),
        dropped=len(objections),
        harms=_harms(position, objections),
    )
    subject = Message("nurikabe.listing.kept", kept=left, any_dropped=bool(objections))
    if left == 1 and land:
        agreed = Message("nurikabe.listing.only-shape", shapes=subject, with_sea=bool(sea))
    elif sea and land:
        agreed = Message(
            "nurikabe.listing.cover-and-border",
            shapes=subject,
            land=_marked_as(position, land, False),
            sea=_marked_as(position, sea, True),
        )
    else:
        cells, count = phrases.cells(position, marks), marks.bit_count()
        if sea:
            agreed = Message("nurikabe.listing.border", shapes=subject, kept=left, cells=cells, count=count)
        else:
            agreed = Message("nurikabe.listing.cover", shapes=subject, cells=cells, count=count)
    because = reduce(or_, [*shapes, *(objection.neighbour for objection in objections)])
    return phrases.reason(position, followed_by(ways, agreed), because & ~marks)


def _marked_as(position: NurikabePosition, cells: int, is_sea: bool) -> Message:
    if cells.bit_count() > MOST_NAMED_CELLS:
        return Message(
            "nurikabe.listing.marked-as", marked=cells.bit_count(), mark=position.mark_name(is_sea)
        )
    return Message(
        "nurikabe.listing.must-be", cells=phrases.cells(position, cells), mark=position.mark_name(is_sea)
    )


def _harms(position: NurikabePosition, objections: list[Objection]) -> Message:
    """Say what the dropped shapes would do, as in "make a pool or split the sea"."""
    direct = {objection.harms[0] for objection in objections if not objection.neighbour}
    forced = {harm for objection in objections if objection.neighbour for harm in objection.harms}
    if not forced:
        return _any_harm(direct, MAX_NAMED_HARMS)
    neighbours = one_of(
        phrases.clues(position, reduce(or_, (objection.neighbour for objection in objections)))
    )
    forcing = Message("nurikabe.listing.force", clues=neighbours, harm=_any_harm(forced, 1))
    return (
        Message("nurikabe.listing.harm-or-force", harm=_any_harm(direct, 1), force=forcing)
        if direct
        else forcing
    )


def _any_harm(codes: set[str], most: int) -> Message:
    if "pool-unavoidable" in codes:
        codes = codes - {"pool"}
    if len(codes) > most:
        return Message("nurikabe.listing.harm.any")
    return one_of([Message(f"nurikabe.listing.harm.{code}") for code in HARMS_IN_ORDER if code in codes])
