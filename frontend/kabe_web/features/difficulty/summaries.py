"""Grades and ratings in words. No DOM here."""

from __future__ import annotations

from kabe_rules.kinds.registry import LEVELS
from kabe_rules.text.words import counted
from kabe_web.model.clock import time_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

UNGRADED = {
    "none": ("no solution", "This puzzle has no solution, so it has no level."),
    "multiple": ("several solutions", "This puzzle has more than one solution, so it has no level."),
    "timeout": ("", "Time ran out before this puzzle was graded."),
}


def grade_words(grade: dict[str, Any]) -> tuple[str, str]:
    """A label and a sentence, for an entry or a reply of `/grade`."""
    level, score = grade["level"], grade.get("score")
    if level is None:
        return UNGRADED[grade["status"]]
    return level, f"Graded {level}" + ("." if score is None else f", with a score of {int(score + 0.5)}.")


def players_level(counts: dict[str, int]) -> str:
    """The middle rating, or ''. Of two in the middle, the harder."""
    to_pass = sum(counts.values()) // 2
    for level in LEVELS:
        to_pass -= counts[level]
        if to_pass < 0:
            return level
    return ""


def players_words(summary: dict[str, Any]) -> str:
    """For a reply of `/ratings`."""
    if not summary["solves"]:
        return "No solves yet."
    ratings = sum(summary["counts"].values())
    rated = (
        f"Players say {players_level(summary['counts'])} ({counted(ratings, 'rating')}). " if ratings else ""
    )
    hinted = f", {summary['hinted_solves']} with hints" if summary["hinted_solves"] else ""
    median = summary["median_seconds"]
    timed = "" if median is None else f"; median time {time_text(median)}"
    return f"{rated}{counted(summary['solves'], 'solve')}{hinted}{timed}."
