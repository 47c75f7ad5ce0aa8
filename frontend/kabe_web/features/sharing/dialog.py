"""The dialog that shares and exports a puzzle."""

from __future__ import annotations

from browser import window

from kabe_rules.model.errors import CannotExpress
from kabe_rules.text.message import Message
from kabe_web.board.shapes import picture
from kabe_web.features.sharing.export import EMBED, EMBED_DAILY, LINK, PICTURES, Export
from kabe_web.features.sharing.png import png_of
from kabe_web.model.phrases import as_sentence
from kabe_web.platform import dom, files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.app import App


FORMAT_NOTES = {
    LINK: Message("page.sharing.link-note"),
    EMBED: Message("page.sharing.embed-note"),
    EMBED_DAILY: Message("page.sharing.embed-daily-note"),
    "descriptor": Message("page.sharing.descriptor-note"),
    "puzzlink": Message("page.sharing.puzzlink-note"),
    "penpa": Message("page.sharing.penpa-note"),
    "pzprv3": Message("page.sharing.pzprv3-note"),
}
FILE_TYPES = {"svg": ("svg", "image/svg+xml"), "json": ("json", "application/json")}
"""The suffix and the media type of each format that is not downloaded as plain text."""


class ShareDialog:
    """The dialog shows an `Export` of the open game, or of the editor's draft."""

    _export: Export

    def __init__(self, app: App) -> None:
        self._app = app

    def open(
        self,
        puzzle: Puzzle,
        board: Board | None = None,
        code: str | None = None,
        title: str = "",
        author: str = "",
    ) -> None:
        self._export = Export(str(window.location.href).partition("#")[0], puzzle, board, code)
        self._export.title, self._export.author = title, author
        # A page that is hosted apart from its API would be left for that server's own copy.
        if code and not dom.select("html")[0].getAttribute("data-api"):
            path = f"{dom.ROOT}p/{puzzle.kind}/{code}{window.location.search}"
            self._export.preview_url = str(window.URL.new(path, window.location.href).href)
        self._show()
        dom.element("share-dialog").showModal()

    def open_on_game(self) -> None:
        session = self._app.session
        self.open(session.puzzle, session.game.board, session.code, session.own_title, session.author)

    def choose_format(self, name: str) -> None:
        self._export.format = name
        self._show()

    def toggle_progress(self) -> None:
        self._export.with_progress = not self._export.with_progress
        self._show()

    async def copy(self) -> None:
        is_copied = await files.copy(self._export.text())
        dom.set_text(
            "share-note", Message("page.sharing.copied") if is_copied else Message("page.sharing.not-copied")
        )

    async def download(self) -> None:
        export = self._export
        if export.format == "png":
            files.download(f"{export.file_stem}.png", await png_of(export.text()))
        else:
            suffix, media_type = FILE_TYPES.get(export.format, ("txt", "text/plain"))
            files.download(f"{export.file_stem}.{suffix}", files.text_blob(export.text(), media_type))

    def _show(self) -> None:
        export = self._export
        is_picture = export.format in PICTURES
        text, note = "", FORMAT_NOTES.get(export.format, "")
        try:
            text = export.text()
        except CannotExpress as error:
            note = as_sentence(error.cause)
        dom.press("share-format", export.format)
        dom.set_flag("share-progress", "aria-checked", export.with_progress)
        dom.enable("share-progress", export.progress is not None)
        dom.element("share-text").value = "" if is_picture else text
        dom.element("share-text").hidden = is_picture
        dom.element("share-picture").hidden = not is_picture
        dom.element("share-picture").innerHTML = picture(export.puzzle, export.board) if is_picture else ""
        dom.enable("share-copy", bool(text) and export.format != "png")
        dom.enable("share-download", bool(text))
        dom.set_text("share-note", note)
