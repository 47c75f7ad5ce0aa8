"""A newcomer's way through an introduction. It needs no browser."""

from __future__ import annotations

from kabe_rules import read
from kabe_rules.drawing.annotations import CONSEQUENCE, FAULT, REASON, Annotations
from kabe_rules.model.report import SOLVED
from kabe_rules.text.message import Message
from kabe_web.features.introduction.scripts import SCRIPTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.board import Move
    from kabe_web.features.introduction.scripts import Task


class Attempt:
    """Only the slots of the present task take marks, so the board always fits the next task's words."""

    def __init__(self, kind: str) -> None:
        descriptor, self.tasks = SCRIPTS[kind]
        self.puzzle = read(descriptor, kind)
        self.board = self.puzzle.start_board()
        self.number = 0
        """How many tasks are done."""
        self.remark: Message | str = ""
        """What was amiss with the last move."""
        self.faulty_cells: list[int] = []

    @property
    def task(self) -> Task | None:
        """The present task, or None when the puzzle is solved."""
        return self.tasks[self.number] if self.number < len(self.tasks) else None

    def annotations(self) -> Annotations:
        """Show the task's reason, what is still to be marked, and any broken rule."""
        notes, task = Annotations(), self.task
        if task is not None:
            notes.add_region(REASON, task.cells)
            notes.add_region(FAULT, self.faulty_cells)
            to_mark = [slot for slot in task.slots if self.board.marks[slot] != task.mark]
            notes.highlights = [(CONSEQUENCE, to_mark)] if to_mark else []
        return notes

    def play(self, move: Move) -> None:
        task = self.task
        if task is None or not move:
            return
        settled = [slot for done in self.tasks[: self.number] for slot in done.slots]
        allowed = [(s, mark) for s, mark in move if s not in settled and (s in task.slots or not task.slots)]
        self.board = self.board.after(allowed)
        self.remark, self.faulty_cells = "", []
        if not allowed:
            self.remark = (
                Message("page.introduction.elsewhere") if task.slots else Message("page.introduction.settled")
            )
        elif task.slots:
            self.number += all(self.board.marks[slot] == task.mark for slot in task.slots)
        else:
            report = self.puzzle.check(self.board)
            self.number += report.status == SOLVED
            for error in report.errors[:1]:
                self.remark = Message("page.introduction.broken", rule=error.sentence)
                self.faulty_cells = list(error.cells)
