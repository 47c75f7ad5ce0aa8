"""The entry box, and files that are opened or dropped."""

from __future__ import annotations

from javascript import JSON

from kabe_rules import parse
from kabe_rules.kinds.registry import KINDS
from kabe_rules.model.errors import BadPuzzle, KabeError, WrongKind
from kabe_web import router as navigation
from kabe_web.model.addresses import PLAY, Route, code_address
from kabe_web.model.codes import typed_code
from kabe_web.model.session import Session
from kabe_web.platform import api, dom, files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.parsed import Parsed
    from kabe_web.app import App

_offered = ""
"""The text that was of the other kind."""


async def enter(app: App, _: str) -> None:
    await _open(app, dom.element("entry").value, app.player.session.puzzle.kind)


async def enter_as(app: App, kind: str) -> None:
    await _open(app, _offered, kind)


def choose_file(_app: App, _: str) -> None:
    dom.element("file").value = ""  # or the same file a second time would go unnoticed
    dom.element("file").click()


async def open_file(app: App, file: Any) -> None:
    try:
        text = await files.read_text(file)
    except KabeError as error:
        _refuse(app, error)
    else:
        await _open(app, text, app.player.session.puzzle.kind)


async def _open(app: App, text: str, kind: str) -> None:
    global _offered
    journey = navigation.set_out(app)
    coded = typed_code(text, kind)
    address = code_address(*coded) if coded else text.strip()
    route = Route(address)
    try:
        if route.name in (PLAY, *KINDS) and route.argument and len(address.split()) == 1:
            session, marks = await navigation.session_at(route)
        else:
            parsed = _read(text, kind)
            session, marks = Session(parsed.puzzle), parsed.board
            if parsed.notes:
                dom.toast(" ".join(parsed.notes))
    except (KabeError, api.ApiError) as error:
        if navigation.is_latest(journey):
            _offered = text
            _refuse(app, error)
        return
    if navigation.is_latest(journey):
        navigation.open_session(app, session, marks)
        dom.element("entry").value = ""
        app.player.surface.focus()


def _read(text: str, kind: str) -> Parsed:
    if not text.strip():
        raise BadPuzzle("type a code, or paste a descriptor, a link or a grid")
    source = _json(text) if text.lstrip().startswith("{") else text
    try:
        return parse(source, kind)
    except WrongKind as error:
        # Text that names no kind reads as the first, and may only lack a part: that is worth a question.
        if error.found == KINDS[0] and error.found not in text.lower():
            raise
        return parse(source, error.found)


def _json(text: str) -> object:
    try:
        data = JSON.parse(text.strip())
    except Exception as error:
        raise BadPuzzle(f"the JSON is broken: {str(error).removeprefix('SyntaxError: ')}") from None
    if "puzzle" not in data:
        return data
    # A request to the API, or a reply of it.
    puzzle = data["puzzle"]
    return {"board": data.get("board"), **puzzle} if isinstance(puzzle, dict) else puzzle


def _refuse(app: App, error: Exception) -> None:
    if app.tab != PLAY:
        dom.toast(f"The file did not open: {error}.")
    navigation.complain(app, error)
