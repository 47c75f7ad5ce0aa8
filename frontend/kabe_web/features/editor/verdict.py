"""What the solver makes of a draft. No DOM here."""

from __future__ import annotations

from kabe_rules.model.board import UNDECIDED
from kabe_rules.text.words import counted
from kabe_web.features.difficulty.summaries import grade_words
from kabe_web.features.explanation.steps import cells_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.platform.latest_request import Ask


class Verdict:
    def __init__(self, status: str, headline: str, detail: str = "", board: Board | None = None) -> None:
        self.status = status
        """One of the solver's, or "blank", "waiting" or "failed"."""
        self.headline = headline
        self.detail = detail
        self.board = board
        """The marks that every solution has."""
        self.cells: dict[str, list[int]] = {}
        """Highlights, by name."""


BLANK = Verdict(
    "blank", "An empty board.", "Choose a cell and type a number. The verdict follows as you work."
)
WAITING = Verdict("waiting", "Solving…")


async def judge(puzzle: Puzzle, ask: Ask, show: Callable[[Verdict], None]) -> None:
    """Show the number of solutions first, as the level and the loose cells may take much longer."""
    request = {"puzzle": puzzle.to_dict()}
    reply = await ask("solve", request)
    if reply["status"] == "unique":
        solution = puzzle.board_from_dict(reply["solution"])
        show(Verdict("unique", "One solution.", "Grading…", solution))
        show(Verdict("unique", "One solution.", grade_words(await ask("grade", request))[1], solution))
    elif reply["status"] == "multiple":
        show(Verdict("multiple", "Several solutions.", "Finding the loose cells…"))
        certain = (await ask("solve", {**request, "certain": True}))["certain"]
        show(_several(puzzle, reply, certain))
    elif reply["status"] == "none":
        show(_none(puzzle))
    else:
        found = (
            "There is a solution, but there may be more." if reply["solution"] else "No solution was found."
        )
        show(Verdict("timeout", "The solver ran out of time.", found))


def _several(puzzle: Puzzle, reply: dict[str, Any], certain: object) -> Verdict:
    if certain is None:
        first, second = [puzzle.board_from_dict(reply[name]) for name in ("solution", "other_solution")]
        shared = first.shared_with(second)
    else:
        shared = puzzle.board_from_dict(certain)
    loose = cells_of(puzzle, [slot for slot, mark in enumerate(shared.marks) if mark == UNDECIDED])
    detail = f"They differ in {counted(len(loose), 'striped cell')}, from {puzzle.grid.place(loose[0])}."
    if certain is None:
        verdict = Verdict("multiple", "Several solutions.", f"{detail} Time ran out before all were found.")
    else:
        verdict = Verdict("multiple", "Several solutions.", detail, shared)
    verdict.cells = {"loose": loose}
    return verdict


def _none(puzzle: Puzzle) -> Verdict:
    """The rules name the cause if the empty board breaks one already."""
    errors = puzzle.check().errors
    verdict = Verdict(
        "none", "No solution.", errors[0].message if errors else "No board obeys all the rules."
    )
    if errors and len(errors[0].cells) < puzzle.grid.size:
        verdict.cells = {"fault": list(errors[0].cells)}
    return verdict
