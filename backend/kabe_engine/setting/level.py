"""A unique puzzle's level, found without the slow part of a full grade."""

from kabe_engine.core.deadline import Deadline, OutOfTime
from kabe_engine.kinds.registry import engine_of
from kabe_engine.logic.proof import EXPERT_TIER, LARGEST_HARD_PROOF
from kabe_engine.logic.proof_search import ProofSearch
from kabe_engine.logic.propagate import marks_as_bits
from kabe_engine.logic.solve_path import SolvePath
from kabe_engine.logic.trial import WorkMeter
from kabe_engine.solver.solve import solve_until
from kabe_engine.teaching.grade import level_of_tier
from kabe_rules import Puzzle
from kabe_rules.text.message import Message

NESTED_WORK = 3_000
"""A split inside a what-if this small is found early, if there is one."""


def level_of(puzzle: Puzzle, deadline: Deadline) -> str:
    """Follow the path that `grade` does, but stop at the first step that is for experts.

    Most of a slow grade goes into finding how large such a step is, which the level does not depend on.
    """
    form = puzzle.canonical()
    solution = solve_until(deadline, form).solution
    if not solution:
        raise OutOfTime(Message("time-limit.passed"))
    engine = engine_of(form.kind)
    path = SolvePath(engine.position.start(form), engine.methods, deadline)
    tier = 1
    while tier < EXPERT_TIER:
        tier = max([tier, *(found.method.tier for found in path.technique_rounds())])
        if not path.position.undecided:
            break
        target = marks_as_bits(path.position, solution)
        search = ProofSearch(path.position, engine.methods, target, WorkMeter(deadline))
        is_hard_at_most = search.smallest(search.wrong_guesses(), LARGEST_HARD_PROOF, NESTED_WORK)
        tier = max(tier, next(path.rounds(solution)).method.tier) if is_hard_at_most else EXPERT_TIER
    return level_of_tier(tier)
