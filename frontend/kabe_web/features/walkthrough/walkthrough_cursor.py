"""Moving back and forth through the steps of a walkthrough."""

from __future__ import annotations

from kabe_rules.drawing.steps import move_of
from kabe_rules.text.message import Message
from kabe_web.features.explanation.conflict import conflict_scene
from kabe_web.features.explanation.proof import Proof
from kabe_web.features.explanation.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.features.explanation.proof import ProofStyle


PARTS = "parts"
PROOF = "proof"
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

    The present step can be opened. Places then count from 1 through its parts or its proof.
    """

    def __init__(self, puzzle: Puzzle, reply: dict[str, Any], style: ProofStyle) -> None:
        self.opened = ""
        """What is open of the present step: PARTS, PROOF, or '' for nothing."""
        self.number = 0
        """The place among the whole steps."""
        self._inner_number = 0
        self._puzzle = puzzle
        self._style = style
        self._start = puzzle.start_board()
        self._status = reply["status"]
        self._steps = reply["steps"]
        self._conflict = reply.get("conflict")
        self._boards = [self._start]
        """The board before each step. They are worked out only as needed, as there may be a thousand."""
        self._proof: tuple[int, Proof] | None = None
        """The proof that was last needed, with its step's number."""

    @property
    def place(self) -> int:
        return self._inner_number if self.opened else self.number

    @property
    def first(self) -> int:
        return 1 if self.opened else 0

    @property
    def last(self) -> int:
        if self.opened:
            return self._length(self.opened)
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
        """After a proof comes its conclusion; after the last part, the next step."""
        opened = self.opened
        if opened and self.place == self.last:
            self.close()
            if opened == PROOF:
                return
        self.go_to(self.place + 1)

    def go_back(self) -> None:
        if self.opened and self.place == self.first:
            self.close()
        else:
            self.go_to(self.place - 1)

    def inside(self, what: str) -> int:
        """Count the places of the parts or the proof that can be opened from here."""
        return self._length(what) if not self.opened and 0 < self.number <= len(self._steps) else 0

    def open(self, what: str) -> None:
        if self.inside(what):
            self.opened, self._inner_number = what, 1

    def go_up(self) -> None:
        """Go from a case to the overview that has it, or else back to the step."""
        self._go_in_proof(self._step_proof().overview_of(self.place) if self.opened == PROOF else 0)

    def go_down(self) -> None:
        """Open the step's proof or else its parts. Within a proof, go to the next case."""
        if self.opened == PROOF:
            self._go_in_proof(self._step_proof().next_case(self.place))
        else:
            self.open(PROOF if self.inside(PROOF) else PARTS)

    def follow_case(self, place: int) -> None:
        self._go_in_proof(place)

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
        if self.opened == PARTS:
            return self._part_scene()
        if self._conflict and self.number == self.last:
            return conflict_scene(self._puzzle, self._board_before(), self._conflict)
        if self.number == 0:
            return Scene("", self._opening(), self._start)
        if self.number == self.last:
            title, text = ENDINGS[self._status]
            return Scene(title, text, self._board_before())
        scene = self._step_proof().scenes[self.place if self.opened else 0]
        scene.board = self._board_before()
        return scene

    def _go_in_proof(self, place: int) -> None:
        self.opened, self._inner_number = PROOF if place else "", place

    def _length(self, what: str) -> int:
        if what == PARTS:
            return len(self._steps[self.number - 1]["parts"])
        return len(self._step_proof().scenes) - 1

    def _step_proof(self) -> Proof:
        if self._proof is None or self._proof[0] != self.number:
            step = self._steps[self.number - 1]
            self._proof = self.number, Proof(self._puzzle, self._board_before(), step, self._style)
        return self._proof[1]

    def _part_scene(self) -> Scene:
        *earlier, part = self._steps[self.number - 1]["parts"][: self.place]
        board = self._board_before().after([mark for each in earlier for mark in move_of(self._puzzle, each)])
        scene = Proof(self._puzzle, board, part, self._style).scenes[0]
        scene.board, scene.cards = board, []  # Cases are followed from the whole step.
        return scene

    def _board_before(self) -> Board:
        boards = self._boards
        while len(boards) < self.number:
            boards.append(boards[-1].after(move_of(self._puzzle, self._steps[len(boards) - 1])))
        return boards[self.number - 1]

    def _opening(self) -> Message:
        if not self._steps:
            return WITHOUT_STEPS[self._status]
        return Message("page.walkthrough.opening", status=self._status, steps=len(self._steps))
