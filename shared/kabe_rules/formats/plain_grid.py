"""Plain grids: a table of clues and marks, and below it a table of 0 and 1 for each flag of the kind."""

from __future__ import annotations

from kabe_rules.formats.plain_rows import (
    cut_rows,
    has_spaces_as_cells,
    read_rows,
    separator_of,
    split_header,
    words_of,
)
from kabe_rules.kinds.registry import all_notations, notation_called, notation_of
from kabe_rules.model.board import CLEARED, FILLED, UNDECIDED
from kabe_rules.model.errors import BadPuzzle, CannotExpress, SeveralPuzzles, WrongKind
from kabe_rules.model.grid import grid_of
from kabe_rules.model.parsed import Parsed
from kabe_rules.model.puzzle import NO_CLUE, UNKNOWN, clue_text
from kabe_rules.model.tables import rows_of
from kabe_rules.notation.digits import is_digits
from kabe_rules.notation.fields import read_clue
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.board import Board
    from kabe_rules.model.grid import Grid
    from kabe_rules.model.puzzle import Puzzle
    from kabe_rules.notation.base import Notation

MARKS = {"#": FILLED, "x": FILLED, "X": FILLED, "+": CLEARED}
WRITTEN_MARKS = {UNDECIDED: ".", FILLED: "#", CLEARED: "+"}
EMPTY = ("", ".", "-", "_", "0")


def is_title(line: str) -> bool:
    """Tell whether the line is words about the puzzle, rather than a row, even one with a typing slip."""
    letters = "".join([char if char.isalpha() and char not in "xX" else " " for char in line[:200]])
    words = words_of(line)
    cell_count = len([word for word in words if word in EMPTY or word in MARKS or word.isdigit()])
    is_row = words[:1] != [] and cell_count == len(words) - 1 > 1 and any(word in EMPTY for word in words)
    is_packed_row = len(words) == 1 and ".." in line and "..." not in line[-3:]
    has_word = any(len(word) > 1 for word in letters.split())
    return has_word and not (is_row or is_packed_row or _is_sheet_row(line))


def _is_sheet_row(line: str) -> bool:
    """Tell whether the line is a spreadsheet's row: it starts empty, or has an empty field and a clue."""
    if not separator_of([line.strip()]):
        return False
    fields = [field.strip(' "') for field in line.split(separator_of([line]))]
    return fields[0] == "" or ("" in fields and any(is_digits(field) or field == "?" for field in fields))


def read_grid(text: str, expected: type[Puzzle] | None) -> Parsed:
    """Read a grid as the kind that was given if its tables fit that kind, or else as the first that fits."""
    lines, named = _problem_lines(text.split("\n"))
    wanted = named.puzzle_type if named else expected
    notations = all_notations(first=wanted)
    wants_flags = bool(wanted and wanted.flags)
    tables = _split_off_flag(_single_spaced(lines), wants_flags) or _split_off_flag(lines, wants_flags)
    if tables:
        flagged = next(notation for notation in notations if notation.puzzle_type.flags)
        try:
            return _read_tables(flagged, *tables)
        except BadPuzzle:
            # Rows such as "10" below an empty row also fit a grid that has spaces as cells.
            if wants_flags or not has_spaces_as_cells(lines):
                raise
    lines, had_answer = _single_table(lines)
    parsed = _read_tables(next(notation for notation in notations if not notation.puzzle_type.flags), lines)
    if wanted and wants_flags:
        cause = Message("format.grid.missing-flag", flag=wanted.flags[0], title=wanted.title)
        raise WrongKind(cause, parsed.puzzle.kind)
    if had_answer:
        parsed.add_note(Message("format.note.answer"))
    if separator_of(lines):
        _note_empty_margin(parsed)
    return parsed


