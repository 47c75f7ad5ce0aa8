"""The fields that each route takes."""

from typing import Any

from marshmallow import ValidationError, fields, post_load, validates_schema

from kabe_engine.generator.generate import LARGEST_SIDE, SEED_LIMIT, SMALLEST_SIDE
from kabe_engine.solver.solve import MOST_COUNTED
from kabe_rules import FORMATS, KINDS, LEVELS, parse
from kabe_rules.model.grid import MAX_SIDE
from kabe_rules.model.parsed import LONGEST_CREDIT
from kabe_rules.text.message import Message
from kabe_server.http.language import reply_language
from kabe_server.http.schemas.fields import (
    RequestSchema,
    cell,
    choice,
    count,
    flag,
    seconds,
    text,
    unchecked,
    whole,
)
from kabe_server.http.schemas.theme import THEME_SHAPE, check_theme_size
from kabe_server.reading.request import note_unused_solution, take_credits

YEAR_SECONDS = 366 * 24 * 3600
EXAMPLE = {"puzzle": "3x2:2e"}
"""The reference's "Try it out" starts from this. It would otherwise make up a board that does not fit."""
BOARD_EXAMPLE = {**EXAMPLE, "board": {"cells": [".-#", "###"]}}
PLAYER = "A random token that the browser keeps, so that a repeat replaces the first."


def _board(description: str, *, required: bool = False) -> fields.Raw:
    return unchecked(
        Message("http.rule.board"), description, [{"$ref": "#/components/schemas/Board"}], required=required
    )


def _credit(description: str) -> fields.Raw:
    """Anything but text is ignored, as it was before these fields had a meaning."""
    return unchecked(
        Message("http.rule.text", least=0, most=LONGEST_CREDIT), description, [{"type": "string"}]
    )


class PuzzleRequest(RequestSchema):
    """A request with a puzzle. It loads `puzzle` as a Puzzle and `board` as a Board or None.

    It also adds the reader's `notes`, for the reply.
    """

    takes_marks_from_text = True

    puzzle = unchecked(
        Message("http.rule.puzzle"),
        "A descriptor, a puzz.link or Penpa+ link, a pzprv3 file, a grid as text, or an object.",
        [{"type": "string"}, {"$ref": "#/components/schemas/Puzzle"}],
        required=True,
    )
    kind = choice(KINDS, "The kind that the puzzle must be. Without it, the puzzle itself tells.")

    @post_load(pass_original=True)
    def _read(self, data: dict[str, Any], given: dict[str, Any], **_: Any) -> dict[str, Any]:
        parsed = parse(data["puzzle"], data.get("kind"))
        board = parsed.board if self.takes_marks_from_text else None
        if "board" in data:
            board = parsed.puzzle.board_from_dict(data["board"])
        elif self.takes_marks_from_text and "board" in self.fields:
            note_unused_solution(parsed, given)
        take_credits(parsed, data)
        credits = {"title": parsed.title, "author": parsed.author}
        notes = [note.render(reply_language()) for note in parsed.note_messages]
        return {**data, **credits, "puzzle": parsed.puzzle, "board": board, "notes": notes}


class BoardRequest(PuzzleRequest):
    """The request of `/validate` and `/render`."""

    board = _board("By default, the marks in the puzzle's text.")


class ConvertRequest(BoardRequest):
    """The request of `/convert`."""

    to = choice(FORMATS, "The format to write.", required=True)
    title = _credit("In place of the puzzle's own. Only JSON and Penpa+ hold it.")
    author = _credit("In place of the puzzle's own. Only JSON and Penpa+ hold it.")


class EngineRequest(PuzzleRequest):
    """The request of `/explain` and `/grade`, and the base of the others that need the engine."""

    time_limit = seconds("Seconds, waiting included. Unless the site sets others: 10, and at most 60.")


class HintRequest(EngineRequest, BoardRequest):
    """The request of `/hint`."""

    near = cell("Of equally easy steps, the one nearest to this [row, column] is given.")


class SolveRequest(EngineRequest):
    """The request of `/solve`."""

    takes_marks_from_text = False

    board = _board("Marks that every solution must keep. Marks in the puzzle's text are ignored.")
    certain = flag("Also find the marks that all solutions share.")
    count = whole(1, MOST_COUNTED, "Also count the solutions, up to this many.")
    list_solutions = flag("With `count`, also give each solution that was counted.")


class PageQuery(RequestSchema):
    """A query for one page of a list. It adds `window`, the slice of the list to give."""

    page = whole(1, 10**9, "Which page.", default=1)
    page_size = whole(1, 200, "Entries on a page.", default=50)

    @post_load
    def _add_window(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        end = data["page"] * data["page_size"]
        return {**data, "window": slice(end - data["page_size"], end)}


class CatalogueQuery(PageQuery):
    """The query of `/puzzles`."""

    kind = choice(KINDS, "Only this kind.")
    level = choice(LEVELS, "Only this level.")
    width = whole(1, MAX_SIDE, "Only this many columns.")
    height = whole(1, MAX_SIDE, "Only this many rows.")
    technique = text(1, 100, "Only puzzles whose `technique_ids` have this id from `/techniques/{kind}`.")
    collection = text(1, 100, "Only this collection of the site's owner.")


class OembedQuery(RequestSchema):
    """The query of `/oembed`."""

    url = text(1, 2000, "One of this site's /p/ addresses.", required=True)
    maxwidth = whole(1, 10**6, "The most pixels across.")
    maxheight = whole(1, 10**6, "The most pixels down.")
    format = choice(["json"], "Only JSON is offered.")


class VerifyRequest(RequestSchema):
    """The request of `/verify`."""

    board = _board("The player's marks.", required=True)
    seconds = seconds("How long the solve took.", most=YEAR_SECONDS)
    hints = count(1_000_000, "How many hints the player took.")
    player = text(1, 200, PLAYER)


class RatingRequest(RequestSchema):
    """The request of `POST /ratings`."""

    player = text(1, 200, PLAYER, required=True)
    level = choice(LEVELS, "How hard the puzzle felt.", required=True)
    comment = text(0, 500, "For the site's owner alone.")


class GenerateRequest(RequestSchema):
    """The request of `/generate`."""

    kind = choice(KINDS, "The kind of puzzle.", required=True)
    width = whole(SMALLEST_SIDE, LARGEST_SIDE, "Columns.", required=True)
    height = whole(SMALLEST_SIDE, LARGEST_SIDE, "Rows.", required=True)
    level = choice(LEVELS, "The level at which it must grade. It is needed unless there is a theme.")
    seed = whole(0, SEED_LIMIT - 1, "The same seed gives the same puzzle, within one version of Kabe.")
    symmetric = flag("Make the clues' positions point-symmetric.")
    theme = unchecked(
        Message("theme.rule"),
        "What the puzzle must look like or need.",
        [THEME_SHAPE],
        check=check_theme_size,
    )

    @validates_schema(skip_on_field_errors=False, pass_original=True)
    def _need_level_or_theme(self, data: dict[str, Any], given: dict[str, Any], **_: Any) -> None:
        if given.get("level") is None and given.get("theme") is None:
            raise ValidationError("missing", "level")
