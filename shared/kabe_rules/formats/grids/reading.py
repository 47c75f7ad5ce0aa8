"""One way to read a text, as far as it has come."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.text.message import Message

LIKELY, USUAL, POSSIBLE, UNUSUAL, RARE = -6, 0, 2, 4, 8
"""These are the costs of a step, on the scale of `Notation.doubt`."""


class Reading:
    """`content` is what the last step gave: lines, rows of cells, or at the end a `Parsed`.

    `cost` adds up how unusual the steps were. A guess is a form that a slip in another form can look like, so
    it counts only if it gives a plausible puzzle. `size` is what a header says, in either order.
    """

    def __init__(self, content: Any, size: tuple[int, int] | None = None) -> None:
        self.content = content
        self.size = size
        self.cost = USUAL
        self.notes: list[Message] = []
        self.is_guess = False

    def then(
        self, content: Any, cost: int = USUAL, note: Message | None = None, is_guess: bool = False
    ) -> Reading:
        """Return the reading that one more step leads to."""
        further = Reading(content, self.size)
        further.cost = self.cost + cost
        further.notes = self.notes if note is None else [*self.notes, note]
        further.is_guess = self.is_guess or is_guess
        return further
