"""Trying every reading of a grid, and choosing the one that makes the most plausible puzzle."""

from __future__ import annotations

from kabe_rules.formats.grids.borders import plain_lines, without_borders, without_side_labels
from kabe_rules.formats.grids.cells import (
    check_rectangle,
    has_mixed_empties,
    read_cells,
    with_letters_as_clues,
)
from kabe_rules.formats.grids.clue_list import clue_lists
from kabe_rules.formats.grids.cutting import cuts, wrapped
from kabe_rules.formats.grids.reading import POSSIBLE, RARE, UNUSUAL, USUAL, Reading
from kabe_rules.formats.grids.source_code import is_nested_list, nested_tables, without_quotes
from kabe_rules.formats.grids.surroundings import LONGEST_GRID, grid_lines
from kabe_rules.formats.grids.tables import bodies, partitions, single_tables
from kabe_rules.formats.grids.words import separator_of, words_of
from kabe_rules.kinds.registry import all_notations, kind_name, notation_of
from kabe_rules.model.board import CLEARED, FILLED
from kabe_rules.model.errors import BadPuzzle, SeveralPuzzles, TooLarge, WrongKind
from kabe_rules.model.report import SOLVED
from kabe_rules.notation.base import IMPOSSIBLE
from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.parsed import Parsed
    from kabe_rules.model.puzzle import Puzzle
    from kabe_rules.notation.base import Notation

CLOSE = 2
"""A reading that costs at most this much more than the best one remains possible, and the user is told."""
THIN_COSTS = {1: 6, 2: 2}
"""Few boards are this narrow."""
ODD_RATIO = 4
"""Few boards are this many times as long as they are wide."""
LINES, ROWS, HEADER, CELLS, FLAGS, SIZE = range(6)
"""Where readings fail. The one that came furthest best explains what is wrong with the text."""


def read_grid(text: str, expected: type[Puzzle] | None) -> Parsed:
    """Read a grid in any style. A kind that is given, or that the text names, is preferred."""
    is_sheet = False
    if len(text) <= LONGEST_GRID:
        text = without_quotes(plain_lines(text))
    if is_nested_list(text):
        search = _Search(expected)
        search.read_lists(nested_tables(text))
    else:
        lines, named = grid_lines(text)
        is_sheet = separator_of(lines) not in ("", "|")
        search = _Search(expected or (named.puzzle_type if named else None))
        search.read_lines(lines)
    best, *others = search.ranked()
    parsed: Parsed = best.content
    found = type(parsed.puzzle)
    if expected and len(found.flags) < len(expected.flags):
        flag = expected.flags[len(found.flags)]
        raise WrongKind(
            Message("format.grid.missing-flag", flag=flag, title=kind_name(expected.kind)), found.kind
        )
    margin = _empty_margin(parsed.puzzle) if is_sheet and best.size is None else []
    for note in best.notes + _doubts(best, others) + margin:
        parsed.add_note(note)
    return parsed


