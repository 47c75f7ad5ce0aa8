"""The proofs that a generated puzzle of each level may need, and a quick search for one."""

from kabe_engine.core.deadline import Deadline
from kabe_engine.logic.proof import EXPERT_TIER, LARGEST_HARD_PROOF, LARGEST_SMALL_PROOF, Proof
from kabe_engine.logic.proof_search import ProofSearch
from kabe_engine.logic.technique import HARD_TIER, Marks, Methods, Position
from kabe_engine.logic.trial import WorkMeter

LARGEST_PROOF_BY_TIER = {HARD_TIER: LARGEST_HARD_PROOF, EXPERT_TIER: LARGEST_SMALL_PROOF}


def proof_within_budget(
    position: Position, methods: Methods, wanted: Marks, tier: int, deadline: Deadline
) -> Proof | None:
    """Find the smallest proof of any of the wanted marks, if it is small enough for the tier.

    Splits inside a what-if are not sought, because they are slow to find. The grader does seek them, so it
    may find a smaller proof than this.
    """
    if tier not in LARGEST_PROOF_BY_TIER:
        return None
    search = ProofSearch(position, methods, wanted, WorkMeter(deadline))
    return search.smallest(search.wrong_guesses(), LARGEST_PROOF_BY_TIER[tier], nested_work=0)
