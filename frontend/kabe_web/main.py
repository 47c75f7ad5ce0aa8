"""Starts the page, and ties the browser's events to the modules that handle them."""

from __future__ import annotations

from browser import document, window
from javascript import JSON

from kabe_rules.text import catalogue
from kabe_web import router as navigation
from kabe_web.app import App
from kabe_web.game import dashboard
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

catalogue.install(catalogue.ENGLISH, JSON.parse(window.kabeMessages))
app = App()


def _entry_key(event: Any) -> None:
    if event.key == "Enter" and not event.shiftKey and not event.isComposing and app.player.is_ready:
        event.preventDefault()
        app.act("enter")


def _carries_file(event: Any) -> bool:
    return "Files" in list(event.dataTransfer.types)


def _drag_over(event: Any) -> None:
    if _carries_file(event):
        event.preventDefault()


def _drop(event: Any) -> None:
    if _carries_file(event):
        event.preventDefault()
        _open_files(event.dataTransfer.files)


def _open_files(files: Any) -> None:
    from kabe_web.features.open_puzzle.entry_box import open_file

    if files.length and app.player.is_ready:
        dom.run(open_file(app, files.item(0)))


def _fill_sheet(_event: Any) -> None:
    if app.player.is_ready:
        app.call("features.printing.sheet:fill_sheet")


async def _start() -> None:
    dashboard.show_settings()
    window.bind("hashchange", lambda _: dom.run(navigation.follow(app)))
    while not app.player.is_ready:  # the address may change under the first attempt
        await navigation.follow(app)
    window.bind("online", lambda _: app.emit("online"))
    window.bind("beforeprint", _fill_sheet)
    window.matchMedia("print").addEventListener("change", _fill_sheet)
    document.bind("dragover", _drag_over)
    document.bind("drop", _drop)
    dom.element("entry").bind("keydown", _entry_key)
    dom.element("file").bind("change", lambda event: _open_files(event.target.files))
    app.emit("started")


async def _start_or_say_so() -> None:
    try:
        await _start()
    except Exception:
        dom.element("start-failed").hidden = False
        raise


dom.run(_start_or_say_so())
