"""Finding where puzzles start in a text, in order to notice when it holds several."""

from __future__ import annotations

from kabe_rules.formats.characters import percent_decoded
from kabe_rules.formats.descriptor import is_descriptor
from kabe_rules.formats.link import LONGEST_OPENING, is_link
from kabe_rules.formats.pzprv3 import is_file
from kabe_rules.kinds.registry import all_notations

PAGE_ROUTE = "#/play/"
WRAPPERS = " \t\n\"'`<>"
"""What chat programs, shells and spreadsheets put round a link or a descriptor."""
WORDS_TO_SEARCH = 30


def puzzle_starts(lines: list[str]) -> list[str]:
    """List the opening line or word of each descriptor, link, pzprv3 file and JSON object.

    Plain grids are not listed, since nothing marks where one starts.
    """
    starts = []
    is_in_extras = False
    for line in lines:
        line = line.strip(WRAPPERS)
        # A file's comments may cite other puzzles.
        is_in_extras = line.startswith(("info:{", "history:{")) or (is_in_extras and not is_file(line))
        if not is_in_extras:
            starts += _starts_in(line)
    return starts


def is_penpa(line: str) -> bool:
    """Tell whether the line has a link to Penpa+, or just the part of one from `m=` on."""
    opening = line[:LONGEST_OPENING]
    if "m=" not in opening and "penpa" not in opening and "m%3" not in opening:
        return False
    opening = percent_decoded(opening).replace("&amp;", "&").replace("#", "&").replace("?", "&")
    return "&p=" in opening and any(word in opening for word in ("m=edit", "m=solve", "penpa"))


def is_object(line: str) -> bool:
    """Tell whether the line looks like a whole JSON object with a puzzle in it."""
    is_closed = line.startswith("{") and line.endswith("}") and line.count("{") == line.count("}")
    return is_closed and ('"clues"' in line or '"puzzle"' in line)


def _starts_in(line: str) -> list[str]:
    if is_object(line):
        return [line]
    if not is_descriptor(line) and not _may_have_start(line):
        return []
    words = [word.strip(WRAPPERS + ",;") for word in line.split(None, WORDS_TO_SEARCH)]
    for is_start in (is_descriptor, is_file):
        if is_start(line):
            return [line] + [word for word in words[1:] if is_start(word) or _is_board_link(word)]
    return [word for word in words if _is_board_link(word)]


def _may_have_start(line: str) -> bool:
    """Rule out most lines quickly, since a text may have thousands."""
    line = line.lower()
    signs = [notation.pzpr_name for notation in all_notations()] + [
        "pzprv3",
        "&p=",
        "?p=",
        "#p=",
        ";p=",
        "p%3d",
        PAGE_ROUTE,
    ]
    return any(sign in line for sign in signs)


def _is_board_link(word: str) -> bool:
    """Tell whether the word is a link that holds a board.

    An address that only names a source does not count, and nor does the first piece of a link that was
    wrapped.
    """
    if PAGE_ROUTE in word or is_penpa(word):
        return True
    link = word[:LONGEST_OPENING].lower()
    if not [notation for notation in all_notations() if notation.pzpr_name in link]:
        return False
    link = percent_decoded(link)
    path = link.partition("?")[2] if "?" in link or link.startswith("http") else link
    return path.count("/") > 1 and is_link(link)
