"""Turning a kind's first draft into puzzles of the wanted level. Every kind shares this search."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from kabe_engine.generator.easing import eased
from kabe_engine.generator.goal import Goal
from kabe_engine.generator.hardening import hardened, with_proofs
from kabe_engine.generator.protocol import MOST_CELLS_OF_TINY_BOARD, D, GeneratorContext, PuzzleSpec
from kabe_engine.generator.theme import ways_to_loosen
from kabe_engine.logic.proof import EXPERT_TIER, LARGEST_HARD_PROOF
from kabe_engine.logic.technique import HARD_TIER, MEDIUM_TIER
from kabe_rules import BadField, Puzzle
from kabe_rules.text.message import Message

MOST_ATTEMPTS_AT_TINY_THEME = 300


def attempts(spec: PuzzleSpec) -> Iterator[int]:
    """Yield the number of failed attempts before each new one.

    A tiny board often has no puzzle with a theme, so there this ends by raising BadField.
    """
    theme = spec.theme
    is_limited = spec.area <= MOST_CELLS_OF_TINY_BOARD and (theme.sets_the_look or theme.technique)
    yield from range(MOST_ATTEMPTS_AT_TINY_THEME) if is_limited else count()
    cause = Message(
        "generate.out-of-attempts", width=spec.width, height=spec.height, count=MOST_ATTEMPTS_AT_TINY_THEME
    )
    raise BadField(Message("theme.advice", cause=cause, ways=ways_to_loosen(theme, spec.has_level)))


def puzzles_from(draft: D, spec: PuzzleSpec, failures: int, context: GeneratorContext) -> Iterator[Puzzle]:
    """Yield puzzles that seem to fit the spec, until the search gets stuck."""
    goal = Goal.of(spec, failures, draft)
    # Some plain techniques are seldom needed except just after a proof.
    tries_proofs = spec.theme.technique and not spec.has_level and failures % 2
    if spec.tier >= HARD_TIER or tries_proofs:
        yield from _with_proofs_needed(draft, replace(goal, tier=max(spec.tier, HARD_TIER)), context)
        return
    # Some themes have no puzzle that plain techniques finish.
    may_need_proofs = failures and not spec.has_level
    for log, is_met in eased(draft, goal, context):
        if is_met or (
            may_need_proofs
            and log.undecided
            and not log.draft.misfit()
            and with_proofs(log, replace(goal, tier=EXPERT_TIER), LARGEST_HARD_PROOF, context.deadline)
        ):
            yield log.draft.puzzle()


def _with_proofs_needed(draft: D, goal: Goal, context: GeneratorContext) -> Iterator[Puzzle]:
    """Ease the draft until it has one solution that small proofs find, and harden it from there."""
    for log, is_met in eased(draft, Goal(MEDIUM_TIER, goal.tolerance), context.part(0, 0.5)):
        looks_right = is_met or (not log.draft.misfit() and log.draft.faults() <= goal.tolerance)
        if looks_right and (solved := with_proofs(log, goal, 1, context.deadline)):
            yield from hardened(solved, goal, context.part(0.5, 1))
            return
