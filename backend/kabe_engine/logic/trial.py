"""Following a supposition with the plain techniques, round by round."""

from collections.abc import Sequence
from typing import Any

from kabe_engine.core.deadline import Deadline
from kabe_engine.logic.proof import Link
from kabe_engine.logic.propagate import applied
from kabe_engine.logic.technique import EVERYWHERE, Marks, Position, Technique

ROUND_WORK = 4
"""Trying every technique takes about as long as building this many positions."""


class WorkMeter:
    """A count of the positions built so far. Searches stop by it and not by the clock, so that they find
    the same proofs on any machine.
    """

    def __init__(self, deadline: Deadline) -> None:
        self._deadline = deadline
        self.spent = 0

    def spend(self, work: int = 1) -> None:
        self._deadline.check()
        self.spent += work


class Trial:
    """What follows from some supposed marks, worked out only as far as someone has asked.

    Each round applies every technique at once. So a mark that takes n rounds needs at least n links.
    """

    def __init__(
        self, start: Position, unseen: int, techniques: Sequence[Technique[Any]], meter: WorkMeter
    ) -> None:
        """Whatever follows at first is near the slots `unseen`."""
        self._techniques = techniques
        self._meter = meter
        self.positions = [start]
        """These are the positions before each round, and then the one after the last."""
        self.rounds: list[list[Link]] = []
        self._view = start.narrowed(unseen)
        self.is_broken = bool(self._view.contradiction())
        self.is_stalled = False

    def advance(self, rounds: int) -> "Trial":
        """Go on until the trial has this many rounds, or breaks a rule, or nothing more follows."""
        while len(self.rounds) < rounds and not self.is_broken and not self.is_stalled:
            self._meter.spend(ROUND_WORK)
            links = self._next_round()
            if not links:
                self.is_stalled = True
                break
            self.rounds.append(links)
            before = self.positions[-1]
            self.positions.append(after := applied(before, [link.deduction for link in links]))
            self._view = after.narrowed(before.undecided ^ after.undecided)
            self.is_broken = bool(self._view.contradiction())
        return self

    def rounds_until(self, marks: Marks) -> int | None:
        """Count the rounds after which the marks are made or a rule breaks, if the trial has got so far."""
        for rounds, position in enumerate(self.positions):
            if has_marks(position, marks):
                return rounds
        return len(self.rounds) if self.is_broken else None

    def _next_round(self) -> list[Link]:
        position, links = self._view, []
        filled = cleared = 0
        for technique in self._techniques:
            for deduction in technique.find(position):
                if deduction.filled & ~filled or deduction.cleared & ~cleared:
                    links.append(Link(technique, deduction))
                    filled |= deduction.filled
                    cleared |= deduction.cleared
        return links


class Trials:
    """The trials of one search. Many splits have a case in common, which is then followed only once."""

    def __init__(self, techniques: Sequence[Technique[Any]], meter: WorkMeter) -> None:
        self._techniques = techniques
        self.meter = meter
        self._known: dict[tuple[int, int, int], Trial] = {}
        self._plain: dict[Position, int] = {}

    def of(self, position: Position, supposed: Marks, unseen: int | None = None) -> Trial:
        """Return the trial of some marks.

        Techniques may apply even without them. A caller who knows near which slots can say so in `unseen`.
        """
        filled, cleared = supposed
        # Bit sets that differ by a shift of 61 hash alike, so the key adds where the marks lie.
        key = (filled | cleared).bit_length(), position.filled | filled, position.cleared | cleared
        trial = self._known.get(key)
        if trial is None:
            self.meter.spend()
            unseen = filled | cleared | (self._plain_marks(position) if unseen is None else unseen)
            trial = Trial(position.after(filled, cleared), unseen, self._techniques, self.meter)
            self._known[key] = trial
        return trial

    def _plain_marks(self, position: Position) -> int:
        if position not in self._plain:
            first_round = Trial(position, EVERYWHERE, self._techniques, self.meter).advance(1)
            self._plain[position] = position.undecided ^ first_round.positions[-1].undecided
        return self._plain[position]


def has_marks(position: Position, marks: Marks) -> bool:
    return not (marks[0] & ~position.filled or marks[1] & ~position.cleared)
