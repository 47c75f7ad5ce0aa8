"""Telling which format a text is in, and handing it to that format's reader."""

from __future__ import annotations

from kabe_rules.formats.characters import cleaned, percent_decoded, unfenced
from kabe_rules.formats.descriptor import is_descriptor, read_descriptor
from kabe_rules.formats.json_object import wrong_kind
from kabe_rules.formats.link import is_link, read_link
from kabe_rules.formats.pzprv3 import is_file, read_file
from kabe_rules.formats.starts import PAGE_ROUTE, WRAPPERS, puzzle_starts
from kabe_rules.model.errors import BadPuzzle, SeveralPuzzles, TooLarge
from kabe_rules.model.grid import MAX_SIDE
from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.parsed import Parsed
    from kabe_rules.model.puzzle import Puzzle

MAX_TEXT = 1 << 20
MAX_LINES = 25 * MAX_SIDE
PAGE_MARKS = "?marks="


def read_text(text: str, expected: type[Puzzle] | None) -> Parsed:
    """Read the one puzzle in a text of any format. Raises WrongKind unless it is of the expected kind."""
    if len(text) > MAX_TEXT:
        raise TooLarge(Message("format.too-long", most=MAX_TEXT, count=len(text)))
    text = unfenced(cleaned(text))
    starts = puzzle_starts([line for line in text.split("\n") if line][:MAX_LINES])
    if len(starts) > 1 and not (len(starts) == 2 and is_file(starts[0]) and is_link(starts[1])):
        raise SeveralPuzzles
    progress = ""
    if PAGE_ROUTE in text:
        if len(starts) > 1:
            raise SeveralPuzzles
        starts = []
        source, _, progress = text.partition(PAGE_ROUTE)[2].partition(PAGE_MARKS)
        text = cleaned(percent_decoded(source))
    if text.lstrip().startswith("{"):
        raise BadPuzzle(Message("format.undecoded-json"))
    parsed = _read_detected(text, expected, starts)
    if expected and parsed.puzzle.kind != expected.kind:
        raise wrong_kind(type(parsed.puzzle), expected)
    if progress:
        parsed.add_note(Message("format.note.progress"))
    return parsed


def _read_detected(text: str, expected: type[Puzzle] | None, starts: list[str]) -> Parsed:
    """Skip any title, and choose a reader by the next line. What no other format claims is a plain grid."""
    lines = text.split("\n")
    for at, line in enumerate(lines[:MAX_LINES]):
        line = line.strip(WRAPPERS)
        if is_file(line):
            variants = [above for above in lines[:at] if above[:2] == "v:"]
            return _refuse_others(read_file("\n".join(variants + lines[at:])), starts[1:])
        if is_link(line) and not _is_source_line(line, lines[at + 1 :]):
            return read_link("\n".join(lines[at:]).strip(WRAPPERS))
        if is_descriptor(line):
            return read_descriptor("\n".join(lines[at:]).strip(WRAPPERS), expected)
        # The page mostly starts from a descriptor or a link, and then need not load the grid's reader.
        from kabe_rules.formats.plain_grid import is_title

        if line and not is_title(line) and not line.startswith("v:"):
            break
    from kabe_rules.formats.plain_grid import read_grid

    if len(lines) > MAX_LINES:
        raise TooLarge(Message("format.grid.too-many-lines", count=len(lines), most=MAX_SIDE))
    return _refuse_others(read_grid(text, expected), starts)


def _refuse_others(parsed: Parsed, others: list[str]) -> Parsed:
    """Return `parsed`, unless one of `others` is a different puzzle. A file or a grid may link to itself."""
    for other in others:
        try:
            is_same = _read_detected(other, None, []).puzzle == parsed.puzzle
        except BadPuzzle:
            is_same = False
        if not is_same:
            raise SeveralPuzzles
    return parsed


def _is_source_line(line: str, below: list[str]) -> bool:
    """Tell whether the line only says where the puzzle below it came from, and holds no board itself."""
    return "?" not in percent_decoded(line) and line.lower().startswith("http") and any(below)
