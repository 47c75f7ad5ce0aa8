"""Printing a step with the cases of its proof."""

from textwrap import indent

from kabe_engine import Step
from kabe_rules import Board, Puzzle
from kabe_rules.drawing.annotations import CONCLUSION, FAULT
from kabe_rules.drawing.steps import CasePictures, StepPictures
from kabe_rules.text.message import Message
from kabe_server.cli.output.board_text import diagram_text
from kabe_server.cli.output.terminal import say

ENDING_SIGNS = {FAULT: "!", CONCLUSION: "="}
INDENT = " " * 5


def say_step(
    puzzle: Puzzle, board: Board, step: Step, language: str, *, number: int = 0, has_picture: bool = False
) -> None:
    """Print the step's sentence, and each case with its board, since "this shape" means nothing without."""
    say(f"{number:3}. " * bool(number) + f"{step.title.render(language)}: {step.message.render(language)}")
    if not step.proof and not has_picture:
        return
    pictures = StepPictures(puzzle, board, step.to_brief_dict(puzzle, language), language)
    if has_picture:
        say(diagram_text(puzzle, board, pictures.annotations))
    for case in pictures.cases:
        say(indent(_case_text(puzzle, board, case), INDENT))
    if pictures.cases:
        say(f"\n{INDENT}{Message('cli.explain.key').render(language)}\n")


def _case_text(puzzle: Puzzle, board: Board, case: CasePictures) -> str:
    supposition, *links, ending = case.frames
    lines = [f"{link.label}. {link.text}" for link in links]
    lines.append(f"{ENDING_SIGNS.get(ending.role, '-')}  {ending.text}")
    lines.append(diagram_text(puzzle, board, case.annotations))
    lines += [_case_text(puzzle, board, inner) for inner in case.cases]
    return f"\n{case.name}. {supposition.text}\n" + indent("\n".join(lines), "   ")
