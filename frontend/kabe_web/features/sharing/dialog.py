"""The dialog that shares and exports a puzzle."""

from __future__ import annotations

from browser import window

from kabe_rules import write
from kabe_rules.formats.svg import render_svg
from kabe_rules.model.errors import CannotExpress
from kabe_web.board import shapes
from kabe_web.features.sharing import png as bitmap
from kabe_web.model import addresses as routes
from kabe_web.platform import dom, files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.app import App

LINK = "link"
PICTURES = ("svg", "png")
NOTES = {
    LINK: "Opens this puzzle here, in Kabe.",
    "descriptor": "One short line, which ohmec's puzzle pages read too.",
    "puzzlink": "Opens this puzzle at puzz.link.",
    "pzprv3": "The file that puzz.link opens and saves.",
}


class Export:
    """What the dialog holds."""

    def __init__(self, puzzle: Puzzle, board: Board | None, address: str, code: str | None) -> None:
        self.puzzle = puzzle
        self.progress = None if board == puzzle.start_board() else board
        self.address = address
        self.stem = f"{puzzle.kind}-{code or f'{puzzle.width}x{puzzle.height}'}"
        self.format = LINK
        self.with_progress = False

    @property
    def board(self) -> Board | None:
        return self.progress if self.with_progress else None

    def text(self) -> str:
        """Raises CannotExpress."""
        if self.format == LINK:
            address = self.address if self.board is None else routes.with_marks(self.address, self.board)
            return str(window.location.href).partition("#")[0] + address
        if self.format in PICTURES:
            return render_svg(self.puzzle, self.board)
        return write(self.puzzle, self.format, self.board)


_export: Export


def share(puzzle: Puzzle, board: Board | None = None, address: str = "", code: str | None = None) -> None:
    """Open the dialog on any puzzle."""
    global _export
    _export = Export(puzzle, board, address or routes.play_address(puzzle), code)
    _show()
    dom.element("share-dialog").showModal()


def share_game(app: App, _: str) -> None:
    session = app.player.session
    share(session.puzzle, session.game.board, session.address, session.code)


def choose_format(_app: App, name: str) -> None:
    _export.format = name
    _show()


def toggle_progress(_app: App, _: str) -> None:
    _export.with_progress = not _export.with_progress
    _show()


async def copy(_app: App, _: str) -> None:
    copied = await files.copy(_export.text())
    dom.set_text(
        "share-note", "Copied." if copied else "This browser will not copy it for you: select the text."
    )


async def download(_app: App, _: str) -> None:
    export = _export
    if export.format == "png":
        files.download(f"{export.stem}.png", await bitmap.png(export.text()))
        return
    suffix, media_type = {"svg": ("svg", "image/svg+xml"), "json": ("json", "application/json")}.get(
        export.format, ("txt", "text/plain")
    )
    files.download(f"{export.stem}.{suffix}", files.text_blob(export.text(), media_type))


def _show() -> None:
    export = _export
    is_picture = export.format in PICTURES
    text, note = "", NOTES.get(export.format, "")
    try:
        text = export.text()
    except CannotExpress as error:
        note = dom.sentence(error)
    dom.press("share-format", export.format)
    dom.element("share-progress").setAttribute("aria-checked", "true" if export.with_progress else "false")
    dom.enable("share-progress", export.progress is not None)
    dom.element("share-text").value = "" if is_picture else text
    dom.element("share-text").hidden = is_picture
    dom.element("share-picture").hidden = not is_picture
    dom.element("share-picture").innerHTML = shapes.picture(export.puzzle, export.board) if is_picture else ""
    dom.enable("share-copy", bool(text) and export.format != "png")
    dom.enable("share-download", bool(text))
    dom.set_text("share-note", note)
