"""Each kind's introduction: a tiny puzzle, and the tasks that solve it with one rule at a time."""

from __future__ import annotations

from kabe_rules.model.board import CLEARED, FILLED
from kabe_rules.text.message import Message


class Task:
    """The newcomer is to give `slots` this mark, and `cells` are the reason.

    The last task names no slots: the newcomer finishes the puzzle unaided.
    """

    def __init__(
        self, text: Message, how: Message, cells: list[int], slots: list[int], mark: int = FILLED
    ) -> None:
        self.text = text
        self.how = how
        """How to make the mark, by mouse, finger and keys."""
        self.cells = cells
        self.slots = slots
        self.mark = mark


SHADE = Message("page.introduction.how-to-shade")
CIRCLE = Message("page.introduction.how-to-circle")
WALL = Message("page.introduction.how-to-wall")
SCRIPTS = {
    "nurikabe": (
        "4x3:1a2a.d.b2a",
        [
            Task(Message("page.introduction.nurikabe-number"), SHADE, [0], [1, 4]),
            Task(Message("page.introduction.nurikabe-apart"), SHADE, [2, 10], [6]),
            Task(Message("page.introduction.nurikabe-sea"), SHADE, [1], [5]),
            Task(Message("page.introduction.nurikabe-grow"), CIRCLE, [2], [3], CLEARED),
            Task(Message("page.introduction.nurikabe-close"), SHADE, [2, 3], [7]),
            Task(Message("page.introduction.nurikabe-pool"), SHADE, [10], []),
        ],
    ),
    "double-choco": (
        "4x4:1a3a.2c.d.d:4.5.7.3",
        [
            Task(Message("page.introduction.double-choco-room"), WALL, [], [1, 12, 13]),
            Task(Message("page.introduction.double-choco-twin"), WALL, [], [4, 7, 20, 21]),
            Task(Message("page.introduction.double-choco-turn"), WALL, [2, 3, 6], []),
        ],
    ),
}
