"""Asking the solver about a draft, and summing up its replies as a verdict."""

from __future__ import annotations

from kabe_rules.drawing.steps import move_of
from kabe_rules.model.board import UNDECIDED
from kabe_rules.text.message import Message
from kabe_web.features.difficulty.summaries import grade_summary
from kabe_web.features.explanation.conflict import conflict_cells
from kabe_web.features.explanation.steps import cells_of
from kabe_web.model.phrases import sentences

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.platform.latest_request import Ask


class Verdict:
    """What the editor says about a draft, and what it draws on it."""

    def __init__(
        self, status: str, headline: Message, detail: Message | str = "", board: Board | None = None
    ) -> None:
        self.status = status
        """One of the solver's, or "blank", "waiting" or "failed"."""
        self.headline = headline
        self.detail = detail
        self.board = board
        """The marks that every solution has, or with no solution those that lead to the conflict."""
        self.cells: dict[str, list[int]] = {}
        """Highlights, by name."""
        self.can_retry = False
        self.is_final = True
        """Whether nothing more is being asked."""
        self.level = ""
        self.explanation: dict[str, Any] | None = None
        """If there is no solution, the reply of `/explain` that says why."""

    def so_far(self) -> Verdict:
        self.is_final = False
        return self

    def cut_short(self, cause: Message) -> Verdict:
        """Return what to show when the next request fails. Whatever is known by then still stands."""
        if self.status in ("unique", "multiple", "none"):
            detail = Message("page.editor.cut-short", status=self.status, cause=cause)
            verdict = Verdict(self.status, self.headline, detail, self.board)
        else:
            detail = Message("page.editor.needs-server", cause=cause)
            verdict = Verdict("failed", Message("page.editor.no-verdict"), detail)
        verdict.can_retry = True
        return verdict


BLANK = Verdict("blank", Message("page.editor.blank"), Message("page.editor.blank-detail"))
WAITING = Verdict("waiting", Message("page.editor.solving")).so_far()
ONE_SOLUTION = Message("page.editor.unique")
NO_SOLUTION = Message("page.editor.none")
SEVERAL_SOLUTIONS = Message("page.editor.multiple")


async def find_verdict(puzzle: Puzzle, ask: Ask, show: Callable[[Verdict], None]) -> None:
    """Show the number of solutions first, as the level, the loose cells or the reason may take longer."""
    request = {"puzzle": puzzle.to_dict()}
    reply = await ask("solve", request)
    if reply["status"] == "unique":
        solution = puzzle.board_from_dict(reply["solution"])
        show(Verdict("unique", ONE_SOLUTION, Message("page.difficulty.grading"), solution).so_far())
        grade = await ask("grade", request)
        graded = Verdict("unique", ONE_SOLUTION, grade_summary(grade)[1], solution)
        graded.level = grade["level"] or ""
        show(graded)
    elif reply["status"] == "multiple":
        show(Verdict("multiple", SEVERAL_SOLUTIONS, Message("page.editor.finding-loose")).so_far())
        certain = (await ask("solve", {**request, "certain": True}))["certain"]
        show(_several_solutions(puzzle, reply, certain))
    elif reply["status"] == "none":
        show(Verdict("none", NO_SOLUTION, Message("page.editor.finding-why")))
        show(_no_solution(puzzle, await ask("explain", request)))
    else:
        found = Message("page.editor.maybe-more") if reply["solution"] else Message("page.editor.none-found")
        show(Verdict("timeout", Message("page.editor.timeout"), found))


def _several_solutions(puzzle: Puzzle, reply: dict[str, Any], certain: object) -> Verdict:
    """Stripe the cells where the solutions differ. `certain` is None if time ran out finding them all."""
    if certain is None:
        first, second = [puzzle.board_from_dict(reply[name]) for name in ("solution", "other_solution")]
        shared = first.shared_with(second)
    else:
        shared = puzzle.board_from_dict(certain)
    loose = cells_of(puzzle, [slot for slot, mark in enumerate(shared.marks) if mark == UNDECIDED])
    detail = Message("page.editor.differ", count=len(loose), place=puzzle.grid.place(loose[0]))
    if certain is None:
        verdict = Verdict(
            "multiple", SEVERAL_SOLUTIONS, sentences([detail, Message("page.editor.not-all-found")])
        )
    else:
        verdict = Verdict("multiple", SEVERAL_SOLUTIONS, detail, shared)
    verdict.cells = {"loose": loose}
    return verdict


def _no_solution(puzzle: Puzzle, reply: dict[str, Any]) -> Verdict:
    conflict, steps = reply.get("conflict"), reply["steps"]
    if not conflict:
        return Verdict("none", NO_SOLUTION, Message("page.editor.none-detail"))
    board = puzzle.start_board().after([mark for step in steps for mark in move_of(puzzle, step)])
    detail = Message("page.editor.conflict", steps=len(steps), conflict=conflict["text"])
    verdict = Verdict("none", NO_SOLUTION, detail, board)
    verdict.cells = {"fault": conflict_cells(puzzle, conflict)}
    verdict.explanation = reply
    return verdict
