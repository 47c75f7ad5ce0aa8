"""Fetching the steps of opened puzzles in the background."""

from __future__ import annotations

from browser import aio, window

from kabe_web import events
from kabe_web.features.stored_steps import step_cache
from kabe_web.features.stored_steps.entries import name_of
from kabe_web.model.addresses import PLAY
from kabe_web.platform import api, dom
from kabe_web.platform.latest_request import TIMEOUT_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.app import App

PAUSE_SECONDS = 2
"""The wait before each request. It holds them to a twentieth of the server's usual rate limit."""
RETRY_SECONDS = (60, 300, 900)
"""The waits after failures in a row. After the last, only a new puzzle or the network's return retries."""
MOST_WAITING = 30


class StepKeeper:
    """One puzzle's steps are fetched at a time, the last opened first. A failure is never shown."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._waiting: list[tuple[str, Puzzle]] = []
        self._asked: set[str] = set()
        """The puzzles that the server has answered for on this visit. None is asked for again."""
        self._is_working = False
        for event in (events.TAB_SHOWN, events.PUZZLE_LOADED, events.ONLINE):
            app.events.on(event, self._note_open_puzzle)
        self._note_open_puzzle()

    def _note_open_puzzle(self) -> None:
        session = self._app.session
        if self._app.state.tab == PLAY:
            name = name_of(session)
            others = [each for each in self._waiting if each[0] != name]
            self._waiting = [(name, session.puzzle), *others][:MOST_WAITING]
        if not self._is_working:
            self._is_working = True
            self._app.run(self._work())

    async def _work(self) -> None:
        failures = 0
        while self._waiting and failures <= len(RETRY_SECONDS):
            await aio.sleep(RETRY_SECONDS[failures - 1] if failures else PAUSE_SECONDS)
            await _idle()
            first = self._waiting[0]
            try:
                await self._keep(*first)
            except api.ApiError as error:
                if not window.navigator.onLine:
                    break
                if error.is_temporary:
                    failures += 1
                    continue
                self._asked.add(first[0])
            failures = 0
            self._waiting = [each for each in self._waiting if each[0] != first[0]]
        self._is_working = False

    async def _keep(self, name: str, puzzle: Puzzle) -> None:
        """Have the puzzle's steps stored, in the page's language. Raises ApiError."""
        found = await step_cache.find(name)
        if found is not None:
            entry, text = found
            await step_cache.store(name, entry.language, entry.is_whole, text)
            if entry.is_whole and entry.language == dom.LANGUAGE:
                return
        if name in self._asked:
            return
        explanation, status = await _ask("explain", puzzle)
        verdict = "null" if status in ("unique", "none") else (await _ask("solve", puzzle))[0]
        self._asked.add(name)
        if status != "timeout" or found is None or not found[0].is_whole:
            await step_cache.store(name, dom.LANGUAGE, status != "timeout", f"[{explanation},{verdict}]")


async def _ask(path: str, puzzle: Puzzle) -> tuple[str, str]:
    """Return a reply's text and its status. Decoding all of it for Python would hold up the player's move."""
    signal = window.AbortSignal.timeout(TIMEOUT_MS)
    text = await api.fetch_text("POST", path, {"puzzle": puzzle.to_dict()}, signal)
    try:
        return text, str(window.JSON.parse(text).status)
    except Exception:  # a proxy's or a static host's own page
        raise api.ApiError(text) from None


async def _idle() -> None:
    if hasattr(window, "requestIdleCallback"):  # Safari has none.
        idle = window.Promise.withResolvers()
        window.requestIdleCallback(lambda _: idle.resolve(True))
        await idle.promise
