"""A walkthrough as one HTML file, which needs no script and no other file."""

from collections.abc import Iterator
from importlib.resources import files
from typing import Any, NamedTuple

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from kabe_engine import ExplainResult
from kabe_rules import Board
from kabe_rules.drawing.annotations import FAULT, Annotations
from kabe_rules.drawing.steps import StepPictures
from kabe_rules.formats.svg import render_diagram
from kabe_rules.kinds.registry import kind_name
from kabe_rules.text.message import Message


class ShownStep(NamedTuple):
    """A step as the file shows it. `data` is in the API's shape."""

    number: str
    data: dict[str, Any]
    pictures: StepPictures


def walkthrough_html(result: ExplainResult, language: str, *, is_full: bool = False) -> str:
    """Write the walkthrough. With `is_full`, each part of a grouped step gets a picture of its own."""
    puzzle = result.puzzle

    def text(message_id: str, **arguments: object) -> str:
        return Message(message_id, **arguments).render(language)

    def picture(board: Board | None, annotations: Annotations | None, title: str) -> Markup:
        # The drawing escapes its own texts.
        return Markup(render_diagram(puzzle, board, annotations or Annotations(has_rulers=True), title))

    last_annotations = Annotations(has_rulers=True)
    last_annotations.add_region(FAULT, result.conflict.cells if result.conflict else ())
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.from_string(files(__package__).joinpath("walkthrough.html").read_text("utf-8"))
    return template.render(
        language=language,
        puzzle=puzzle,
        kind=kind_name(puzzle.kind),
        status=result.status,
        step_count=len(result.steps),
        steps=_shown_steps(result, language, is_full),
        last_board=puzzle.start_board().after([mark for step in result.steps for mark in step.move]),
        conflict=result.conflict and result.conflict.message.render(language),
        last_annotations=last_annotations,
        text=text,
        picture=picture,
    )


def _shown_steps(result: ExplainResult, language: str, is_full: bool) -> Iterator[ShownStep]:
    puzzle, board = result.puzzle, result.puzzle.start_board()
    for number, step in enumerate(result.steps, 1):
        is_split = is_full and bool(step.parts)
        for index, shown in enumerate(step.parts if is_split else [step], 1):
            data = shown.to_dict(puzzle, language)
            label = f"{number}.{index}" if is_split else str(number)
            yield ShownStep(label, data, StepPictures(puzzle, board, data, language))
            board = board.after(shown.move)
