"""Why a deduction holds, as data that is worked out only when someone asks to see it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from kabe_rules.text.message import Message


class Reason(NamedTuple):
    """A few sentences about one board, with the cells that they rest on."""

    message: Message
    because: Iterable[int]
    """The cells are numbered as in `kabe_rules`."""


LazyReason = Callable[[], Reason]
"""Most deductions are made in what-ifs and generators and are never shown, so a reason waits for a call."""


class ReasonForMarks:
    """A lazy reason that names the marks of its deduction.

    An earlier step of the same round may have made some of those marks. The reason can therefore be
    given again for just the marks that are still new.
    """

    __slots__ = ("explain", "marks")

    def __init__(self, explain: Callable[[int], Reason], marks: int) -> None:
        self.explain = explain
        self.marks = marks

    def __call__(self) -> Reason:
        return self.explain(self.marks)


def reason_for(explain: LazyReason, new_marks: int) -> Reason:
    """Work out the reason of a step that makes only these of its deduction's marks."""
    return explain.explain(new_marks) if isinstance(explain, ReasonForMarks) else explain()
