"""Trying a moment again, on a board of its own, and judging the try."""

from __future__ import annotations

from kabe_rules.drawing.annotations import CONCLUSION, FAULT
from kabe_rules.model.board import FILLED, UNDECIDED
from kabe_rules.text.message import Message
from kabe_web.features.explanation.scene import Scene
from kabe_web.features.explanation.steps import marks_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.board import Move
    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.features.review.moment import Moment
    from kabe_web.platform.latest_request import Ask

FOUND, ALSO_RIGHT, WRONG, UNJUDGED = "found", "also-right", "wrong", "unjudged"


class Retry:
    """The player adds marks to the moment's board. The marks that it had stay as they are."""

    def __init__(self, puzzle: Puzzle, moment: Moment) -> None:
        self.board = moment.board
        self.verdict = ""
        """What was made of the new marks, or '' until they are judged."""
        self.step: dict[str, Any] = moment.step
        """The step that explains the verdict: a wrong mark's refutation, or else the moment's own."""
        self._puzzle = puzzle
        self._moment = moment
        self._wrong_slot = 0

    @property
    def made(self) -> list[tuple[int, int]]:
        before = self._moment.board.marks
        return [(slot, mark) for slot, mark in enumerate(self.board.marks) if mark != before[slot]]

    def allowed(self, move: Move) -> list[tuple[int, int]]:
        return [(slot, mark) for slot, mark in move if self._moment.board.marks[slot] == UNDECIDED]

    def play(self, move: Move) -> bool:
        """Make the move, and say whether it changed anything."""
        before, self.board = self.board, self.board.after(self.allowed(move))
        if self.board != before:
            self.verdict, self.step = "", self._moment.step
        return self.board != before

    async def judge(self, ask: Ask) -> None:
        """Give the verdict. The server is asked only about marks on which the moment's step is silent."""
        puzzle, made, proved = self._puzzle, self.made, dict(self._moment.step_move)
        wrong = [(slot, mark) for slot, mark in made if proved.get(slot, mark) != mark]
        if not wrong and any(slot not in proved for slot, _ in made):
            reply = await ask("hint", {"puzzle": puzzle.to_dict(), "board": puzzle.board_to_dict(self.board)})
            mistakes = marks_in(puzzle, reply["mistakes"]) if reply["status"] == "mistake" else []
            wrong = [mark for mark in mistakes if mark in made]
            is_unsure = reply["status"] in ("timeout", "none") or (bool(mistakes) and not wrong)
            if is_unsure or (wrong and not await self._refute(ask, *wrong[0])):
                self.verdict = UNJUDGED
                return
        if wrong:
            self.verdict, self._wrong_slot = WRONG, wrong[0][0]
        else:
            self.verdict = FOUND if any(slot in proved for slot, _ in made) else ALSO_RIGHT

    def scene(self) -> Scene:
        title, text = {
            "": (Message("page.review.your-turn"), Message("page.review.your-turn-text")),
            FOUND: (Message("page.review.found-it"), Message("page.review.found-it-text")),
            ALSO_RIGHT: (Message("page.review.also-right"), Message("page.review.also-right-text")),
            WRONG: (Message("page.review.wrong"), Message("page.review.wrong-text")),
            UNJUDGED: (Message("page.explanation.no-answer"), Message("page.review.unjudged-text")),
        }[self.verdict]
        scene = Scene(title, text, self.board)
        if self.verdict == WRONG:
            scene.annotations.highlights.append((FAULT, [self._wrong_slot]))
        elif self.verdict in (FOUND, ALSO_RIGHT):
            scene.annotations.highlights.append((CONCLUSION, [slot for slot, _ in self.made]))
        return scene

    async def _refute(self, ask: Ask, slot: int, mark: int) -> bool:
        data = {"puzzle": self._puzzle.to_dict(), "board": self._puzzle.board_to_dict(self._moment.board)}
        reply = await ask("refute", {**data, "slot": slot, "mark": "filled" if mark == FILLED else "cleared"})
        if reply["status"] == "wrong":
            self.step = reply["step"]
        return bool(reply["status"] == "wrong")
