"""Editing a draft, a little at a time, until the techniques finish it in the way that is wanted.

This is a local search. An edit is kept unless it raises the draft's cost by more than a little.
"""

from dataclasses import dataclass, replace

from kabe_engine.generator.protocol import GeneratorContext
from kabe_engine.kinds.nurikabe.generator.ambiguity import swappable_cells
from kabe_engine.kinds.nurikabe.generator.deduction_log import DeductionLog, deduce
from kabe_engine.kinds.nurikabe.generator.draft import Draft
from kabe_engine.kinds.nurikabe.generator.edits import legal_edit
from kabe_engine.kinds.nurikabe.generator.style import Style

FAULT_COST = 2
ROUND_COST = 3
ALLOWED_RISE = 2
"""The most that an edit may raise the cost and still be kept. More is allowed while the search is stuck."""
ALLOWED_RISE_ON_RECHECK = 12
"""The most that a batch of edits may turn out to have raised the cost, once solved from the clues."""

SOLVES_PER_BATCH = 30
TRIES_PER_CELL = 5
ANYWHERE_CHANCE = 0.25
"""While the style is off, this share of the edits is tried anywhere, and not at the undecided cells."""
IDLE_BATCHES_PER_CELL_OF_SIDE = 1.5
"""A draft is given up after this many batches in a row without a new best, times the board's side."""


@dataclass(frozen=True)
class Goal:
    """What a repair aims at: a draft in this style, which the techniques up to `tier` finish."""

    style: Style
    tier: int
    rounds: int = 0
    """How often the tier must be needed."""

    def is_met(self, log: DeductionLog) -> bool:
        return (
            not log.undecided
            and log.count_rounds(self.tier) >= self.rounds
            and self.style.faults(log.draft) <= self.style.tolerance
        )

    def cost(self, log: DeductionLog) -> int:
        """Measure how far a solved draft is from the goal, in undecided cells, faults and missing rounds."""
        missing = max(0, self.rounds - log.count_rounds(self.tier))
        faults = self.style.faults(log.draft)
        return log.undecided.bit_count() + FAULT_COST * faults + ROUND_COST * missing


def repaired(draft: Draft, goal: Goal, context: GeneratorContext) -> Draft | None:
    """Edit the draft until it meets the goal. Returns None if the search gets stuck."""
    log = deduce(draft, goal.tier, context.deadline)
    first = best = goal.cost(log)
    idle = 0
    while not goal.is_met(log):
        if idle > IDLE_BATCHES_PER_CELL_OF_SIDE * draft.side:
            return None
        context.progress(1 - best / first)
        log = _rechecked(log, _try_batch(log, goal, ALLOWED_RISE + idle, context), goal, context)
        cost = goal.cost(log)
        best, idle = (cost, 0) if cost < best else (best, idle + 1)
        if idle > 1 and not log.undecided:
            goal = replace(goal, style=goal.style.more_tolerant())
    return log.draft


def _try_batch(log: DeductionLog, goal: Goal, allowed_rise: int, context: GeneratorContext) -> list[Draft]:
    """Try a batch of edits, and return the draft after each one that seems worth keeping.

    Each edit is judged by solving again only the part of the board that it disturbs.
    """
    kept: list[Draft] = []
    cost, solves = goal.cost(log), 0
    for _ in range(TRIES_PER_CELL * log.draft.grid.all.bit_count()):
        if solves == SOLVES_PER_BATCH or goal.is_met(log):
            break
        context.deadline.check()
        limit = cost + context.random.randint(0, allowed_rise)
        if draft := _proposal(log, goal.style, limit, context):
            solves += 1
            start = log.unaffected_rounds(draft.differences(log.draft))
            trial = deduce(draft, goal.tier, context.deadline, start)
            if (trial_cost := goal.cost(trial)) <= limit:
                log, cost = trial, trial_cost
                kept.append(draft)
    return kept


def _proposal(log: DeductionLog, style: Style, limit: int, context: GeneratorContext) -> Draft | None:
    """Make a random edit. Returns None if it is clear, without solving, that the edit is no good."""
    draft, random = log.draft, context.random
    anywhere = not log.undecided or random.random() < ANYWHERE_CHANCE
    restyles = anywhere and style.faults(draft) > style.tolerance
    changed = legal_edit(draft, draft.grid.all if restyles or not log.undecided else log.undecided, random)
    if not changed:
        return None
    faults = style.faults(changed)
    if FAULT_COST * faults > limit or (restyles and faults >= style.faults(draft)):
        return None
    return None if swappable_cells(changed, changed.land_near_changes(draft)) else changed


def _rechecked(start: DeductionLog, kept: list[Draft], goal: Goal, context: GeneratorContext) -> DeductionLog:
    """Solve a batch's last draft from the clues. If it proves much worse, fall back to an earlier one."""
    while kept:
        log = deduce(kept[-1], goal.tier, context.deadline)
        if goal.cost(log) <= goal.cost(start) + ALLOWED_RISE_ON_RECHECK:
            return log
        kept = kept[: len(kept) // 2]
    return start
