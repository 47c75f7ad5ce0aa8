"""The dialog that sends a picture to be read, and shows the reading or asks for the grid's corners."""

from __future__ import annotations

from browser import window
from javascript import JSON

from kabe_rules.drawing.painter import CELL, MARGIN
from kabe_rules.kinds.registry import puzzle_type_of
from kabe_rules.model.errors import BadField, KabeError
from kabe_rules.text.message import Message
from kabe_web import router
from kabe_web.features.editor.controller import EditorController
from kabe_web.features.editor.draft import blank
from kabe_web.features.picture.corners import CornerPicker, point_in
from kabe_web.features.picture.geometry import crossings_within, is_convex
from kabe_web.features.picture.photo import open_photo
from kabe_web.features.picture.proofreading import Proofreading
from kabe_web.model.phrases import as_sentence, sentences
from kabe_web.model.session import Session
from kabe_web.model.sides import typed_side
from kabe_web.platform import api, dom
from kabe_web.platform.keys import key_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.app import App
    from kabe_web.features.picture.photo import Photo

WAITING, CORNERS, CHECKING = "waiting", "corners", "checking"
SIDES = ("width", "height")
USUAL_SIZE = (10, 10)
TRACING_PIECES = 12
"""A picture with no reading is straightened in this many pieces each way."""


