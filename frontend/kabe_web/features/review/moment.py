"""A moment of a review: what happened, and the step that explains it."""

from __future__ import annotations

from kabe_rules.drawing.annotations import CONSEQUENCE, FAULT
from kabe_rules.drawing.steps import move_of
from kabe_rules.model.board import FILLED, UNDECIDED
from kabe_rules.text.message import Message
from kabe_web.features.explanation.scene import Scene
from kabe_web.model.clock import time_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.features.review.replay import Replay

MISTAKE, LEAP, STALL = "mistake", "leap", "stall"


class Moment:
    """It comes after `count` of the replay's moves. `data` is one of the moments of `/review`."""

    def __init__(self, replay: Replay, data: dict[str, Any]) -> None:
        self.type: str = data["type"]
        self.step: dict[str, Any] = data["step"]
        self.is_inherited: bool = data["move"] == 0
        """Whether it is about the marks that the game began with, which were not the player's."""
        self.count: int = max(0, data["move"] - 1)
        self.step_move = move_of(replay.puzzle, self.step)
        self._replay = replay
        self._played_on = replay.board_after(self.count)
        self.board = self._played_on
        """The board from which the step starts."""
        if self.is_inherited:
            self.board = replay.puzzle.start_board()
        elif self.type == MISTAKE:  # The wrong mark may have replaced the right one.
            self.board = self.board.after([(slot, UNDECIDED) for slot, _ in self.step_move])

    @property
    def name(self) -> Message:
        return Message("page.review.moment", type=self.type)

    def scene(self, shows_times: bool) -> Scene:
        """Show what the player did, but not yet the step, so that they can look for it."""
        replay, count = self._replay, self.count
        is_move = not self.is_inherited and count < len(replay.moves)
        made = replay.moves[count].marks if is_move else {}
        board = self._played_on.after(list(made.items()))
        if self.type == MISTAKE:
            slots = [slot for slot, mark in self.step_move if board.marks[slot] not in (UNDECIDED, mark)]
            scene = Scene(self.name, self._mistake_text(slots[0], board.marks[slots[0]]), board)
            scene.annotations.highlights.append((FAULT, slots))
        elif self.type == LEAP:
            scene = Scene(self.name, Message("page.review.leap-text"), board)
            scene.annotations.highlights.append((CONSEQUENCE, list(made)))
        else:
            waited = (replay.time_after(count + 1) or 0) - (replay.time_after(count) or 0)
            text = Message(
                "page.review.stall-text",
                timed=shows_times,
                time=time_text(waited / 1000),
                stopped=not is_move,
            )
            scene = Scene(self.name, text, self.board)
        return scene

    def _mistake_text(self, slot: int, mark: int) -> Message:
        puzzle = self._replay.puzzle
        places = [puzzle.grid.place(cell) for cell in puzzle.slot_cells(slot)]
        if len(places) == 1:
            name = Message("page.review.cell-mark", filled=mark == FILLED, place=places[0])
        else:
            name = Message("page.review.edge-mark", filled=mark == FILLED, places=places)
        if self.is_inherited:
            return Message("page.review.inherited-text", mark=name)
        return Message("page.review.mistake-text", mark=name)


def moments_in(replay: Replay, reply: dict[str, Any]) -> list[Moment]:
    """Read a reply of `/review`. Of the marks that the game began with, only a wrong one is worth a stop."""
    return [Moment(replay, data) for data in reply["moments"] if data["move"] or data["type"] == MISTAKE]
