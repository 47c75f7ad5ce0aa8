"""Places that some island has to get to: land without a clue, and 2x2 squares without land.

A *goal* is a set of cells of which the island must hold one. For a stray it is the stray's halo.
"""

from kabe_engine.kinds.nurikabe.techniques.island import Island
from kabe_engine.kinds.nurikabe.techniques.phrases import cell_names, clue_names, reason, they_are
from kabe_engine.kinds.nurikabe.techniques.position import NurikabePosition
from kabe_engine.logic.technique import Reason

MAX_ERRAND_NEED = 40
"""The work grows with the square of an island's need, and one that needs more can go anywhere."""


def reaching(chart: NurikabePosition, goal: int, stray: int = 0) -> int:
    """The cells of the islands that can get to the goal."""
    return sum(
        island.cells
        for island in chart.islands
        if island.reach & (stray or goal) and island.route(goal, stray) is not None
    )


def spared_by_errand(chart: NurikabePosition, island: Island, goal: int, stray: int = 0) -> int:
    """The cells that no island reaches, given that this one must go to the goal."""
    its_alone = island.reach & chart.undecided & ~chart.contested
    if not its_alone or not island.must_grow or island.need > MAX_ERRAND_NEED:
        return 0
    return its_alone & ~island.reach_via(goal, stray)


def errand_reason(chart: NurikabePosition, island: Island, errand: str, target: int, spared: int) -> Reason:
    text = (
        f"Only {clue_names(chart, island.clue)} can {errand}, and then it cannot stretch to "
        f"{cell_names(chart, spared)}. No other island gets there, so {they_are(spared, 'sea')}."
    )
    return reason(chart, text, island.cells | target)
