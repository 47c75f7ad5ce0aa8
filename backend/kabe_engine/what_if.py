"""Proof by contradiction: assume one mark, follow the easier techniques, and see a rule break."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from kabe_engine.deadline import Deadline
from kabe_engine.deducing import Finds, applied, easiest_finds, up_to_tier
from kabe_engine.reasoning import Account, Deduction, Position, Technique

STAGES = ((1, 4), (3, 12))
"""(highest tier, most rounds) of each attempt. Chains of plain steps are tried first, as they cost least."""
MOST_GUESSES = 600


@dataclass(frozen=True)
class Refutation:
    """An assumed mark, the rounds that follow from it, and the rule that then breaks."""

    filled: int
    cleared: int
    rounds: tuple[Finds, ...]
    contradiction: Account


def refute(position: Position, techniques: Sequence[Technique[Any]], deadline: Deadline) -> Refutation | None:
    """A refutation in as few rounds as could be found."""
    for tier, most_rounds in STAGES:
        usable = up_to_tier(techniques, tier)
        guesses = zip(position.guesses(), range(MOST_GUESSES), strict=False)
        trials = [_trial(position, filled, cleared, usable) for (filled, cleared), _ in guesses]
        # All trials take one round in turn, so the first to fail is a shortest one.
        for _ in range(most_rounds + 1):
            running = []
            for trial in trials:
                deadline.check()
                for outcome in trial:
                    if outcome:
                        return outcome
                    running.append(trial)
                    break
            trials = running
    return None


def _trial(
    position: Position, filled: int, cleared: int, techniques: Sequence[Technique[Any]]
) -> Iterator[Refutation | None]:
    """None for each round that breaks no rule, then the refutation. Ends early if the techniques stall."""
    position = position.after(filled, cleared)
    rounds: list[Finds] = []
    while not (contradiction := position.contradiction()):
        yield None
        if not (finds := easiest_finds(position, techniques)):
            return
        rounds.append(finds)
        position = applied(position, finds.deductions)
    yield Refutation(filled, cleared, tuple(rounds), contradiction)


def shortened(position: Position, refutation: Refutation, deadline: Deadline) -> Refutation:
    """The refutation without the deductions that it does not need."""
    assumed = position.after(refutation.filled, refutation.cleared)
    best = refutation
    for index in reversed(range(len(refutation.rounds))):
        deadline.check()
        best = _replayed(assumed, best, [*best.rounds[:index], *best.rounds[index + 1 :]]) or best
    for deduction_index, round_index in _places_from_last(best):
        deadline.check()
        if round_index < len(best.rounds) and len(best.rounds[round_index].deductions) > 1:
            technique, deductions = best.rounds[round_index]
            fewer = Finds(technique, deductions[:deduction_index] + deductions[deduction_index + 1 :])
            rounds = [*best.rounds[:round_index], fewer, *best.rounds[round_index + 1 :]]
            best = _replayed(assumed, best, rounds) or best
    return best


def _places_from_last(refutation: Refutation) -> list[tuple[int, int]]:
    rounds = enumerate(refutation.rounds)
    return [(at, index) for index, finds in rounds for at in range(len(finds.deductions))][::-1]


def _replayed(position: Position, refutation: Refutation, rounds: Sequence[Finds]) -> Refutation | None:
    """The refutation that these rounds give if each is found afresh, so that its words still hold."""
    replayed: list[Finds] = []
    for technique, wanted in rounds:
        if position.contradiction():
            break
        if deductions := _found_again(list(technique.find(position)), wanted):
            replayed.append(Finds(technique, deductions))
            position = applied(position, deductions)
    contradiction = position.contradiction()
    if not contradiction:
        return None
    return Refutation(refutation.filled, refutation.cleared, tuple(replayed), contradiction)


def _found_again(found: list[Deduction], wanted: list[Deduction]) -> list[Deduction]:
    """For each wanted deduction, the found one that shares most marks with it."""
    matches: list[Deduction] = []
    for old in wanted:
        shares = [(new.filled & old.filled | new.cleared & old.cleared).bit_count() for new in found]
        if any(shares) and (match := found[shares.index(max(shares))]) not in matches:
            matches.append(match)
    return matches
