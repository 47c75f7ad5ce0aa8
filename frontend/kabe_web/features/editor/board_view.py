"""The editor's board, and the solver's verdict beside it."""

from __future__ import annotations

from kabe_rules.kinds.registry import kind_name
from kabe_rules.model.editing import with_values
from kabe_rules.text.message import Message
from kabe_web.board.gestures import StrokeHandler
from kabe_web.board.surface import Surface
from kabe_web.board.view import BoardView
from kabe_web.features.editor import verdict
from kabe_web.features.editor.brush import brush_at
from kabe_web.features.editor.draft import CLUES, is_blank
from kabe_web.features.editor.solve_view import SolveView
from kabe_web.features.editor.suggestions import can_be_thinned
from kabe_web.model.phrases import as_sentence
from kabe_web.platform import dom
from kabe_web.platform.latest_request import LatestRequest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.features.editor.brush import Brush
    from kabe_web.features.editor.draft import Draft
    from kabe_web.platform.api import ApiError
    from kabe_web.platform.latest_request import Ask


TYPING_PAUSE = 0.3
"""Seconds without an edit before the solver is asked."""
CURSOR_SIDE = 0.88


class DraftView(StrokeHandler):
    """The view draws a draft, takes strokes on it, and asks for a new verdict when it changes."""

    draft: Draft

    def __init__(self, on_stroke: Callable[[], None]) -> None:
        self.layer = CLUES
        """What a tap or a left click works on."""
        self.shows_solution = True
        self._on_stroke = on_stroke
        self._svg = dom.element("draft")
        self.surface = Surface(self._svg, self)
        self._request = LatestRequest()
        self._picture = ""
        self._brush: Brush | None = None
        self._view: BoardView | None = None
        self._verdict_puzzle: Puzzle | None = None
        self.verdict = verdict.BLANK
        self.solve_view = SolveView()

    def show(self, draft: Draft) -> None:
        """Draw the draft as it is now. If it has changed, the old verdict goes at once."""
        self.draft = draft
        puzzle, camera = draft.puzzle, self.surface.camera
        if puzzle != self._verdict_puzzle:
            self.surface.gestures.drop_stroke()
            self.request_verdict()
        if (camera.columns, camera.rows) != (puzzle.width, puzzle.height):
            self.surface.frame(puzzle.width, puzzle.height)
        label = Message(
            "page.editor.board-label", kind=kind_name(puzzle.kind), width=puzzle.width, height=puzzle.height
        )
        self._svg.setAttribute("aria-label", dom.text(label))
        self._draw(puzzle, draft.cell)
        self.solve_view.follow(puzzle, self.verdict, self.shows_solution)

    def lay_under(self, picture: str) -> None:
        """From the next drawing on, show the picture at this address through the board, or none for ''."""
        if picture != self._picture:
            self._picture, self._view = picture, None

    def request_verdict(self) -> None:
        puzzle = self._verdict_puzzle = self.draft.puzzle
        self._request.cancel()
        if is_blank(puzzle):
            self._show_verdict(verdict.BLANK)
        else:
            self._show_verdict(verdict.WAITING)
            self._request.start(self._fetch_verdict, self._fail, TYPING_PAUSE)

    def retry_failed_verdict(self) -> None:
        if self.verdict.status == "failed":
            self.request_verdict()
        elif self.verdict.can_retry:
            self._request.start(self._fetch_verdict, self._fail)

    def reveal_cursor(self) -> None:
        row, column = divmod(self.draft.cell, self.draft.puzzle.width)
        self.surface.pan_to(column + 0.5, row + 0.5)

    def begin_stroke(self, x: float, y: float, button: int) -> Brush | None:
        self._brush = brush_at(self.draft.puzzle, x, y, button, self.layer)
        return self._brush

    def show_stroke(self, marks: dict[int, int]) -> None:
        puzzle = self.draft.puzzle
        if self._brush is not None and marks:
            self._draw(with_values(puzzle, self._brush.layer, marks), self._brush.cell)
        else:
            self._draw(puzzle, self.draft.cell)

    def finish_stroke(self, marks: dict[int, int]) -> None:
        if self._brush is not None:
            self.draft.select(self._brush.cell)
            self.draft.paint(self._brush.layer, marks)
            self._on_stroke()

    async def _fetch_verdict(self, ask: Ask) -> None:
        await verdict.find_verdict(self.draft.puzzle, ask, self._show_verdict)

    def _draw(self, puzzle: Puzzle, cursor: int) -> None:
        if self._view is None or puzzle != self._view.painter.puzzle:
            self._view = BoardView(self._svg, puzzle, grid_id="draft-grid")
            if self._picture:
                size = f'width="{self._view.painter.width}" height="{self._view.painter.height}"'
                image = f'<image class="traced" href="{self._picture}" {size} preserveAspectRatio="none"/>'
                self._svg.querySelector(".tints").insertAdjacentHTML("beforebegin", image)
        row, column = divmod(cursor, puzzle.width)
        self._view.place_cursor(column + 0.5, row + 0.5, CURSOR_SIDE, CURSOR_SIDE)
        self._draw_verdict()

    def _draw_verdict(self) -> None:
        if self._view is not None and self._view.painter.puzzle == self._verdict_puzzle:
            board = self.verdict.board if self.shows_solution else None
            self._view.show(board or self.draft.puzzle.start_board())
            self._view.highlight({**self.verdict.cells, "locked": self.draft.locked})

    def _show_verdict(self, found: verdict.Verdict) -> None:
        self.verdict = found
        dom.element("verdict").setAttribute("data-verdict", found.status)
        dom.set_text("verdict-headline", found.headline)
        dom.set_text("verdict-detail", found.detail)
        dom.element("verdict-retry").hidden = not found.can_retry
        dom.element("verdict-why").hidden = found.explanation is None
        dom.element("verdict-count").hidden = found.status != "multiple" or found.can_retry
        puzzle, solution = self.draft.puzzle, found.board if found.status == "unique" else None
        can_thin = solution is not None and can_be_thinned(puzzle, solution)
        dom.element("draft-thin").hidden, dom.element("draft-repair").hidden = not can_thin, can_thin
        dom.enable("draft-repair", found.status not in ("blank", "unique"))
        dom.enable("draft-finish", found.status != "blank")
        self.solve_view.follow(puzzle, found, self.shows_solution)
        self._draw_verdict()

    def _fail(self, error: ApiError) -> None:
        self._show_verdict(self.verdict.cut_short(as_sentence(error.cause)))
