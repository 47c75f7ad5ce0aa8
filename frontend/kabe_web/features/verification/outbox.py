"""Sending solves to the server. Each waits in storage until the server has answered, even across visits."""

from __future__ import annotations

from browser import window

from kabe_rules.model.report import SOLVED
from kabe_web import events
from kabe_web.model.saved_games import load_game, save_game
from kabe_web.platform import api, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.app import App


OUTBOX = "outbox:"
RETRY_SECONDS = (3, 10, 30, 60)
"""These are the pauses between tries. The last one repeats."""


class Outbox:
    """The solves that the server has yet to verify, each in a record named `outbox:` and its game's name."""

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
        self._storage.save(OUTBOX + session.name, {"path": path, "data": data})
        await self.send_waiting()

    async def send_waiting(self) -> None:
        for name in self._storage.names(OUTBOX):
            if name not in self._being_sent:
                self._being_sent.add(name)
                await self._send(name)
                self._being_sent.remove(name)

    async def _send(self, name: str) -> None:
        request = self._storage.load(name)
        if not isinstance(request, dict) or not isinstance(request.get("path"), str):
            return
        try:
            reply = await api.request("POST", request["path"], request.get("data"))
            outcome = _outcome_of(reply)
        except api.ApiError as error:
            outcome = "waiting" if error.is_temporary else "refused"
        if outcome == "waiting":
            self._try_again_later()
        elif self._storage.load(name) != request:  # The puzzle was solved again in the meantime.
            await self._send(name)
            return
        else:
            self._storage.remove(name)
            self._failures = 0
        self._note_outcome(name.removeprefix(OUTBOX), outcome)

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
            if outcome == "verified":
                app.events.emit(events.VERIFIED)


def _outcome_of(reply: dict[str, Any]) -> str:
    """A server whose database is busy verifies a solve without recording it, so it must be sent again."""
    if reply["status"] != SOLVED:
        return "refused"
    return "waiting" if reply.get("recorded") is False else "verified"
