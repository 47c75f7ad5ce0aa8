"""The technique guide on the Rules tab."""

from __future__ import annotations

from kabe_rules import LEVELS, read
from kabe_rules.formats.svg import painter_for
from kabe_web.board.shapes import picture
from kabe_web.features.explanation.steps import Step, scene_after
from kabe_web.platform import api, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.app import App


async def show(app: App, _: str) -> None:
    kind = app.player.session.puzzle.kind
    holder = dom.element(f"techniques-{kind}")
    if holder.querySelectorAll("li").length:
        return
    try:
        techniques = (await api.get_kept(f"techniques/{kind}"))["techniques"]
    except api.ApiError as error:
        holder.innerHTML = f'<p class="note">The techniques are not at hand: {dom.escape(error)}.</p>'
        return
    tiers = sorted({technique["tier"] for technique in techniques})
    holder.innerHTML = "".join([_tier(tier, [t for t in techniques if t["tier"] == tier]) for tier in tiers])


def _tier(tier: int, techniques: list[dict[str, Any]]) -> str:
    level = LEVELS[min(tier, len(LEVELS)) - 1]
    items = "".join([_technique(technique) for technique in techniques])
    return f'<h3 class="label">{level}</h3><ul class="techniques">{items}</ul>'


def _technique(technique: dict[str, Any]) -> str:
    puzzle = read(technique["puzzle"])
    scene = scene_after(puzzle.board_from_dict(technique["board"]), [Step(puzzle, technique["step"])])
    drawing = picture(puzzle, scene.board, scene.cells).removesuffix("</svg>")
    links = "".join([f"<li>{dom.escape(link['text'])}</li>" for link in technique["step"]["chain"]])
    chain = f'<details class="note"><summary>The chain</summary><ol>{links}</ol></details>' if links else ""
    return (
        f"<li>{drawing}{scene.overlay(painter_for(puzzle))}</svg>"
        f"<h4>{dom.escape(technique['name'])}</h4><p>{dom.escape(technique['summary'])}</p>"
        f'<div><p class="note">{dom.escape(scene.text)}</p>{chain}</div></li>'
    )
