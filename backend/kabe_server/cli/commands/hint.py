"""`kabe hint`: find the wrong marks, or else the next step."""

import sys

from kabe_engine import HintResult
from kabe_rules import UNDECIDED, Board
from kabe_rules.drawing.annotations import FAULT, Annotations
from kabe_rules.text.message import Message
from kabe_server.cli.input import options
from kabe_server.cli.input.puzzle import load_puzzle
from kabe_server.cli.output.board_text import diagram_text
from kabe_server.cli.output.steps import say_step
from kabe_server.cli.output.terminal import say, say_json, verdict_line
from kabe_server.cli.running.parallel import warm_pool
from kabe_server.workers import engine


@options.puzzle_command
@options.board_option
@options.language_option
@options.time_limit_option(10)
@options.json_option
def command(
    source: str, kind: str | None, board: str | None, language: str, time_limit: float, as_json: bool
) -> None:
    """Find the wrong marks in a puzzle's text or in --board, or else the next step."""
    parsed = load_puzzle(source, kind, board, checks_marks=True)
    with warm_pool(1, parsed.puzzle.kind, "search", "techniques") as pool:
        result = engine.hint(pool, parsed.puzzle, parsed.board, time_limit=time_limit)
    if as_json:
        notes = [note.render(language) for note in parsed.note_messages]
        say_json({**result.to_dict(language), "notes": notes})
    else:
        _describe(result, parsed.puzzle.fitted(parsed.board), language)
    sys.exit(0 if result.status in ("step", "solved") else 1)


def _describe(result: HintResult, board: Board, language: str) -> None:
    puzzle = result.puzzle
    if result.step:
        say_step(puzzle, board, result.step, language, has_picture=True)
    elif result.mistakes:
        wrong = [puzzle.slot_cells(s) for s, mark in enumerate(result.mistakes.marks) if mark != UNDECIDED]
        annotations = Annotations()
        annotations.add_region(FAULT, [cell for cells in wrong for cell in cells])
        say(diagram_text(puzzle, board, annotations))
        for cells in wrong:
            places = [puzzle.grid.place(cell) for cell in cells]
            say(Message("cli.hint.wrong-mark", count=len(places), places=places))
    else:
        say(verdict_line(result.status))
