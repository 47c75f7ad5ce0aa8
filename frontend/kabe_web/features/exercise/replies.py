"""What the screen says and draws in reply to a learner. It needs no browser."""

from __future__ import annotations

from kabe_rules.drawing.annotations import CONCLUSION, CONSEQUENCE, FAULT, REASON, SUPPOSED
from kabe_rules.drawing.steps import move_of, supposed_slots
from kabe_rules.text.message import Message
from kabe_web.features.explanation.proof import Proof
from kabe_web.features.explanation.scene import Scene
from kabe_web.features.explanation.steps import cells_of, reason_cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.drawing.annotations import Annotations
    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle
    from kabe_web.features.exercise.attempt import Attempt
    from kabe_web.features.explanation.proof import ProofStyle

RIGHT_TITLE = Message("page.exercise.right")
WRONG_TITLE = Message("page.exercise.wrong")


def with_cells_marked(puzzle: Puzzle, board: Board, annotations: Annotations) -> tuple[Board, Annotations]:
    """Turn the cells that a picture concludes into real marks, so that a beginner sees black sea, not green.

    Edges stay as they are, since a green wall or join is plainer than a real one under its highlight.
    """
    if len(puzzle.slot_cells(0)) > 1:
        return board, annotations
    rest = annotations.copy()
    rest.ghosts = [(role, move) for role, move in annotations.ghosts if role != CONCLUSION]
    made = [mark for role, move in annotations.ghosts if role == CONCLUSION for mark in move]
    return board.after(made), rest


def reason(attempt: Attempt, title: Message, step: dict[str, Any], style: ProofStyle) -> list[Scene]:
    """Return the scene of a step, followed by those of any proof."""
    scenes = Proof(attempt.puzzle, attempt.board, step, style).scenes
    scenes[0].title = title
    return scenes


def refutation(attempt: Attempt, step: dict[str, Any], style: ProofStyle) -> list[Scene]:
    """Return a step as the reply to a false mark. A lone case is drawn at once, with the rule that breaks."""
    scenes = reason(attempt, WRONG_TITLE, step, style)
    first = scenes[0]
    if len(first.cards) == 1:
        first.annotations, first.cards = first.cards[0].case.annotations, []
    return scenes


def refutation_by_rules(attempt: Attempt, slot: int, mark: int) -> Scene:
    """Return the reply to a false mark when no proof is at hand: any rule that it breaks at once."""
    errors = attempt.puzzle.check(attempt.board.after([(slot, mark)])).errors
    scene = Scene(WRONG_TITLE, errors[0].sentence if errors else Message("page.exercise.no-refutation"))
    scene.annotations.ghosts.append((SUPPOSED, [(slot, mark)]))
    if errors:
        scene.annotations.add_region(FAULT, errors[0].cells)
    else:
        scene.annotations.highlights.append((FAULT, [slot]))
    return scene


def mark_alone(title: Message | str, text: Message | str, role: str, slot: int, mark: int) -> Scene:
    scene = Scene(title, text)
    scene.annotations.ghosts.append((role, [(slot, mark)]))
    scene.annotations.highlights.append((role, [slot]))
    return scene


def right_without_step(summary: str, slot: int, mark: int) -> Scene:
    return mark_alone(RIGHT_TITLE, summary, CONCLUSION, slot, mark)


def true_for_another_reason(name: str, slot: int, mark: int) -> Scene:
    text = Message("page.exercise.true-text", name=name)
    return mark_alone(Message("page.exercise.true"), text, CONSEQUENCE, slot, mark)


def method_of(attempt: Attempt, summary: str) -> Message | str:
    """Return the technique's summary, and say so if this exercise needs a supposition before its cases."""
    step = (attempt.step["parts"] or [attempt.step])[0]
    if supposed_slots(step) and step["proof"]["cases"][0]["split"]:
        return Message("page.exercise.suppose-first", summary=summary)
    return summary


def where_to_look(attempt: Attempt, summary: str) -> Scene:
    puzzle, step = attempt.puzzle, (attempt.step["parts"] or [attempt.step])[0]
    cells = reason_cells(puzzle, step) or cells_of(puzzle, [slot for slot, _ in move_of(puzzle, step)])
    title = Message("page.exercise.look", place=puzzle.grid.place(cells[len(cells) // 2]))
    scene = Scene(title, method_of(attempt, summary))
    scene.annotations.add_region(REASON, cells)
    return scene
