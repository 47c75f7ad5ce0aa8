"""The guide on the Learn tab, which shows each of the engine's techniques on an example."""

from __future__ import annotations

from kabe_rules import read
from kabe_rules.drawing.steps import StepPictures
from kabe_rules.formats.svg import render_diagram
from kabe_rules.kinds.registry import LEVELS
from kabe_rules.text.message import Message
from kabe_web.features.explanation.case_markup import case_ending, case_picture
from kabe_web.model.phrases import level_name
from kabe_web.platform import api, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.drawing.steps import CasePictures
    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle


async def show_guide(kind: str) -> None:
    holder = dom.element(f"techniques-{kind}")
    if holder.querySelectorAll("li").length:
        return
    try:
        techniques = (await api.get_cached(f"techniques/{kind}"))["techniques"]
    except api.ApiError as error:
        note = Message("page.rules.unavailable", cause=error.cause)
        holder.innerHTML = f'<p class="note">{dom.escape(note)}</p>'
        return
    tiers = sorted({technique["tier"] for technique in techniques})
    holder.innerHTML = "".join(
        [_tier_markup(tier, [t for t in techniques if t["tier"] == tier]) for tier in tiers]
    )


def _tier_markup(tier: int, techniques: list[dict[str, Any]]) -> str:
    level = dom.escape(level_name(LEVELS[min(tier, len(LEVELS)) - 1]))
    items = "".join([_technique_markup(technique) for technique in techniques])
    return f'<h3 class="label">{level}</h3><ul class="techniques">{items}</ul>'


def _technique_markup(technique: dict[str, Any]) -> str:
    puzzle, step = read(technique["puzzle"]), technique["step"]
    board = puzzle.board_from_dict(technique["board"])
    pictures = StepPictures(puzzle, board, step, dom.LANGUAGE)
    cases = "".join([_case_markup(puzzle, board, case) for case in pictures.all_cases()])
    return (
        ('<li class="with-proof">' if cases else "<li>")
        + f"{render_diagram(puzzle, board, pictures.annotations, technique['name'])}"
        f"<h4>{dom.escape(technique['name'])}</h4><p>{dom.escape(technique['summary'])}</p>"
        f'<p class="note">{dom.escape(step["text"])}</p>'
        + (f'<ul class="proof">{cases}</ul></li>' if cases else "</li>")
    )


def _case_markup(puzzle: Puzzle, board: Board, case: CasePictures) -> str:
    """Each sentence has the letter or number that its marks have in the picture."""
    sentences = "".join(
        [f"<dt>{dom.escape(frame.label)}</dt><dd>{dom.escape(frame.text)}</dd>" for frame in case.frames[:-1]]
    )
    return f'<li class="box">{case_picture(puzzle, board, case)}<dl>{sentences}</dl>{case_ending(case)}</li>'
