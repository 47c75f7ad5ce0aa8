"""Changing a layout, a little at a time, until reasoning finishes it in the way that is wanted."""

from dataclasses import dataclass, replace

from kabe_engine.generator.protocol import Workshop
from kabe_engine.kinds.nurikabe.generator.ambiguity import loose_cells
from kabe_engine.kinds.nurikabe.generator.deduction_log import Trail, follow
from kabe_engine.kinds.nurikabe.generator.draft import Layout
from kabe_engine.kinds.nurikabe.generator.edits import varied
from kabe_engine.kinds.nurikabe.generator.style import Style

FAULT_COST = 2
ROUND_COST = 3
LEEWAY = 2
"""The greatest rise in cost that a change may bring and still be kept. It grows while the search is stuck."""
SETBACK = 12
"""The greatest rise in cost that may come to light when a climb is checked."""

SOLVES_PER_CLIMB = 30
TRIES_PER_CELL = 5
ROAMING_CHANCE = 0.25
"""How often a change is tried away from the undecided cells, while the style is off."""
PATIENCE = 1.5
"""Climbs in a row without a new best before a layout is given up, for each cell of the board's side."""


@dataclass(frozen=True)
class Goal:
    style: Style
    tier: int
    rounds: int = 0
    """How often the tier must be needed."""
    leftover: int = 0
    """How many cells may stay undecided."""
    cell_cost: int = 1

    def is_met(self, trail: Trail) -> bool:
        return (
            trail.undecided.bit_count() <= self.leftover
            and trail.rounds_of(self.tier) >= self.rounds
            and self.style.faults(trail.layout) <= self.style.tolerance
        )

    def cost(self, trail: Trail) -> int:
        missing = max(0, self.rounds - trail.rounds_of(self.tier))
        faults = self.style.faults(trail.layout)
        return self.cell_cost * trail.undecided.bit_count() + FAULT_COST * faults + ROUND_COST * missing


def repaired(layout: Layout, goal: Goal, workshop: Workshop) -> Layout | None:
    """A layout that meets the goal, or None if the search got stuck."""
    trail = follow(layout, goal.tier, workshop.deadline)
    first = best = goal.cost(trail)
    idle = 0
    while not goal.is_met(trail):
        if idle > PATIENCE * layout.side:
            return None
        workshop.progress(1 - best / first)
        trail = _checked(trail, _climb(trail, goal, LEEWAY + idle, workshop), goal, workshop)
        cost = goal.cost(trail)
        best, idle = (cost, 0) if cost < best else (best, idle + 1)
        if idle > 1 and not trail.undecided:
            goal = replace(goal, style=goal.style.eased())
    return trail.layout


def _climb(trail: Trail, goal: Goal, leeway: int, workshop: Workshop) -> list[Layout]:
    """The changes that seem worth keeping, each judged by solving only the part that it disturbs."""
    kept: list[Layout] = []
    cost, solves = goal.cost(trail), 0
    for _ in range(TRIES_PER_CELL * trail.layout.grid.all.bit_count()):
        if solves == SOLVES_PER_CLIMB or goal.is_met(trail):
            break
        workshop.deadline.check()
        limit = cost + workshop.random.randint(0, leeway)
        if layout := _proposal(trail, goal.style, limit, workshop):
            solves += 1
            start = trail.surviving(layout.differences(trail.layout))
            trial = follow(layout, goal.tier, workshop.deadline, start)
            if (trial_cost := goal.cost(trial)) <= limit:
                trail, cost = trial, trial_cost
                kept.append(layout)
    return kept


def _proposal(trail: Trail, style: Style, limit: int, workshop: Workshop) -> Layout | None:
    """A random change, unless it is plain without solving that it is no good."""
    layout, random = trail.layout, workshop.random
    anywhere = not trail.undecided or random.random() < ROAMING_CHANCE
    restyles = anywhere and style.faults(layout) > style.tolerance
    changed = varied(layout, layout.grid.all if restyles or not trail.undecided else trail.undecided, random)
    if not changed:
        return None
    faults = style.faults(changed)
    if FAULT_COST * faults > limit or (restyles and faults >= style.faults(layout)):
        return None
    return None if loose_cells(changed, changed.land_near_changes(layout)) else changed


def _checked(start: Trail, kept: list[Layout], goal: Goal, workshop: Workshop) -> Trail:
    """The end of a climb, solved from the clues; or an earlier point of it, if the end is a setback."""
    while kept:
        trail = follow(kept[-1], goal.tier, workshop.deadline)
        if goal.cost(trail) <= goal.cost(start) + SETBACK:
            return trail
        kept = kept[: len(kept) // 2]
    return start
