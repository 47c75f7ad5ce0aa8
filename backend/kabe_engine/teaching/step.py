"""Rounds put into words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from kabe_engine.core.deadline import Deadline
from kabe_engine.logic.phrases import told
from kabe_engine.logic.propagate import move_of
from kabe_engine.logic.solve_path import WHAT_IF, Round
from kabe_engine.logic.technique import Deduction, Method, Position
from kabe_engine.logic.what_if import Refutation, shortened
from kabe_rules import CLEARED, FILLED, UNDECIDED, Board, Puzzle
from kabe_rules.text.words import counted

ASSUMPTION = Method("assumption", WHAT_IF.tier, "Assumption", "")
CONTRADICTION = Method("contradiction", WHAT_IF.tier, "A rule breaks", "")


@dataclass(frozen=True)
class Step:
    """A move with its reason."""

    technique: str
    name: str
    tier: int
    text: str
    because: tuple[int, ...]
    move: tuple[tuple[int, int], ...]
    parts: tuple["Step", ...] = ()
    """The single steps, if this one stands for several."""
    chain: tuple["Step", ...] = ()
    """For a what-if: the assumption, what follows from it, and the rule that breaks."""

    def to_dict(self, puzzle: Puzzle) -> dict[str, Any]:
        marks = Board([UNDECIDED] * puzzle.slot_count).after(self.move)
        return {
            **self._words(puzzle),
            "marks": puzzle.board_to_dict(marks),
            "parts": [part._brief(puzzle) for part in self.parts],
            "chain": [link._brief(puzzle) for link in self.chain],
        }

    def _words(self, puzzle: Puzzle) -> dict[str, Any]:
        words = {"technique": self.technique, "name": self.name, "tier": self.tier, "text": self.text}
        return {**words, "because": [puzzle.grid.coordinates(cell) for cell in self.because]}

    def _brief(self, puzzle: Puzzle) -> dict[str, Any]:
        """With slot numbers, since a whole board for every part would grow with the square of its size."""
        filled, cleared = (
            [slot for slot, mark in self.move if mark == wanted] for wanted in (FILLED, CLEARED)
        )
        return {**self._words(puzzle), "filled": filled, "cleared": cleared}


def step_of(
    method: Method,
    text: str,
    because: Iterable[int],
    move: Iterable[tuple[int, int]],
    parts: Iterable[Step] = (),
    chain: Iterable[Step] = (),
) -> Step:
    cells = tuple(sorted(set(because)))
    return Step(
        method.id, method.name, method.tier, text, cells, tuple(sorted(move)), tuple(parts), tuple(chain)
    )


def steps_of(found: Round, deadline: Deadline) -> Iterator[Step]:
    if found.refutation:
        yield _what_if_step(found.before, shortened(found.before, found.refutation, deadline))
    else:
        yield from _plain_steps(found.before, found.method, found.deductions)


def _plain_steps(position: Position, method: Method, deductions: list[Deduction]) -> Iterator[Step]:
    """A step for each deduction, with the marks that no earlier one has made."""
    made = 0
    for filled, cleared, account in deductions:
        if new := (filled | cleared) & ~made:
            yield step_of(method, *told(account, new), move_of(position, filled & new, cleared & new))
            made |= new


def _what_if_step(position: Position, refutation: Refutation) -> Step:
    guess = refutation.filled, refutation.cleared
    links = [step for matches in refutation.rounds for step in _plain_steps(position, *matches)]
    breach = step_of(CONTRADICTION, *refutation.contradiction(), ())
    assumed = position.phrase(*guess)
    chain = [step_of(ASSUMPTION, f"Suppose that {assumed}.", (), move_of(position, *guess)), *links, breach]
    when = f"after {counted(len(links), 'forced step')}" if links else "at once"
    text = f"If {assumed}, a rule breaks {when}. So {position.phrase(*guess[::-1])}."
    return step_of(WHAT_IF, text, breach.because, move_of(position, *guess[::-1]), chain=chain)
