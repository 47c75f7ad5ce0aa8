"""The places of a review, and what is said at each."""

from __future__ import annotations

from kabe_rules.drawing.annotations import CONSEQUENCE
from kabe_rules.text.message import Message
from kabe_web.features.explanation.scene import Scene
from kabe_web.features.review.changes import TRIAL, UNDO
from kabe_web.features.review.moment import LEAP, MISTAKE, STALL, moments_in
from kabe_web.model.clock import time_text
from kabe_web.model.phrases import as_sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.features.review.moment import Moment
    from kabe_web.features.review.replay import Replay


class Timeline:
    """Place 0 is the opening and the last is the ending. Between them is a place for each move and moment.

    The moves can be replayed before the server has named the moments, and without it.
    """

    def __init__(self, replay: Replay, shows_times: bool) -> None:
        self.replay = replay
        self.place = 0
        self.moments: list[Moment] = []
        self.status = ""
        """That of the server's reply, or '' while there is none."""
        self.failure: Message | str = ""
        self._shows_times = shows_times

    def take_reply(self, reply: dict[str, Any]) -> None:
        """Add the moments. The reader stays at the same move."""
        count, was_at_end = self._count, 0 < self.place == self.last
        self.moments, self.status, self.failure = moments_in(self.replay, reply), reply["status"], ""
        passed = len([moment for moment in self.moments if moment.count < count])
        self.place = self.last if was_at_end else count + passed

    @property
    def last(self) -> int:
        moves = len(self.replay.moves)
        return moves + len(self.moments) + 1 if moves else 0

    @property
    def moment_places(self) -> list[int]:
        return [moment.count + number + 1 for number, moment in enumerate(self.moments)]

    @property
    def moment(self) -> Moment | None:
        places = self.moment_places
        return self.moments[places.index(self.place)] if self.place in places else None

    def go_to(self, place: int) -> None:
        self.place = max(0, min(place, self.last))

    @property
    def next_moment_place(self) -> int:
        return min([place for place in self.moment_places if place > self.place] + [self.last])

    @property
    def previous_moment_place(self) -> int:
        return max([place for place in self.moment_places if place < self.place] + [0])

    def position(self, moment: Moment | None = None) -> Message:
        """Say where in the game the reader is, or a moment is, as in 'Move 12 of 80, 1:23'."""
        moment, total = moment or self.moment, len(self.replay.moves)
        count = self._count if moment is None else min(moment.count + (not moment.is_inherited), total)
        time = self.replay.time_after(count) if self._shows_times else None
        if not count:
            return Message("page.review.start")
        if time is None:
            return Message("page.review.move", number=count, count=total)
        return Message("page.review.timed-move", number=count, count=total, time=time_text(time / 1000))

    def scene(self) -> Scene:
        replay, moment = self.replay, self.moment
        if moment is not None:
            return moment.scene(self._shows_times)
        board = replay.board_after(self._count)
        if self.place == 0:
            return Scene(*self._opening(), board)
        if self.place == self.last:
            title = Message("page.review.ending", solved=replay.is_solved)
            return Scene(title, Message("page.review.ending-text", solved=replay.is_solved), board)
        move = replay.moves[self._count - 1]
        notes = {UNDO: Message("page.review.undo-text"), TRIAL: Message("page.review.trial-text")}
        scene = Scene(self.position(), notes.get(move.source, ""), board)
        scene.annotations.highlights.append((CONSEQUENCE, list(move.marks)))
        return scene

    @property
    def _count(self) -> int:
        """How many moves have been made at this place."""
        passed = len([place for place in self.moment_places if place <= self.place])
        return min(self.place - passed, len(self.replay.moves))

    def _opening(self) -> tuple[Message | str, Message]:
        if not self.replay.moves:
            return Message("page.review.no-moves"), Message("page.review.no-moves-text")
        if self.failure:
            text = Message("page.review.needs-server", cause=as_sentence(self.failure))
            return Message("page.explanation.no-answer"), text
        if not self.status:
            return "", Message("page.review.working")
        if self.moments:
            return Message("page.review.found", count=len(self.moments)), self._summary()
        if self.status == "timeout":
            return Message("page.explanation.timeout"), Message("page.review.timeout-text")
        if self.status == "none":
            return Message("page.review.none"), Message("page.review.none-text")
        is_timed = self.replay.moves[0].time is not None
        title = Message("page.review.clean", solved=self.replay.is_solved)
        return title, Message("page.review.clean-text", timed=is_timed)

    def _summary(self) -> Message:
        types = [moment.type for moment in self.moments]
        found = [
            Message("page.review.count", type=each, count=types.count(each))
            for each in (MISTAKE, LEAP, STALL)
            if each in types
        ]
        return Message("page.review.found-text", found=found, cut_short=self.status == "timeout")
