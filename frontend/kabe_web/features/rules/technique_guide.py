"""The guide on the Rules tab, which shows each of the engine's techniques on an example."""

from __future__ import annotations

from kabe_rules import read
from kabe_rules.formats.svg import painter_for
from kabe_rules.kinds.registry import LEVELS
from kabe_rules.text.message import Message
from kabe_web.board.shapes import picture
from kabe_web.features.explanation.steps import Step, scene_after
from kabe_web.model.phrases import level_name
from kabe_web.platform import api, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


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
    puzzle = read(technique["puzzle"])
    scene = scene_after(puzzle.board_from_dict(technique["board"]), [Step(puzzle, technique["step"])])
    drawing = picture(puzzle, scene.board, scene.cells).removesuffix("</svg>")
    links = "".join([f"<li>{dom.escape(link['text'])}</li>" for link in technique["step"]["chain"]])
    summary = dom.escape(Message("page.rules.chain"))
    chain = f'<details class="note"><summary>{summary}</summary><ol>{links}</ol></details>' if links else ""
    return (
        f"<li>{drawing}{scene.overlay(painter_for(puzzle))}</svg>"
        f"<h4>{dom.escape(technique['name'])}</h4><p>{dom.escape(technique['summary'])}</p>"
        f'<div><p class="note">{dom.escape(scene.text)}</p>{chain}</div></li>'
    )
