"""Expert puzzles on small boards, where the rooms and clues round a hard patch would spoil it."""

from collections.abc import Iterator
from dataclasses import replace

from kabe_engine.core.bits import single_bits
from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.proof_budget import most_proofs
from kabe_engine.generator.protocol import GeneratorContext
from kabe_engine.kinds.double_choco.generator.draft import Draft
from kabe_engine.kinds.double_choco.generator.trial_solve import TrialSolve
from kabe_engine.kinds.double_choco.solver import start_search
from kabe_engine.logic.proof import EXPERT_TIER, LARGEST_HARD_PROOF
from kabe_rules import UNDECIDED, Board, DoubleChoco

CLUINGS_PER_DRAFT = 4
CLUES_PER_ROOM = 1.5


def sparsely_clued(draft: Draft, context: GeneratorContext) -> Iterator[DoubleChoco]:
    """Give a full draft a few random sets of clues, none of them spare. Yield those that need an expert."""
    cells = list(single_bits(draft.placed))
    for _ in range(CLUINGS_PER_DRAFT):
        chosen = context.random.sample(cells, int(CLUES_PER_ROOM * len(draft.rooms)))
        trial = replace(draft, clued=0).with_clue(sum(chosen))
        if not _is_unique(trial, context.deadline):
            continue
        for cell in chosen:
            if _is_unique(thinner := trial.without_clue(cell), context.deadline):
                trial = thinner
        solve = TrialSolve(trial, trial.placed, context.deadline, most_proofs(trial.area), LARGEST_HARD_PROOF)
        if (
            solve.finishes(trial.placed, EXPERT_TIER)
            and max(solve.proof_sizes, default=1) > LARGEST_HARD_PROOF
        ):
            yield trial.puzzle()


def _is_unique(draft: Draft, deadline: Deadline) -> bool:
    puzzle = draft.puzzle()
    search = start_search(puzzle, Board([UNDECIDED] * puzzle.slot_count), deadline)
    return search.find(search.find()) is None
