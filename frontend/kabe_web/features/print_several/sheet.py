"""The markup of a sheet of several puzzles, with their answers on a page of their own."""

from __future__ import annotations

from kabe_rules import read
from kabe_rules.formats.svg import render_svg
from kabe_rules.text.message import Message
from kabe_web.model.phrases import level_name, size_name
from kabe_web.model.session import Session
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LARGEST_SIDE_BY_SIDE = 12
"""A wider puzzle takes the page's whole width, so that there is room to write in its cells."""


def sheet_markup(entries: list[dict[str, Any]], solutions: list[Any]) -> str:
    """Each solution is a board in the API's shape."""
    puzzles, answers, kinds = [], [], []
    for index, entry in enumerate(entries):
        puzzle = read(entry["puzzle"])
        answer = puzzle.board_from_dict(solutions[index]).filled_only()
        title = f"<b>{dom.escape(Session.of_entry(entry).title)}</b>"
        facts = Message("page.model.size-and-level", size=size_name(puzzle), level=level_name(entry["level"]))
        opening = '<figure class="wide">' if puzzle.width > LARGEST_SIDE_BY_SIDE else "<figure>"
        puzzles.append(
            f"{opening}<figcaption>{title} · {dom.escape(facts)}</figcaption>{render_svg(puzzle)}</figure>"
        )
        answers.append(f"{opening}<figcaption>{title}</figcaption>{render_svg(puzzle, answer)}</figure>")
        kinds += [] if puzzle.kind in kinds else [puzzle.kind]
    rules = [
        f"<p>{dom.escape(dom.select(f'[data-kind={kind}] .in-brief')[0].textContent)}</p>" for kind in kinds
    ]
    heading = f"<h2>{dom.escape(Message('page.print_several.answers'))}</h2>"
    return (
        f'{"".join(rules)}<div>{"".join(puzzles)}</div><div class="answers">{heading}{"".join(answers)}</div>'
    )