def write_grid(puzzle: Puzzle, board: Board) -> str:
    if board != puzzle.start_board() and notation_of(puzzle.kind).mark_fields:
        raise CannotExpress(Message("format.grid.cannot-hold-marks", title=puzzle.title))
    cell_marks, _ = notation_of(puzzle.kind).write_marks(puzzle, board)
    pairs = zip(puzzle.clues, cell_marks, strict=True)
    tokens = [clue_text(clue) if clue else WRITTEN_MARKS[mark] for clue, mark in pairs]
    tables = [tokens] + [[str(flag) for flag in layer] for layer in puzzle.layers()[1:]]
    text = "\n".join([_write_table(table, puzzle) for table in tables])
    # Narrow boards, and boards full of numbers, can look like another style. A header settles it.
    is_plain = puzzle.width > 2 and len(puzzle.clue_cells) < puzzle.grid.size
    return text if is_plain else f"{puzzle.height} {puzzle.width}\n{text}"


def _write_table(tokens: list[str], puzzle: Puzzle) -> str:
    size = max(len(token) for token in tokens)
    rows = rows_of([token.rjust(size) for token in tokens], puzzle.width, puzzle.height)
    return "".join([" ".join(row) + "\n" for row in rows])


def _problem_lines(lines: list[str]) -> tuple[list[str], Notation | None]:
    """Return the grid's own lines without the titles round them, and the kind if a janko.at page names it."""
    named = None
    tags = [line.strip().lower() for line in lines]
    if tags.count("[problem]") > 1:
        raise SeveralPuzzles
    if "[problem]" in tags:
        start = tags.index("[problem]") + 1
        end = next((at for at in range(start, len(tags)) if tags[at].startswith("[")), len(tags))
        named = next((notation_called(tag[7:]) for tag in tags[:start] if tag.startswith("puzzle ")), None)
        lines = lines[start:end]
    filled = [at for at, line in enumerate(lines) if line]
    start = next((at for at in filled if not is_title(lines[at])), len(lines))
    end = next((at + 1 for at in filled[::-1] if not is_title(lines[at])), 0)
    body = lines[start:end]
    if not any(line.strip(" /") for line in body):
        raise BadPuzzle(Message("format.grid.nothing"))
    _refuse_unclear_gap(lines, start, end)
    if not has_spaces_as_cells(body):
        body = "\n".join([line if line.strip(" ") else "" for line in body]).strip("\n").split("\n")
    return (body[0].strip("/").split("/") if len(body) == 1 else body), named


def _refuse_unclear_gap(lines: list[str], start: int, end: int) -> None:
    """In a spreadsheet, an empty row beside a title may be a row of the board or just a gap."""
    for row, beside in ((start, start - 1), (end - 1, end)):
        is_empty_row = separator_of([lines[row]]) and not words_of(lines[row])
        if is_empty_row and 0 <= beside < len(lines) and is_title(lines[beside]):
            title = quoted(" ".join(words_of(lines[beside])))
            raise BadPuzzle(Message("format.grid.gap-or-row", line=row + 1, text=title))


def _note_empty_margin(parsed: Parsed) -> None:
    """Spreadsheets often save an empty row or column too many, which looks just like one of the board."""
    clues, width, height = parsed.puzzle.clues, parsed.puzzle.width, parsed.puzzle.height
    margins = (("row", clues[-width:]), ("column", clues[width - 1 :: width]))
    empty = [name for name, cells in margins if not any(cells)]
    if empty:
        margin = empty[0] if len(empty) == 1 else "both"
        parsed.add_note(Message("format.note.empty-margin", width=width, height=height, margin=margin))


def _single_spaced(lines: list[str]) -> list[str]:
    """Undo the doubling of line ends that pasting can cause. It would hide the gap between two tables."""
    return lines if any(lines[1::2]) or has_spaces_as_cells(lines) else lines[::2]


