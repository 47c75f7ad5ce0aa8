"""The editor's board and the verdict beside it."""

from __future__ import annotations

from kabe_web.board.gestures import Hand
from kabe_web.board.surface import Surface
from kabe_web.board.view import BoardView
from kabe_web.features.editor import verdict
from kabe_web.features.editor.brush import Brush, brush_at
from kabe_web.features.editor.draft import CLUES, is_blank, with_values
from kabe_web.platform import dom
from kabe_web.platform.latest_request import Enquiry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.features.editor.draft import Draft
    from kabe_web.platform.api import ApiError
    from kabe_web.platform.latest_request import Ask

TYPING_PAUSE = 0.3
"""Seconds without an edit before the solver is asked."""
CURSOR_SIDE = 0.88


class Easel(Hand):
    draft: Draft

    def __init__(self, on_stroke: Callable[[], None]) -> None:
        self.layer = CLUES
        """What a tap or a left click works on."""
        self.shows_solution = True
        self._on_stroke = on_stroke
        self._svg = dom.element("draft")
        self.surface = Surface(self._svg, self)
        self._enquiry = Enquiry()
        self._brush: Brush | None = None
        self._view: BoardView | None = None
        self._judged: Puzzle | None = None
        self._verdict = verdict.BLANK

    def show(self, draft: Draft) -> None:
        """Draw the draft as it is now. If it has changed, the old verdict goes at once."""
        self.draft = draft
        puzzle, camera = draft.puzzle, self.surface.camera
        if puzzle != self._judged:
            self.surface.gestures.drop_stroke()
            self.judge()
        if (camera.columns, camera.rows) != (puzzle.width, puzzle.height):
            self.surface.frame(puzzle.width, puzzle.height)
        self._svg.setAttribute("aria-label", f"{puzzle.title} draft, {puzzle.width} by {puzzle.height}")
        self._draw(puzzle, draft.cell)

    def judge(self) -> None:
        puzzle = self._judged = self.draft.puzzle
        self._enquiry.drop()
        if is_blank(puzzle):
            self._show_verdict(verdict.BLANK)
        else:
            self._show_verdict(verdict.WAITING)
            self._enquiry.start(self._judge, self._fail, TYPING_PAUSE)

    def judge_if_failed(self) -> None:
        if self._verdict.status == "failed":
            self.judge()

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

    async def _judge(self, ask: Ask) -> None:
        await verdict.judge(self.draft.puzzle, ask, self._show_verdict)

    def _draw(self, puzzle: Puzzle, cursor: int) -> None:
        if self._view is None or puzzle != self._view.painter.puzzle:
            self._view = BoardView(self._svg, puzzle, grid_id="draft-grid")
        row, column = divmod(cursor, puzzle.width)
        self._view.place_cursor(column + 0.5, row + 0.5, CURSOR_SIDE, CURSOR_SIDE)
        self._draw_verdict()

    def _draw_verdict(self) -> None:
        if self._view is not None and self._view.painter.puzzle == self._judged:
            board = self._verdict.board if self.shows_solution else None
            self._view.show(board or self.draft.puzzle.start_board())
            self._view.highlight(self._verdict.cells)

    def _show_verdict(self, found: verdict.Verdict) -> None:
        self._verdict = found
        dom.element("verdict").setAttribute("data-verdict", found.status)
        dom.set_text("verdict-headline", found.headline)
        dom.set_text("verdict-detail", found.detail)
        dom.element("verdict-retry").hidden = found.status != "failed"
        self._draw_verdict()

    def _fail(self, error: ApiError) -> None:
        self._show_verdict(
            verdict.Verdict("failed", "No verdict.", f"It needs the server. {dom.sentence(error)}")
        )
