"""What the share dialog offers: a puzzle in the chosen format, with or without the player's progress."""

from __future__ import annotations

from kabe_rules import write
from kabe_rules.drawing.overlay import escaped
from kabe_rules.formats import play_address
from kabe_rules.formats.grids.writing import write_grid
from kabe_rules.formats.penpa.writing import write_penpa
from kabe_rules.formats.svg import render_svg
from kabe_web.model.addresses import code_address, with_marks
from kabe_web.model.codes import DAILY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle


LINK = "link"
EMBED = "embed"
EMBED_DAILY = "embed-daily"
FRAME_LOOK = 'width="480" height="680" style="border:0;max-width:100%" loading="lazy"'
PICTURES = ("svg", "png")


class Export:
    """A puzzle with the choices made in the dialog. `page_url` is the page's own address, without `#`."""

    def __init__(self, page_url: str, puzzle: Puzzle, board: Board | None, code: str | None) -> None:
        self.puzzle = puzzle
        self.progress = None if board == puzzle.start_board() else board
        self.file_stem = f"{puzzle.kind}-{code or f'{puzzle.width}x{puzzle.height}'}"
        self.title = self.author = ""
        self.format = LINK
        self.with_progress = False
        self.preview_url = ""
        """The address of the puzzle's page for link previews, if the page's server has one."""
        self._page_url = page_url
        self._address = code_address(puzzle.kind, code) if code else play_address(puzzle)

    @property
    def board(self) -> Board | None:
        return self.progress if self.with_progress else None

    def text(self) -> str:
        """Return the export, as SVG for either kind of picture. Raises CannotExpress."""
        if self.format == LINK:
            link = self._page_url + self._address
            return (self.preview_url or link) if self.board is None else with_marks(link, self.board)
        if self.format in (EMBED, EMBED_DAILY):
            return self._frame()
        if self.format in PICTURES:
            return render_svg(self.puzzle, self.board)
        # Importing these two writers by name has the bundler fetch them with this feature.
        if self.format == "text":
            return write_grid(self.puzzle, self.puzzle.fitted(self.board))
        if self.format == "penpa":
            return write_penpa(self.puzzle, self.puzzle.fitted(self.board), self.title, self.author)
        return write(self.puzzle, self.format, self.board, title=self.title, author=self.author)

    def _frame(self) -> str:
        """Return HTML that shows the puzzle, or each day's puzzle of its kind, on another site."""
        page, mark, query = self._page_url.partition("?")
        address = self._address if self.board is None else with_marks(self._address, self.board)
        address = address if self.format == EMBED else code_address(self.puzzle.kind, DAILY)
        source = f"{page.rpartition('/')[0]}/embed/{mark}{query}{address}"
        source, title = [
            escaped(text).replace('"', "&quot;") for text in (source, self.title or self.puzzle.title)
        ]
        return f'<iframe src="{source}" title="{title}" {FRAME_LOOK}></iframe>'
