"""A board's SVG as a PNG.

The content policy lets no image be made from text, so the SVG's few kinds of shape are drawn on a canvas.
"""

from __future__ import annotations

from browser import document, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SCALE = 2
LONGEST_SIDE = 4096
"""Phones refuse a canvas that is much larger."""


async def png(svg_text: str) -> Any:
    """A Blob of the picture that `render_svg` gave."""
    holder = document.createElement("div")
    holder.innerHTML = svg_text
    left, top, width, height = map(int, holder.querySelector("svg").getAttribute("viewBox").split())
    scale = min(SCALE, LONGEST_SIDE / max(width, height))
    canvas = window.OffscreenCanvas.new(int(width * scale), int(height * scale))
    pen = canvas.getContext("2d")
    pen.fillStyle = "#ffffff"
    pen.fillRect(0, 0, canvas.width, canvas.height)
    pen.scale(scale, scale)
    pen.translate(-left, -top)
    for shape in holder.querySelectorAll("rect, path"):
        _draw_shape(pen, shape)
    for text in holder.querySelectorAll("text"):
        _draw_text(pen, text)
    return await canvas.convertToBlob()


def _draw_shape(pen: Any, shape: Any) -> None:
    value = shape.getAttribute
    path = window.Path2D.new(value("d") or f"M0 0H{value('width')}V{value('height')}H0z")
    if value("fill") != "none":
        pen.fillStyle = value("fill")
        pen.fill(path)
    if value("stroke"):
        pen.strokeStyle = value("stroke")
        pen.lineWidth = float(value("stroke-width"))
        pen.lineCap = value("stroke-linecap") or "butt"
        pen.stroke(path)


def _draw_text(pen: Any, text: Any) -> None:
    group = text.parentElement
    pen.fillStyle = group.getAttribute("fill")
    pen.font = f"{text.getAttribute('font-size')}px {group.getAttribute('font-family')}"
    pen.textAlign = "center"
    pen.fillText(text.textContent, float(text.getAttribute("x")), float(text.getAttribute("y")))
