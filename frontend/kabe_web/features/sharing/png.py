"""Turning a board's SVG into a PNG.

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


async def png_of(svg_text: str) -> Any:
    """Return a Blob of the picture that `render_svg` gave."""
    holder = document.createElement("div")
    holder.innerHTML = svg_text
    left, top, width, height = map(int, holder.querySelector("svg").getAttribute("viewBox").split())
    scale = min(SCALE, LONGEST_SIDE / max(width, height))
    canvas = window.OffscreenCanvas.new(int(width * scale), int(height * scale))
    context = canvas.getContext("2d")
    context.fillStyle = "#ffffff"
    context.fillRect(0, 0, canvas.width, canvas.height)
    context.scale(scale, scale)
    context.translate(-left, -top)
    for shape in holder.querySelectorAll("rect, path"):
        _draw_shape(context, shape)
    for text in holder.querySelectorAll("text"):
        _draw_text(context, text)
    return await canvas.convertToBlob()


def _draw_shape(context: Any, shape: Any) -> None:
    value = shape.getAttribute
    path = window.Path2D.new(value("d") or f"M0 0H{value('width')}V{value('height')}H0z")
    if value("fill") != "none":
        context.fillStyle = value("fill")
        context.fill(path)
    if value("stroke"):
        context.strokeStyle = value("stroke")
        context.lineWidth = float(value("stroke-width"))
        context.lineCap = value("stroke-linecap") or "butt"
        context.stroke(path)


def _draw_text(context: Any, text: Any) -> None:
    group = text.parentElement
    context.fillStyle = group.getAttribute("fill")
    context.font = f"{text.getAttribute('font-size')}px {group.getAttribute('font-family')}"
    context.textAlign = "center"
    context.fillText(text.textContent, float(text.getAttribute("x")), float(text.getAttribute("y")))
