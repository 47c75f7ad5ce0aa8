"""The plain ways in which marks can leave a Nurikabe without a solution."""

from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from operator import or_

from kabe_engine.core.squares import square_cells, squares_within
from kabe_engine.kinds.nurikabe.techniques import phrases
from kabe_engine.kinds.nurikabe.techniques.analysis import NurikabeAnalysis
from kabe_engine.kinds.nurikabe.techniques.evidence import unclued_in_the_way
from kabe_engine.kinds.nurikabe.techniques.island import Island
from kabe_engine.logic.phrases import all_of
from kabe_engine.logic.reason import Reason
from kabe_engine.logic.technique import Contradiction
from kabe_rules import UNKNOWN
from kabe_rules.text.message import Message


def first_contradiction(position: NurikabeAnalysis) -> Contradiction | None:
    """Return the contradiction that is easiest to see, if there is any."""
    grid, sea = position.grid, position.filled
    if pools := squares_within(grid, sea):
        return Contradiction("pool", partial(_pool, position, pools))
    if found := _island_contradiction(position):
        return found
    if sea & ~position.sea_reach():
        return Contradiction("sea-split", partial(_sea_split, position))
    for unclued, _ in position.unclued_groups:
        if not unclued & position.reach:
            return Contradiction("island-without-clue", partial(_island_without_clue, position, unclued))
    if squares := squares_within(grid, sea | position.undecided & ~position.reach):
        return Contradiction("pool-unavoidable", partial(_pool_unavoidable, position, squares))
    total = position.clues.sea_total
    if total is not None and sea.bit_count() > total:
        return Contradiction("sea-too-large", partial(_sea_too_large, position, total))
    for first, second in sharing_a_space(position):
        if (first.reach | second.reach).bit_count() <= first.size + second.size:
            return Contradiction("islands-crowded", partial(_islands_crowded, position, first, second))
    return None


def sharing_a_space(position: NurikabeAnalysis) -> Iterator[tuple[Island, Island]]:
    """Yield each pair of unfinished islands that can reach the same cell."""
    shared = position.shared_reach
    islands = [island for island in position.islands if island.must_grow and island.reach & shared]
    # Islands are in reading order, so on a large board the rest are soon all out of reach.
    reach_from = list(accumulate([island.reach for island in reversed(islands)], or_))[::-1]
    for index, first in enumerate(islands):
        for later in range(index + 1, len(islands)):
            if not first.reach & reach_from[later]:
                break
            if first.reach & islands[later].reach:
                yield first, islands[later]


def _island_contradiction(position: NurikabeAnalysis) -> Contradiction | None:
    for island in position.islands:
        if island.clue.bit_count() > 1:
            return Contradiction("clues-joined", partial(_clues_joined, position, island))
        if island.need < 0:
            return Contradiction("island-too-large", partial(_island_too_large, position, island))
        if UNKNOWN != island.size > island.reach.bit_count():
            return Contradiction("island-too-small", partial(_island_too_small, position, island))
    return None


def _pool(position: NurikabeAnalysis, squares: int) -> Reason:
    square = square_cells(position.grid, squares & -squares)
    message = Message("nurikabe.contradiction.pool", square=phrases.square(position, square))
    return phrases.reason(position, message, square)


def _clues_joined(position: NurikabeAnalysis, island: Island) -> Reason:
    message = Message(
        "nurikabe.contradiction.clues-joined", clues=all_of(phrases.clues(position, island.clue))
    )
    return phrases.reason(position, message, island.cells)


def _island_too_large(position: NurikabeAnalysis, island: Island) -> Reason:
    message = Message(
        "nurikabe.contradiction.island-too-large",
        clue=phrases.clue(position, island),
        size=island.cells.bit_count(),
    )
    return phrases.reason(position, message, island.cells)


def _island_too_small(position: NurikabeAnalysis, island: Island) -> Reason:
    unclued = unclued_in_the_way(position, island, position.undecided)
    message = Message(
        "nurikabe.contradiction.island-too-small",
        clue=phrases.clue(position, island),
        space=island.reach.bit_count(),
        picks_up_land=bool(unclued),
    )
    return phrases.reason(position, message, island.reach)


def _islands_crowded(position: NurikabeAnalysis, first: Island, second: Island) -> Reason:
    space = first.reach | second.reach
    message = Message(
        "nurikabe.contradiction.islands-crowded",
        clues=all_of(phrases.clues(position, first.clue | second.clue)),
        total=space.bit_count(),
        need=first.size + second.size,
    )
    return phrases.reason(position, message, space)


def _sea_split(position: NurikabeAnalysis) -> Reason:
    first = position.sea_reach()
    rest = position.filled & ~first
    second = position.grid.flood(rest & -rest, position.filled | position.undecided)
    inside = min(first, second, key=int.bit_count)
    sea = inside & position.filled
    message = Message("nurikabe.contradiction.sea-split", sea=phrases.place(position, sea))
    return phrases.reason(position, message, inside)


def _island_without_clue(position: NurikabeAnalysis, unclued: int) -> Reason:
    message = Message("nurikabe.contradiction.island-without-clue", land=phrases.place(position, unclued))
    return phrases.reason(position, message, unclued)


def _pool_unavoidable(position: NurikabeAnalysis, squares: int) -> Reason:
    square = square_cells(position.grid, squares & -squares)
    message = Message("nurikabe.contradiction.pool-unavoidable", square=phrases.square(position, square))
    return phrases.reason(position, message, square)


def _sea_too_large(position: NurikabeAnalysis, total: int) -> Reason:
    if total < 0:
        return phrases.reason(
            position, Message("nurikabe.contradiction.clues-too-large"), position.clues.cells
        )
    message = Message("nurikabe.contradiction.sea-too-large", total=total, size=position.filled.bit_count())
    return phrases.reason(position, message, position.filled)
