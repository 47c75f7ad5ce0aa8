"""Editing a draft, a little at a time, until plain techniques finish it in the way that is wanted.

This is a local search. An edit is kept unless it raises the draft's cost by more than a little.
"""

from collections.abc import Iterator

from kabe_engine.generator.deduction_log import DeductionLog, deduce
from kabe_engine.generator.goal import Goal
from kabe_engine.generator.protocol import D, GeneratorContext

FAULT_COST = 2
MISFIT_COST = 8
ROUND_COST = 3
TECHNIQUE_COST = 10
ALLOWED_RISE = 2
"""The most that an edit may raise the cost and still be kept. More is allowed while the search is stuck."""
ALLOWED_RISE_ON_RECHECK = 12
"""The most that a batch of edits may turn out to have raised the cost, once solved from the clues."""

SOLVES_PER_BATCH = 30
TRIES_PER_CELL = 5
ANYWHERE_CHANCE = 0.25
"""While the look is off, this share of the edits is tried anywhere, and not at the undecided cells."""
IDLE_BATCHES_PER_CELL_OF_SIDE = 1.5
"""A draft is given up after this many batches in a row without a new best, times the board's side."""


def eased(draft: D, goal: Goal, context: GeneratorContext) -> Iterator[tuple[DeductionLog[D], bool]]:
    """Yield the draft's log after each batch of edits, and whether it meets the goal, until stuck."""
    log = deduce(draft, goal.tier, context.deadline)
    first = best = _cost(log, goal)
    idle = 0
    while idle <= IDLE_BATCHES_PER_CELL_OF_SIDE * log.side:
        yield log, _is_met(log, goal)
        context.progress(1 - best / max(1, first))
        log = _rechecked(log, _try_batch(log, goal, ALLOWED_RISE + idle, context), goal, context)
        cost = _cost(log, goal)
        best, idle = (cost, 0) if cost < best else (best, idle + 1)
        if idle and not log.undecided:
            goal = goal.more_tolerant()


def _is_met(log: DeductionLog[D], goal: Goal) -> bool:
    return not (
        log.undecided
        or log.draft.misfit()
        or goal.missing_rounds(log)
        or goal.lacks_technique(log)
        or goal.faults(log) > goal.tolerance
    )


def _cost(log: DeductionLog[D], goal: Goal) -> int:
    """Measure how far a solved draft is from the goal. The unit is one undecided cell."""
    return (
        log.draft.work_left(log.position.undecided)
        + MISFIT_COST * log.draft.misfit()
        + FAULT_COST * goal.faults(log)
        + ROUND_COST * goal.missing_rounds(log)
        + TECHNIQUE_COST * goal.lacks_technique(log)
    )


def _cost_of_look(draft: D) -> int:
    return MISFIT_COST * draft.misfit() + FAULT_COST * draft.faults()


def _try_batch(log: DeductionLog[D], goal: Goal, allowed_rise: int, context: GeneratorContext) -> list[D]:
    """Try a batch of edits, and return the draft after each one that seems worth keeping.

    Each edit is judged by solving again only the part of the board that it disturbs.
    """
    kept: list[D] = []
    cost, solves = _cost(log, goal), 0
    for _ in range(TRIES_PER_CELL * log.area):
        context.deadline.check()
        limit = cost + context.random.randint(0, allowed_rise)
        if not (draft := _proposal(log, goal, limit, context)):
            continue
        solves += 1
        trial = deduce(draft, goal.tier, context.deadline, log.unaffected_rounds(draft))
        if (trial_cost := _cost(trial, goal)) <= limit:
            log, cost = trial, trial_cost
            kept.append(draft)
            if _is_met(log, goal):
                break
        if solves == SOLVES_PER_BATCH:
            break
    return kept


def _proposal(log: DeductionLog[D], goal: Goal, limit: int, context: GeneratorContext) -> D | None:
    """Make a random edit. Returns None if it is clear, without solving, that the edit is no good."""
    draft, random = log.draft, context.random
    anywhere = not log.undecided or random.random() < ANYWHERE_CHANCE
    restyles = anywhere and (draft.misfit() or draft.faults() > goal.tolerance)
    edited = draft.edited(draft.grid.all if restyles or not log.undecided else log.undecided, random)
    if not edited:
        return None
    cost = _cost_of_look(edited)
    # Where the draft is off its theme, only edits that cost the same may lead to one that mends it.
    if cost > limit or (restyles and cost >= _cost_of_look(draft) + bool(draft.misfit())):
        return None
    return None if edited.is_plainly_ambiguous(draft) else edited


def _rechecked(
    start: DeductionLog[D], kept: list[D], goal: Goal, context: GeneratorContext
) -> DeductionLog[D]:
    """Solve a batch's last draft from the clues. If it proves much worse, fall back to an earlier one."""
    while kept:
        log = deduce(kept[-1], goal.tier, context.deadline)
        if _cost(log, goal) <= _cost(start, goal) + ALLOWED_RISE_ON_RECHECK:
            return log
        kept = kept[: len(kept) // 2]
    return start
