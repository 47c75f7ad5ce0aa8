"""Links to puzz.link and its mirrors, and to Kanpen. The link is the puzzle: nothing is fetched."""

from __future__ import annotations

from kabe_rules.formats.characters import (
    DIGITS,
    digits_needed,
    is_base,
    is_digits,
    packed,
    percent_decoded,
    unpacked,
    whole_number,
    with_gaps,
)
from kabe_rules.formats.notations import NOTATIONS, notation_named, notation_of
from kabe_rules.formats.pzprv3 import VARIANT_NOTE, is_file, read_file, write_file
from kabe_rules.model.errors import BadPuzzle
from kabe_rules.model.grid import grid_of
from kabe_rules.model.parsed import Parsed
from kabe_rules.model.puzzle import NO_CLUE, UNKNOWN, bad_clue
from kabe_rules.notation.fields import read_block, read_number
from kabe_rules.text.words import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.board import Board
    from kabe_rules.model.grid import Grid
    from kabe_rules.model.puzzle import Puzzle
    from kabe_rules.notation.base import Notation

PREFIX = "https://puzz.link/p?"
GAPS = DIGITS[16:]
BITMAP_BITS = 5
LONG_CLUES = {"-": (2, 0), "+": (3, 0), "=": (3, 4096), "@": (3, 8192), "*": (4, 12240), "$": (5, 77776)}
"""For each prefix, its number of hex digits and what to add to their value."""
OTHER_SPELLINGS = {" ": "+", "%": "@"}
"""Form decoding turns `+` into a space, and old links have `%`."""
LONGEST_OPENING = 2000
"""A link names its kind and size within this many characters, so a long line need not be decoded whole."""


def is_link(line: str) -> bool:
    line = percent_decoded(line[:LONGEST_OPENING]).lower()
    names = [notation.pzpr_name for notation in NOTATIONS]
    starts = ["http:", "https:"] + [name + end for name in names for end in ("/", "_edit/", "_play/")]
    queries = ["?" + word for word in (*names, "pzprv3", "type=", "problem=", "pzpr=")]
    return line.startswith(tuple(starts)) or any(query in line for query in queries)


def read_link(text: str) -> Parsed:
    text = percent_decoded("".join([line.strip() for line in text.split("\n")]))
    address, question_mark, query = text.partition("?")
    if not question_mark:
        if text.lower().startswith("http"):
            raise BadPuzzle('the link holds no puzzle: it has no "?" followed by a board')
        query = text
    key, _, value = query.partition("=")
    if key in ("problem", "pzpr"):
        notation = notation_named(address.split("/")[-1].partition(".")[0])
        return _read_kanpen(notation, value) if key == "problem" else _read_path(notation, value)
    query = query[query.partition("/")[0].rfind("&") + 1 :]  # options before the name only choose a mode
    if is_file(query):
        return read_file(query)
    name, _, path = _before_extras(query).partition("/")
    return _read_path(notation_named(name.replace("_edit", "").replace("_play", "")), path)


def write_link(puzzle: Puzzle, board: Board) -> str:
    if board != puzzle.start_board():
        # Only the link that holds a whole file can carry marks.
        text = write_file(puzzle, board)
        for char, code in (("\n", "/"), (" ", "%20"), ("#", "%23"), ("+", "%2B")):
            text = text.replace(char, code)
        return PREFIX + text
    bitmaps = "".join([packed(list(layer), BITMAP_BITS) for layer in puzzle.layers()[1:]])
    body = bitmaps + with_gaps([_clue_token(clue) for clue in puzzle.clues], GAPS)
    # The slash keeps sites that detect links from cutting off a last full stop.
    end = "" if body[-1].isalnum() else "/"
    return f"{PREFIX}{notation_of(puzzle.kind).pzpr_name}/{puzzle.width}/{puzzle.height}/{body}{end}"


def _before_extras(text: str) -> str:
    return text.partition("&")[0].partition("#")[0]


def _read_path(notation: Notation, path: str) -> Parsed:
    segments = _before_extras(path).split("/")
    is_variant = segments[0].startswith("v:")
    if is_variant:
        segments = segments[1:]
    if segments and not is_digits(segments[0]):  # flags, which neither kind uses
        segments = segments[1:]
    grid = grid_of(*_two_sizes(segments))
    body = segments[2] if len(segments) > 2 else ""
    flags = []
    for name in notation.puzzle_type.flags:
        length = digits_needed(grid.size, BITMAP_BITS)
        if len(body) < length or not is_base(body[:length], 32):
            raise BadPuzzle(f"the link needs {length} digits (0-9, a-v) for its {name} cells; was it cut?")
        flags.append(unpacked(body[:length], BITMAP_BITS, grid.size))
        body = body[length:]
    clues, rest = _read_clues(body, grid)
    rest = "/".join([rest, *segments[3:]]).strip("/")
    parsed = Parsed(notation.puzzle_type(grid.width, grid.height, clues, *flags))
    if is_variant:
        parsed.notes.append(VARIANT_NOTE)
    if any(char.isalnum() for char in rest):
        parsed.notes.append(f"The link goes on after its last cell, with {quoted(rest)}. That was left out.")
    return parsed


def _two_sizes(segments: list[str]) -> tuple[int, int]:
    if len(segments) < 2 or not is_digits(segments[0]) or not is_digits(segments[1]):
        raise BadPuzzle("the link has no board size; it was probably cut")
    return whole_number(segments[0]), whole_number(segments[1])


def _read_clues(body: str, grid: Grid) -> tuple[list[int], str]:
    """The clues, and whatever follows the last cell."""
    clues = [NO_CLUE] * grid.size
    cell = at = 0
    while cell < grid.size and at < len(body):
        char = OTHER_SPELLINGS.get(body[at], body[at])
        at += 1
        if char in GAPS:
            cell += GAPS.index(char) + 1
            continue
        length, base = LONG_CLUES.get(char, (0, 0))
        digits = body[at : at + length] if length else char
        if char != "." and (len(digits) < length or not is_base(digits, 16)):
            token = quoted(body[at - 1 : at + length])
            raise BadPuzzle(f"the link has {token} at {grid.place(cell)}, which is no clue or gap")
        clues[cell] = UNKNOWN if char == "." else base + int(digits, 16)
        if clues[cell] == NO_CLUE:
            raise bad_clue(0, grid.place(cell))
        at += length
        cell += 1
    if cell < grid.size:
        raise BadPuzzle(f"the link covers {cell} of {grid.size} cells; it was probably cut")
    return clues, body[at:]


def _clue_token(clue: int) -> str:
    if clue < 16:
        return "" if clue == NO_CLUE else "." if clue == UNKNOWN else DIGITS[clue]
    prefix = "-" if clue < 256 else [prefix for prefix, (_, base) in LONG_CLUES.items() if base <= clue][-1]
    length, base = LONG_CLUES[prefix]
    return prefix + f"{clue - base:x}".zfill(length)


def _read_kanpen(notation: Notation, problem: str) -> Parsed:
    if notation.puzzle_type.flags:
        raise BadPuzzle(f"a Kanpen link cannot hold {notation.puzzle_type.title}")
    segments = _before_extras(problem).split("/")
    height, width = _two_sizes(segments)
    grid = grid_of(width, height)
    rows = [segment.replace("_", " ").split() for segment in segments[2:] if segment]
    tokens = enumerate(read_block(rows, "cell", width, height))
    clues = [NO_CLUE if token == "." else read_number(token, grid, cell) for cell, token in tokens]
    return Parsed(notation.puzzle_type(width, height, clues))
