"""The section of the Puzzles tab that explains descriptors, with the open puzzle as its example."""

from __future__ import annotations

from kabe_rules import read, write
from kabe_rules.model.errors import CannotExpress
from kabe_rules.text.message import Message
from kabe_web.board.shapes import picture
from kabe_web.kinds.registry import CONTROLS
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.puzzle import Puzzle


def explain_descriptor(puzzle: Puzzle) -> None:
    try:
        text = write(puzzle, "descriptor")
        lead = Message("page.browse.own-descriptor")
    except CannotExpress as error:
        text = CONTROLS[puzzle.kind].fallback_puzzle
        puzzle = read(text)
        lead = Message("page.browse.other-descriptor", cause=error.cause)
    dom.set_text("descriptor-lead", lead)
    dom.element("descriptor-picture").innerHTML = picture(puzzle)
    parts = text.split(":")
    spans = [f'<span class="field-{number}">{part}</span>' for number, part in enumerate(parts)]
    dom.element("descriptor").innerHTML = ":".join(spans)
    for node in dom.select("[data-field]"):
        number = int(node.getAttribute("data-field"))
        node.textContent = parts[number].split(".")[0] if number < len(parts) else ""
