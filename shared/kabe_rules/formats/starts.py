"""Finding the puzzles in a text that may hold several."""

from __future__ import annotations

from kabe_rules.formats.characters import percent_decoded
from kabe_rules.formats.descriptor import is_descriptor
from kabe_rules.formats.link import LONGEST_OPENING, is_link
from kabe_rules.formats.notations import NOTATIONS
from kabe_rules.formats.pzprv3 import is_file

PAGE_ROUTE = "#/play/"
WRAPPERS = " \t\n\"'`<>"
"""What chat programs, shells and spreadsheets put round a link or a descriptor."""
WORDS_TO_SEARCH = 30


def puzzle_starts(lines: list[str]) -> list[str]:
    """The first piece of each descriptor, link, pzprv3 file and JSON object. A grid has no such piece."""
    starts = []
    is_in_extras = False
    for line in lines:
        line = line.strip(WRAPPERS)
        # A file's comments may cite other puzzles.
        is_in_extras = line.startswith(("info:{", "history:{")) or (is_in_extras and not is_file(line))
        if not is_in_extras:
            starts += _starts_in(line)
    return starts


def is_object(line: str) -> bool:
    """Whether the line looks like a whole JSON object with a puzzle in it."""
    is_closed = line.startswith("{") and line.endswith("}") and line.count("{") == line.count("}")
    return is_closed and ('"clues"' in line or '"puzzle"' in line)


def _starts_in(line: str) -> list[str]:
    if is_object(line):
        return [line]
    words = [word.strip(WRAPPERS + ",;") for word in line.split(None, WORDS_TO_SEARCH)]
    for opens in (is_descriptor, is_file):
        if opens(line):
            return [line] + [word for word in words[1:] if opens(word) or _is_board_link(word)]
    return [word for word in words if _is_board_link(word)]


def _is_board_link(word: str) -> bool:
    """Not an address that only names a source, nor the first piece of a link that was wrapped."""
    if PAGE_ROUTE in word:
        return True
    link = word[:LONGEST_OPENING].lower()
    if not [each for each in NOTATIONS if each.pzpr_name in link]:
        return False
    link = percent_decoded(link)
    path = link.partition("?")[2] if "?" in link or link.startswith("http") else link
    return path.count("/") > 1 and is_link(link)
