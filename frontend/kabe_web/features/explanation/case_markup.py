"""A case as a small board with the reason that it ends as it does, for the panels and the guide."""

from __future__ import annotations

from kabe_rules.formats.svg import render_diagram
from kabe_web.features.explanation.proof import ending_title
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.drawing.steps import CasePictures
    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle
    from kabe_rules.text.message import Message


def case_picture(puzzle: Puzzle, board: Board, case: CasePictures) -> str:
    return render_diagram(puzzle, board, case.annotations, case.frames[0].text)


def case_ending(case: CasePictures, rank: Message | str = "") -> str:
    ending = case.frames[-1]
    note = f" <small>{dom.escape(rank)}</small>" if rank else ""
    title = f'<b class="{ending.role}">{dom.escape(ending_title(case))}{note}</b>'
    return f'<span class="case-ending">{title} {dom.escape(ending.text)}</span>'
