"""Links to puzz.link and its mirrors, and to Kanpen.

The link itself holds the puzzle, so nothing is fetched.
"""

from __future__ import annotations

from kabe_rules.formats.characters import percent_decoded, with_gaps
from kabe_rules.formats.pzprv3 import is_file, read_file, write_file
from kabe_rules.kinds.registry import all_notations, kind_name, notation_called, notation_of
from kabe_rules.model.errors import BadPuzzle
from kabe_rules.model.grid import grid_of
from kabe_rules.model.parsed import Parsed
from kabe_rules.model.puzzle import NO_CLUE, UNKNOWN, bad_clue
from kabe_rules.notation.digits import (
    DIGITS,
    digits_needed,
    is_base,
    is_digits,
    pack_bits,
    unpack_bits,
    whole_number,
)
from kabe_rules.notation.fields import read_clue, read_table
from kabe_rules.text.message import Message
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
"""A clue above 15 starts with a prefix. This gives its number of hex digits, and what to add to them."""
OTHER_SPELLINGS = {" ": "+", "%": "@"}
"""Form decoding turns `+` into a space, and old links have `%`."""
LONGEST_OPENING = 2000
"""A link names its kind and size within this many characters, so a long line need not be decoded whole."""


def is_link(line: str) -> bool:
    line = percent_decoded(line[:LONGEST_OPENING]).lower()
    names = [notation.pzpr_name for notation in all_notations()]
    starts = ["http:", "https:", "www."] + [name + end for name in names for end in ("/", "_edit/", "_play/")]
    queries = ["?" + word for word in (*names, "pzprv3", "v:", "type=", "problem=", "pzpr=")]
    return line.startswith(tuple(starts)) or any(query in line for query in queries)


def read_link(text: str) -> Parsed:
    text = percent_decoded("".join([line.strip() for line in text.split("\n")]))
    address, question_mark, query = text.partition("?")
    if not question_mark:
        if text.lower().startswith(("http", "www.")):
            raise BadPuzzle(Message("format.link.no-puzzle"))
        query = text
    key, _, value = query.partition("=")
    if key in ("problem", "pzpr"):
        notation = notation_called(address.split("/")[-1].partition(".")[0])
        return _read_kanpen(notation, value) if key == "problem" else _read_path(notation, value)
    query = query[query.partition("/")[0].rfind("&") + 1 :]  # options before the name only choose a mode
    if is_file(query):
        return read_file(query)
    name, _, path = _before_extras(query).partition("/")
    if "=" in name or (not path and not is_link(f"?{name}")):  # This is the query of some other page.
        raise BadPuzzle(Message("format.link.no-puzzle"))
    return _read_path(notation_called(name.replace("_edit", "").replace("_play", "")), path)


def write_link(puzzle: Puzzle, board: Board) -> str:
    if board != puzzle.start_board():
        # Only the link that holds a whole file can carry marks.
        text = write_file(puzzle, board)
        for char, code in (("\n", "/"), (" ", "%20"), ("#", "%23"), ("+", "%2B")):
            text = text.replace(char, code)
        return PREFIX + text
    bitmaps = "".join([pack_bits(list(layer), BITMAP_BITS) for layer in puzzle.layers()[1:]])
    body = bitmaps + with_gaps([_clue_token(clue) for clue in puzzle.clues], GAPS)
    # The slash keeps sites that detect links from cutting off a last full stop.
    end = "" if body[-1].isalnum() else "/"
    return f"{PREFIX}{notation_of(puzzle.kind).pzpr_name}/{puzzle.width}/{puzzle.height}/{body}{end}"


def _before_extras(text: str) -> str:
    """Cut off the further parameters and the fragment that sites add to a link."""
    return text.partition("&")[0].partition("#")[0]


def _read_path(notation: Notation, path: str) -> Parsed:
    """Read what follows the kind's name in a link: `width/height/body`, perhaps after some options."""
    segments = _before_extras(path).split("/")
    is_variant = segments[0].startswith("v:")
    if is_variant:
        segments = segments[1:]
    if segments and not is_digits(segments[0]):  # puzz.link's rule options, which no kind here has
        segments = segments[1:]
    grid = grid_of(*_two_sizes(segments))
    body = segments[2] if len(segments) > 2 else ""
    flags = []
    for name in notation.puzzle_type.flags:
        length = digits_needed(grid.size, BITMAP_BITS)
        if len(body) < length or not is_base(body[:length], 32):
            raise BadPuzzle(Message("format.link.short-flag", count=length, flag=name))
        flags.append(unpack_bits(body[:length], BITMAP_BITS, grid.size))
        body = body[length:]
    clues, rest = _read_clues(body, grid)
    rest = "/".join([rest, *segments[3:]]).strip("/")
    parsed = Parsed(notation.puzzle_type(grid.width, grid.height, clues, *flags))
    if is_variant:
        parsed.add_note(Message("format.note.variant"))
    if any(char.isalnum() for char in rest):
        parsed.add_note(Message("format.note.after-last-cell", value=quoted(rest)))
    return parsed


def _two_sizes(segments: list[str]) -> tuple[int, int]:
    if len(segments) < 2 or not is_digits(segments[0]) or not is_digits(segments[1]):
        raise BadPuzzle(Message("format.link.no-size"))
    return whole_number(segments[0]), whole_number(segments[1])


def _read_clues(body: str, grid: Grid) -> tuple[list[int], str]:
    """Return the clues, and whatever follows the last cell."""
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
            raise BadPuzzle(Message("format.link.bad-cell", value=token, place=grid.place(cell)))
        clues[cell] = UNKNOWN if char == "." else base + int(digits, 16)
        if clues[cell] == NO_CLUE:
            raise bad_clue(0, grid.place(cell))
        at += length
        cell += 1
    if cell < grid.size:
        raise BadPuzzle(Message("format.link.cut", count=cell, expected=grid.size))
    return clues, body[at:]


def _clue_token(clue: int) -> str:
    if clue < 16:
        return "" if clue == NO_CLUE else "." if clue == UNKNOWN else DIGITS[clue]
    prefix = "-" if clue < 256 else [prefix for prefix, (_, base) in LONG_CLUES.items() if base <= clue][-1]
    length, base = LONG_CLUES[prefix]
    return prefix + f"{clue - base:x}".zfill(length)


def _read_kanpen(notation: Notation, problem: str) -> Parsed:
    """Read Kanpen's `height/width/row/row...`, in which underscores separate a row's cells."""
    if notation.puzzle_type.flags:
        raise BadPuzzle(Message("format.link.kanpen-kind", title=kind_name(notation.puzzle_type.kind)))
    segments = _before_extras(problem).split("/")
    height, width = _two_sizes(segments)
    grid = grid_of(width, height)
    rows = [segment.replace("_", " ").split() for segment in segments[2:] if segment]
    tokens = enumerate(read_table(rows, "cells", width, height))
    clues = [NO_CLUE if token == "." else read_clue(token, grid, cell) for cell, token in tokens]
    return Parsed(notation.puzzle_type(width, height, clues))
