"""Summing up the API's grades and ratings as messages."""

from __future__ import annotations

from kabe_rules.kinds.registry import LEVELS
from kabe_rules.text.message import Message
from kabe_web.model.clock import time_text
from kabe_web.model.phrases import level_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


UNGRADED = {
    "none": (Message("page.difficulty.none-label"), Message("page.difficulty.none")),
    "multiple": (Message("page.difficulty.multiple-label"), Message("page.difficulty.multiple")),
    "timeout": (None, Message("page.difficulty.timeout")),
}


def grade_summary(grade: dict[str, Any]) -> tuple[Message | None, Message]:
    """Return a short label and a sentence, for a catalogue entry or a reply of `/grade`."""
    if grade["level"] is None:
        return UNGRADED[grade["status"]]
    level, score = level_name(grade["level"]), grade.get("score")
    if score is None:
        return level, Message("page.difficulty.graded", level=level)
    return level, Message("page.difficulty.scored", level=level, score=int(score + 0.5))


def players_level(counts: dict[str, int]) -> str:
    """Return the middle rating, or '' if there is none. Of two in the middle, it is the harder."""
    to_pass = sum(counts.values()) // 2
    for level in LEVELS:
        to_pass -= counts[level]
        if to_pass < 0:
            return level
    return ""


def players_summary(summary: dict[str, Any]) -> list[Message]:
    """Return the sentences for a reply of `/ratings`."""
    solves, hinted, median = summary["solves"], summary["hinted_solves"], summary["median_seconds"]
    if not solves:
        return [Message("page.difficulty.no-solves")]
    if median is None:
        solved = Message("page.difficulty.solves", solves=solves, hinted=hinted)
    else:
        solved = Message("page.difficulty.timed-solves", solves=solves, hinted=hinted, time=time_text(median))
    level, ratings = players_level(summary["counts"]), sum(summary["counts"].values())
    if not level:
        return [solved]
    return [Message("page.difficulty.ratings", level=level_name(level), ratings=ratings), solved]
