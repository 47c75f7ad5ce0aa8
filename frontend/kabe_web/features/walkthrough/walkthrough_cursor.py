"""Moving back and forth through the steps of a walkthrough."""

from __future__ import annotations

from kabe_rules.text.message import Message
from kabe_web.features.explanation.steps import Scene, Step, moves_of, scene_after

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle


PARTS = "parts"
CHAIN = "chain"
ENDINGS = {
    "unique": (Message("page.explanation.solved"), Message("page.walkthrough.end-unique")),
    "multiple": (Message("page.explanation.multiple"), Message("page.walkthrough.end-multiple")),
    "timeout": (Message("page.explanation.timeout"), Message("page.walkthrough.end-timeout")),
}
WITHOUT_STEPS = {
    "unique": Message("page.walkthrough.empty-unique"),
    "multiple": Message("page.walkthrough.empty-multiple"),
    "timeout": Message("page.walkthrough.empty-timeout"),
    "none": Message("page.walkthrough.empty-none"),
}
"""What is said, for each status of the reply, when there is no step to show."""
START = Message("page.walkthrough.start")


class WalkthroughCursor:
    """The reader's place. Place 0 is the opening, then comes a place for each step, and last the ending.

    The present step can be opened. Places then count from 1 through its parts or its chain.
    """

    def __init__(self, puzzle: Puzzle, reply: dict[str, Any]) -> None:
        self.opened = ""
        """What is open of the present step: PARTS, CHAIN, or '' for nothing."""
        self.number = 0
        """The place among the whole steps."""
        self._inner_number = 0
        self._inner: list[Step] = []
        self._start = puzzle.start_board()
        self._status = reply["status"]
        self._steps = [Step(puzzle, step) for step in reply["steps"]]

    @property
    def place(self) -> int:
        return self._inner_number if self.opened else self.number

    @property
    def first(self) -> int:
        return 1 if self.opened else 0

    @property
    def last(self) -> int:
        if self.opened:
            return len(self._inner)
        return len(self._steps) + 1 if self._steps else 0

    @property
    def can_go_back(self) -> bool:
        return self.place > 0

    @property
    def can_go_on(self) -> bool:
        return bool(self.opened) or self.place < self.last

    def go_to(self, place: int) -> None:
        place = max(self.first, min(place, self.last))
        if self.opened:
            self._inner_number = place
        else:
            self.number = place

    def go_on(self) -> None:
        """After a chain comes its conclusion; after the last part, the next step."""
        opened = self.opened
        if opened and self.place == self.last:
            self.close()
            if opened == CHAIN:
                return
        self.go_to(self.place + 1)

    def go_back(self) -> None:
        if self.opened and self.place == self.first:
            self.close()
        else:
            self.go_to(self.place - 1)

    def inside(self, what: str) -> list[Step]:
        """Return the parts or the chain that can be opened from here."""
        if self.opened or not 0 < self.number <= len(self._steps):
            return []
        step = self._steps[self.number - 1]
        return step.parts if what == PARTS else step.chain

    def open(self, what: str) -> None:
        inner = self.inside(what)
        if inner:
            self.opened, self._inner, self._inner_number = what, inner, 1

    def close(self) -> None:
        self.opened = ""

    def counter(self) -> Message:
        """Say where the reader is, as in 'Step 3 of 20'."""
        if self.opened:
            return Message(
                "page.walkthrough.inside-step",
                step=self.number,
                opened=self.opened,
                number=self.place,
                count=self.last,
            )
        if self.number == 0:
            return START
        if self.number == self.last:
            return Message("page.walkthrough.end")
        return Message("page.walkthrough.step", number=self.number, count=len(self._steps))

    def scene(self) -> Scene:
        if self.opened:
            return scene_after(self._board_before(), self._inner[: self.place], self.opened == CHAIN)
        if self.number == 0:
            return Scene("", self._opening(), self._start)
        if self.number == self.last:
            title, text = ENDINGS[self._status]
            return Scene(title, text, self._board_before())
        return scene_after(self._start, self._steps[: self.number])

    def _board_before(self) -> Board:
        return self._start.after(moves_of(self._steps[: self.number - 1]))

    def _opening(self) -> Message:
        if not self._steps:
            return WITHOUT_STEPS[self._status]
        return Message("page.walkthrough.opening", status=self._status, steps=len(self._steps))
