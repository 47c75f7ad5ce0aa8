"""Finding a grid's own lines among titles, sources and the other sections of a page."""

from __future__ import annotations

from kabe_rules.formats.grids.words import has_spaces_as_cells, is_blank, is_title, separator_of, words_of
from kabe_rules.kinds.registry import all_notations, notation_called
from kabe_rules.model.errors import BadPuzzle, SeveralPuzzles, TooLarge
from kabe_rules.model.grid import MAX_CELLS, MAX_SIDE
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.notation.base import Notation

MOST_LINES = 25 * MAX_SIDE
MOST_TITLES = 100
LONGEST_GRID = 40 * MAX_CELLS
"""This leaves room for two ruled tables with wide cells."""


def check_length(text: str) -> None:
    if len(text) > LONGEST_GRID:
        raise TooLarge(Message("format.grid.too-long", most=LONGEST_GRID, count=len(text)))


def grid_lines(text: str) -> tuple[list[str], Notation | None]:
    """Return the grid's lines, and the kind if the text names it. One line is split at its slashes."""
    _check_line_count(text.count("\n") + 1)
    lines, named = _problem_section(text.split("\n"))
    check_length("\n".join(lines))
    filled = [at for at, line in enumerate(lines) if line]
    start = next((at for at in filled[:MOST_TITLES] if not is_title(lines[at])), len(lines))
    end = next((at + 1 for at in filled[::-1][:MOST_TITLES] if not is_title(lines[at])), 0)
    body = lines[start:end]
    if not any(line.strip(" /") for line in body):
        raise BadPuzzle(Message("format.grid.nothing"))
    _refuse_unclear_gap(lines, start, end)
    if not has_spaces_as_cells([line for line in body[: len(body) // 2 + 1] if "x" not in line]):
        body = "\n".join([line if line.strip(" ") else "" for line in body]).strip("\n").split("\n")
    elif len(body) > 1 and not body[-1].strip(" ") and 2 * len(body[-1]) < len(body[-2]):
        body = body[:-1]  # A stray space is no row.
    titles = [line.strip().lower() for line in lines[:start]]
    named = named or next(
        (each for each in all_notations() if each.puzzle_type.title.lower() in titles), None
    )
    rows = body[0].strip("/").split("/") if len(body) == 1 else body
    _check_line_count(len(rows))
    return rows, named


def _check_line_count(count: int) -> None:
    if count > MOST_LINES:
        raise TooLarge(Message("format.grid.too-many-lines", count=count, most=MAX_SIDE))


def _problem_section(lines: list[str]) -> tuple[list[str], Notation | None]:
    """Return the `[problem]` section of a janko.at page and the kind that it names, or else all the lines."""
    tags = [line.strip().lower() for line in lines]
    if tags.count("[problem]") > 1:
        raise SeveralPuzzles
    if "[problem]" not in tags:
        return lines, None
    start = tags.index("[problem]") + 1
    end = next((at for at in range(start, len(tags)) if tags[at].startswith("[")), len(tags))
    named = next((notation_called(tag[7:]) for tag in tags[:start] if tag.startswith("puzzle ")), None)
    return lines[start:end], named


def _refuse_unclear_gap(lines: list[str], start: int, end: int) -> None:
    """In a spreadsheet, an empty row beside a title may be a row of the board or just a gap."""
    for row, beside in ((start, start - 1), (end - 1, end)):
        is_empty_row = separator_of([lines[row]]) not in ("", "|") and is_blank(lines[row])
        if is_empty_row and 0 <= beside < len(lines) and is_title(lines[beside]):
            title = quoted(" ".join(words_of(lines[beside])))
            raise BadPuzzle(Message("format.grid.gap-or-row", line=row + 1, text=title))
