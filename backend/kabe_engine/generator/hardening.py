"""Editing a draft that has one solution, until it needs the proofs of a hard or an expert puzzle.

This is a local search. Proofs are costly to seek, and most of all when there is none to find, so each edit
must first pass the cheaper tests.
"""

from collections.abc import Hashable, Iterator
from typing import Generic, NamedTuple

from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.deduction_log import DeductionLog, deduce, prove
from kabe_engine.generator.goal import Goal
from kabe_engine.generator.pacing import pacing_of
from kabe_engine.generator.proof_budget import excess_proofs
from kabe_engine.generator.protocol import D, GeneratorContext
from kabe_engine.logic.proof import EXPERT_TIER, LARGEST_HARD_PROOF, WHAT_IF
from kabe_engine.logic.technique import HARD_TIER, MEDIUM_TIER
from kabe_rules import Puzzle

MOST_CELLS_TO_PROVE = 45
CELLS_TO_PROVE_PER_SIDE = 4
"""Where plain techniques leave more cells than both of these allow, proofs are many and slow."""
IDLE_TRIES_PER_CELL = {HARD_TIER: 7, EXPERT_TIER: 20}
"""By tier, a draft is given up after this many tries in a row without a new best."""
NO_LARGE_PROOF_COST = 2.5
"""A draft that needs an expert's proof is so rare that it is kept even if it has a few proofs too many."""
TRIES_PER_TOLERATED_FAULT = 250
EXCESS_PROOF_COST = 0.5
TECHNIQUE_COST = 2
PROOF_COST = 0.15
FLAW_COST = 0.3
FAULT_COST = 0.05
ALLOWED_RISE = 0.5
ANYWHERE_CHANCE = 0.25
"""This share of the edits is tried anywhere, and not where proofs are needed already."""


class Solved(NamedTuple, Generic[D]):
    """A draft with one solution, solved without proofs and then with them."""

    plain: DeductionLog[D]
    whole: DeductionLog[D]


def with_proofs(plain: DeductionLog[D], goal: Goal, enough: int, deadline: Deadline) -> Solved[D] | None:
    """Finish a solve with the goal's proofs. Returns None if there are several solutions, or proofs fail."""
    if plain.undecided.bit_count() > _most_cells(plain):
        return None
    if plain.undecided and not plain.has_one_solution(deadline):
        return None
    # A split is used only where it is the smallest proof, so then no what-if is small enough.
    wants_split = goal.technique not in (
        None,
        WHAT_IF.id,
        *(each.id for each in plain.draft.methods.techniques),
    )
    whole = prove(plain, goal.tier, 0 if wants_split else max(1, enough), deadline)
    return None if whole.undecided else Solved(plain, whole)


def hardened(current: Solved[D], goal: Goal, context: GeneratorContext) -> Iterator[Puzzle]:
    """Yield each puzzle on the way that seems to meet the goal, until the search gets stuck."""
    puzzle = current.plain.draft.puzzle()
    if not _shortfall(current.whole, goal):
        yield puzzle
    first = best = _cost(current.whole, goal)
    seen: set[Hashable] = {puzzle}
    idle = 0
    while idle < IDLE_TRIES_PER_CELL[goal.tier] * current.plain.area:
        context.deadline.check()
        context.progress(1 - best / max(1, first))
        idle += 1
        if idle % TRIES_PER_TOLERATED_FAULT == 0:
            goal = goal.more_tolerant()
        edited = _edited(current.plain, goal, context)
        if not edited or (puzzle := edited.puzzle()) in seen:
            continue
        seen.add(puzzle)
        trial = _solved(edited, current, goal, seen, context.deadline)
        if not trial:
            continue
        if not _shortfall(trial.whole, goal):
            yield puzzle
        if _cost(trial.whole, goal) <= _cost(current.whole, goal) + ALLOWED_RISE * context.random.random():
            current = trial
            if (cost := _cost(current.whole, goal)) < best:
                best, idle = cost, 0


def _most_cells(log: DeductionLog[D]) -> int:
    return max(MOST_CELLS_TO_PROVE, CELLS_TO_PROVE_PER_SIDE * log.side)


def _rest(log: DeductionLog[D]) -> Hashable:
    """Describe what is left to prove. Many edits leave that as it was."""
    undecided, cells = log.position.undecided, log.draft.grid.cells(log.undecided)
    givens = tuple(layer[cell] for layer in log.position.puzzle.layers() for cell in cells)
    return undecided, undecided & log.draft.solution[0], givens


def _cost(log: DeductionLog[D], goal: Goal) -> float:
    """Add a little for each proof, since a draft with few has room for a large one, and is quick to solve."""
    return (
        _shortfall(log, goal)
        + PROOF_COST * log.count_rounds(HARD_TIER)
        + FLAW_COST * pacing_of(log).flaws
        + FAULT_COST * log.draft.faults()
    )


def _shortfall(log: DeductionLog[D], goal: Goal) -> float:
    """Measure how far a draft is from having enough proofs or, for an expert, one that is large enough."""
    missing: float = goal.missing_rounds(log)
    if missing and goal.tier == EXPERT_TIER:
        missing = NO_LARGE_PROOF_COST + LARGEST_HARD_PROOF - log.hardest
    excess = excess_proofs([entry.tier for entry in log.rounds], log.area)
    return missing + EXCESS_PROOF_COST * excess + TECHNIQUE_COST * goal.lacks_technique(log)


def _edited(plain: DeductionLog[D], goal: Goal, context: GeneratorContext) -> D | None:
    """Make a random edit. Returns None if it is off the theme, out of style or plainly ambiguous."""
    draft, random = plain.draft, context.random
    anywhere = not plain.undecided or random.random() < ANYWHERE_CHANCE
    edited = draft.edited(draft.grid.all if anywhere else plain.undecided, random)
    if not edited or edited.misfit() or edited.faults() > max(goal.tolerance, draft.faults()):
        return None
    return None if edited.is_plainly_ambiguous(draft) else edited


def _solved(
    draft: D, current: Solved[D], goal: Goal, seen: set[Hashable], deadline: Deadline
) -> Solved[D] | None:
    """Solve an edited draft. Returns None if proofs do not finish it, or it is too easy or nothing new."""
    before = current.plain
    fewest, most = before.undecided.bit_count() // 2, _most_cells(before)
    guessed = deduce(draft, MEDIUM_TIER, deadline, before.unaffected_rounds(draft))
    if not fewest < guessed.undecided.bit_count() <= most or (rest := _rest(guessed)) in seen:
        return None
    seen.add(rest)
    if not guessed.has_one_solution(deadline):
        return None
    plain = deduce(draft, MEDIUM_TIER, deadline)
    return with_proofs(plain, goal, min(current.whole.hardest - 1, LARGEST_HARD_PROOF), deadline)