class PictureDialog:
    """The dialog's `data-stage` says which of its parts show."""

    _photo: Photo
    _reading: Proofreading

    def __init__(self, app: App) -> None:
        self._app = app
        self._dialog, self._svg = dom.element("picture-dialog"), dom.element("picture-grid")
        self._picker = CornerPicker()
        self._requests = 0
        """A reply is dropped unless it is to the last request."""
        self._kind = ""
        """The kind that the player has chosen for this picture, if any."""
        self._size = USUAL_SIZE
        """The size that was last read."""
        self._straight = ""
        """The address of the straightened picture."""
        self._svg.bind("click", self._tap)
        self._svg.bind("keydown", self._key)

    async def open(self, file: Any) -> None:
        self._requests += 1
        request = self._requests
        try:
            photo = await open_photo(file)
        except KabeError as error:
            self._dialog.close()
            router.show_refusal(self._app, error)
            return
        if request != self._requests:
            return
        if self._picker.corners:
            window.URL.revokeObjectURL(self._photo.address)
        self._photo, self._kind, self._size = photo, "", USUAL_SIZE
        dom.press("picture-kind", "")
        self._picker.show(photo)
        for name in SIDES:
            dom.element(f"picture-{name}").value = ""
        for dialog in dom.select("dialog[open]"):
            dialog.close()
        self._dialog.showModal()
        await self._read({})

    def do(self, verb: str) -> None:
        """Do what a button stands for."""
        verbs: dict[str, Callable[[], None]] = {
            "play": self._play,
            "confirm": lambda: self.press_keypad("Enter"),
            "marks": self._toggle_marks,
            "corners": lambda: self._show_stage(CORNERS, Message("page.picture.drag")),
            "read": lambda: self._app.run(self._read(self._placing())),
            "edit": lambda: self._edit(self._reading.draft.puzzle, self._straight),
            "trace": self._trace,
        }
        try:
            verbs[verb]()
        except KabeError as error:
            dom.set_text("picture-status", as_sentence(error.cause))

    def choose_kind(self, kind: str) -> None:
        """Take the picture for this kind, and read the same cells again if a reading is shown."""
        self._kind = kind
        dom.press("picture-kind", kind)
        if self._dialog.getAttribute("data-stage") == CHECKING and kind != self._reading.draft.puzzle.kind:
            corners, (width, height) = JSON.stringify(self._picker.corners), self._size
            self._app.run(self._read({"corners": corners, "width": width, "height": height}))

    def press_keypad(self, name: str) -> None:
        self._press(name)

    def _press(self, name: str) -> bool:
        is_used = self._reading.key(name, window.performance.now() / 1000)
        if is_used:
            self._draw()
        return is_used

    async def _read(self, query: dict[str, Any]) -> None:
        self._requests += 1
        request = self._requests
        if self._kind:
            query["kind"] = self._kind
        self._show_stage(WAITING, Message("page.picture.reading"))
        try:
            reply = await api.upload(f"scan?{window.URLSearchParams.new(query).toString()}", self._photo.file)
        except api.ApiError as error:
            if request == self._requests:
                advice = Message("page.picture.advice", unread=error.is_temporary, placed="corners" in query)
                self._show_stage(CORNERS, sentences([as_sentence(error.cause), advice]))
            return
        straight = await self._photo.straightened(reply["crossings"])
        if request == self._requests:
            self._picker.place(reply["corners"])
            self._show_reading(Proofreading(reply), straight)

    def _show_reading(self, reading: Proofreading, straight: str) -> None:
        self._reading, self._straight = reading, straight
        puzzle = reading.draft.puzzle
        self._size = (puzzle.width, puzzle.height)
        width, height = puzzle.width * CELL, puzzle.height * CELL
        self._svg.setAttribute("viewBox", f"{-MARGIN} {-MARGIN} {width + 2 * MARGIN} {height + 2 * MARGIN}")
        for name, value in (("href", straight), ("width", width), ("height", height)):
            self._svg.querySelector("image").setAttribute(name, value)
        self._svg.style.setProperty("--columns", str(puzzle.width))
        self._svg.style.setProperty("--rows", str(puzzle.height))
        dom.press("picture-kind", puzzle.kind)
        dom.element("picture-marks").hidden = reading.board is None
        dom.set_flag("picture-marks", "aria-checked", True)
        dom.element("picture-flag").hidden = not puzzle.flags
        for flag in puzzle.flags[:1]:
            dom.set_text("picture-flag", Message("page.picture.flag", flag=Message(f"page.flag.{flag}")))
        self._show_stage(CHECKING, "")
        self._draw()
        (self._svg if reading.doubts else dom.element("picture-play")).focus()

    def _show_stage(self, stage: str, status: Message | str) -> None:
        self._dialog.setAttribute("data-stage", stage)
        dom.set_text("picture-status", status)
        if stage == CORNERS:
            dom.element("picture-read").focus()

    def _draw(self) -> None:
        reading = self._reading
        self._svg.querySelector("g").innerHTML = reading.overlay(self._keeps_marks)
        dom.set_text("picture-status", sentences(reading.summary()))
        dom.set_text("picture-spoken", reading.draft.describe_cursor() if reading.has_cursor else "")
        dom.element("picture-keys").hidden = not reading.has_cursor
        if not reading.doubts and dom.element("picture-confirm").matches(":focus"):
            self._svg.focus()
        dom.element("picture-confirm").hidden = not reading.doubts
        for selected in dom.select("#picture-grid .selected"):
            selected.scrollIntoView({"block": "nearest", "inline": "nearest"})

    @property
    def _keeps_marks(self) -> bool:
        return bool(dom.element("picture-marks").getAttribute("aria-checked") == "true")

    def _toggle_marks(self) -> None:
        dom.set_flag("picture-marks", "aria-checked", not self._keeps_marks)
        self._draw()

    def _tap(self, event: Any) -> None:
        puzzle = self._reading.draft.puzzle
        column, row = [int(value // CELL) for value in point_in(self._svg, event)]
        if 0 <= column < puzzle.width and 0 <= row < puzzle.height:
            self._reading.select(row * puzzle.width + column)
            self._draw()

    def _key(self, event: Any) -> None:
        name = key_name(event.key, event.code, event.ctrlKey or event.metaKey, event.shiftKey, event.altKey)
        if self._press(name):
            event.preventDefault()

    def _placing(self) -> dict[str, Any]:
        """Give the corners, and the size if any of it was typed, as a query. Raises BadField."""
        if not is_convex(self._picker.corners):
            raise BadField(Message("page.picture.crossed"))
        typed = {name: dom.element(f"picture-{name}").value for name in SIDES}
        size = {name: typed_side(name, text) for name, text in typed.items()} if any(typed.values()) else {}
        return {"corners": JSON.stringify(self._picker.corners), **size}

    def _play(self) -> None:
        self._dialog.close()
        marks = self._reading.board if self._keeps_marks else None
        router.open_session(self._app, Session(self._reading.draft.puzzle), marks)
        self._app.game.surface.focus()

    def _trace(self) -> None:
        placing = self._placing()
        size = [placing[name] for name in SIDES] if "width" in placing else self._size
        chosen = dom.select('[data-action="picture-kind"][aria-pressed="true"]')
        kind = chosen[0].getAttribute("data-arg") if chosen else self._app.state.kind
        puzzle = blank(puzzle_type_of(kind), *size)
        self._app.run(self._straighten_and_edit(puzzle))

    async def _straighten_and_edit(self, puzzle: Puzzle) -> None:
        crossings = crossings_within(self._picker.corners, TRACING_PIECES, TRACING_PIECES)
        self._edit(puzzle, await self._photo.straightened(crossings))

    def _edit(self, puzzle: Puzzle, picture: str) -> None:
        self._dialog.close()
        self._app.feature(EditorController).trace(puzzle, picture)