def _split_off_flag(lines: list[str], is_wanted: bool) -> tuple[list[str], list[str]] | None:
    """Split the lines into the table of 0 and 1 at their end, and what stands above it.

    Returns (lines above, lines of the flag), or None if there is no such table. `is_wanted` says that the
    kind is known to have a flag, so that a doubtful table counts as one.
    """
    end = len(lines)
    while end and not words_of(lines[end - 1]):
        end -= 1
    start = end
    while start and words_of(lines[start - 1]) and not "".join(words_of(lines[start - 1])).strip("01"):
        start -= 1
    if start in (0, end) or words_of(lines[start - 1]):
        return None
    clue_lines, flag_lines = lines[: start - 1], lines[start:end]
    while clue_lines and not clue_lines[-1]:
        clue_lines.pop()
    if not clue_lines:
        return None
    has_zero = any("0" in word for line in flag_lines for word in words_of(line))
    separator = separator_of(flag_lines)
    if has_zero and separator and all(line.endswith(separator) for line in clue_lines + flag_lines):
        # Where white is written as 0, an empty last field is no cell.
        return [line[:-1] for line in clue_lines], [line[:-1] for line in flag_lines]
    if is_wanted:
        return clue_lines, flag_lines
    # With no kind given, rule out a single grid whose last rows hold only 1s.
    is_single = not has_zero and (lines[start - 1] != "" or has_spaces_as_cells(lines))
    is_double_spaced = len(flag_lines) == 1 and "" in clue_lines
    return None if is_single or is_double_spaced else (clue_lines, flag_lines)


def _single_table(lines: list[str]) -> tuple[list[str], bool]:
    """Return the lines of the grid's only table, without empty ones, and whether an answer followed it."""
    if has_spaces_as_cells(lines):
        return lines, False
    size, body = split_header(lines)
    header = lines[: len(lines) - len(body)] if size else []
    tables = [table.strip("\n").split("\n") for table in "\n".join(body).split("\n\n") if table.strip("\n")]
    if all(len(table) == 1 for table in tables):
        return header + [table[0] for table in tables], False
    if len(tables) == 1:
        return lines, False
    answer = "".join(["".join(words_of(line)) for line in split_header(tables[1])[1]])
    if len(tables) == 2 and "x" in answer and not answer.strip("x-"):
        return header + tables[0], True
    raise BadPuzzle(Message("format.grid.empty-line", row=len(tables[0])))


def _read_tables(notation: Notation, clue_lines: list[str], *flag_tables: list[str]) -> Parsed:
    """Read the clues and the flags. If the kind has further flags, their tables end `clue_lines`."""
    names = notation.puzzle_type.flags
    while len(flag_tables) < len(names):
        tables = _split_off_flag(clue_lines, is_wanted=True)
        if tables is None:
            title = notation.puzzle_type.title
            raise BadPuzzle(Message("format.grid.missing-flag", flag=names[len(flag_tables)], title=title))
        clue_lines, flag_tables = tables[0], (tables[1], *flag_tables)
    rows = read_rows(clue_lines, notation.clues_may_touch)
    grid = grid_of(len(rows[0]), len(rows))
    tokens = [token for row in rows for token in row]
    clues = [_cell_clue(token, grid, cell) for cell, token in enumerate(tokens)]
    flags = [_read_flag(name, lines, grid) for name, lines in zip(names, flag_tables, strict=True)]
    puzzle = notation.puzzle_type(grid.width, grid.height, clues, *flags)
    return Parsed(puzzle, notation.read_marks(puzzle, [MARKS.get(token, UNDECIDED) for token in tokens], []))


def _cell_clue(token: str, grid: Grid, cell: int) -> int:
    if token in EMPTY or token in MARKS:
        return NO_CLUE
    return UNKNOWN if token == "?" else read_clue(token, grid, cell)


def _read_flag(name: str, lines: list[str], grid: Grid) -> list[int]:
    rows = cut_rows(lines, clues_may_touch=True)
    values = [token for row in rows for token in row]
    if [len(row) for row in rows] != [grid.width] * grid.height or set(values) - {"", "0", "1"}:
        size = {"width": grid.width, "height": grid.height}
        raise BadPuzzle(
            Message("format.grid.flag-size", flag=name, rows=len(rows), columns=len(rows[0]), **size)
        )
    return [int(value == "1") for value in values]
