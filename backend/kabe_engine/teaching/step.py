"""A step is a move with its reason. This module turns the rounds of a solve path into steps."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from kabe_engine.core.deadline import Deadline
from kabe_engine.logic.propagate import move_of
from kabe_engine.logic.reason import Reason, reason_for
from kabe_engine.logic.solve_path import WHAT_IF, Round
from kabe_engine.logic.technique import Deduction, Method, Position
from kabe_engine.logic.what_if import Refutation, shortened
from kabe_rules import CLEARED, FILLED, UNDECIDED, Board, Puzzle
from kabe_rules.text.catalogue import ENGLISH
from kabe_rules.text.message import Message


@dataclass(frozen=True)
class Step:
    """A move with its reason. `title` and `message` are data; `name` and `text` are their English."""

    technique: str
    title: Message
    tier: int
    message: Message
    because: tuple[int, ...]
    move: tuple[tuple[int, int], ...]
    parts: tuple["Step", ...] = ()
    """If this step stands for several, these are the single steps."""
    chain: tuple["Step", ...] = ()
    """In a what-if, these are the assumption, what follows from it, and the rule that breaks."""

    @property
    def name(self) -> str:
        return self.title.render()

    @property
    def text(self) -> str:
        return self.message.render()

    def to_dict(self, puzzle: Puzzle, language: str = ENGLISH) -> dict[str, Any]:
        """Return the step as the API gives it."""
        marks = Board([UNDECIDED] * puzzle.slot_count).after(self.move)
        return {
            **self._reason_fields(puzzle, language),
            "marks": puzzle.board_to_dict(marks),
            "parts": [part._to_brief_dict(puzzle, language) for part in self.parts],
            "chain": [link._to_brief_dict(puzzle, language) for link in self.chain],
        }

    def _reason_fields(self, puzzle: Puzzle, language: str) -> dict[str, Any]:
        return {
            "technique": self.technique,
            "name": self.title.render(language),
            "tier": self.tier,
            "text": self.message.render(language),
            "because": [puzzle.grid.coordinates(cell) for cell in self.because],
        }

    def _to_brief_dict(self, puzzle: Puzzle, language: str) -> dict[str, Any]:
        """Give marks as slot numbers, since a board in every part would grow with the square of its size."""
        filled, cleared = (
            [slot for slot, mark in self.move if mark == wanted] for wanted in (FILLED, CLEARED)
        )
        return {**self._reason_fields(puzzle, language), "filled": filled, "cleared": cleared}


def step_of(
    method: Method, reason: Reason, move: Iterable[tuple[int, int]], chain: Iterable[Step] = ()
) -> Step:
    """Make a step that is credited to the method, with its cells and its marks in order."""
    because = tuple(sorted(set(reason.because)))
    return Step(
        method.id, method.name, method.tier, reason.message, because, tuple(sorted(move)), chain=tuple(chain)
    )


def steps_of(found: Round, deadline: Deadline) -> Iterator[Step]:
    """Yield the steps of one round."""
    if found.refutation:
        yield _what_if_step(found.before, shortened(found.before, found.refutation, deadline))
    else:
        yield from _plain_steps(found.before, found.method, found.deductions)


def _plain_steps(position: Position, method: Method, deductions: list[Deduction]) -> Iterator[Step]:
    """Yield a step for each deduction, with the marks that no earlier one has made."""
    made = 0
    for filled, cleared, explain in deductions:
        if new := (filled | cleared) & ~made:
            yield step_of(method, reason_for(explain, new), move_of(position, filled & new, cleared & new))
            made |= new


def _what_if_step(position: Position, refutation: Refutation) -> Step:
    """Make the step that concludes the opposite of a refuted mark, with the refutation as its chain."""
    filled, cleared = refutation.filled, refutation.cleared
    slot = position.slot_name(filled | cleared)
    mark, opposite = position.mark_name(bool(filled)), position.mark_name(not filled)
    supposed = Reason(Message("step.assumption", slot=slot, mark=mark), ())
    broken = refutation.contradiction.explain()
    links = [step for matches in refutation.rounds for step in _plain_steps(position, *matches)]
    chain = [
        step_of(_chain_end("assumption"), supposed, move_of(position, filled, cleared)),
        *links,
        step_of(_chain_end("contradiction"), broken, ()),
    ]
    message = Message("step.what-if", slot=slot, mark=mark, steps=len(links), opposite=opposite)
    return step_of(WHAT_IF, Reason(message, broken.because), move_of(position, cleared, filled), chain)


def _chain_end(id: str) -> Method:
    """Return what the first or the last link of a what-if's chain is credited to."""
    return Method(id, WHAT_IF.tier, Message(f"step.name.{id}"), WHAT_IF.summary)
