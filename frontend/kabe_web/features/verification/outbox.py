"""Sending solves and ratings. Each waits in storage until the server has answered, even across visits."""

from __future__ import annotations

from browser import window

from kabe_rules.model.report import SOLVED
from kabe_rules.text.message import Message
from kabe_web import events
from kabe_web.model.saved_games import load_game, save_game
from kabe_web.platform import api, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.app import App


OUTBOX = "outbox:"
SOLVE = "outbox:game:"
RATING = "outbox:rating:"
RETRY_SECONDS = (3, 10, 30, 60)
"""These are the pauses between tries. The last one repeats."""


class Outbox:
    """The requests that await an answer, each in a record named `outbox:` and its game's or rating's name."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._storage = app.storage
        self._retry_timer = 0
        self._failures = 0
        self._being_sent: set[str] = set()

    async def submit(self) -> None:
        """Add the open puzzle's first solve, and try to send it."""
        session = self._app.session
        if not session.is_solved or session.verification == "verified":
            return
        puzzle = session.puzzle
        data: dict[str, Any] = {"board": puzzle.board_to_dict(session.game.board)}
        if session.code is None:
            path = "validate"
            data["puzzle"] = puzzle.to_dict()
        else:
            path = f"puzzles/{puzzle.kind}/{session.code}/verify"
            hints = max(session.result_hints, int(session.result_copied))
            data.update(hints=hints, player=self._storage.player_token())
            if self._app.settings.get("timer") and not session.result_copied:
                data["seconds"] = session.result
        await self.add(session.name, path, data)

    async def add(self, name: str, path: str, data: dict[str, Any]) -> None:
        """Post a request as soon as the server takes it. It replaces any that waits under the same name."""
        self._storage.save(OUTBOX + name, {"path": path, "data": data})
        await self.send_waiting()

    async def send_waiting(self) -> None:
        for name in self._storage.names(OUTBOX):
            if name not in self._being_sent and not self._awaits_its_solve(name):
                self._being_sent.add(name)
                is_answered = await self._send(name)
                self._being_sent.remove(name)
                if is_answered:  # A rating may have been added meanwhile, and held back.
                    await self._send_rating_of(name)

    def _awaits_its_solve(self, name: str) -> bool:
        """The server takes a rating only from a player whose solve it has recorded."""
        return name.startswith(RATING) and bool(self._storage.text_of(SOLVE + name.removeprefix(RATING)))

    async def _send_rating_of(self, name: str) -> None:
        if name.startswith(SOLVE) and self._storage.text_of(RATING + name.removeprefix(SOLVE)):
            await self.send_waiting()

    async def _send(self, name: str) -> bool:
        """Post a request, and return True if it has left the outbox."""
        request = self._storage.load(name)
        if not isinstance(request, dict) or not isinstance(request.get("path"), str):
            return False
        try:
            reply = await api.request("POST", request["path"], request.get("data"))
            outcome = _outcome_of(reply) if name.startswith(SOLVE) else "verified"
        except api.ApiError as error:
            outcome = "waiting" if error.is_temporary else "refused"
            if outcome == "refused" and name.startswith(RATING):
                dom.toast(Message("page.difficulty.not-sent", cause=error.cause))
        if outcome == "waiting":
            self._try_again_later()
        elif self._storage.load(name) not in (request, None):  # It was replaced in the meantime.
            return await self._send(name)
        else:
            self._storage.remove(name)
            self._failures = 0
        if name.startswith(SOLVE):
            self._note_outcome(name.removeprefix(OUTBOX), outcome)
        if name.split(":")[-1] == self._app.session.name.split(":")[-1]:
            self._app.events.emit(events.ANSWERED)
        return outcome != "waiting"

    def _try_again_later(self) -> None:
        window.clearTimeout(self._retry_timer)
        pause = RETRY_SECONDS[min(self._failures, len(RETRY_SECONDS) - 1)]
        self._retry_timer = dom.later(lambda: dom.run(self.send_waiting()), pause)
        self._failures += 1

    def _note_outcome(self, game_name: str, outcome: str) -> None:
        app, record = self._app, load_game(self._storage, game_name)
        if isinstance(record, dict):
            save_game(self._storage, game_name, {**record, "verification": outcome})
        if app.session.name == game_name:
            app.session.verification = outcome
            app.game.display.refresh()


def _outcome_of(reply: dict[str, Any]) -> str:
    """A server whose database is busy verifies a solve without recording it, so it must be sent again."""
    if reply["status"] != SOLVED:
        return "refused"
    return "waiting" if reply.get("recorded") is False else "verified"
