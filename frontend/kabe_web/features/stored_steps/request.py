"""Asking the engine about the open puzzle, with its stored steps to answer when the server cannot."""

from __future__ import annotations

from javascript import JSON

from kabe_web.features.stored_steps import step_cache
from kabe_web.features.stored_steps.answers import StoredAnswers
from kabe_web.features.stored_steps.entries import name_of
from kabe_web.platform.api import ApiError
from kabe_web.platform.latest_request import LatestRequest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Any

    from kabe_web.app import App
    from kabe_web.platform.latest_request import Ask


class RequestWithStoredSteps(LatestRequest):
    """The server is asked first, since it can find a step from the player's own board and near their mark."""

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app = app
        self._answers: tuple[str, StoredAnswers] | None = None
        """The last answers that were read, with the key of their entry."""

    def start(
        self, work: Callable[[Ask], Awaitable[None]], on_failure: Callable[[ApiError], None], delay: float = 0
    ) -> None:
        async def work_with_stored_steps(ask_server: Ask) -> None:
            async def ask(path: str, data: Any) -> Any:
                try:
                    return await ask_server(path, data)
                except ApiError as error:
                    if cancelled.aborted or not error.is_temporary:
                        raise
                    failure = error
                reply = await self._stored_reply(path, data)
                if reply is None or cancelled.aborted:
                    raise failure
                return reply

            await work(ask)

        super().start(work_with_stored_steps, on_failure, delay)
        cancelled = self._controller.signal

    async def _stored_reply(self, path: str, data: Any) -> Any:
        session = self._app.session
        found = await step_cache.find(name_of(session))
        if found is None:
            return None
        entry, text = found
        try:
            if self._answers is None or self._answers[0] != entry.key:
                self._answers = entry.key, StoredAnswers(session.puzzle, *JSON.parse(text))
            return self._answers[1].reply(path, data)
        except Exception:  # What is stored may be damaged, and the server's error is then the answer.
            return None
