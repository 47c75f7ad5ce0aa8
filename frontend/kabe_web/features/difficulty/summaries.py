"""Summing up the API's grades and ratings as messages."""

from __future__ import annotations

from kabe_rules.kinds.registry import LEVELS
from kabe_rules.text.message import Message
from kabe_web.model.clock import time_text
from kabe_web.model.phrases import level_name, sentences

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


MOST_NAMED = 2
UNGRADED = {
    "none": (Message("page.difficulty.none-label"), Message("page.difficulty.none")),
    "multiple": (Message("page.difficulty.multiple-label"), Message("page.difficulty.multiple")),
    "timeout": (None, Message("page.difficulty.timeout")),
}


def grade_summary(grade: dict[str, Any]) -> tuple[Message | None, Message | str]:
    """Return a short label and a sentence, for a catalogue entry or a reply of `/grade`."""
    if grade["level"] is None:
        return UNGRADED[grade["status"]]
    level = level_name(grade["level"])
    return level, sentences([Message("page.difficulty.graded", level=level), *_hardest_step(grade)])


def what_is_hard(grade: dict[str, Any], guide: list[dict[str, Any]]) -> list[Message]:
    """Return sentences on the hardest techniques and step. `guide` is the list that `/techniques` gives."""
    if grade["level"] is None:
        return [UNGRADED[grade["status"]][1]]
    used = grade.get("technique_ids") or grade.get("techniques") or ()
    needed = [technique for technique in guide if technique["technique"] in used]
    names = [technique["name"] for technique in sorted(needed, key=lambda each: each["tier"])[::-1]]
    quoted = [Message("page.difficulty.technique", name=name) for name in names[:MOST_NAMED]]
    named = Message(
        "page.difficulty.needs", level=level_name(grade["level"]), count=len(quoted), names=quoted
    )
    return ([named] if quoted else []) + _hardest_step(grade)


def _hardest_step(grade: dict[str, Any]) -> list[Message]:
    """Plain deductions have size 1, and so, for want of a figure, has a daily puzzle's entry."""
    size = grade.get("hardest", 1)
    if size is None:
        return [Message("page.difficulty.needs-search")]
    return [Message("page.difficulty.longest-proof", size=size)] if size > 1 else []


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
