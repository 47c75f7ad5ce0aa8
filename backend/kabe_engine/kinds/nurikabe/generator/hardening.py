"""Editing a draft that plain techniques finish, until it needs the proofs of a hard or an expert puzzle.

This is a local search. Proofs are costly to seek, and most of all when there is none to find, so each edit
must first pass the cheaper tests.
"""

from collections.abc import Iterator
from typing import NamedTuple

from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.proof_budget import excess_proofs
from kabe_engine.generator.protocol import GeneratorContext
from kabe_engine.kinds.nurikabe.generator.ambiguity import has_second_solution, swappable_cells
from kabe_engine.kinds.nurikabe.generator.deduction_log import DeductionLog, deduce
from kabe_engine.kinds.nurikabe.generator.draft import Draft
from kabe_engine.kinds.nurikabe.generator.edits import legal_edit
from kabe_engine.kinds.nurikabe.generator.repair import Goal
from kabe_engine.kinds.nurikabe.generator.style import Style
from kabe_engine.logic.proof import EXPERT_TIER, LARGEST_HARD_PROOF
from kabe_engine.logic.technique import HARD_TIER, MEDIUM_TIER
from kabe_rules import Puzzle

MOST_CELLS_TO_PROVE = {HARD_TIER: 4, EXPERT_TIER: 6}
"""By tier, for each cell of the side. Where plain techniques leave more cells, proofs are many and slow."""
IDLE_TRIES_PER_CELL = 7
"""A draft is given up after this many tries in a row without a new best."""
TRIES_PER_TOLERATED_FAULT = 250
EXCESS_PROOF_COST = 0.5
PROOF_COST = 0.15
ALLOWED_RISE = 0.5
ANYWHERE_CHANCE = 0.25
"""This share of the edits is tried anywhere, and not where proofs are needed already."""


class _Solved(NamedTuple):
    """A draft with one solution, solved without proofs and then with them."""

    plain: DeductionLog
    whole: DeductionLog


def hardened(draft: Draft, goal: Goal, context: GeneratorContext) -> Iterator[Puzzle]:
    """Yield each puzzle on the way that seems to meet the goal, until the search gets stuck."""
    log = deduce(draft, MEDIUM_TIER, context.deadline)
    current, style = _Solved(log, log), goal.style
    first = best = _cost(log, goal)
    seen, idle = {draft.puzzle()}, 0
    while idle < IDLE_TRIES_PER_CELL * draft.area:
        context.deadline.check()
        context.progress(1 - best / first)
        idle += 1
        if idle % TRIES_PER_TOLERATED_FAULT == 0:
            style = style.more_tolerant()
        edited = _edited(current.plain, style, context)
        if not edited or (puzzle := edited.puzzle()) in seen:
            continue
        seen.add(puzzle)
        trial = _solved(edited, current, goal.tier, context.deadline)
        if not trial:
            continue
        if not _shortfall(trial.whole, goal):
            yield puzzle
        if _cost(trial.whole, goal) <= _cost(current.whole, goal) + ALLOWED_RISE * context.random.random():
            current = trial
            if (cost := _cost(current.whole, goal)) < best:
                best, idle = cost, 0


def _cost(log: DeductionLog, goal: Goal) -> float:
    """Add a little for each proof, since a draft with few has room for a large one, and is quick to solve."""
    return _shortfall(log, goal) + PROOF_COST * log.count_rounds(HARD_TIER)


def _shortfall(log: DeductionLog, goal: Goal) -> float:
    """Measure how far a draft is from having enough proofs or, for an expert, one that is large enough."""
    if goal.tier == EXPERT_TIER:
        missing = LARGEST_HARD_PROOF + 1 - log.hardest
    else:
        missing = goal.rounds - log.count_rounds(goal.tier)
    excess = excess_proofs([entry.tier for entry in log.rounds], log.draft.area)
    return max(0, missing) + EXCESS_PROOF_COST * excess


def _edited(plain: DeductionLog, style: Style, context: GeneratorContext) -> Draft | None:
    """Make a random edit. Returns None if it is out of style or plainly ambiguous."""
    draft, random = plain.draft, context.random
    anywhere = not plain.undecided or random.random() < ANYWHERE_CHANCE
    edited = legal_edit(draft, draft.grid.all if anywhere else plain.undecided, random)
    if not edited or style.faults(edited) > max(style.tolerance, style.faults(draft)):
        return None
    return None if swappable_cells(edited, edited.land_near_changes(draft)) else edited


def _solved(draft: Draft, current: _Solved, tier: int, deadline: Deadline) -> _Solved | None:
    """Solve an edited draft. Returns None if the tier does not finish it, or if it has become too easy."""
    before = current.plain
    start = before.unaffected_rounds(draft.differences(before.draft))
    if not _is_promising(guessed := deduce(draft, MEDIUM_TIER, deadline, start), before, tier, deadline):
        return None
    plain = deduce(draft, MEDIUM_TIER, deadline)
    if plain.undecided != guessed.undecided and not _is_promising(plain, before, tier, deadline):
        return None
    whole = deduce(draft, tier, deadline, plain.rounds, min(current.whole.hardest - 1, LARGEST_HARD_PROOF))
    return None if whole.undecided else _Solved(plain, whole)


def _is_promising(plain: DeductionLog, before: DeductionLog, tier: int, deadline: Deadline) -> bool:
    """Tell whether plain techniques leave a fair number of cells, which can be finished in only one way."""
    fewest, most = before.undecided.bit_count() // 2, MOST_CELLS_TO_PROVE[tier] * plain.draft.side
    return fewest < plain.undecided.bit_count() <= most and not has_second_solution(
        plain.draft, plain.undecided, deadline
    )
