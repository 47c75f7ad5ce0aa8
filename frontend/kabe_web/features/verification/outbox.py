"""Having the server verify a solve. Each waits in storage until the server has answered."""

from __future__ import annotations

from browser import window

from kabe_rules.model.report import SOLVED
from kabe_web.platform import api, dom, storage
from kabe_web.settings import setting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.app import App

OUTBOX = "outbox:"
RETRY_SECONDS = (3, 10, 30, 60)
"""The pauses between tries. The last one repeats."""

_retry = 0
_failures = 0
_under_way: set[str] = set()


async def submit(app: App, _: str) -> None:
    session = app.player.session
    if not session.is_solved:
        return
    puzzle = session.puzzle
    data: dict[str, Any] = {"board": puzzle.board_to_dict(session.game.board)}
    if session.code is None:
        path = "validate"
        data["puzzle"] = puzzle.to_dict()
    else:
        path = f"puzzles/{puzzle.kind}/{session.code}/verify"
        data.update(hints=session.hints, player=storage.player_token())
        if setting("timer"):
            data["seconds"] = session.result
    storage.save(OUTBOX + session.name, {"path": path, "data": data})
    await send_waiting(app, "")


async def send_waiting(app: App, _: str) -> None:
    for name in storage.names(OUTBOX):
        if name not in _under_way:
            _under_way.add(name)
            await _send(app, name)
            _under_way.remove(name)


async def _send(app: App, name: str) -> None:
    letter = storage.load(name)
    if not isinstance(letter, dict) or not isinstance(letter.get("path"), str):
        return
    try:
        reply = await api.request("POST", letter["path"], letter.get("data"))
        outcome = "verified" if reply["status"] == SOLVED else "refused"
    except api.ApiError as error:
        outcome = "waiting" if error.may_pass else "refused"
    if outcome == "waiting":
        _try_again_later(app)
    elif storage.load(name) != letter:  # solved again in the meantime
        await _send(app, name)
        return
    else:
        storage.remove(name)
    _record(app, name.removeprefix(OUTBOX), outcome)


def _try_again_later(app: App) -> None:
    global _retry, _failures
    window.clearTimeout(_retry)
    pause = RETRY_SECONDS[min(_failures, len(RETRY_SECONDS) - 1)]
    _retry, _failures = dom.later(lambda: dom.run(send_waiting(app, "")), pause), _failures + 1


def _record(app: App, name: str, outcome: str) -> None:
    record = storage.load(name)
    if isinstance(record, dict):
        storage.save(name, {**record, "verification": outcome})
    if app.player.session.name == name:
        app.player.session.verification = outcome
        app.player.refresh()
        if outcome == "verified":
            app.emit("verified")
