"""Telling which format a text is in, and handing it to that format's reader."""

from __future__ import annotations

from kabe_rules.formats.characters import cleaned, percent_decoded, unfenced
from kabe_rules.formats.descriptor import is_descriptor, read_descriptor
from kabe_rules.formats.grids.surroundings import MOST_LINES, MOST_TITLES
from kabe_rules.formats.grids.words import is_title
from kabe_rules.formats.json_text import decode_json
from kabe_rules.formats.link import is_link, read_link
from kabe_rules.formats.pzprv3 import is_file, read_file
from kabe_rules.formats.starts import PAGE_ROUTE, WRAPPERS, is_penpa, puzzle_starts
from kabe_rules.model.errors import BadPuzzle, SeveralPuzzles, TooLarge
from kabe_rules.model.parsed import one_line
from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.parsed import Parsed
    from kabe_rules.model.puzzle import Puzzle

MAX_TEXT = 1 << 20
PAGE_MARKS = "?marks="
XML_OPENINGS = ("<?xml", "<!doctype", "<puzzle", "<legup", "<html")
LONGEST_INFO = 20_000


def read_text(text: str, expected: type[Puzzle] | None) -> Parsed:
    """Read the one puzzle in a text of any format, as the expected kind if the text allows that."""
    if len(text) > MAX_TEXT:
        raise TooLarge(Message("format.too-long", most=MAX_TEXT, count=len(text)))
    text = unfenced(cleaned(text))
    if text.lstrip()[:20].lower().startswith(XML_OPENINGS):
        from kabe_rules.formats.xml_file import read_xml

        return read_xml(text)
    # Only a file's history or a laid-out list may have more lines than a grid, so their start is enough.
    searched = MOST_LINES if text.count("\n") < MOST_LINES else MOST_TITLES
    starts = puzzle_starts([line for line in text.split("\n", searched)[:searched] if line])
    if len(starts) > 1 and not (len(starts) == 2 and is_file(starts[0]) and is_link(starts[1])):
        raise SeveralPuzzles
    progress = ""
    if PAGE_ROUTE in text:
        if len(starts) > 1:
            raise SeveralPuzzles
        starts = []
        source, _, progress = text.partition(PAGE_ROUTE)[2].partition(PAGE_MARKS)
        text = cleaned(percent_decoded(source))
    if is_json_object(text):
        raise BadPuzzle(Message("format.undecoded-json"))
    parsed = _read_detected(text, expected, starts)
    if progress:
        parsed.add_note(Message("format.note.progress"))
    return parsed


def is_json_object(text: str) -> bool:
    """Tell a JSON object from the nested braces in which C and Java write a table."""
    text = text.lstrip()
    return text.startswith("{") and not text[1:].lstrip().startswith("{")


def _read_detected(text: str, expected: type[Puzzle] | None, starts: list[str]) -> Parsed:
    """Skip any title, and choose a reader by the next line. What no other format claims is a grid."""
    lines = text.split("\n", MOST_LINES)
    for at, line in enumerate(lines[:MOST_LINES]):
        line = line.strip(WRAPPERS)
        if not line:
            continue
        if is_penpa(line):
            from kabe_rules.formats.penpa.reading import read_penpa

            return read_penpa("\n".join(lines[at:]).strip(WRAPPERS), expected)
        if is_file(line):
            variants = [above for above in lines[:at] if above[:2] == "v:"]
            return _refuse_others(_with_author(read_file("\n".join(variants + lines[at:])), text), starts[1:])
        if is_link(line) and not _is_source_line(line, lines[at + 1 :]):
            return read_link("\n".join(lines[at:]).strip(WRAPPERS))
        if is_descriptor(line):
            return read_descriptor("\n".join(lines[at:]).strip(WRAPPERS), expected)
        if at > MOST_TITLES or not (is_title(line) or line.startswith("v:")):
            break
    from kabe_rules.formats.grids.choice import read_grid

    return _refuse_others(read_grid(text, expected), starts)


def _with_author(parsed: Parsed, text: str) -> Parsed:
    """Take the author from the `info` of a pzprv3 file. A fault there does not spoil the puzzle."""
    try:
        metadata = decode_json("{" + text.partition("info:{")[2][:LONGEST_INFO]).get("metadata")
    except ValueError:
        return parsed
    parsed.author = one_line(metadata.get("author") if isinstance(metadata, dict) else "")
    return parsed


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
    return (
        "?" not in line
        and "%3f" not in line.lower()
        and line.lower().startswith(("http", "www."))
        and any(below)
    )
