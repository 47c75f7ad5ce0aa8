"""Plain grids: a block of clues and marks, then a block of 0 and 1 for each flag of the kind."""

from __future__ import annotations

from kabe_rules.formats.characters import is_digits
from kabe_rules.formats.notations import NOTATIONS, notation_named, notation_of
from kabe_rules.formats.plain_rows import (
    cut_rows,
    has_spaces_as_cells,
    read_rows,
    separator_of,
    split_header,
    words_of,
)
from kabe_rules.model.board import CLEARED, FILLED, UNDECIDED
from kabe_rules.model.errors import BadPuzzle, CannotExpress, SeveralPuzzles, WrongKind
from kabe_rules.model.grid import grid_of
from kabe_rules.model.parsed import Parsed
from kabe_rules.model.puzzle import NO_CLUE, UNKNOWN, clue_text
from kabe_rules.model.tables import rows_of
from kabe_rules.notation.fields import read_number
from kabe_rules.text.words import counted, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle
    from kabe_rules.notation.base import Notation

MARKS = {"#": FILLED, "x": FILLED, "X": FILLED, "+": CLEARED}
WRITTEN_MARKS = {UNDECIDED: ".", FILLED: "#", CLEARED: "+"}
EMPTY = ("", ".", "-", "_", "0")
ANSWER_NOTE = "The answer below the grid was left out."


def is_title(line: str) -> bool:
    """Whether the line has a word, and is not a row with a slip of the finger in it."""
    letters = "".join([char if char.isalpha() and char not in "xX" else " " for char in line[:200]])
    words = words_of(line)
    cell_count = len([word for word in words if word in EMPTY or word in MARKS or word.isdigit()])
    is_row = words[:1] != [] and cell_count == len(words) - 1 > 1 and any(word in EMPTY for word in words)
    is_packed_row = len(words) == 1 and ".." in line and "..." not in line[-3:]
    has_word = any(len(word) > 1 for word in letters.split())
    return has_word and not (is_row or is_packed_row or _is_sheet_row(line))


def _is_sheet_row(line: str) -> bool:
    """Whether the line has a spreadsheet's empty fields, and either a clue or nothing at its start."""
    if not separator_of([line.strip()]):
        return False
    fields = [field.strip(' "') for field in line.split(separator_of([line]))]
    return fields[0] == "" or ("" in fields and any(is_digits(field) or field == "?" for field in fields))


def read_grid(text: str, expected: type[Puzzle] | None) -> Parsed:
    lines, named = _problem_lines(text.split("\n"))
    wanted = named or (notation_of(expected.kind) if expected else None)
    wants_flags = bool(wanted and wanted.puzzle_type.flags)
    blocks = _flag_blocks(_single_spaced(lines), wants_flags) or _flag_blocks(lines, wants_flags)
    if blocks:
        flagged = next(notation for notation in NOTATIONS if notation.puzzle_type.flags)
        try:
            return _read(flagged, *blocks)
        except BadPuzzle:
            # Rows such as "10" below an empty row also fit a grid that has spaces as cells.
            if wanted is flagged or not has_spaces_as_cells(lines):
                raise
    notation = NOTATIONS[0]
    lines, had_answer = _single_block(lines)
    parsed = _read(notation, lines)
    if wanted and wanted.puzzle_type.flags:
        name, title = wanted.puzzle_type.flags[0], wanted.puzzle_type.title
        how = f"after the clues, {title} needs an empty line and a grid of 0 and 1, with 1 for {name}"
        raise WrongKind(f"the {name} cells are missing: {how}", parsed.puzzle.kind)
    if had_answer:
        parsed.notes.append(ANSWER_NOTE)
    if separator_of(lines):
        parsed.notes += _empty_margin_notes(parsed.puzzle)
    return parsed


def write_grid(puzzle: Puzzle, board: Board) -> str:
    if board != puzzle.start_board() and notation_of(puzzle.kind).mark_fields:
        raise CannotExpress(f"a plain grid cannot hold the marks of {puzzle.title}; use pzprv3")
    cell_marks, _ = notation_of(puzzle.kind).write_marks(puzzle, board)
    pairs = zip(puzzle.clues, cell_marks, strict=True)
    tokens = [clue_text(clue) if clue else WRITTEN_MARKS[mark] for clue, mark in pairs]
    blocks = [tokens] + [[str(flag) for flag in layer] for layer in puzzle.layers()[1:]]
    text = "\n".join([_written_block(block, puzzle) for block in blocks])
    # Narrow boards, and boards full of numbers, can look like another style. A header settles it.
    is_plain = puzzle.width > 2 and len(puzzle.clue_cells) < puzzle.grid.size
    return text if is_plain else f"{puzzle.height} {puzzle.width}\n{text}"


def _written_block(tokens: list[str], puzzle: Puzzle) -> str:
    size = max(len(token) for token in tokens)
    rows = rows_of([token.rjust(size) for token in tokens], puzzle.width, puzzle.height)
    return "".join([" ".join(row) + "\n" for row in rows])


