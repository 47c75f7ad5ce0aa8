"""The entry box, and files that are chosen or dropped on the page."""

from __future__ import annotations

from javascript import JSON

from kabe_rules.formats.detection import is_json_object
from kabe_rules.kinds.registry import KINDS
from kabe_rules.model.errors import BadPuzzle, KabeError
from kabe_rules.text.message import Message
from kabe_web import router
from kabe_web.features.open_puzzle.reading import read_entry
from kabe_web.model.addresses import HOME, PLAY, Route, code_address
from kabe_web.model.codes import typed_code
from kabe_web.platform import api, dom, files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.parsed import Parsed
    from kabe_web.app import App


class EntryBox:
    """The entry box opens a code, an address of this page, or a puzzle in any format."""

    def __init__(self, app: App) -> None:
        self._app = app

    async def open_text(self) -> None:
        await self._open(dom.element("entry").value, self._app.state.kind)

    async def open_file(self, file: Any) -> None:
        try:
            text = await files.read_text(file)
        except KabeError as error:
            self._refuse(error)
        else:
            await self._open(text, self._app.state.kind)

    async def _open(self, text: str, kind: str) -> None:
        app = self._app
        navigation = router.begin_navigation(app)
        coded = typed_code(text, kind, dom.LANGUAGE)
        address = code_address(*coded) if coded else text.strip()
        route = Route(address)
        try:
            if route.name in (PLAY, *KINDS) and route.argument and len(address.split()) == 1:
                session, marks = await router.session_at(app, route)
            else:
                session, marks = router.session_of(_read(text, kind))
        except (KabeError, api.ApiError) as error:
            if app.state.is_latest(navigation):
                self._refuse(error)
            return
        if app.state.is_latest(navigation):
            router.open_session(app, session, marks)
            dom.element("entry").value = ""
            app.game.surface.focus()

    def _refuse(self, error: KabeError | api.ApiError) -> None:
        if self._app.state.tab not in (PLAY, HOME):  # A file was dropped where the entry box is out of sight.
            dom.toast(Message("page.open-puzzle.file-refused", cause=error.cause))
        router.show_refusal(self._app, error)


def _read(text: str, kind: str) -> Parsed:
    if not text.strip():
        raise BadPuzzle(Message("page.open-puzzle.empty"))
    return read_entry(_decode_json(text) if is_json_object(text) else text, kind)


def _decode_json(text: str) -> object:
    """Return the puzzle in a JSON text, which may also be a whole request or reply of the API."""
    try:
        data = JSON.parse(text.strip())
    except Exception as error:
        cause = str(error).removeprefix("SyntaxError: ")
        raise BadPuzzle(Message("page.open-puzzle.broken-json", cause=cause)) from None
    if "puzzle" not in data:
        return data
    puzzle = data["puzzle"]
    beside = {name: data.get(name) for name in ("board", "title", "author")}
    return {**beside, **puzzle} if isinstance(puzzle, dict) else puzzle
