"""`kabe repair`: suggest edits that make a draft unique, or that thin out its clues."""

import re
import sys

import click

from kabe_engine import RepairResult
from kabe_engine.setting.constraints import Constraints, locked_cells
from kabe_engine.setting.repair import GOALS
from kabe_rules import write
from kabe_rules.model.editing import edit_names
from kabe_rules.model.symmetry import SYMMETRIES_BY_NAME
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted
from kabe_server.cli.input import options
from kabe_server.cli.input.puzzle import load_puzzle
from kabe_server.cli.output.board_text import board_text
from kabe_server.cli.output.terminal import say, say_json, verdict_line
from kabe_server.cli.running.parallel import warm_pool
from kabe_server.workers import engine


@options.puzzle_command
@click.option(
    "--goal",
    type=click.Choice(GOALS),
    default="unique",
    show_default=True,
    help="Mend a draft, or remove the clues that a unique one does not need.",
)
@click.option(
    "--lock", "locks", metavar="ROW,COLUMN", multiple=True, help="Keep this cell, counted from 1. Repeatable."
)
@click.option(
    "--symmetry",
    type=click.Choice(list(SYMMETRIES_BY_NAME)),
    default="none",
    show_default=True,
    help="A symmetry that the clues' positions must have.",
)
@options.language_option
@options.time_limit_option(10)
@options.json_option
def command(
    source: str,
    kind: str | None,
    goal: str,
    locks: tuple[str, ...],
    symmetry: str,
    language: str,
    time_limit: float,
    as_json: bool,
) -> None:
    """Suggest the fewest edits that make a draft unique, or the clues that it can lose."""
    parsed = load_puzzle(source, kind)
    puzzle = parsed.puzzle
    locked = locked_cells(puzzle, [_place(lock, language) for lock in locks], origin=1)
    constraints = Constraints(puzzle, locked, symmetry)
    with warm_pool(1, puzzle.kind, "search", "techniques") as pool:
        result = engine.repair(pool, puzzle, constraints, goal, time_limit=time_limit)
    is_sound = result.status == "unique" and constraints.allow(puzzle)
    if as_json:
        say_json({**result.to_dict(), "notes": [note.render(language) for note in parsed.note_messages]})
    else:
        _describe(result, goal, is_sound, is_constrained=bool(locked) or symmetry != "none")
    sys.exit(0 if result.suggestions or is_sound else 1)


def _place(text: str, language: str) -> list[int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*,\s*(\d{1,9})\s*", text)
    if not match:
        raise click.UsageError(Message("cli.repair.bad-lock", value=quoted(text)).render(language))
    return [int(number) for number in match.groups()]


def _describe(result: RepairResult, goal: str, is_sound: bool, is_constrained: bool) -> None:
    say(verdict_line(result.status))
    for number, each in enumerate(result.suggestions, 1):
        edits = edit_names(result.puzzle, each.puzzle)
        say(Message("cli.repair.suggestion", number=number, edits=edits, level=each.level or "?"))
        say(board_text(each.puzzle))
        say(write(each.puzzle, "descriptor"))
    if result.timed_out:
        say(Message("cli.repair.timed-out"))
    elif not result.suggestions:
        say(Message("cli.repair.nothing", goal=goal, is_sound=is_sound, is_constrained=is_constrained))