class _Search:
    """Collects the readings that end in a puzzle, and the best explanation among those that do not."""

    def __init__(self, wanted: type[Puzzle] | None) -> None:
        self._wanted = wanted
        # A grid shows only how many flags it has, so of the kinds with as many, the first stands for all.
        self._notations: dict[int, Notation] = {}
        for notation in all_notations(first=wanted):
            self._notations.setdefault(len(notation.puzzle_type.flags), notation)
        self._found: list[Reading] = []
        self._fault = LINES - 1, BadPuzzle(Message("format.grid.nothing"))

    def ranked(self) -> list[Reading]:
        """Return the readings, the best first. Raises BadPuzzle if there is none."""
        if not self._found:
            raise self._fault[1]
        return sorted(self._found, key=lambda reading: reading.cost)

    def read_lists(self, tables: list[list[list[str]]]) -> None:
        if len(tables) - 1 not in self._notations:
            raise SeveralPuzzles
        check_rectangle(tables[0])
        self._read_rows(Reading(tables[0]), [[Reading(table)] for table in tables[1:]])

    def read_lines(self, lines: list[str]) -> None:
        for body in bodies(lines):
            for table in single_tables(body):
                for rows in self._rectangles(table, self._notations[0].clues_may_touch):
                    self._read_rows(rows, [])
            for count, notation in self._notations.items():
                for tables in partitions(body, count + 1) if count else []:
                    self._read_flagged(body, tables, notation)
        for rows in clue_lists(lines):
            self._read_rows(rows, [])
        if "" in lines:
            self._fail(LINES, BadPuzzle(Message("format.grid.empty-line", row=lines.index(""))))

    def _read_flagged(self, body: Reading, tables: list[list[str]], notation: Notation) -> None:
        # The last line has no labels or rule in the way, or else the one before it has none.
        lasts = ["".join(words_of(line)[1:] or words_of(line)) for line in tables[-1][-2:]]
        if all(last.strip("01") for last in lasts):
            return
        flags = [self._rectangles(Reading(lines), clues_may_touch=True) for lines in tables[1:]]
        for rows in self._rectangles(body.then(tables[0]), notation.clues_may_touch) if all(flags) else []:
            self._read_rows(rows, flags)

    def _rectangles(self, table: Reading, clues_may_touch: bool) -> list[Reading]:
        """List the ways to cut a table into rows of one length, and of the header's size if there is one."""
        found = []
        for lines in without_borders(table):
            try:
                styles = cuts(lines, clues_may_touch)
            except TooLarge as error:
                self._fail(SIZE, error)
                continue
            found += [rows for cut in styles for rows in without_side_labels(cut) + wrapped(cut)]
        return [rows for rows in found if self._has_shape(rows)]

    def _has_shape(self, reading: Reading) -> bool:
        rows, size = reading.content, reading.size
        try:
            check_rectangle(rows)
        except BadPuzzle as error:
            self._fail(ROWS, error, reading)
            return False
        height, width = len(rows), len(rows[0])
        if size and (height, width) not in (size, size[::-1]):
            cause = Message(
                "format.grid.wrong-header", first=size[0], second=size[1], height=height, width=width
            )
            self._fail(HEADER, BadPuzzle(cause), reading)
            return False
        return width > 0

    def _read_rows(self, rows: Reading, flag_tables: list[list[Reading]]) -> None:
        """Make puzzles of a rectangle of cells, and of the first reading of each flag's table that fits."""
        notation = self._notations[len(flag_tables)]
        flags = []
        for name, readings in zip(notation.puzzle_type.flags, flag_tables, strict=True):
            tokens = self._flag_tokens(name, readings, rows)
            if tokens is None:
                return
            flags.append([int(token == "1") for token in tokens])
            # With blanks for its zeros, a flag looks like more rows of clues.
            if "" in tokens and self._wanted is not notation.puzzle_type:
                rows = rows.then(rows.content, UNUSUAL, is_guess=True)
        for reading in [rows, *with_letters_as_clues(rows)]:
            self._add(reading, notation, flags)
        if len(flags) == 1 and self._wanted is not notation.puzzle_type:
            self._read_answered(rows, flags[0])

    def _flag_tokens(self, name: str, readings: list[Reading], clues: Reading) -> list[str] | None:
        height, width = len(clues.content), len(clues.content[0])
        for rows in [reading.content for reading in readings]:
            tokens = [token for row in rows for token in row]
            if (len(rows), len(rows[0])) == (height, width) and not set(tokens) - {"", "0", "1"}:
                return tokens
        rows = readings[0].content
        if {token for row in rows for token in row} & {"0", "1"}:
            size = {"width": width, "height": height}
            cause = Message("format.grid.flag-size", flag=name, rows=len(rows), columns=len(rows[0]), **size)
            self._fail(FLAGS if "0" in rows[0] + rows[-1] else LINES, BadPuzzle(cause), clues)
        return None

    def _read_answered(self, rows: Reading, bits: list[int]) -> None:
        """A table of 0 and 1 is the answer, and no flag, if it solves the puzzle above it."""
        notation = self._notations[0]
        try:
            puzzle = read_cells(notation, rows.content, []).puzzle
            board = notation.read_marks(puzzle, [FILLED if bit else CLEARED for bit in bits], [])
        except BadPuzzle:
            return
        if puzzle.check(board).status == SOLVED:
            self._add(rows.then(rows.content, POSSIBLE, Message("format.grid.note.answer")), notation, [])

    def _add(self, reading: Reading, notation: Notation, flags: list[list[int]]) -> None:
        try:
            parsed = read_cells(notation, reading.content, flags)
        except BadPuzzle as error:
            self._fail(SIZE if isinstance(error, TooLarge) else CELLS, error, reading)
            return
        puzzle = parsed.puzzle
        doubt, narrowest = notation.doubt(puzzle), min(puzzle.width, puzzle.height)
        if not reading.is_guess or (doubt < IMPOSSIBLE and narrowest > 1):
            cost = doubt + THIN_COSTS.get(narrowest, USUAL) + (puzzle.width != puzzle.height)
            cost += RARE if has_mixed_empties(reading.content) else USUAL
            is_wanted = self._wanted in (None, notation.puzzle_type)
            self._found.append(reading.then(parsed, cost + (USUAL if is_wanted else UNUSUAL)))

    def _fail(self, stage: int, error: BadPuzzle, reading: Reading | None = None) -> None:
        if stage > self._fault[0] and not (reading and reading.is_guess):
            self._fault = stage, error


def _doubts(best: Reading, others: list[Reading]) -> list[Message]:
    """Say so if another reading is about as good, or if even the best one makes no plausible puzzle."""
    puzzle = best.content.puzzle
    for other in others:
        if other.cost <= best.cost + CLOSE and other.content.puzzle != puzzle:
            boards = {"chosen": _described(puzzle), "other": _described(other.content.puzzle)}
            return [Message("format.grid.note.two-readings", **boards)]
    doubt, (short, long) = notation_of(puzzle.kind).doubt(puzzle), sorted([puzzle.width, puzzle.height])
    if best.size is None and (doubt >= IMPOSSIBLE or short == 1 or (doubt and long >= ODD_RATIO * short)):
        return [Message("format.grid.note.unlikely", board=_described(puzzle))]
    return []


def _described(puzzle: Puzzle) -> Message:
    size = {"width": puzzle.width, "height": puzzle.height}
    return Message("format.grid.board", title=kind_name(puzzle.kind), count=len(puzzle.clue_cells), **size)


def _empty_margin(puzzle: Puzzle) -> list[Message]:
    """Spreadsheets often save an empty row or column too many, which looks just like one of the board."""
    width, height = puzzle.width, puzzle.height
    has_row = any(any(layer[-width:]) for layer in puzzle.layers())
    has_column = any(any(layer[width - 1 :: width]) for layer in puzzle.layers())
    if has_row and has_column:
        return []
    margin = "row" if has_column else "column" if has_row else "both"
    return [Message("format.grid.note.empty-margin", width=width, height=height, margin=margin)]