def _problem_lines(lines: list[str]) -> tuple[list[str], Notation | None]:
    """The lines of the grid itself, and the kind if a janko.at page names it."""
    named = None
    tags = [line.strip().lower() for line in lines]
    if tags.count("[problem]") > 1:
        raise SeveralPuzzles
    if "[problem]" in tags:
        start = tags.index("[problem]") + 1
        end = next((at for at in range(start, len(tags)) if tags[at].startswith("[")), len(tags))
        named = next((notation_named(tag[7:]) for tag in tags[:start] if tag.startswith("puzzle ")), None)
        lines = lines[start:end]
    filled = [at for at, line in enumerate(lines) if line]
    start = next((at for at in filled if not is_title(lines[at])), len(lines))
    end = next((at + 1 for at in filled[::-1] if not is_title(lines[at])), 0)
    body = lines[start:end]
    if not any(line.strip(" /") for line in body):
        raise BadPuzzle("no puzzle found: give a descriptor, a puzz.link link, a pzprv3 file or a grid")
    _refuse_padding(lines, start, end)
    if not has_spaces_as_cells(body):
        body = "\n".join([line if line.strip(" ") else "" for line in body]).strip("\n").split("\n")
    return (body[0].strip("/").split("/") if len(body) == 1 else body), named


def _refuse_padding(lines: list[str], start: int, end: int) -> None:
    """In a spreadsheet, an empty row beside a title may be a row of the board or just a gap."""
    for row, beside in ((start, start - 1), (end - 1, end)):
        is_empty_row = separator_of([lines[row]]) and not words_of(lines[row])
        if is_empty_row and 0 <= beside < len(lines) and is_title(lines[beside]):
            title = quoted(" ".join(words_of(lines[beside])))
            doubt = f"line {row + 1}, next to {title}, may be a gap or an empty row of the board"
            raise BadPuzzle(f"{doubt}; delete the text, and the gap if it is one")


def _empty_margin_notes(puzzle: Puzzle) -> list[str]:
    """Spreadsheets often save an empty row or column too many, which looks just like one of the board."""
    clues, width = puzzle.clues, puzzle.width
    margins = (("row", clues[-width:]), ("column", clues[width - 1 :: width]))
    empty = " and ".join([name for name, cells in margins if not any(cells)])
    size = f"{width}x{puzzle.height}"
    return [f"The board was read as {size}, with no clue in its last {empty}."] if empty else []


def _single_spaced(lines: list[str]) -> list[str]:
    """Pasting doubles some line ends, which would hide the gap between two blocks."""
    return lines if any(lines[1::2]) or has_spaces_as_cells(lines) else lines[::2]


def _flag_blocks(lines: list[str], is_wanted: bool) -> tuple[list[str], list[str]] | None:
    """The clue lines and the lines of 0 and 1 below them, if there are such."""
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


def _single_block(lines: list[str]) -> tuple[list[str], bool]:
    """The lines of one grid without empty ones, and whether an answer followed it."""
    if has_spaces_as_cells(lines):
        return lines, False
    size, body = split_header(lines)
    header = lines[: len(lines) - len(body)] if size else []
    blocks = [block.strip("\n").split("\n") for block in "\n".join(body).split("\n\n") if block.strip("\n")]
    if all(len(block) == 1 for block in blocks):
        return header + [block[0] for block in blocks], False
    if len(blocks) == 1:
        return lines, False
    answer = "".join(["".join(words_of(line)) for line in split_header(blocks[1])[1]])
    if len(blocks) == 2 and "x" in answer and not answer.strip("x-"):
        return header + blocks[0], True
    gap = f"there is an empty line after row {len(blocks[0])}"
    raise BadPuzzle(f"{gap}; give one grid, or follow it with a grid of 0 and 1 for the gray cells")


def _read(notation: Notation, clue_lines: list[str], *flag_blocks: list[str]) -> Parsed:
    rows = read_rows(clue_lines, notation.clues_may_touch)
    grid = grid_of(len(rows[0]), len(rows))
    tokens = [token for row in rows for token in row]
    clues = [
        NO_CLUE
        if token in EMPTY or token in MARKS
        else UNKNOWN
        if token == "?"
        else read_number(token, grid, cell)
        for cell, token in enumerate(tokens)
    ]
    flags = []
    for name, lines in zip(notation.puzzle_type.flags, flag_blocks, strict=True):
        flag_rows = cut_rows(lines, clues_may_touch=True)
        values = [token for row in flag_rows for token in row]
        if [len(row) for row in flag_rows] != [grid.width] * grid.height or set(values) - {"", "0", "1"}:
            shape = f"{counted(grid.height, 'row')} of {counted(grid.width, 'cell')}"
            found = f"{len(flag_rows)} of {len(flag_rows[0])}"
            raise BadPuzzle(f"the {name} grid needs {shape}, each 0 or 1, like the clues; it has {found}")
        flags.append([int(value == "1") for value in values])
    puzzle = notation.puzzle_type(grid.width, grid.height, clues, *flags)
    return Parsed(puzzle, notation.read_marks(puzzle, [MARKS.get(token, UNDECIDED) for token in tokens], []))
