"""Proof by contradiction: assume one mark, follow the techniques, and see a rule break."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import islice
from typing import Any, NamedTuple

from kabe_engine.core.deadline import Deadline
from kabe_engine.logic.propagate import Matches, applied, easiest_matches, up_to_tier
from kabe_engine.logic.technique import LISTING_TIER, Contradiction, Deduction, Position, Technique

LISTING_SURCHARGE = 6
"""A trial's cost is its number of rounds, and this much more for each round of the listing tier."""
MOST_COST = 40
MOST_GUESSES = 600
MOST_LISTINGS = 250
"""In all trials together."""


@dataclass(frozen=True)
class Refutation:
    """An assumed mark, the rounds that follow from it, and the rule that then breaks."""

    filled: int
    cleared: int
    rounds: tuple[Matches, ...]
    contradiction: Contradiction
    techniques: Sequence[Technique[Any]]
    """Those that the rounds could use."""


class _Ending(NamedTuple):
    rounds: list[Matches]
    contradiction: Contradiction


class _Trial(NamedTuple):
    cost: int
    order: int
    guess: tuple[int, int]
    position: Position
    is_stalled: bool = False
    """Whether the plain techniques have run out."""


def refute(position: Position, techniques: Sequence[Technique[Any]], deadline: Deadline) -> Refutation | None:
    """The cheapest refutation that could be found."""
    guess = _wrong_guess(position, techniques, deadline)
    if not guess:
        return None
    # Trials keep no history, which would fill the memory on a large board. The one that failed is run again.
    position = position.after(*guess)
    rounds = []
    while not (contradiction := position.contradiction()):
        deadline.check()
        matches = easiest_matches(position, techniques)
        assert matches
        rounds.append(matches)
        position = applied(position, matches.deductions)
    return Refutation(*guess, tuple(rounds), contradiction, techniques)


def _wrong_guess(
    position: Position, techniques: Sequence[Technique[Any]], deadline: Deadline
) -> tuple[int, int] | None:
    """Always advances the cheapest trial, so the first to break a rule is a cheapest one."""
    plain = up_to_tier(techniques, LISTING_TIER - 1)
    listings = [technique for technique in techniques if technique.tier == LISTING_TIER]
    guesses = islice(position.guesses(), MOST_GUESSES)
    trials = [_Trial(0, order, guess, position) for order, guess in enumerate(guesses)]
    listed: set[tuple[int, int]] = set()
    harmless_filled = harmless_cleared = 0
    while trials and trials[0].cost <= MOST_COST:
        deadline.check()
        cost, order, guess, now, is_stalled = heappop(trials)
        if guess[0] & harmless_filled or guess[1] & harmless_cleared:
            continue
        if is_stalled:
            if len(listed) == MOST_LISTINGS or (now.filled, now.cleared) in listed:
                continue
            listed.add((now.filled, now.cleared))
        if not cost:
            now = now.after(*guess)
        elif matches := easiest_matches(now, listings if is_stalled else plain):
            now = applied(now, matches.deductions)
        elif now.undecided and not is_stalled:
            heappush(trials, _Trial(cost + LISTING_SURCHARGE, order, guess, now, is_stalled=True))
            continue
        else:
            # This trial broke no rule, so neither would one that assumed any of its marks.
            harmless_filled |= now.filled
            harmless_cleared |= now.cleared
            continue
        if now.contradiction():
            return guess
        heappush(trials, _Trial(cost + 1, order, guess, now))
    return None


def shortened(position: Position, refutation: Refutation, deadline: Deadline) -> Refutation:
    """The refutation without the deductions that it does not need. The last are dropped first."""
    positions = [position.after(refutation.filled, refutation.cleared)]
    for matches in refutation.rounds[:-1]:
        positions.append(applied(positions[-1], matches.deductions))
    plain = up_to_tier(refutation.techniques, LISTING_TIER - 1)
    ending = _Ending([], refutation.contradiction)
    for before, (technique, deductions) in reversed(list(zip(positions, refutation.rounds, strict=False))):
        later = ending.rounds
        ending = _Ending([Matches(technique, deductions), *later], ending.contradiction)
        for dropped in reversed(deductions):
            deadline.check()
            fewer = [deduction for deduction in deductions if deduction is not dropped]
            if rest := _replayed(applied(before, fewer), later, plain):
                deductions, later = fewer, rest.rounds
                ending = _Ending([Matches(technique, fewer), *later] if fewer else later, rest.contradiction)
    return replace(refutation, rounds=tuple(ending.rounds), contradiction=ending.contradiction)


def _replayed(position: Position, rounds: list[Matches], plain: list[Technique[Any]]) -> _Ending | None:
    """These rounds up to a broken rule, if they reach one. Each is found afresh, so that its words hold."""
    replayed: list[Matches] = []
    for technique, wanted in rounds:
        if position.contradiction():
            break
        # Another technique may get there without the steps that were dropped.
        for other in (technique, *plain):
            if deductions := _found_again(list(other.find(position)), wanted):
                replayed.append(Matches(other, deductions))
                position = applied(position, deductions)
                break
    contradiction = position.contradiction()
    return _Ending(replayed, contradiction) if contradiction else None


def _found_again(found: list[Deduction], wanted: list[Deduction]) -> list[Deduction]:
    """For each wanted deduction, the found one that shares most marks with it."""
    matches: list[Deduction] = []
    for old in wanted:
        shares = [(new.filled & old.filled | new.cleared & old.cleared).bit_count() for new in found]
        if any(shares) and (match := found[shares.index(max(shares))]) not in matches:
            matches.append(match)
    return matches
